// The fixed parts of perf.data, and of what ringside adds to it. See docs/file-format.md.
#pragma once

#include <ringside/metadata.h>

#include "base/common.h"

#define RS_MAGIC "PERFILE2"
constexpr int RS_PIPE_HEADER_SIZE = 16;
constexpr int RS_LARGEST_RECORD =
	RS_RECORD_MAX - 8; // The size field has 16 bits, and sizes are aligned.
constexpr int RS_MAX_EVENTS = UINT16_MAX;

// Newer than the kernel headers that the project builds with.
constexpr uint64_t RS_BRANCH_COUNTERS = UINT64_C(1) << 19;
constexpr uint64_t RS_CONTEXT_USER_DEFERRED = (uint64_t)-640;
constexpr int RS_ATTR_FLAGS_WORD = 5;
constexpr uint64_t RS_ATTR_DEFER_CALLCHAIN = UINT64_C(1) << 38;
constexpr int RS_MISC_BUILD_ID_SIZE = 0x8000;
constexpr int RS_MISC_LOST_TO_FILTER = 0x8000;

// An attr of any age: what it lacks is zero.
union rs_any_attr {
	struct perf_event_attr attr;
	uint64_t words[32];
};

struct rs_section {
	uint64_t offset, size;
};

enum rs_feature {
	RS_FEATURE_TRACING_DATA = 1,
	RS_FEATURE_BUILD_ID,
	RS_FEATURE_HOSTNAME,
	RS_FEATURE_OS_RELEASE,
	RS_FEATURE_VERSION,
	RS_FEATURE_ARCH,
	RS_FEATURE_CPU_COUNTS,
	RS_FEATURE_CPU_DESCRIPTION,
	RS_FEATURE_CPU_ID,
	RS_FEATURE_TOTAL_MEMORY,
	RS_FEATURE_COMMAND,
	RS_FEATURE_EVENT_NAMES,
	RS_FEATURE_BRANCH_STACK = 15,
	RS_FEATURE_PMU_MAPPINGS,
	RS_FEATURE_GROUPS,
	RS_FEATURE_AUXTRACE,
	RS_FEATURE_STAT,
	RS_FEATURE_SAMPLE_TIME = 21,
	RS_FEATURE_CLOCK_RESOLUTION = 23,
	RS_FEATURE_DIRECTORY,
	RS_FEATURE_BPF_PROGRAMS,
	RS_FEATURE_BPF_TYPES,
	RS_FEATURE_COMPRESSED,
	RS_FEATURE_CPU_PMU_CAPS,
	RS_FEATURE_CLOCK_DATA,
	RS_FEATURE_PMU_CAPS = 31,
	RS_FEATURE_FIRST_UNKNOWN,
	RS_FEATURE_SIMPLEPERF_META = 129,
	RS_FEATURE_PRIVATE = 250,
	RS_FEATURE_COUNT = 256,
};

struct rs_disk_header {
	[[gnu::nonstring]] char magic[8];
	uint64_t size;
	uint64_t attr_stride;
	struct rs_section attrs, data, event_types;
	uint64_t features[RS_FEATURE_COUNT / 64];
};

static inline bool rs_has_feature(const uint64_t *bitmap, unsigned feature)
{
	return bitmap[feature / 64] >> (feature % 64) & 1;
}

static inline void rs_set_feature(uint64_t *bitmap, unsigned feature)
{
	bitmap[feature / 64] |= UINT64_C(1) << (feature % 64);
}

constexpr int RS_EVENT_UPDATE_NAME = 2;

// simpleperf's own records keep the high half of their size in the misc field.
enum {
	RS_SIMPLEPERF_FIRST = 32769,
	RS_SIMPLEPERF_PIECE = 32772,
	RS_SIMPLEPERF_LAST_PIECE,
	RS_SIMPLEPERF_EVENT_IDS,
	RS_SIMPLEPERF_TRACING_DATA = 32777,
	RS_SIMPLEPERF_LAST = 33023,
};

#define RS_PRIVATE_MAGIC "RINGSIDE"
constexpr int RS_PRIVATE_VERSION = 1;

// What ringside says in pipe format, inside an EVENT_TYPE record, which perf ignores.
enum rs_note_kind {
	RS_NOTE_PADDING = 1, // Room for the header that sealing writes.
	RS_NOTE_BEGIN,       // A file that has this is unfinished until RS_NOTE_END.
	RS_NOTE_PIECE,       // The next bytes of the private section follow.
	RS_NOTE_END,         // `value` bytes of closing records came just before. Nothing follows.
};

struct rs_note {
	struct perf_event_header header;
	[[gnu::nonstring]] char magic[8];
	uint64_t kind;
	uint64_t value;
};
