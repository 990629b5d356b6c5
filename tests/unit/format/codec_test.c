#include <ringside/sample.h>

#include "../check.h"

#define HEADER(words) ((struct perf_event_header *)(words))

// A sample with nothing in it, decoded over a full one, keeps nothing of that.
static void check_decoding_over(const struct perf_event_attr *attr, const struct rs_sample *full)
{
	uint64_t words[256], reads[32] = { 1 };
	struct rs_sample fresh, reused = *full, empty = { .reads = reads, .counter_count = 1 };
	require(rs_sample_encode(attr, &empty, words, sizeof(words)));
	require(rs_sample_decode(attr, HEADER(words), &fresh));
	require(rs_sample_decode_next(attr, HEADER(words), &reused));
	assert_memory_equal(&fresh, &reused, sizeof(fresh));
}

TEST(any_set_of_fields_survives_a_round_trip_and_needs_every_word)
{
	uint64_t seed = 1, first[256], second[256], data[32] = { 2 };
	for (size_t i = 1; i < 32; i++)
		data[i] = next_random(&seed);
	for (int trial = 0; trial < 5000; trial++) {
		struct perf_event_attr attr = { .sample_type = next_random(&seed) % PERF_SAMPLE_MAX,
						.read_format = next_random(&seed) % 32,
						.branch_sample_type = next_random(&seed),
						.sample_regs_user = 0x55,
						.sample_regs_intr = 3 };
		struct rs_sample read, sample = {
			.ip = 1,
			.pid = 2,
			.tid = 3,
			.time = 4,
			.id = 5,
			.period = 6,
			.cgroup = 7,
			.weight = 8,
			.chain = data,
			.chain_count = trial % 5,
			.raw = data,
			.raw_size = trial % 11,
			.stack = data,
			.stack_size = trial % 23,
			.aux = data,
			.aux_size = trial % 9,
			.reads = data,
			.counter_count = attr.read_format & PERF_FORMAT_GROUP ? 2 : 1,
			.branches = (void *)data,
			.branch_count = trial % 3,
			.user_regs = { PERF_SAMPLE_REGS_ABI_64, 0x55, data },
		};
		size_t size = rs_sample_encode(&attr, &sample, first, sizeof(first));
		require(size && rs_sample_decode(&attr, HEADER(first), &read));
		assert_int_equal(read.cgroup, attr.sample_type & PERF_SAMPLE_CGROUP ? 7 : 0);
		assert_int_equal(rs_record_time(&attr, HEADER(first)), read.time);
		assert_int_equal(rs_record_id(&attr, HEADER(first)), read.id);
		assert_int_equal(rs_sample_encode(&attr, &read, second, size - 1), 0);
		assert_int_equal(rs_sample_encode(&attr, &read, second, size), size);
		assert_memory_equal(first, second, size);
		check_decoding_over(&attr, &read);
		HEADER(first)->size -= 8;
		require(!rs_sample_decode(&attr, HEADER(first), &read));
	}
}

TEST(mmap2_has_the_kernels_layout)
{
	struct perf_event_attr attr = { .sample_type = PERF_SAMPLE_TIME | PERF_SAMPLE_ID,
					.sample_id_all = 1 };
	struct rs_record read, record = {
		.type = PERF_RECORD_MMAP2,
		.trailer = { .time = 11, .id = 12 },
		.mmap = { 1, 2, 3, 4, 5, "/a", .prot = 6, .flags = 7, .build_id = { 0xab },
			  .build_id_size = 1 },
	};
	uint64_t words[16];
	const uint64_t wanted[] = { 0x006040000000000a, 0x200000001, 3,  4, 5, 0xab00000001, 0, 0,
				    0x700000006,        0x612f,      11, 12 };
	assert_int_equal(rs_record_encode(&attr, &record, words, sizeof(words)), sizeof(wanted));
	assert_memory_equal(words, wanted, sizeof(wanted));
	require(rs_record_decode(&attr, HEADER(words), &read));
	assert_string_equal(read.mmap.path, "/a");
	require(read.mmap.build_id[0] == 0xab && !read.mmap.major && read.mmap.flags == 7);
	require(read.trailer.time == 11 && read.trailer.id == 12 && read.trailer.cpu == -1);
	memset(words + 9, 'x', 24);
	require(!rs_record_decode(&attr, HEADER(words), &read));
}

RUN_TESTS(cmocka_unit_test(any_set_of_fields_survives_a_round_trip_and_needs_every_word),
	  cmocka_unit_test(mmap2_has_the_kernels_layout))
