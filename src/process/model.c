// The model's life: making it, and freeing what is no longer needed.
#include "process/model.h"

#include "base/error.h"

struct rs_error *rs_processes_new(struct rs_binaries *binaries, struct rs_processes **ret)
{
	struct rs_processes *model = calloc(1, sizeof(*model));
	RS_TRY_ALLOC(model);
	pthread_mutex_init(&model->lock, nullptr);
	model->finder.binaries = binaries;
	model->seed = rs_clock_ns(CLOCK_MONOTONIC);
	*ret = model;
	return nullptr;
}

static void free_history(struct rs_history *history)
{
	rs_history_clear(history);
	free(history);
}

static void free_histories(struct rs_map *map)
{
	RS_MAP_EACH (entry, map)
		free_history(entry->pointer);
	rs_map_free(map);
}

static void trim_log(struct rs_processes *model, uint64_t time)
{
	while (model->oldest && model->oldest->record.trailer.time <= time) {
		struct rs_change *change = model->oldest;
		model->oldest = change->next;
		rs_change_unref(change);
	}
	if (!model->oldest)
		model->newest = nullptr;
}

void rs_processes_free(struct rs_processes *processes)
{
	if (!processes)
		return;
	free_histories(&processes->by_pid);
	free_histories(&processes->by_tid);
	rs_history_clear(&processes->kernel);
	rs_change_unref(processes->kernel_image.change);
	rs_binary_unref(processes->unmapped_kernel);
	trim_log(processes, UINT64_MAX);
	pthread_mutex_destroy(&processes->lock);
	free(processes);
}

static bool keep_thread(struct rs_processes *model, struct rs_history *thread, uint64_t time)
{
	int32_t pid = rs_history_at(thread, UINT64_MAX, nullptr).pid;
	struct rs_history *process = rs_history_find(&model->by_pid, pid);
	// A thread that calls exec takes the leader's tid, and its own never exits.
	if (process && !thread->ended && thread->began < process->began)
		thread->ended = process->began;
	if (rs_history_is_over(thread, time))
		return false;
	if (process)
		process->has_threads = true;
	return true;
}

static bool keep_process(struct rs_processes *, struct rs_history *process, uint64_t time)
{
	bool needed = process->has_threads || !rs_history_is_over(process, time);
	process->has_threads = false;
	return needed;
}

static void sweep(struct rs_processes *model, struct rs_map *map, uint64_t time,
		  bool (*keep)(struct rs_processes *, struct rs_history *, uint64_t))
{
	// Without memory for this list, the dead wait for the next sweep.
	RS_AUTO_VEC RS_VEC(uint64_t) dead = {};
	RS_MAP_EACH (entry, map) {
		if (!keep(model, entry->pointer, time) && rs_vec_push(&dead, entry->key))
			free_history(entry->pointer);
		else
			rs_history_trim(entry->pointer, time);
	}
	RS_VEC_EACH (key, &dead)
		rs_map_remove(map, *key);
}

void rs_processes_forget(struct rs_processes *processes, uint64_t time)
{
	RS_LOCKED(&processes->lock);
	sweep(processes, &processes->by_tid, time, keep_thread);
	sweep(processes, &processes->by_pid, time, keep_process);
	rs_history_trim(&processes->kernel, time);
	trim_log(processes, time);
	processes->changes++;
}
