// What each tracking record does to the model.
#include "base/error.h"
#include "binary/jit/jit.h"
#include "process/model.h"

static struct rs_epoch latest(const struct rs_history *history)
{
	return rs_history_at(history, UINT64_MAX, nullptr);
}

static uint64_t new_layout(struct rs_processes *model)
{
	return ++model->layouts;
}

static struct rs_error *put_region(struct rs_processes *model, struct rs_history *history,
				   uint64_t start, uint64_t length, struct rs_change *change)
{
	uint64_t end = start + RS_MIN(length, UINT64_MAX - start);
	struct rs_space *space = latest(history).space;
	struct rs_region old = rs_space_find(space, start);
	bool fits = end <= old.end;
	// Runtimes announce their code again at every mprotect().
	bool known = old.change ? change->binary == old.change->binary &&
					  change->bias == old.change->bias
				: !change->binary;
	if (start == end || (fits && known))
		return nullptr;

	RS_AUTO(rs_space) *copy = nullptr;
	if (!space || old.change || !fits) {
		space = copy = rs_space_copy(space);
		RS_TRY_ALLOC(space);
	}
	struct rs_region region = { start, end, new_layout(model),
				    change->binary ? change : nullptr };
	RS_TRY_ALLOC(rs_vec_reserve(&history->epochs, 1));
	uint32_t priority = (uint32_t)rs_hash_word(rs_hash_word(region.layout + model->seed));
	RS_TRY_ALLOC(fits && !old.change ? rs_space_add(space, region, priority)
					 : rs_space_put(space, region, priority));
	return rs_history_add(history, (struct rs_epoch){ model->now, region.layout, space });
}

static struct rs_error *set_kernel_image(struct rs_processes *model, struct rs_change *change)
{
	if (model->kernel_image.change)
		return nullptr;
	struct rs_epoch epoch = { model->now, new_layout(model), latest(&model->kernel).space };
	RS_TRY(rs_history_add(&model->kernel, epoch));
	model->kernel_image =
		(struct rs_region){ 0, UINT64_MAX, epoch.layout, rs_change_ref(change) };
	return nullptr;
}

static struct rs_error *apply_mmap(struct rs_processes *model, struct rs_change *change)
{
	const struct rs_mmap_record *mmap = &change->record.mmap;
	if (rs_binary_kind(change->binary) == RS_BINARY_KERNEL)
		return set_kernel_image(model, change);
	struct rs_history *history = rs_mmap_is_kernel(&change->record)
					     ? &model->kernel
					     : rs_history_get(&model->by_pid, mmap->pid);
	RS_TRY_ALLOC(history);
	history->has_jit |= rs_binary_kind(change->binary) == RS_BINARY_JIT;
	return put_region(model, history, mmap->start, mmap->length, change);
}

// Generated code is listed by pid, and parent and child each go on to write their own.
static struct rs_error *adopt_jit_code(struct rs_processes *model, struct rs_history *process,
				       int32_t pid)
{
	for (uint64_t address = 0; address < UINT64_MAX;) {
		struct rs_region region = rs_space_find(latest(process).space, address);
		address = region.end;
		if (!region.change || rs_binary_kind(region.change->binary) != RS_BINARY_JIT)
			continue;
		struct rs_record record = region.change->record;
		record.mmap.pid = pid;
		record.mmap.path = "//anon";
		RS_AUTO(rs_change) *change = nullptr;
		RS_TRY(rs_change_new(&model->finder, &record, &change));
		rs_jit_inherit(change->binary, region.change->binary, model->now);
		RS_TRY(put_region(model, process, region.start, region.end - region.start, change));
	}
	return nullptr;
}

// Gives a pid a new life, with the mappings of `parent` if there is one.
static struct rs_error *begin_process(struct rs_processes *model, int32_t pid,
				      const struct rs_history *parent)
{
	struct rs_epoch inherited = latest(parent);
	struct rs_history *process = rs_history_get(&model->by_pid, pid);
	RS_AUTO(rs_space) *space = rs_space_copy(inherited.space);
	RS_TRY_ALLOC(process && space);
	process->began = model->now;
	process->ended = 0;
	process->has_jit = parent && parent->has_jit;
	RS_TRY(rs_history_add(process, (struct rs_epoch){ model->now, inherited.layout, space }));
	return process->has_jit ? adopt_jit_code(model, process, pid) : nullptr;
}

static struct rs_error *name_thread(struct rs_processes *model, int32_t pid, int32_t tid,
				    uint64_t born, struct rs_change *name)
{
	struct rs_history *thread = rs_history_get(&model->by_tid, tid);
	RS_TRY_ALLOC(thread);
	thread->began = model->now;
	thread->ended = 0;
	return rs_history_add(
		thread, (struct rs_epoch){ model->now, .pid = pid, .born = born, .name = name });
}

static struct rs_error *apply_comm(struct rs_processes *model, struct rs_change *change)
{
	const struct rs_comm_record *comm = &change->record.comm;
	if (change->record.misc & PERF_RECORD_MISC_COMM_EXEC)
		RS_TRY(begin_process(model, comm->pid, nullptr));
	uint64_t born = latest(rs_history_find(&model->by_tid, comm->tid)).born;
	return name_thread(model, comm->pid, comm->tid, born, change);
}

// Each event that tracks a thread reports its forks, moments apart.
static bool is_repeated_fork(const struct rs_processes *model, const struct rs_task_record *task)
{
	const struct rs_history *thread = rs_history_find(&model->by_tid, task->tid);
	struct rs_epoch last = latest(thread);
	return last.born && !thread->ended && last.pid == task->pid &&
	       model->now - last.born < 100 * RS_NS_PER_MS;
}

static struct rs_error *apply_fork(struct rs_processes *model, const struct rs_record *record)
{
	const struct rs_task_record *task = &record->task;
	if (is_repeated_fork(model, task))
		return nullptr;
	if (task->pid != task->ppid && task->pid == task->tid) {
		// perf flags the forks that it makes up for processes that were already running.
		bool inherits = !(record->misc & PERF_RECORD_MISC_FORK_EXEC);
		RS_TRY(begin_process(model, task->pid,
				     inherits ? rs_history_find(&model->by_pid, task->ppid)
					      : nullptr));
	}
	struct rs_change *name = latest(rs_history_find(&model->by_tid, task->ptid)).name;
	return name_thread(model, task->pid, task->tid, model->now, name);
}

static void apply_exit(struct rs_processes *model, const struct rs_task_record *task)
{
	struct rs_history *thread = rs_history_find(&model->by_tid, task->tid);
	struct rs_history *process = rs_history_find(&model->by_pid, task->pid);
	if (thread)
		thread->ended = model->now;
	// Until its leader exits, a process lives even if no record has told of its other threads.
	if (process && (process->ended || task->tid == task->pid))
		process->ended = model->now;
}

static struct rs_error *apply_change(struct rs_processes *model, struct rs_change *change)
{
	const struct rs_record *record = &change->record;
	switch (record->type) {
	case PERF_RECORD_COMM:
		return apply_comm(model, change);
	case PERF_RECORD_FORK:
		return apply_fork(model, record);
	case PERF_RECORD_EXIT:
		apply_exit(model, &record->task);
		return nullptr;
	case PERF_RECORD_KSYMBOL:
		return put_region(model, &model->kernel, record->ksymbol.start,
				  record->ksymbol.length, change);
	default:
		return apply_mmap(model, change);
	}
}

bool rs_processes_wants(uint32_t record_type)
{
	return record_type == PERF_RECORD_MMAP || record_type == PERF_RECORD_MMAP2 ||
	       record_type == PERF_RECORD_COMM || record_type == PERF_RECORD_FORK ||
	       record_type == PERF_RECORD_EXIT || record_type == PERF_RECORD_KSYMBOL;
}

static bool maps_no_host_code(const struct rs_record *record)
{
	unsigned mode = record->misc & PERF_RECORD_MISC_CPUMODE_MASK;
	return rs_record_is_mmap(record) &&
	       (record->misc & PERF_RECORD_MISC_MMAP_DATA ||
		mode == PERF_RECORD_MISC_GUEST_KERNEL || mode == PERF_RECORD_MISC_GUEST_USER);
}

struct rs_error *rs_processes_apply(struct rs_processes *processes, const struct rs_record *record)
{
	if (!rs_processes_wants(record->type) || maps_no_host_code(record))
		return nullptr;
	struct rs_change *change;
	RS_TRY(rs_change_new(&processes->finder, record, &change));

	RS_LOCKED(&processes->lock);
	processes->now = change->record.trailer.time = RS_MAX(processes->now, record->trailer.time);
	*(processes->newest ? &processes->newest->next : &processes->oldest) = change;
	processes->newest = change;
	processes->changes++;
	return apply_change(processes, change);
}
