#include "profile/sums/access.h"

#include <linux/perf_event.h>

enum { CACHE_LINE = 64 };

static union perf_mem_data_src source_of(const struct rs_profile *profile, uint64_t access)
{
	return (union perf_mem_data_src){ .val = profile->accesses[access].source };
}

// Joins the words whose bit is set; "N/A" if there is none. `words` ends with NULL.
static void add_words(struct rs_buf *text, uint64_t bits, const char *const *words)
{
	size_t start = text->size;
	for (; *words; words++, bits >>= 1) {
		if (bits & 1) {
			rs_buf_text(text, text->size > start ? " or " : "");
			rs_buf_text(text, *words);
		}
	}
	if (text->size == start)
		rs_buf_text(text, "N/A");
}
#define WORDS(...) ((const char *const[]){ __VA_ARGS__, nullptr })

// Levels and TLBs both start with the same three bits: not available, hit and miss.
enum { OUTCOME_BITS = 3 };

static void add_outcome(struct rs_buf *text, uint64_t bits)
{
	if (bits & (PERF_MEM_LVL_HIT | PERF_MEM_LVL_MISS))
		rs_buf_text(text, bits & PERF_MEM_LVL_HIT ? " hit" : " miss");
}

uint32_t rs_access_level(struct rs_buf *text, const struct rs_profile *profile, uint64_t access)
{
	// By PERF_MEM_LVLNUM_*, which replaces the older bits.
	static const char *const levels[16] = {
		nullptr, "L1",       "L2",  "L3",  "L4",        "L2 MHB",  "Memory-side Cache",
		nullptr, "Uncached", "CXL", "I/O", "Any cache", "LFB/MAB", "RAM",
		"PMEM",
	};
	union perf_mem_data_src source = source_of(profile, access);
	if (levels[source.mem_lvl_num]) {
		rs_buf_text(text, source.mem_remote ? "Remote " : "");
		rs_buf_text(text, levels[source.mem_lvl_num]);
	} else {
		add_words(text, source.mem_lvl >> OUTCOME_BITS,
			  WORDS("L1", "LFB/MAB", "L2", "L3", "Local RAM", "Remote RAM (1 hop)",
				"Remote RAM (2 hops)", "Remote Cache (1 hop)",
				"Remote Cache (2 hops)", "I/O", "Uncached"));
	}
	add_outcome(text, source.mem_lvl);
	return 0;
}

uint32_t rs_access_snoop(struct rs_buf *text, const struct rs_profile *profile, uint64_t access)
{
	union perf_mem_data_src source = source_of(profile, access);
	add_words(text, source.mem_snoop >> 1 | source.mem_snoopx << 4,
		  WORDS("None", "Hit", "Miss", "HitM", "Fwd", "Peer"));
	return 0;
}

uint32_t rs_access_tlb(struct rs_buf *text, const struct rs_profile *profile, uint64_t access)
{
	union perf_mem_data_src source = source_of(profile, access);
	add_words(text, source.mem_dtlb >> OUTCOME_BITS, WORDS("L1", "L2", "Walker", "Fault"));
	add_outcome(text, source.mem_dtlb);
	return 0;
}

uint32_t rs_access_locked(struct rs_buf *text, const struct rs_profile *profile, uint64_t access)
{
	uint64_t bits = source_of(profile, access).mem_lock;
	rs_buf_text(text, bits & PERF_MEM_LOCK_NA ? "N/A" : bits ? "Yes" : "No");
	return 0;
}

uint32_t rs_access_blocked(struct rs_buf *text, const struct rs_profile *profile, uint64_t access)
{
	add_words(text, source_of(profile, access).mem_blk >> 1, WORDS("Data", "Addr"));
	return 0;
}

static uint32_t add_address(struct rs_buf *text, uint64_t address)
{
	rs_buf_text(text, "0x");
	rs_buf_hex(text, address, 16, '0');
	return RS_CELL_SYMBOL | (address >> 63 ? RS_CELL_KERNEL : 0);
}

uint32_t rs_access_address(struct rs_buf *text, const struct rs_profile *profile, uint64_t access)
{
	return add_address(text, profile->accesses[access].address);
}

uint32_t rs_access_cache_line(struct rs_buf *text, const struct rs_profile *profile,
			      uint64_t access)
{
	return add_address(text, profile->accesses[access].address / CACHE_LINE * CACHE_LINE);
}

uint32_t rs_access_weight(struct rs_buf *text, const struct rs_profile *profile, uint64_t access)
{
	rs_buf_decimal(text, profile->accesses[access].weight, 0, ' ');
	return 0;
}
