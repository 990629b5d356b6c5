// A tracking record that was applied, kept for as long as a mapping or a replay needs it.
#pragma once

#include <ringside/process.h>

struct rs_change {
	struct rs_change *next; // In the model's log.
	size_t references;
	struct rs_binary *binary; // NULL unless the record maps code.
	uint64_t bias;            // Turns an ip into the binary's address.
	struct rs_record record;
	char text[]; // The record's path or name.
};

// Mappings name the same few files again and again. Zero all but `binaries`.
struct rs_code_finder {
	struct rs_binaries *binaries;
	struct rs_recent_file {
		struct rs_binary *binary;
		struct rs_mmap_record mmap;
	} recent[64];
};

// Copies a record, and finds the binary that it maps.
RS_MUST_USE struct rs_error *rs_change_new(struct rs_code_finder *finder,
					   const struct rs_record *record, struct rs_change **ret);
void rs_change_unref(struct rs_change *change);
RS_DEFINE_AUTO(rs_change, rs_change_unref)

static inline struct rs_change *rs_change_ref(struct rs_change *change)
{
	if (change)
		change->references++;
	return change;
}

static inline bool rs_record_is_mmap(const struct rs_record *record)
{
	return record->type == PERF_RECORD_MMAP || record->type == PERF_RECORD_MMAP2;
}

static inline bool rs_mmap_is_kernel(const struct rs_record *record)
{
	return record->mmap.pid == -1 ||
	       (record->misc & PERF_RECORD_MISC_CPUMODE_MASK) == PERF_RECORD_MISC_KERNEL;
}
