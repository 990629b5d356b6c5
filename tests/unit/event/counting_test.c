// Sets, groups and counts: among them, what libperf's own tests rely on.
#include <fcntl.h>
#include <ringside/ring.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "event/refusal.h"
#include "events.h"

static volatile uint64_t word;

TEST(cpu_sets)
{
	RS_AUTO(rs_cpus) *first = nullptr;
	RS_AUTO(rs_cpus) *second = nullptr;
	RS_AUTO(rs_cpus) *both = nullptr;
	RS_AUTO(rs_cpus) *common = nullptr;
	RS_AUTO(rs_cpus) *online = nullptr;
	assert_ok(rs_cpus_parse("7,0-3,2\n", &first));
	assert_ok(rs_cpus_new((int[]){ 9, RS_ANY_CPU, 7 }, 3, &second));
	rs_cpus_unref(rs_cpus_ref(first));
	assert_ok(rs_cpus_union(first, second, &both));
	assert_ok(rs_cpus_intersect(first, second, &common));
	assert_true(rs_cpus_count(both) == 7 && rs_cpus_min(both) == 0 && rs_cpus_max(both) == 9);
	assert_true(rs_cpus_count(common) == 1 && rs_cpus_at(common, 0) == 7);
	assert_true(rs_cpus_equal(first, first) && !rs_cpus_equal(first, nullptr));
	assert_ok(rs_cpus_online(&online));
	assert_int_equal(rs_cpus_count(online), sysconf(_SC_NPROCESSORS_ONLN));
	assert_false(rs_cpus_has(online, RS_ANY_CPU));
	const char *const bad[] = { "1,", "3-1", "-1", "a", "1 2", "0-99999999999" };
	for (size_t i = 0; i < RS_COUNT_OF(bad); i++)
		assert_fails(rs_cpus_parse(bad[i], &first), "not a list of CPUs");
}

TEST(thread_sets)
{
	RS_AUTO(rs_threads) *threads = nullptr;
	assert_ok(rs_threads_new((pid_t[]){ RS_ALL_THREADS, 0, 0 }, 3, &threads));
	assert_ok(rs_threads_add_process(threads, getpid()));
	assert_int_equal(rs_threads_at(threads, 1), 0);
	assert_int_equal(rs_threads_index(threads, getpid()), 2);
	assert_fails(rs_threads_add_process(threads, INT32_MAX), "No such process");
}

TEST(a_disabled_event_counts_nothing)
{
	RS_AUTO(rs_event_list) *list = watching(&word, "");
	assert_ok(rs_event_list_parse(list, "task-clock:u"));
	attr_at(list, 0)->disabled = 1;
	open_on(list, RS_THIS_THREAD, false);
	write_times(&word, 5);
	assert_int_equal(count_at(list, 0).value, 0);
	assert_true(count_at(list, 1).value > 0);
	assert_ok(rs_event_enable(rs_event_list_at(list, 0), 0));
	write_times(&word, 7);
	assert_ok(rs_event_list_disable(list));
	write_times(&word, 5);
	assert_int_equal(count_at(list, 0).value, 7);
	rs_event_list_close(list);
	assert_fails(rs_event_list_enable(list), "not open");
}

TEST(groups_in_every_read_format)
{
	static volatile uint64_t other;
	for (uint64_t format = 0; format < 2 * PERF_FORMAT_LOST; format++) {
		RS_AUTO(rs_event_list) *list = watching(&word, "");
		add_watch(list, &other, "");
		rs_event_list_group(list, 0, 2);
		assert_ptr_equal(rs_event_leader(rs_event_list_at(list, 1)),
				 rs_event_list_at(list, 0));
		EACH_ATTR(attr, list)
		{
			attr->read_format = format;
			attr->disabled = 1;
		}
		open_on(list, RS_THIS_THREAD, false);
		write_times(&other, 1);
		assert_ok(rs_event_list_enable(list));
		write_times(&word, 2);
		write_times(&other, 3);
		for (size_t i = 0, descriptors; i < 2; i++) {
			struct rs_count count = count_at(list, i);
			uint64_t id =
				rs_event_descriptors(rs_event_list_at(list, i), &descriptors)->id;
			assert_int_equal(count.value, 2 + i);
			assert_int_equal(count.id, format & PERF_FORMAT_ID ? id : 0);
			assert_int_equal(!count.enabled_ns,
					 !(format & PERF_FORMAT_TOTAL_TIME_ENABLED));
			assert_int_equal(!count.running_ns,
					 !(format & PERF_FORMAT_TOTAL_TIME_RUNNING));
			assert_int_equal(count.lost, 0);
		}
	}
}

TEST(removing_a_leader_promotes_the_next)
{
	RS_AUTO(rs_event_list) *list = parsed("{cs,faults,dummy},cs");
	rs_event_list_remove(list, rs_event_list_at(list, 0));
	assert_ptr_equal(rs_event_leader(rs_event_list_at(list, 1)), rs_event_list_at(list, 0));
	assert_int_equal(rs_event_group_size(rs_event_list_at(list, 1)), 2);
	assert_int_equal(rs_event_group_size(rs_event_list_at(list, 2)), 1);
}

TEST(scaling)
{
	assert_int_equal(rs_count_scaled(&(struct rs_count){ 10, 300, 100 }), 30);
	assert_int_equal(rs_count_scaled(&(struct rs_count){ 10, 300, 0 }), 0);
	assert_int_equal(rs_count_scaled(&(struct rs_count){ 1ULL << 60, 4000, 2000 }), 1ULL << 61);
}

TEST(a_ring_of_no_pages_shows_the_control_page)
{
	RS_AUTO(rs_event_list) *list = parsed("task-clock:u");
	open_on(list, RS_THIS_THREAD, false);
	size_t count;
	struct rs_ring_slot slot = {
		.fd = rs_event_descriptors(rs_event_list_at(list, 0), &count)->fd
	};
	RS_AUTO(rs_ring) *ring = nullptr;
	assert_ok(rs_ring_new(&slot, nullptr, &ring));
	assert_ok(rs_ring_map(ring));
	assert_true(rs_ring_control(ring)->cap_bit0_is_deprecated);
	assert_false(rs_ring_read_counter(ring, &(struct rs_count){}));
}

#ifdef __x86_64__
enum { NO_SUCH_COUNTER = 0x1234 };

// Gives a 48-bit counter that stands at -5, as the kernel sets one that is about to overflow.
static void emulate_rdpmc(int signal, siginfo_t *info, void *context)
{
	(void)signal, (void)info;
	greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
	if ((uint32_t)registers[REG_RCX] != NO_SUCH_COUNTER)
		abort();
	registers[REG_RDX] = 0xffff;
	registers[REG_RAX] = 0xfffffffb;
	registers[REG_RIP] += 2;
}
#endif

TEST(a_counter_is_read_in_user_space)
{
#ifdef __x86_64__
	struct rs_ring_slot slot = { .fd = memfd_create("control", 0) };
	require(!ftruncate(slot.fd, getpagesize()));
	RS_AUTO(rs_ring) *ring = nullptr;
	assert_ok(rs_ring_new(&slot, nullptr, &ring));
	assert_ok(rs_ring_map(ring));
	close(slot.fd);
	struct perf_event_mmap_page *page = rs_ring_control(ring);
	*page = (struct perf_event_mmap_page){ .index = NO_SUCH_COUNTER + 1,
					       .offset = 1005,
					       .time_enabled = 30,
					       .time_running = 20,
					       .pmc_width = 48,
					       .time_offset = 7 };
	struct rs_count count;
	assert_false(rs_ring_read_counter(ring, &count));
	page->cap_user_rdpmc = page->cap_user_time = 1;
	struct sigaction before;
	sigaction(SIGSEGV,
		  &(struct sigaction){ .sa_sigaction = emulate_rdpmc, .sa_flags = SA_SIGINFO },
		  &before);
	bool is_read = rs_ring_read_counter(ring, &count);
	sigaction(SIGSEGV, &before, nullptr);
	assert_true(is_read && count.value == 1000 && count.enabled_ns == 37 &&
		    count.running_ns == 27);
#else
	skip_without("x86-64");
#endif
}

TEST(a_group_is_closed_on_one_cpu)
{
	RS_AUTO(rs_event_list) *list = parsed("{task-clock,page-faults}:u,cpu-clock:u");
	open_on(list, RS_THIS_THREAD, true);
	size_t before, after;
	struct rs_event *member = rs_event_list_at(list, 1);
	struct rs_descriptor first = *rs_event_descriptors(member, &before);
	assert_ok(rs_event_list_close_cpu(list, member, first.cpu));
	assert_int_equal(fcntl(first.fd, F_GETFD), -1);
	for (size_t i = 0; i < 3; i++) {
		rs_event_descriptors(rs_event_list_at(list, i), &after);
		assert_int_equal(after, before - (i < 2));
		count_at(list, i);
	}
	assert_fails(rs_event_list_close_cpu(list, member, first.cpu), "not open on CPU");
}

TEST(multiplexed_counts_scale_to_the_true_one)
{
	if (!rs_attr_works((struct perf_event_attr){ .config = PERF_COUNT_HW_INSTRUCTIONS }))
		skip_without("hardware counters");
	double means[2] = {};
	for (int many = 0; many < 2; many++) {
		RS_AUTO(rs_event_list) *list = parsed("instructions:u");
		if (rs_event_list_count(list) > 1)
			skip_without("cores of one type");
		for (int i = 0; i < 14 * many; i++)
			assert_ok(rs_event_list_parse(list, "instructions:u"));
		EACH_ATTR(attr, list)
		attr->read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
		open_on(list, RS_THIS_THREAD, false);
		write_times(&word, 1000000000);
		for (size_t i = 0; i < rs_event_list_count(list); i++) {
			struct rs_count count = count_at(list, i);
			means[many] += (double)rs_count_scaled(&count) / (1 + 14 * many);
		}
	}
	assert_true(means[1] > 0.95 * means[0] && means[1] < 1.05 * means[0]);
}

TEST(an_inherited_group_is_read_while_children_come_and_go)
{
	enum { CHILDREN = 500, WRITES = 3 };
	RS_AUTO(rs_event_list) *list = watching(&word, "");
	assert_ok(rs_event_list_parse(list, "task-clock:u,page-faults:u,cs:u"));
	rs_event_list_group(list, 0, 4);
	EACH_ATTR(attr, list)
	{
		attr->read_format = PERF_FORMAT_GROUP;
		attr->inherit = 1;
	}
	open_on(list, RS_THIS_THREAD, false);
	for (int i = 0; i < CHILDREN; i++) {
		pid_t child = fork();
		require(child >= 0);
		if (!child) {
			write_times(&word, WRITES);
			_exit(0);
		}
		while (waitpid(child, nullptr, WNOHANG) == 0)
			count_at(list, 0);
	}
	assert_int_equal(count_at(list, 0).value, CHILDREN * WRITES);
}

RUN_TESTS(cmocka_unit_test(cpu_sets), cmocka_unit_test(thread_sets),
	  cmocka_unit_test(a_disabled_event_counts_nothing),
	  cmocka_unit_test(groups_in_every_read_format),
	  cmocka_unit_test(removing_a_leader_promotes_the_next), cmocka_unit_test(scaling),
	  cmocka_unit_test(a_ring_of_no_pages_shows_the_control_page),
	  cmocka_unit_test(a_counter_is_read_in_user_space),
	  cmocka_unit_test(a_group_is_closed_on_one_cpu),
	  cmocka_unit_test(multiplexed_counts_scale_to_the_true_one),
	  cmocka_unit_test(an_inherited_group_is_read_while_children_come_and_go))
