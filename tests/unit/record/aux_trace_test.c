// No tracing hardware is needed: the chunks are made up, and real perf decodes the file.
#include <sys/mman.h>

#include "../check.h"
#include "base/file.h"
#include "record/aux_trace.h"

enum { PMU_TYPE = 8 };

static void write_trace(int fd, const char *pmu, const struct rs_aux_chunk *chunk)
{
	struct perf_event_attr attr = {
		.type = PMU_TYPE,
		.size = sizeof(attr),
		.sample_period = 1,
		.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME |
			       PERF_SAMPLE_CPU | PERF_SAMPLE_IDENTIFIER,
		.sample_id_all = 1,
	};
	struct rs_file_event event = { &attr, pmu, &(uint64_t){ 1 }, 1 };
	RS_AUTO(rs_writer) *writer = nullptr;
	assert_ok(rs_writer_open_fd(fd, "trace", nullptr, &writer));
	assert_ok(rs_writer_start(writer, &event, 1));

	struct rs_ring_slot slot = { .index = 0, .cpu = RS_ANY_CPU, .tid = 1234 };
	struct perf_event_mmap_page control = { .time_shift = 31, .time_mult = 715827882 };
	RS_AUTO_BUF info = {};
	rs_aux_trace_info(pmu, PMU_TYPE, &slot, &control, &info);
	assert_ok(rs_writer_append(writer, info.bytes, info.size));

	RS_AUTO_BUF chunks = {};
	rs_aux_trace_add(&slot, chunk, &chunks);
	struct rs_aux_data data;
	for (size_t at = 0; rs_aux_trace_next(&chunks, &at, &data);)
		assert_ok(rs_writer_append_aux(writer, &data));
	assert_ok(rs_writer_seal(writer, nullptr));
}

// The trace wraps around its area after `split` bytes. `expected` ends with NULL.
static void assert_perf_decodes(const char *pmu, uint8_t *trace, size_t size, size_t split,
				const char *const *expected)
{
	if (system("command -v perf >/dev/null") != 0)
		skip_without("perf");
	RS_AUTO_CLOSE int fd = memfd_create("trace", 0);
	struct rs_aux_chunk chunk = { 4096,
				      size,
				      { { trace, split }, { trace + split, size - split } } };
	write_trace(fd, pmu, &chunk);

	char command[64];
	snprintf(command, sizeof(command), "perf script -D -i /dev/fd/%d 2>&1", fd);
	FILE *perf = popen(command, "r");
	require(perf);
	RS_AUTO_BUF dump = {};
	assert_ok(rs_read_to_end(fileno(perf), "perf's output", &dump));
	pclose(perf);
	for (; *expected; expected++)
		if (!strstr(rs_buf_string(&dump), *expected))
			fail_msg("'%s' is not in: %s", *expected, rs_buf_string(&dump));
}

TEST(perf_decodes_intel_pt)
{
	// The packets PSB, TSC and PSBEND.
	uint8_t trace[] =
		"\2\x82\2\x82\2\x82\2\x82\2\x82\2\x82\2\x82\2\x82\x19\x78\x56\x34\x12\0\0\0\2\x23";
	assert_perf_decodes("intel_pt", trace, sizeof(trace), 19,
			    (const char *[]){ "Time Shift          31", "TSC bit             0x400",
					      "MTC freq bits       0x3c000", "offset: 0x1000",
					      "tid: 1234", "TSC 0x12345678", "PSBEND", nullptr });
}

TEST(perf_decodes_intel_bts)
{
	uint64_t branch[] = { 0x401000, 0x402000, 0 };
	assert_perf_decodes("intel_bts", (uint8_t *)branch, sizeof(branch), 8,
			    (const char *[]){ "401000 -> 402000", nullptr });
}

TEST(perf_decodes_arm_spe)
{
	// An address packet for the instruction, and an end packet.
	uint8_t trace[] = "\xb0\x00\x10\x40\0\0\0\0\x80\x01";
	assert_perf_decodes("arm_spe_0", trace, sizeof(trace), 3,
			    (const char *[]){ "PC 0x401000", nullptr });
}

RUN_TESTS(cmocka_unit_test(perf_decodes_intel_pt), cmocka_unit_test(perf_decodes_intel_bts),
	  cmocka_unit_test(perf_decodes_arm_spe))
