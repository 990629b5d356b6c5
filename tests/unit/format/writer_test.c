#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "base/common.h"
#include "base/thread.h"
#include "recording.h"

// Checks perf's text of every sample, and returns how many there are.
static uint64_t count_with_perf(int fd)
{
	if (system("command -v perf >/dev/null") != 0)
		skip_without("perf");
	char line[256], wanted[64];
	snprintf(line, sizeof(line),
		 "perf script -G -F trace:period,event,trace -F sw:period,event -i "
		 "/proc/self/fd/%d 2>/dev/null",
		 fd);
	FILE *perf = popen(line, "r");
	require(perf);
	uint64_t count = 0;
	for (; fgets(line, sizeof(line), perf); count++) {
		long n = strtol(line, nullptr, 10);
		snprintf(wanted, sizeof(wanted), n % 2 ? "made:up: n=-%ld\n" : "tick:", n);
		require(strstr(line, wanted));
	}
	assert_int_equal(pclose(perf), 0);
	return count;
}

static void assert_both_read(int fd, uint64_t samples, bool is_damaged)
{
	RS_AUTO(rs_reader) *reader = open_reader(fd);
	assert_int_equal(count_samples(reader), samples);
	assert_int_equal(rs_reader_tally(reader)->damaged, is_damaged);
	assert_int_equal(count_with_perf(fd), samples);
}

#define THREADS 4
#define EACH 10000

static struct rs_error *write_share(void *writer, size_t index)
{
	RS_AUTO(rs_writer_batch) *batch = nullptr;
	uint64_t late_id = 100 + index;
	RS_TRY(rs_writer_add_ids(writer, 0, &late_id, 1));
	RS_TRY(rs_writer_batch_open(writer, &batch));
	for (uint64_t n = 1; n <= EACH; n++)
		RS_TRY(add_sample(batch, index * EACH + n, late_id));
	return rs_writer_batch_flush(batch);
}

TEST(threads_with_late_ids_write_a_file_that_is_read_unsealed_and_sealed)
{
	for (int level = 0; level < 2; level++) {
		RS_AUTO_CLOSE int fd = new_file();
		RS_AUTO(rs_writer) *writer = start_writer(fd, level);
		assert_ok(rs_parallel_for(THREADS, THREADS, write_share, writer));
		assert_both_read(fd, THREADS * EACH, true);
		assert_ok(rs_writer_seal(writer, nullptr));
		assert_both_read(fd, THREADS * EACH, false);
	}
}

TEST(a_full_disk_leaves_whole_records)
{
	for (int level = 0; level < 2; level++) {
		RS_AUTO_CLOSE int fd = new_file();
		RS_AUTO(rs_writer) *writer = start_writer(fd, level);
		struct rlimit before;
		require(getrlimit(RLIMIT_FSIZE, &before) == 0);
		require(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 100001, before.rlim_max }) == 0);
		struct rs_error *error = write_share(writer, 0);
		require(setrlimit(RLIMIT_FSIZE, &before) == 0);
		assert_fails(error, "File too large");
		assert_fails(rs_writer_seal(writer, nullptr), "File too large");
		assert_int_equal(rs_writer_size(writer), lseek(fd, 0, SEEK_END));
		assert_in_range(rs_writer_size(writer), level ? 100001 - 65536 : 100001 - 80,
				100001);
		uint64_t samples = count_with_perf(fd);
		require(samples > 1000);
		assert_both_read(fd, samples, true);
	}
}

TEST(the_ending_comes_back_from_both_formats)
{
	static char names[100001];
	names[100000] = 7;
	struct rs_file_build_id id = { "/bin/made", { 1, 2, 3 }, 3 };
	struct rs_writer_ending ending = { sizeof(ending),
					   &id,
					   1,
					   &(struct rs_file_account){ .lost = 9 },
					   &(struct rs_file_snapshot){ .trigger = "a test" },
					   names,
					   sizeof(names) };
	for (int is_pipe = 0; is_pipe < 2; is_pipe++) {
		RS_AUTO_CLOSE int fd = new_file();
		require(fcntl(fd, F_SETFL, is_pipe ? O_APPEND : 0) == 0);
		RS_AUTO(rs_writer) *writer = start_writer(fd, 0);
		write_samples(writer, 10, 5);
		assert_ok(rs_writer_seal(writer, &ending));
		RS_AUTO(rs_reader) *reader = open_reader(fd);
		assert_int_equal(rs_reader_header(reader)->layout,
				 is_pipe ? RS_LAYOUT_PIPE : RS_LAYOUT_FILE);
		size_t size;
		assert_memory_equal(rs_reader_private(reader, RS_PRIVATE_NAMES, &size), names,
				    sizeof(names));
		assert_int_equal(size, sizeof(names));
		assert_int_equal(rs_reader_account(reader)->lost, 9);
		assert_string_equal(rs_reader_snapshot(reader)->trigger, "a test");
		assert_int_equal(count_samples(reader), 10);
		assert_int_equal(rs_reader_build_ids(reader, &size)->size, 3);
		assert_int_equal(size, 1);
		assert_both_read(fd, 10, false);
	}
}

TEST(aux_payloads_are_padded_and_passed_over)
{
	RS_AUTO_CLOSE int fd = new_file();
	RS_AUTO(rs_writer) *writer = start_writer(fd, 0);
	assert_ok(rs_writer_append_aux(writer,
				       &(struct rs_aux_data){ { "wrapped", "around" }, { 7, 6 } }));
	write_samples(writer, 10, 5);
	assert_ok(rs_writer_seal(writer, nullptr));
	RS_AUTO(rs_reader) *reader = open_reader(fd);
	assert_int_equal(count_samples(reader), 10);
	assert_int_equal(rs_reader_tally(reader)->aux_bytes, 16);
}

TEST(a_chain_too_long_for_a_record_is_marked)
{
	static uint64_t chain[9000];
	RS_AUTO_CLOSE int fd = new_file();
	RS_AUTO(rs_writer) *writer = start_writer(fd, 1);
	RS_AUTO(rs_writer_batch) *batch = nullptr;
	for (uint64_t i = 0, seed = 1; i < RS_COUNT_OF(chain); i++)
		chain[i] = next_random(&seed);
	assert_ok(rs_writer_batch_open(writer, &batch));
	assert_ok(rs_writer_batch_sample(
		batch, &timer, &(struct rs_sample){ .chain = chain, .chain_count = 9000 }));
	assert_ok(rs_writer_batch_flush(batch));
	RS_AUTO(rs_reader) *reader = open_reader(fd);
	struct rs_file_totals totals;
	assert_ok(rs_reader_total(reader, &totals));
	assert_int_equal(totals.truncated_stacks, 1);
}

static struct rs_error *write_to(const char *path)
{
	RS_AUTO(rs_writer) *writer = nullptr;
	RS_TRY(rs_writer_open(path, nullptr, &writer));
	return rs_writer_start(writer, events, 2);
}

TEST(files_are_private_and_links_are_not_followed)
{
	char folder[] = "/tmp/ringside-writer-XXXXXX";
	require(mkdtemp(folder) && chdir(folder) == 0);
	require(symlink("victim", "link") == 0 && symlink("victim", "data.old") == 0);
	assert_fails(write_to("link"), "symbolic link");
	struct stat first, old;
	assert_ok(write_to("data"));
	require(stat("data", &first) == 0);
	assert_int_equal(first.st_mode & 0777, 0600);
	assert_ok(write_to("data"));
	require(lstat("data.old", &old) == 0 && old.st_ino == first.st_ino);
	require(!unlink("link") && !unlink("data") && !unlink("data.old") && !rmdir(folder));
}

RUN_THREADED_TESTS(
	cmocka_unit_test(threads_with_late_ids_write_a_file_that_is_read_unsealed_and_sealed),
	cmocka_unit_test(a_full_disk_leaves_whole_records),
	cmocka_unit_test(the_ending_comes_back_from_both_formats),
	cmocka_unit_test(aux_payloads_are_padded_and_passed_over),
	cmocka_unit_test(a_chain_too_long_for_a_record_is_marked),
	cmocka_unit_test(files_are_private_and_links_are_not_followed))
