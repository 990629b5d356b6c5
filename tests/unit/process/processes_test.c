#include <ringside/process.h>
#include <unistd.h>

#include "../check.h"
#include "process/model.h"

#define PAGE 4096
#define PAGES 48
#define PIDS 5
#define STEPS 400

struct world {
	struct rs_binaries *binaries;
	struct rs_processes *model;
	struct rs_process_view *view;
};

static struct world world_new(void)
{
	struct world world;
	assert_ok(rs_binaries_new(nullptr, &world.binaries));
	assert_ok(rs_binaries_set_origin(world.binaries,
					 &(struct rs_origin){ .size = sizeof(struct rs_origin) }));
	assert_ok(rs_processes_new(world.binaries, &world.model));
	assert_ok(rs_process_view_new(world.model, &world.view));
	return world;
}

static void world_free(struct world *world)
{
	rs_process_view_free(world->view);
	rs_processes_free(world->model);
	rs_binaries_free(world->binaries);
}

static struct rs_error *apply(void *world, const struct rs_record *record)
{
	return rs_processes_apply(((struct world *)world)->model, record);
}

static void map(struct world *world, uint64_t time, int32_t pid, uint64_t start, uint64_t length,
		uint64_t pgoff, const char *path)
{
	struct rs_record record = { PERF_RECORD_MMAP2, .trailer.time = time,
				    .mmap = { pid, pid, start, length, pgoff, path } };
	assert_ok(apply(world, &record));
}

static void name(struct world *world, uint64_t time, int32_t pid, const char *text, uint16_t misc)
{
	struct rs_record record = { PERF_RECORD_COMM, misc, .trailer.time = time,
				    .comm = { pid, pid, text } };
	assert_ok(apply(world, &record));
}

static void task(struct world *world, uint64_t time, uint32_t type, int32_t pid, int32_t tid,
		 int32_t parent)
{
	struct rs_record record = { type, .trailer.time = time,
				    .task = { pid, parent, tid, parent } };
	assert_ok(apply(world, &record));
}

// For each time, process and page: its offset in the file, or 0.
typedef uint64_t truth[STEPS][PIDS][PAGES];

static void play(struct world *world, uint64_t seed, truth pages)
{
	for (uint64_t time = 1; time < STEPS; time++) {
		memcpy(pages[time], pages[time - 1], sizeof(pages[time]));
		int32_t pid = 1 + next_random(&seed) % (PIDS - 1), parent = 1 + pid % (PIDS - 1);
		uint64_t *own = pages[time][pid], choice = next_random(&seed) % 20;
		if (choice == 0) {
			name(world, time, pid, "new", PERF_RECORD_MISC_COMM_EXEC);
			memset(own, 0, sizeof(pages[0][0]));
		} else if (choice < 3) {
			task(world, time, PERF_RECORD_EXIT, pid, pid, parent);
			task(world, time, PERF_RECORD_FORK, pid, pid, parent);
			memcpy(own, pages[time][parent], sizeof(pages[0][0]));
		} else {
			uint64_t first = next_random(&seed) % (PAGES - 8), count = 1 + choice % 8;
			map(world, time, pid, first * PAGE, count * PAGE, time << 20, "/no/such");
			for (uint64_t i = 0; i < count; i++)
				own[first + i] = (time << 20) + i * PAGE;
		}
	}
}

static void compare(struct world *world, uint64_t since, truth pages)
{
	struct rs_map layouts = {};
	for (uint64_t time = since; time < STEPS; time++)
		for (int32_t pid = 1; pid < PIDS; pid++) {
			uint64_t *own = pages[time][pid];
			struct rs_map_entry *alike = rs_map_insert(
				&layouts,
				rs_process_view_seek(world->view, pid, pid, time)->layout);
			require(alike);
			if (alike->pointer)
				assert_memory_equal(alike->pointer, own, sizeof(pages[0][0]));
			alike->pointer = own;
			for (uint64_t page = 0; page < PAGES; page++) {
				const struct rs_mapping *mapping =
					rs_process_view_user(world->view, page * PAGE);
				assert_int_equal(mapping ? rs_mapping_address(mapping, page * PAGE)
							 : 0,
						 own[page]);
			}
		}
	rs_map_free(&layouts);
}

TEST(every_time_matches_a_plain_table_also_after_forgetting_and_replay)
{
	static truth pages;
	for (uint64_t seed = 1; seed <= 5; seed++) {
		struct world world = world_new(), copy = world_new();
		play(&world, seed, pages);
		compare(&world, 0, pages);
		rs_processes_forget(world.model, STEPS / 4);
		compare(&world, STEPS / 4, pages);
		assert_ok(rs_processes_replay(world.model, STEPS / 2, STEPS, apply, &copy));
		compare(&copy, STEPS / 2, pages);
		world_free(&world);
		world_free(&copy);
	}
}

TEST(names_follow_forks_renaming_and_reuse)
{
	struct world world = world_new();
	name(&world, 1, 10, "shell", 0);
	task(&world, 2, PERF_RECORD_FORK, 11, 11, 10);
	task(&world, 3, PERF_RECORD_FORK, 11, 11, 10);
	name(&world, 4, 11, "cat", PERF_RECORD_MISC_COMM_EXEC);
	task(&world, 5, PERF_RECORD_EXIT, 11, 11, 10);
	task(&world, 7, PERF_RECORD_FORK, 10, 11, 10);
	const char *names[] = { ":11", ":11", "shell", "shell", "cat", "cat", "cat", "shell" };
	const uint64_t births[] = { 0, 0, 2, 2, 2, 2, 2, 7 };
	for (uint64_t time = 0; time < RS_COUNT_OF(names); time++) {
		const struct rs_task *seen = rs_process_view_seek(world.view, 11, 11, time);
		assert_string_equal(seen->comm, names[time]);
		assert_int_equal(seen->born, births[time]);
	}
	world_free(&world);
}

TEST(bpf_programs_and_modules_lie_over_the_kernel)
{
	struct world world = world_new();
	const uint64_t base = UINT64_C(0xffffffffc0000000);
	map(&world, 1, -1, base, PAGE, 0, "[ext4]");
	struct rs_record program = { PERF_RECORD_KSYMBOL, .trailer.time = 2,
				     .ksymbol = { base + PAGE, 64, .name = "bpf_prog" } };
	assert_ok(apply(&world, &program));
	program.trailer.time = 3;
	program.ksymbol.flags = PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER;
	assert_ok(apply(&world, &program));
	map(&world, 4, -1, 0, UINT64_MAX, 0, "[kernel.kallsyms]_text");
	for (uint64_t time = 1; time <= 4; time++) {
		rs_process_view_seek(world.view, 1, 1, time);
		assert_int_equal(rs_binary_kind(rs_process_view_kernel(world.view, base)->binary),
				 RS_BINARY_MODULE);
		assert_int_equal(
			rs_binary_kind(rs_process_view_kernel(world.view, base + PAGE)->binary),
			time == 2 ? RS_BINARY_KSYMBOL : RS_BINARY_KERNEL);
	}
	world_free(&world);
}

TEST(forgetting_keeps_a_fork_exec_and_dlopen_loop_small)
{
	struct world world = world_new();
	name(&world, 0, 1, "parent", 0);
	for (int32_t pid = 2; pid < 1000; pid++) {
		uint64_t time = pid * RS_NS_PER_S;
		map(&world, time, 1, PAGE, PAGE, 0, pid % 2 ? "/no/odd" : "/no/even");
		task(&world, time, PERF_RECORD_FORK, pid, pid, 1);
		task(&world, time, PERF_RECORD_FORK, pid, pid + 5000, pid);
		name(&world, time + 1, pid, "child", PERF_RECORD_MISC_COMM_EXEC);
		task(&world, time + 2, PERF_RECORD_EXIT, pid, pid, 1);
		rs_processes_forget(world.model, time);
		assert_in_range(world.model->by_pid.count, 2, 4);
		assert_in_range(world.model->by_tid.count, 3, 7);
		assert_int_equal(rs_history_find(&world.model->by_pid, 1)->epochs.count, 1);
		assert_int_equal(world.model->oldest->record.trailer.time, time + 1);
	}
	world_free(&world);
}

TEST(a_process_outlives_its_leader)
{
	struct world world = world_new();
	map(&world, 1, 1, PAGE, PAGE, 0, "/no/such");
	task(&world, 2, PERF_RECORD_FORK, 1, 2, 1);
	task(&world, 3, PERF_RECORD_EXIT, 1, 1, 0);
	rs_processes_forget(world.model, 10 * RS_NS_PER_S);
	rs_process_view_seek(world.view, 1, 2, 10 * RS_NS_PER_S);
	assert_non_null(rs_process_view_user(world.view, PAGE));
	world_free(&world);
}

TEST(proc_describes_this_process)
{
	struct world world = world_new();
	assert_ok(rs_process_describe(getpid(), 1, apply, &world));
	assert_ok(rs_process_describe(INT32_MAX, 1, apply, &world));
	assert_string_equal(rs_process_view_seek(world.view, getpid(), getpid(), 1)->comm,
			    "processes_test");
	const struct rs_mapping *mapping = rs_process_view_user(world.view, (uintptr_t)world_new);
	require(mapping);
	assert_string_equal(rs_binary_name(mapping->binary), "processes_test");
	assert_null(rs_process_view_user(world.view, (uintptr_t)&world));
	world_free(&world);
}

static void *read_the_past(void *world)
{
	struct rs_process_view *view = ((struct world *)world)->view;
	for (int i = 0; i < 5000; i++) {
		rs_process_view_seek(view, 1, 1, 1);
		if (!rs_process_view_user(view, 0) || rs_process_view_user(view, (1 + i) * PAGE))
			return view;
	}
	return nullptr;
}

TEST(the_past_stays_put_while_the_writer_works)
{
	struct world world = world_new();
	map(&world, 1, 1, 0, PAGE, 0, "/no/such");
	pthread_t reader;
	assert_ok(rs_thread_start("reader", read_the_past, &world, &reader));
	for (uint64_t i = 1; i < 50000; i++)
		map(&world, 1 + i, 1, i * PAGE, PAGE, 0, "/no/such");
	void *failed;
	pthread_join(reader, &failed);
	assert_null(failed);
	world_free(&world);
}

RUN_THREADED_TESTS(
	cmocka_unit_test(every_time_matches_a_plain_table_also_after_forgetting_and_replay),
	cmocka_unit_test(names_follow_forks_renaming_and_reuse),
	cmocka_unit_test(bpf_programs_and_modules_lie_over_the_kernel),
	cmocka_unit_test(forgetting_keeps_a_fork_exec_and_dlopen_loop_small),
	cmocka_unit_test(a_process_outlives_its_leader),
	cmocka_unit_test(proc_describes_this_process),
	cmocka_unit_test(the_past_stays_put_while_the_writer_works))
