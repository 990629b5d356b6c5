// A made-up recording of two events, one a tracepoint, whose sample N has time and period N.
#pragma once

#include <ringside/describe.h>
#include <ringside/writer.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../check.h"

#define FIELDS                                                                                     \
	(PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME |            \
	 PERF_SAMPLE_PERIOD)

static const struct perf_event_attr timer = { .type = PERF_TYPE_SOFTWARE,
					      .sample_type = FIELDS | PERF_SAMPLE_CALLCHAIN,
					      .sample_id_all = 1 };
static const struct perf_event_attr tracepoint = { .type = PERF_TYPE_TRACEPOINT,
						   .config = 77,
						   .sample_type = FIELDS | PERF_SAMPLE_RAW,
						   .sample_id_all = 1 };
static const uint64_t event_ids[] = { 1, 2 };
static const struct rs_file_event events[] = {
	{ &timer, "tick", &event_ids[0], 1 },
	{ &tracepoint, "made:up", &event_ids[1], 1, .trace_system = "made",
	  .trace_format = "name: up\nID: 77\nformat:\n"
			  "\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n\n"
			  "\tfield:int n;\toffset:4;\tsize:4;\tsigned:1;\n\n"
			  "print fmt: \"n=%d\", REC->n\n" },
};

// Even samples are the timer's, with `timer_id`. Their chains do not compress.
static inline struct rs_error *add_sample(struct rs_writer_batch *batch, uint64_t n,
					  uint64_t timer_id)
{
	uint64_t seed = n, chain[] = { PERF_CONTEXT_USER, next_random(&seed) >> 17,
				       next_random(&seed) >> 17 };
	int32_t payload[] = { 77, -(int32_t)n };
	struct rs_sample sample = { .id = n % 2 ? 2 : timer_id,
				    .pid = 5,
				    .tid = 5,
				    .time = n,
				    .period = n,
				    .misc = PERF_RECORD_MISC_USER,
				    .chain = chain,
				    .chain_count = 3,
				    .raw = payload,
				    .raw_size = sizeof(payload) };
	return rs_writer_batch_sample(batch, events[n % 2].attr, &sample);
}

static inline struct rs_writer *start_writer(int fd, int zstd_level)
{
	struct rs_writer *writer;
	struct rs_writer_opts opts = { .size = sizeof(opts), .zstd_level = zstd_level };
	assert_ok(rs_writer_open_fd(fd, "made", &opts, &writer));
	assert_ok(rs_writer_start(writer, events, 2));
	return writer;
}

// Samples 1 to `count`, in rounds of `round`.
static inline void write_samples(struct rs_writer *writer, uint64_t count, uint64_t round)
{
	RS_AUTO(rs_writer_batch) *batch = nullptr;
	assert_ok(rs_writer_batch_open(writer, &batch));
	struct rs_record comm = { .type = PERF_RECORD_COMM, .comm = { 5, 5, "made" } };
	assert_ok(rs_writer_batch_record(batch, &timer, &comm));
	for (uint64_t n = 1; n <= count; n++) {
		assert_ok(add_sample(batch, n, 1));
		if (n % round == 0 || n == count) {
			assert_ok(rs_writer_batch_flush(batch));
			assert_ok(rs_writer_end_round(writer));
		}
	}
}

static inline int new_file(void)
{
	int fd = memfd_create("recording", 0);
	require(fd >= 0);
	return fd;
}

static inline int make_recording(int zstd_level, uint64_t count, uint64_t round, bool seals)
{
	int fd = new_file();
	RS_AUTO(rs_writer) *writer = start_writer(fd, zstd_level);
	write_samples(writer, count, round);
	if (seals)
		assert_ok(rs_writer_seal(writer, nullptr));
	return fd;
}

static inline struct rs_reader *open_reader(int fd)
{
	struct rs_reader *reader;
	struct rs_reader_opts opts = { .size = sizeof(opts),
				       .guard_sigbus = true,
				       .chunk_bytes = 4096 };
	assert_ok(rs_reader_open_fd(fd, "made", &opts, &reader));
	return reader;
}

// Checks that the samples are 1 to some N, and returns N.
static inline uint64_t count_samples(struct rs_reader *reader)
{
	struct rs_file_totals totals;
	assert_ok(rs_reader_total(reader, &totals));
	assert_int_equal(totals.period, totals.samples * (totals.samples + 1) / 2);
	assert_int_equal(totals.event_samples[0], totals.samples / 2);
	return totals.samples;
}
