/**
 * Samples and the other records, decoded and encoded. These calls serve rings and files alike.
 *
 * A record is a `struct perf_event_header` and the bytes after it, in this machine's byte order
 * and aligned to 8. Decoded pointers are borrowed from the record. Nothing here allocates or keeps
 * state, so any thread may call it. The structs only ever grow into their `reserved` fields.
 */
#pragma once

#include <linux/perf_event.h>
#include <ringside/base.h>

RS_BEGIN_DECLS

/** No record is larger. A buffer for any record is `uint64_t words[RS_RECORD_MAX / 8]`. */
#define RS_RECORD_MAX 65536
#define RS_BUILD_ID_MAX 20

/** Marks in a call chain: the walk stopped early; the frames from here outward are inferred. */
#define RS_FRAME_TRUNCATED UINT64_C(1)
#define RS_FRAME_INFERRED UINT64_C(2)

/** perf stamps the --off-cpu samples that it adds at the end with times from here on. */
#define RS_PERF_OFF_CPU_TIME (UINT64_MAX << 32)

/** Record types that <linux/perf_event.h> may lack: the newest of the kernel's, and perf's own. */
enum rs_record_type {
	RS_RECORD_CALLCHAIN_DEFERRED = 22,
	RS_RECORD_ATTR = 64, /**< From here on, records have no trailer. */
	RS_RECORD_EVENT_TYPE,
	RS_RECORD_TRACING_DATA,
	RS_RECORD_BUILD_ID,
	RS_RECORD_FINISHED_ROUND,
	RS_RECORD_ID_INDEX,
	RS_RECORD_AUXTRACE_INFO,
	RS_RECORD_AUXTRACE,
	RS_RECORD_AUXTRACE_ERROR,
	RS_RECORD_THREAD_MAP,
	RS_RECORD_CPU_MAP,
	RS_RECORD_STAT_CONFIG,
	RS_RECORD_STAT,
	RS_RECORD_STAT_ROUND,
	RS_RECORD_EVENT_UPDATE,
	RS_RECORD_TIME_CONV,
	RS_RECORD_FEATURE,
	RS_RECORD_COMPRESSED,
	RS_RECORD_FINISHED_INIT,
	RS_RECORD_COMPRESSED2,
	RS_RECORD_BPF_METADATA,
	RS_RECORD_SCHEDSTAT_CPU,
	RS_RECORD_SCHEDSTAT_DOMAIN,
	RS_RECORD_TYPE_COUNT,
};

/** perf's name for a record type, such as "MMAP2"; NULL if the type is unknown. */
RS_API const char *rs_record_name(uint32_t type);

/** The record that follows, in a run of records. */
static inline const struct perf_event_header *rs_record_after(
	const struct perf_event_header *record)
{
	return (const struct perf_event_header *)((const char *)record + record->size);
}

struct rs_registers {
	uint64_t abi;           /**< PERF_SAMPLE_REGS_ABI_*; 0 if there are no values. */
	uint64_t mask;          /**< Which registers. */
	const uint64_t *values; /**< One per bit of `mask`, lowest first. */
};

/** A field that the event does not record is 0 or NULL, but for those that say otherwise. */
struct rs_sample {
	uint64_t fields; /**< The attr's sample_type. */
	uint64_t ip;
	int32_t pid, tid; /**< -1 if not recorded. */
	uint64_t time;
	uint64_t addr;
	uint64_t id; /**< From PERF_SAMPLE_ID or PERF_SAMPLE_IDENTIFIER. */
	uint64_t stream_id;
	uint64_t period; /**< If not recorded: the attr's fixed period, or 1. */
	int32_t cpu;     /**< -1 if not recorded. */
	uint16_t misc;   /**< The header's; PERF_RECORD_MISC_CPUMODE_MASK gives the mode. */
	uint16_t event;  /**< Index of the event, from rs_reader_decode_sample(). */

	const uint64_t *chain; /**< Leaf first, with PERF_CONTEXT_* markers. */
	const void *raw;       /**< A tracepoint's payload; aligned to 4 only. */
	const void *stack;     /**< The user stack, from the stack pointer up. */
	const uint64_t *reads; /**< See rs_sample_counter(). */
	uint32_t chain_count;
	uint32_t raw_size;
	uint32_t stack_size; /**< The bytes that the kernel really copied. */
	uint32_t counter_count;

	struct rs_registers user_regs, intr_regs;
	const struct perf_branch_entry *branches; /**< Newest first. */
	const uint64_t *branch_counters;          /**< One per branch, or NULL. */
	const void *aux;
	uint32_t branch_count;
	uint32_t aux_size;
	uint64_t branch_hw_index;
	uint64_t weight; /**< With PERF_SAMPLE_WEIGHT_STRUCT: `union perf_sample_weight`. */
	uint64_t data_src;
	uint64_t transaction;
	uint64_t phys_addr;
	uint64_t cgroup;
	uint64_t data_page_size, code_page_size;
	uint64_t reserved[2];
};

/** Decodes a PERF_RECORD_SAMPLE. False if it is too short for the fields that `attr` names. */
RS_API RS_MUST_USE bool rs_sample_decode(const struct perf_event_attr *attr,
					 const struct perf_event_header *record,
					 struct rs_sample *ret);
/**
 * The same, but faster in a loop. `sample` must have been decoded with this attr before, since the
 * fields that the attr lacks are left as they are.
 */
RS_API RS_MUST_USE bool rs_sample_decode_next(const struct perf_event_attr *attr,
					      const struct perf_event_header *record,
					      struct rs_sample *sample);

/**
 * Writes the fields that `attr` names as a record, and returns its size: 0 if it exceeds
 * `capacity` or what a record can hold. To store an unwound sample: decode it with the kernel's
 * attr, set `chain`, and encode it with an attr that has no user registers or stack. Only
 * `stack_size` bytes of stack are written, so lowering it trims the stack.
 */
RS_API RS_MUST_USE size_t rs_sample_encode(const struct perf_event_attr *attr,
					   const struct rs_sample *sample, void *out,
					   size_t capacity);

/** One value of PERF_SAMPLE_READ. What the attr's read_format lacks is 0. */
struct rs_sample_counter {
	uint64_t value, id, lost, time_enabled, time_running;
};

/** `index` is below sample->counter_count. */
RS_API struct rs_sample_counter rs_sample_counter(const struct perf_event_attr *attr,
						  const struct rs_sample *sample, uint32_t index);

/** What `sample_id_all` puts at the end of other records. If not recorded: -1 or 0, as above. */
struct rs_trailer {
	int32_t pid, tid;
	uint64_t time;
	uint64_t id;
	uint64_t stream_id;
	int32_t cpu;
	uint32_t event; /**< Index of the event, from rs_reader_decode_record(). */
};

/** PERF_RECORD_MMAP and MMAP2. The kernel's own mappings have pid -1. */
struct rs_mmap_record {
	int32_t pid, tid;
	uint64_t start, length, pgoff;
	const char *path;
	uint32_t major, minor;
	uint64_t inode, inode_generation;
	uint32_t prot, flags; /**< For MMAP, prot is made up from PERF_RECORD_MISC_MMAP_DATA. */
	uint8_t build_id[RS_BUILD_ID_MAX];
	uint32_t build_id_size; /**< If not 0, it stands in place of device and inode. */
};

/** PERF_RECORD_COMM. The misc bit PERF_RECORD_MISC_COMM_EXEC tells an exec from a renaming. */
struct rs_comm_record {
	int32_t pid, tid;
	const char *name;
};

/** PERF_RECORD_FORK and EXIT. */
struct rs_task_record {
	int32_t pid, ppid, tid, ptid;
	uint64_t time;
};

/** PERF_RECORD_LOST, and LOST_SAMPLES, whose id is its trailer's. */
struct rs_lost_record {
	uint64_t id, count;
};

/** PERF_RECORD_THROTTLE and UNTHROTTLE. */
struct rs_throttle_record {
	uint64_t time, id, stream_id;
};

/** PERF_RECORD_KSYMBOL. */
struct rs_ksymbol_record {
	uint64_t start;
	uint32_t length;
	uint16_t kind, flags;
	const char *name;
};

/** PERF_RECORD_SWITCH_CPU_WIDE; -1 for SWITCH. The misc bits give the direction. */
struct rs_switch_record {
	int32_t other_pid, other_tid;
};

/** PERF_RECORD_CGROUP. */
struct rs_cgroup_record {
	uint64_t id;
	const char *path;
};

/** PERF_RECORD_NAMESPACES. */
struct rs_namespaces_record {
	int32_t pid, tid;
	uint64_t count;
	const struct perf_ns_link_info *links;
};

/** PERF_RECORD_AUX. */
struct rs_aux_record {
	uint64_t offset, size, flags;
};

/** Any record but a sample. `type` says which member is set; other types get only the trailer. */
struct rs_record {
	uint32_t type;
	uint16_t misc;
	struct rs_trailer trailer;
	union {
		struct rs_mmap_record mmap;
		struct rs_comm_record comm;
		struct rs_task_record task;
		struct rs_lost_record lost;
		struct rs_throttle_record throttle;
		struct rs_ksymbol_record ksymbol;
		struct rs_switch_record context_switch;
		struct rs_cgroup_record cgroup;
		struct rs_namespaces_record namespaces;
		struct rs_aux_record aux;
		uint64_t reserved[16];
	};
};

/** False if the record is too short, or its text has no end. */
RS_API RS_MUST_USE bool rs_record_decode(const struct perf_event_attr *attr,
					 const struct perf_event_header *record,
					 struct rs_record *ret);
/** The inverse, with the trailer that `attr` asks for. Returns the size; 0 if it does not fit. */
RS_API RS_MUST_USE size_t rs_record_encode(const struct perf_event_attr *attr,
					   const struct rs_record *record, void *out,
					   size_t capacity);

/** The time of any record, without decoding the rest; 0 if it has none. */
RS_API uint64_t rs_record_time(const struct perf_event_attr *attr,
			       const struct perf_event_header *record);
/** The event id of any record; 0 if it has none. All of a file's attrs give the same answer. */
RS_API uint64_t rs_record_id(const struct perf_event_attr *attr,
			     const struct perf_event_header *record);

RS_END_DECLS
