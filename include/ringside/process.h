/**
 * Which thread had which name and which code at which time.
 *
 * One thread, the writer, applies tracking records in time order. Any number of others ask about
 * any time that the writer has passed, each through a view of its own, so samples need no sorting.
 */
#pragma once

#include <ringside/binary.h>
#include <ringside/sample.h>

RS_BEGIN_DECLS

struct rs_processes;
struct rs_process_view;

/** `binaries` must outlive the model, and the model its views. */
RS_API RS_MUST_USE struct rs_error *rs_processes_new(struct rs_binaries *binaries,
						     struct rs_processes **ret);
RS_API void rs_processes_free(struct rs_processes *processes);
RS_DEFINE_AUTO(rs_processes, rs_processes_free)

/** Whether the model has any use for records of this type: MMAP, MMAP2, COMM, FORK, EXIT, KSYMBOL.
 */
RS_API bool rs_processes_wants(uint32_t record_type);
/**
 * Applies a record from `trailer.time` on, or from the previous record's time if that is later.
 * Where a file has no times, give records and samples their positions in it as times.
 */
RS_API RS_MUST_USE struct rs_error *rs_processes_apply(struct rs_processes *processes,
						       const struct rs_record *record);
/** Frees what only times before `time` need. No view may be at such a time, now or later. */
RS_API void rs_processes_forget(struct rs_processes *processes, uint64_t time);

/** Is lent a record, for rs_processes_apply() or rs_record_encode(). An error ends the visit. */
typedef struct rs_error *rs_record_visitor(void *context, const struct rs_record *record);

/**
 * Visits, in time order, records that rebuild the model from `since` to `until`: the state at
 * `since`, stamped with time 0, and then each change. Any thread may call it; the writer waits
 * only while the records are gathered. Mappings come as MMAP2, and the kernel's as MMAP2 of pid -1.
 */
RS_API RS_MUST_USE struct rs_error *rs_processes_replay(struct rs_processes *processes,
							uint64_t since, uint64_t until,
							rs_record_visitor *visit, void *context);

/**
 * Describes a running process from /proc, as records stamped with `time`: a COMM for each thread
 * and an MMAP2 for each executable mapping. What is gone or may not be read is left out.
 */
RS_API RS_MUST_USE struct rs_error *rs_process_describe(int32_t pid, uint64_t time,
							rs_record_visitor *visit, void *context);
/** The same with every mapping, as attr.mmap_data gives. */
RS_API RS_MUST_USE struct rs_error *rs_process_describe_with_data(int32_t pid, uint64_t time,
								  rs_record_visitor *visit,
								  void *context);
/** The same for the kernel and its modules. */
RS_API RS_MUST_USE struct rs_error *rs_kernel_describe(uint64_t time, rs_record_visitor *visit,
						       void *context);

/** A view belongs to one thread at a time. Repeated questions take no lock. */
RS_API RS_MUST_USE struct rs_error *rs_process_view_new(struct rs_processes *processes,
							struct rs_process_view **ret);
RS_API void rs_process_view_free(struct rs_process_view *view);
RS_DEFINE_AUTO(rs_process_view, rs_process_view_free)

#define RS_COMM_SIZE 64

struct rs_task {
	/**
	 * Keys for interning: while one is equal, each user (or kernel) address has the same
	 * mapping. They do not depend on timing. 0 means that nothing is mapped.
	 */
	uint64_t layout, kernel_layout;
	uint64_t born; /**< The time of its FORK record, or 0. It tells reused tids apart. */
	char comm[RS_COMM_SIZE]; /**< Padded with NULs. As in perf, ":TID" if unknown. */
};

/** Turns the view to a thread at a time. The result is never NULL, and lasts until the next turn.
 */
RS_API const struct rs_task *rs_process_view_seek(struct rs_process_view *view, int32_t pid,
						  int32_t tid, uint64_t time);

/** Copies the earliest name that the model has for a thread, padded with NULs, if it has one. */
RS_API void rs_processes_first_name(struct rs_processes *processes, int32_t pid, int32_t tid,
				    char comm[RS_COMM_SIZE]);

struct rs_mapping {
	uint64_t start, end;
	uint64_t pgoff;           /**< Equals `start` if the binary takes absolute addresses. */
	struct rs_binary *binary; /**< Borrowed until the view's time is forgotten. */
};

/** What to ask the mapping's binary about, for the code at `ip`. */
static inline uint64_t rs_mapping_address(const struct rs_mapping *mapping, uint64_t ip)
{
	return ip - mapping->start + mapping->pgoff;
}

/** The code at `ip` for the view's thread and time, or NULL. It lasts until the view's next call.
 */
RS_API const struct rs_mapping *rs_process_view_user(struct rs_process_view *view, uint64_t ip);
/** The same in the kernel. What no module or BPF program covers is given to the kernel itself. */
RS_API const struct rs_mapping *rs_process_view_kernel(struct rs_process_view *view, uint64_t ip);

RS_END_DECLS
