#include "base/common.h"
#include "recording.h"

TEST(a_file_cut_anywhere_gives_every_whole_record)
{
	for (int variant = 0; variant < 4; variant++) {
		RS_AUTO_CLOSE int fd = make_recording(variant & 1, 12, 1, variant & 2);
		uint64_t before = 12, steps = 0;
		for (off_t size = lseek(fd, 0, SEEK_END) - 1; size >= 0; size--) {
			require(ftruncate(fd, size) == 0);
			RS_AUTO(rs_reader) *reader = nullptr;
			RS_AUTO(rs_error) *error = rs_reader_open_fd(fd, "made", nullptr, &reader);
			uint64_t count = error || rs_reader_header(reader)->event_count < 2
						 ? 0
						 : count_samples(reader);
			require(count == before || count == before - 1);
			require(!count || rs_reader_tally(reader)->damaged);
			steps += before - count;
			before = count;
		}
		assert_int_equal(steps, 12);
	}
}

static void use_everything(struct rs_reader *reader, FILE *out)
{
	rs_describe_header(reader, out);
	struct rs_file_totals totals;
	RS_AUTO(rs_error) *error = rs_reader_total(reader, &totals);
	if (error)
		return;
	rs_describe_records(reader, &totals, out);
	uint64_t samples = rs_reader_tally(reader)->records[PERF_RECORD_SAMPLE], again = 0;
	assert_ok(rs_reader_rewind(reader));
	for (const struct rs_chunk *chunk;; rs_reader_release(reader, chunk)) {
		assert_ok(rs_reader_next_chunk(reader, &chunk));
		if (!chunk)
			break;
		again += chunk->sample_count;
	}
	assert_int_equal(again, samples);
}

TEST(mutated_files_are_read_or_refused)
{
	FILE *out = fopen("/dev/null", "we");
	uint64_t seed = 1, opened = 0;
	for (int variant = 0; variant < 4; variant++) {
		RS_AUTO_CLOSE int fd = make_recording(variant & 1, 12, 4, variant & 2);
		uint8_t whole[8192], mutant[sizeof(whole)];
		ssize_t size = pread(fd, whole, sizeof(whole), 0);
		for (int trial = 0; trial < 2500; trial++) {
			memcpy(mutant, whole, size);
			for (int changes = 1 + trial % 8; changes; changes--) {
				uint64_t random = next_random(&seed);
				mutant[random % size] =
					random >> 62 ? random >> 32 : -(random >> 61 & 1);
			}
			require(pwrite(fd, mutant, size, 0) == size);
			RS_AUTO(rs_reader) *reader = nullptr;
			struct rs_reader_opts opts = { .size = sizeof(opts),
						       .counter_deltas = true };
			RS_AUTO(rs_error) *error = rs_reader_open_fd(fd, "made", &opts, &reader);
			if (!error)
				use_everything(reader, out);
			opened += !error;
		}
	}
	fclose(out);
	assert_in_range(opened, 5000, 9999);
}

TEST(chunks_list_their_other_records_and_keep_their_promise)
{
	for (int level = 0; level < 2; level++) {
		RS_AUTO_CLOSE int fd = make_recording(level, 5000, 100, true);
		RS_AUTO(rs_reader) *reader = open_reader(fd);
		uint64_t settled = 0, samples = 0;
		for (const struct rs_chunk *chunk;; rs_reader_release(reader, chunk)) {
			assert_ok(rs_reader_next_chunk(reader, &chunk));
			if (!chunk)
				break;
			size_t others = 0;
			for (const struct perf_event_header *at = nullptr;
			     (at = rs_chunk_next(chunk, at));) {
				if (at->type != PERF_RECORD_SAMPLE)
					assert_ptr_equal(at, chunk->others[others++]);
				else
					assert_in_range(rs_record_time(&timer, at), settled,
							chunk->newest_time);
			}
			assert_int_equal(others, chunk->other_count);
			samples += chunk->sample_count;
			settled = chunk->settled_time;
		}
		assert_int_equal(samples, 5000);
		assert_int_equal(settled, 5000);
	}
}

TEST(a_file_that_shrinks_ends_early)
{
	RS_AUTO_CLOSE int fd = make_recording(0, 5000, 100, true);
	RS_AUTO(rs_reader) *reader = open_reader(fd);
	require(ftruncate(fd, 65536) == 0);
	struct rs_file_totals totals;
	assert_ok(rs_reader_total(reader, &totals));
	assert_in_range(totals.samples, 65536 / 80 - 50, 65536 / 64);
	assert_fails(rs_reader_check_whole(reader), "damaged");
}

TEST(a_file_that_grows_is_read_as_it_was)
{
	RS_AUTO_CLOSE int fd = new_file();
	RS_AUTO(rs_writer) *writer = start_writer(fd, 0);
	write_samples(writer, 100, 10);
	RS_AUTO(rs_reader) *reader = open_reader(fd);
	write_samples(writer, 100, 10);
	assert_ok(rs_writer_seal(writer, nullptr));
	assert_int_equal(count_samples(reader), 100);
}

static long resident_pages(void)
{
	char text[64] = "";
	FILE *statm = fopen("/proc/self/statm", "re");
	require(statm && fgets(text, sizeof(text), statm));
	fclose(statm);
	return strtol(strchr(text, ' '), nullptr, 10);
}

TEST(pages_are_given_back_but_records_stay_readable)
{
	RS_AUTO_CLOSE int fd = make_recording(0, 400000, 5000, true);
	RS_AUTO(rs_reader) *reader = open_reader(fd);
	const struct perf_event_header *first;
	assert_ok(rs_reader_next(reader, &first));
	assert_ptr_equal(rs_reader_keep(reader, first), first);
	long before = resident_pages();
	assert_int_equal(count_samples(reader), 400000);
	require((resident_pages() - before) * sysconf(_SC_PAGESIZE) < lseek(fd, 0, SEEK_END) / 4);
	assert_int_equal(first->type, RS_RECORD_FINISHED_ROUND);
}

RUN_TESTS(cmocka_unit_test(a_file_cut_anywhere_gives_every_whole_record),
	  cmocka_unit_test(mutated_files_are_read_or_refused),
	  cmocka_unit_test(chunks_list_their_other_records_and_keep_their_promise),
	  cmocka_unit_test(a_file_that_shrinks_ends_early),
	  cmocka_unit_test(a_file_that_grows_is_read_as_it_was),
	  cmocka_unit_test(pages_are_given_back_but_records_stay_readable))
