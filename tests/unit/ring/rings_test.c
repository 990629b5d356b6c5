#include <fcntl.h>
#include <ringside/aux.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "../event/events.h"
#include "event/event.h"

static volatile uint64_t word;

static struct rs_ring_set *mapped(struct rs_event_list *list, size_t bytes)
{
	struct rs_ring_set *set = nullptr;
	const struct rs_ring_set_opts opts = { sizeof(opts), { bytes, bytes, bytes } };
	assert_ok(rs_ring_set_new(list, &opts, &set));
	return set;
}

// Samples of 24 bytes do not divide a ring, so some wrap.
#define FIELDS (PERF_SAMPLE_ADDR | PERF_SAMPLE_PERIOD)

static size_t count_samples(struct rs_batch *batch)
{
	size_t count = 0;
	for (const struct perf_event_header *record; (record = rs_batch_next(batch)); count++) {
		const uint64_t *fields = (const uint64_t *)(record + 1);
		require(record->size == 24 && fields[0] == (uintptr_t)&word && fields[1] == 1);
	}
	return count;
}

static size_t drain(struct rs_ring_set *set)
{
	size_t count = 0;
	for (size_t i = 0; i < rs_ring_set_count(set); i++) {
		struct rs_batch batch;
		rs_ring_read(rs_ring_set_at(set, i, RS_RING_FORWARD), &batch);
		count += count_samples(&batch);
		rs_ring_release(batch.ring, batch.at);
		assert_ok(rs_ring_check(batch.ring));
	}
	return count;
}

TEST(records_wrap_and_stay_until_released)
{
	RS_AUTO(rs_event_list) *list = watching(&word, "");
	attr_at(list, 0)->sample_type = FIELDS;
	open_on(list, RS_THIS_THREAD, false);
	RS_AUTO(rs_ring_set) *set = mapped(list, 1);
	for (int round = 0; round < 10; round++) {
		write_times(&word, 100);
		struct rs_batch batch;
		rs_ring_read(rs_ring_set_at(set, 0, RS_RING_FORWARD), &batch);
		require(rs_batch_next(&batch));
		rs_ring_release(batch.ring, batch.at);
		assert_int_equal(drain(set), 99);
	}
}

static pid_t stopped_writer(void)
{
	pid_t child = fork();
	if (!child) {
		raise(SIGSTOP);
		write_times(&word, 100);
		_exit(0);
	}
	require(waitpid(child, nullptr, WUNTRACED) == child);
	return child;
}

static void finish(pid_t child)
{
	require(!kill(child, SIGCONT) && waitpid(child, nullptr, 0) == child);
}

TEST(threads_come_and_go_and_their_records_stay)
{
	for (int per_cpu = 0; per_cpu < 2; per_cpu++) {
		pid_t removed = stopped_writer(), early = stopped_writer(), late = stopped_writer();
		RS_AUTO(rs_event_list) *list = watching(&word, "");
		attr_at(list, 0)->sample_type = FIELDS;
		open_on(list, removed, per_cpu);
		RS_AUTO(rs_ring_set) *set = mapped(list, 16384);
		rs_ring_set_remove_thread(set, removed);
		assert_ok(rs_ring_set_add_thread(set, early));
		assert_ok(rs_ring_set_add_thread(set, late));
		RS_AUTO(rs_poller) *poller = nullptr;
		assert_ok(rs_poller_new(&poller));
		for (size_t i = 0; i < rs_ring_set_count(set); i++)
			assert_ok(rs_poller_add_ring(poller,
						     rs_ring_set_at(set, i, RS_RING_FORWARD)));
		finish(removed);
		finish(early);
		assert_ok(rs_poller_wait(poller, -1));
		assert_int_equal(rs_poller_live(poller), per_cpu ? rs_ring_set_count(set) : 1);
		finish(late);
		assert_ok(rs_poller_wait(poller, -1));
		assert_int_equal(rs_poller_live(poller), 0);
		assert_int_equal(drain(set), 200);
		assert_fails(rs_ring_set_add_thread(set, late), "No such process");
	}
}

TEST(snapshots_hold_the_newest_records)
{
	RS_AUTO(rs_event_list) *list = watching(&word, ",overwrite");
	attr_at(list, 0)->sample_type = FIELDS;
	open_on(list, RS_THIS_THREAD, false);
	RS_AUTO(rs_ring_set) *set = mapped(list, 1);
	struct rs_ring *ring = rs_ring_set_at(set, 0, RS_RING_BACKWARD);
	const unsigned room = getpagesize() / 24;
	const struct {
		unsigned written, only_new, expected, overwritten;
	} steps[] = { { 10, 1, 10, 0 }, { 5, 1, 5, 0 }, { 0, 0, 15, 0 }, { 2 * room, 1, room, 1 } };
	for (size_t i = 0; i < RS_COUNT_OF(steps); i++) {
		write_times(&word, steps[i].written);
		struct rs_batch batch;
		bool overwritten;
		assert_ok(rs_ring_snapshot(ring, steps[i].only_new, &batch, &overwritten));
		assert_int_equal(count_samples(&batch), steps[i].expected);
		assert_int_equal(overwritten, steps[i].overwritten);
	}
}

[[noreturn]] static void fault_for_ever(void)
{
	char *page = mmap(nullptr, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	for (alarm(60);; madvise(page, 1, MADV_DONTNEED))
		(void)*(volatile char *)page;
}

struct inspection {
	pid_t writer;
	uint64_t source, whole, torn;
};

// Tearing spoils the end of a record, so each ends in a field that is the same in all.
static void inspect(struct rs_batch *batch, struct inspection *seen)
{
	for (const struct perf_event_header *record; (record = rs_batch_next(batch));) {
		if (record->type == PERF_RECORD_THROTTLE || record->type == PERF_RECORD_UNTHROTTLE)
			continue;
		const uint64_t *words = (const uint64_t *)record, *end = words + record->size / 8;
		seen->source = seen->source ? seen->source : end[-1];
		bool whole = (pid_t)words[1] == seen->writer && words[3] + 48 == record->size &&
			     end[-2] <= words[3] && end[-1] == seen->source;
		++*(whole ? &seen->whole : &seen->torn);
	}
}

// Only a snapshot that the writer overlaps can tear, and a loaded machine may allow few.
static void snapshot_until_overlapped(struct rs_ring_set *set, struct inspection *seen)
{
	uint64_t start = rs_clock_ns(CLOCK_MONOTONIC);
	for (size_t turn = 0, overlaps = 0; overlaps < 5000; turn++) {
		if (rs_clock_ns(CLOCK_MONOTONIC) - start > (seen->whole ? 2 : 30) * RS_NS_PER_S)
			return;
		struct rs_ring *ring =
			rs_ring_set_at(set, turn % rs_ring_set_count(set), RS_RING_BACKWARD);
		const volatile __u64 *head = &rs_ring_control(ring)->data_head;
		uint64_t before = *head;
		struct rs_batch batch;
		assert_ok(rs_ring_snapshot(ring, false, &batch, nullptr));
		overlaps += *head != before;
		inspect(&batch, seen);
	}
}

// A timer interrupts the faults' writer in mid-record, with records of another length.
TEST(no_snapshot_is_torn_under_a_storm)
{
	for (int per_cpu = 0; per_cpu < 2; per_cpu++) {
		pid_t child = fork();
		if (!child)
			fault_for_ever();
		RS_AUTO(rs_event_list) *list =
			parsed("faults/period=1,overwrite/,cpu-clock/freq=2000,overwrite/");
		const uint32_t stack[] = { 2048, 1032 };
		for (size_t i = 0; i < 2; i++) {
			attr_at(list, i)->sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_TIME |
							PERF_SAMPLE_STACK_USER |
							PERF_SAMPLE_DATA_SRC;
			attr_at(list, i)->sample_stack_user = stack[i];
		}
		open_on(list, child, per_cpu);
		RS_AUTO(rs_ring_set) *set = mapped(list, 16384);
		struct inspection seen = { child };
		snapshot_until_overlapped(set, &seen);
		require(!kill(child, SIGKILL) && waitpid(child, nullptr, 0) == child);
		assert_int_equal(seen.torn, 0);
		assert_true(seen.whole > 0);
	}
}

struct faults {
	int steps_left, supplied;
};

static struct rs_error *step(struct faults *faults)
{
	return faults->steps_left-- ? nullptr : rs_error_invalid("injected");
}

static struct rs_error *announce(void *faults, const struct rs_ring_slot *)
{
	return step(faults);
}

static struct rs_error *supply(void *faults, const struct rs_ring_slot *slot, struct rs_ring **ret)
{
	RS_TRY(step(faults));
	((struct faults *)faults)->supplied++;
	return rs_ring_new(slot, nullptr, ret);
}

static struct rs_error *map(void *faults, struct rs_ring *ring)
{
	RS_TRY(step(faults));
	RS_TRY(rs_ring_map(ring));
	return step(faults);
}

static void release(void *faults, struct rs_ring *ring)
{
	((struct faults *)faults)->supplied--;
	rs_ring_free(ring);
}

// Mappings of events, and open descriptors.
static int resources_held(void)
{
	int count = 0;
	char line[512];
	FILE *maps = fopen("/proc/self/maps", "r");
	require(maps);
	while (fgets(line, sizeof(line), maps))
		count += !!strstr(line, "[perf_event]");
	fclose(maps);
	for (int fd = 0; fd < 1024; fd++)
		count += fcntl(fd, F_GETFD) >= 0;
	return count;
}

TEST(a_failure_at_any_step_leaves_nothing)
{
	int at_start = resources_held();
	RS_AUTO(rs_event_list) *list = parsed("faults:u,cs:u,faults/overwrite/u,dummy:u");
	rs_event_set_tracking(rs_event_list_at(list, 3));
	open_on(list, RS_THIS_THREAD, true);
	int when_open = resources_held(), steps = 4 * RS_RING_KINDS * sysconf(_SC_NPROCESSORS_ONLN);
	struct faults faults;
	const struct rs_ring_hooks hooks = {
		sizeof(hooks), &faults, announce, supply, map, release
	};
	const struct rs_ring_set_opts opts = { sizeof(opts), { 1, 1, 1 }, &hooks };
	struct rs_ring_set *set = nullptr;
	for (int failing = 0; failing <= steps; failing += 1 + steps / 48) {
		faults = (struct faults){ failing };
		RS_AUTO(rs_error) *error = rs_ring_set_new(list, &opts, &set);
		assert_int_equal(!error, failing == steps);
		rs_ring_set_free(RS_MOVE(set));
		assert_int_equal(faults.supplied, 0);
		assert_int_equal(resources_held(), when_open);
	}
	rs_event_list_close(list);

	attr_at(list, 1)->use_clockid = 1; // The kernel will not redirect it.
	attr_at(list, 1)->clockid = CLOCK_MONOTONIC;
	open_on(list, RS_THIS_THREAD, true);
	assert_fails(rs_ring_set_new(list, nullptr, &set), "cannot share a ring");
	assert_ok(rs_set_text(&rs_event_list_at(list, 0)->pmu, "intel_pt"));
	const struct rs_ring_hooks aux = rs_aux_hooks(nullptr);
	assert_fails(rs_ring_set_new(list, &(struct rs_ring_set_opts){ sizeof(opts), { 1 }, &aux },
				     &set),
		     "cannot map an AUX area");
	rs_event_list_close(list);
	assert_int_equal(resources_held(), at_start);
}

// A file in memory stands in for the event, and the test for the hardware.
TEST(aux_data_wraps_in_a_simulated_ring)
{
	const size_t page = getpagesize();
	RS_AUTO(rs_event_list) *list = parsed("dummy");
	assert_ok(rs_set_text(&rs_event_list_at(list, 0)->pmu, "cs_etm"));
	for (int overwrite = 0; overwrite < 2; overwrite++) {
		RS_AUTO_CLOSE int fd = memfd_create("ring", 0);
		require(!ftruncate(fd, 3 * page));
		const struct rs_aux_opts opts = { sizeof(opts), page, overwrite };
		const struct rs_ring_hooks hooks = rs_aux_hooks(&opts);
		const struct rs_ring_slot slot = { 0, page, rs_event_list_at(list, 0), .fd = fd };
		struct rs_ring *ring = nullptr;
		assert_ok(hooks.supply(hooks.context, &slot, &ring));
		assert_ok(hooks.map(hooks.context, ring));
		struct perf_event_mmap_page *control = rs_ring_control(ring);
		assert_true(control->aux_offset == 2 * page && control->aux_size == page);
		struct rs_aux_chunk chunk;
		assert_false(rs_aux_read(ring, &chunk));
		control->aux_head = page - 2;
		require(rs_aux_read(ring, &chunk) && chunk.size == page - 2);
		rs_aux_release(ring, &chunk);
		assert_int_equal(control->aux_tail, overwrite ? 0 : page - 2);
		require(pwrite(fd, "ab", 2, 3 * page - 2) == 2 &&
			pwrite(fd, "cde", 3, 2 * page) == 3);
		control->aux_head = overwrite ? 3 : page + 3;
		require(rs_aux_read(ring, &chunk) && chunk.offset == page - 2 && chunk.size == 5);
		assert_memory_equal(chunk.spans[0].iov_base, "ab", 2);
		assert_memory_equal(chunk.spans[1].iov_base, "cde", 3);

		struct rs_batch batch;
		control->data_head = 8; // A record of no size.
		rs_ring_read(ring, &batch);
		assert_null(rs_batch_next(&batch));
		assert_fails(rs_ring_check(ring), "malformed");
		hooks.release(hooks.context, ring);
	}
}

RUN_TESTS(cmocka_unit_test(records_wrap_and_stay_until_released),
	  cmocka_unit_test(threads_come_and_go_and_their_records_stay),
	  cmocka_unit_test(snapshots_hold_the_newest_records),
	  cmocka_unit_test(no_snapshot_is_torn_under_a_storm),
	  cmocka_unit_test(a_failure_at_any_step_leaves_nothing),
	  cmocka_unit_test(aux_data_wraps_in_a_simulated_ring))
