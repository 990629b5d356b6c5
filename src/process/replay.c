// The model as records again, for a snapshot that stands alone.
#include "base/error.h"
#include "process/model.h"

struct step {
	struct rs_record record;
	struct rs_change *owner; // Of the record's text.
};

struct script {
	RS_VEC(struct step) steps;
	bool failed;
};

static void add_step(struct script *script, struct rs_record record, struct rs_change *owner)
{
	if (record.type == PERF_RECORD_MMAP)
		record.type = PERF_RECORD_MMAP2;
	if (rs_vec_push(&script->steps, (struct step){ record, owner }))
		rs_change_ref(owner);
	else
		script->failed = true;
}

static struct rs_record restated(const struct rs_change *change, int32_t pid, int32_t tid)
{
	struct rs_record record = change->record;
	record.trailer.pid = pid;
	record.trailer.tid = tid;
	record.trailer.time = 0;
	return record;
}

static void add_region(struct script *script, struct rs_region region, int32_t pid)
{
	struct rs_record record = restated(region.change, pid, RS_MAX(pid, 0));
	if (rs_record_is_mmap(&record)) {
		record.mmap.pid = record.trailer.pid;
		record.mmap.tid = record.trailer.tid;
		record.mmap.pgoff += region.start - record.mmap.start;
		record.mmap.start = region.start;
		record.mmap.length = region.end - region.start;
	}
	add_step(script, record, region.change);
}

static void add_regions(struct script *script, struct rs_epoch epoch, int32_t pid)
{
	for (uint64_t address = 0; address < UINT64_MAX;) {
		struct rs_region region = rs_space_find(epoch.space, address);
		if (region.change && region.layout <= epoch.layout)
			add_region(script, region, pid);
		address = region.end;
	}
}

static void add_name(struct script *script, const struct rs_history *thread, int32_t tid,
		     uint64_t time)
{
	struct rs_epoch epoch = rs_history_at(thread, time, nullptr);
	if (!epoch.name || rs_history_is_over(thread, time))
		return;
	struct rs_record record = restated(epoch.name, epoch.pid, tid);
	record.misc &= ~PERF_RECORD_MISC_COMM_EXEC;
	record.comm.pid = epoch.pid;
	record.comm.tid = tid;
	add_step(script, record, epoch.name);
}

static void gather(struct rs_processes *model, uint64_t since, uint64_t until,
		   struct script *script)
{
	RS_LOCKED(&model->lock);
	struct rs_epoch kernel = rs_history_at(&model->kernel, since, nullptr);
	struct rs_change *image = model->kernel_image.change;
	if (image && model->kernel_image.layout <= kernel.layout)
		add_step(script, restated(image, -1, 0), image);
	add_regions(script, kernel, -1);
	RS_MAP_EACH (entry, &model->by_tid)
		add_name(script, entry->pointer, (int32_t)entry->key, since);
	RS_MAP_EACH (entry, &model->by_pid)
		add_regions(script, rs_history_at(entry->pointer, since, nullptr),
			    (int32_t)entry->key);
	for (struct rs_change *change = model->oldest;
	     change && change->record.trailer.time <= until; change = change->next)
		if (change->record.trailer.time > since)
			add_step(script, change->record, change);
}

struct rs_error *rs_processes_replay(struct rs_processes *processes, uint64_t since, uint64_t until,
				     rs_record_visitor *visit, void *context)
{
	struct script script = {};
	gather(processes, since, until, &script);
	struct rs_error *error = script.failed ? rs_error_no_memory() : nullptr;
	for (size_t i = 0; i < script.steps.count && !error; i++)
		error = visit(context, &script.steps.items[i].record);

	RS_LOCKED(&processes->lock);
	RS_VEC_EACH (step, &script.steps)
		rs_change_unref(step->owner);
	rs_vec_free(&script.steps);
	return error;
}
