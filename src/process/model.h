// The model's insides: a history for each process, for each thread and for the kernel.
#pragma once

#include <stdatomic.h>

#include "base/map.h"
#include "base/thread.h"
#include "base/vec.h"
#include "process/space.h"

// What holds from `time` until the next epoch.
struct rs_epoch {
	uint64_t time;
	// Of a process. Epochs that only add regions share a space, and the layout tells them
	// apart.
	uint64_t layout;
	struct rs_space *space;
	// Of a thread.
	int32_t pid;
	uint64_t born;
	struct rs_change *name; // A COMM record, or NULL.
};

struct rs_history {
	RS_VEC(struct rs_epoch) epochs;
	uint64_t began;   // The latest fork or exec.
	uint64_t ended;   // The latest exit, from the leader's on for a process; 0 before that.
	bool has_jit;     // Some mapping holds generated code.
	bool has_threads; // Worked out while forgetting.
};

struct rs_processes {
	pthread_mutex_t lock; // Views take it only on a miss.
	_Atomic uint64_t changes;
	struct rs_code_finder finder;
	struct rs_map by_pid, by_tid; // To histories.
	struct rs_history kernel;
	struct rs_region kernel_image;     // Lies beneath the kernel's other regions.
	struct rs_binary *unmapped_kernel; // Stands in where no record describes the kernel.
	struct rs_change *oldest, *newest;
	uint64_t now;
	uint64_t layouts; // How many have been given out.
	uint64_t seed;    // Keeps a crafted file from unbalancing the trees.
};

// A thread is sampled in the kernel for a while after its EXIT record.
static inline bool rs_history_is_over(const struct rs_history *history, uint64_t time)
{
	return history->ended && history->ended < time && time - history->ended > RS_NS_PER_S;
}

static inline struct rs_history *rs_history_find(const struct rs_map *map, int32_t id)
{
	return rs_map_pointer(map, (uint32_t)id);
}

// Times from `first` to `last`, both included.
struct rs_span {
	uint64_t first, last;
};

// The epoch at `time`, zeroed if there is none. Narrows `span`, if given, to where that holds.
struct rs_epoch rs_history_at(const struct rs_history *history, uint64_t time,
			      struct rs_span *span);
// Finds or adds a history; NULL without memory.
RS_MUST_USE struct rs_history *rs_history_get(struct rs_map *map, int32_t id);
// Takes its own references.
RS_MUST_USE struct rs_error *rs_history_add(struct rs_history *history, struct rs_epoch epoch);
// Drops the epochs that end at or before `time`.
void rs_history_trim(struct rs_history *history, uint64_t time);
void rs_history_clear(struct rs_history *history);
