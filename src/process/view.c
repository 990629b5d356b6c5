// Questions to the model, through two small caches.
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "process/model.h"

constexpr int TASK_SLOTS = 64;
constexpr int MAPPING_SLOTS = 512;
constexpr int GRANULE_BITS = 16;

struct task_slot {
	int32_t pid, tid;
	struct rs_span span;
	uint64_t changes; // The model's count when the slot was filled, plus 1.
	struct rs_task task;
};

struct mapping_slot {
	uint64_t layout;
	uint64_t start, length; // Where the answer holds.
	struct rs_mapping mapping;
};

struct rs_process_view {
	struct rs_processes *model;
	const struct task_slot *current;
	uint64_t time;
	struct task_slot tasks[TASK_SLOTS];
	struct mapping_slot user[MAPPING_SLOTS], kernel[MAPPING_SLOTS];
};

struct rs_error *rs_process_view_new(struct rs_processes *processes, struct rs_process_view **ret)
{
	struct rs_process_view *view = calloc(1, sizeof(*view));
	RS_TRY_ALLOC(view);
	view->model = processes;
	view->current = view->tasks;
	*ret = view;
	return nullptr;
}

void rs_process_view_free(struct rs_process_view *view)
{
	free(view);
}

static void fill_task(struct rs_processes *model, struct task_slot *slot, uint64_t time)
{
	RS_LOCKED(&model->lock);
	slot->changes = model->changes + 1;
	struct rs_span *span = &slot->span;
	*span = (struct rs_span){ 0, UINT64_MAX };
	struct rs_epoch thread =
		rs_history_at(rs_history_find(&model->by_tid, slot->tid), time, span);
	slot->task = (struct rs_task){
		.layout = rs_history_at(rs_history_find(&model->by_pid, slot->pid), time, span)
				  .layout,
		.kernel_layout = rs_history_at(&model->kernel, time, span).layout,
		.born = thread.born,
	};
	const char *name = thread.name ? thread.name->text : slot->tid ? nullptr : "swapper";
	if (name)
		memcpy(slot->task.comm, name, strnlen(name, RS_COMM_SIZE - 1));
	else
		snprintf(slot->task.comm, RS_COMM_SIZE, ":%d", slot->tid);
}

const struct rs_task *rs_process_view_seek(struct rs_process_view *view, int32_t pid, int32_t tid,
					   uint64_t time)
{
	struct task_slot *slot = &view->tasks[(uint32_t)tid % TASK_SLOTS];
	uint64_t changes = atomic_load_explicit(&view->model->changes, memory_order_acquire);
	if (RS_UNLIKELY(slot->changes != changes + 1 || slot->pid != pid || slot->tid != tid ||
			time < slot->span.first || time > slot->span.last)) {
		slot->pid = pid;
		slot->tid = tid;
		fill_task(view->model, slot, time);
	}
	view->current = slot;
	view->time = time;
	return &slot->task;
}

void rs_processes_first_name(struct rs_processes *processes, int32_t pid, int32_t tid,
			     char comm[RS_COMM_SIZE])
{
	RS_LOCKED(&processes->lock);
	const struct rs_history *history = rs_history_find(&processes->by_tid, tid);
	for (size_t i = 0; history && i < history->epochs.count; i++) {
		const struct rs_epoch *epoch = &history->epochs.items[i];
		// After a fork, the id is another thread's.
		if (epoch->pid != pid || (epoch->born && epoch->name && !i))
			return;
		if (!epoch->name)
			continue;
		memset(comm, 0, RS_COMM_SIZE);
		memcpy(comm, epoch->name->text, strnlen(epoch->name->text, RS_COMM_SIZE - 1));
		return;
	}
}

static struct rs_mapping mapping_of(struct rs_region region, uint64_t layout)
{
	if (!region.change || region.layout > layout)
		return (struct rs_mapping){};
	return (struct rs_mapping){ region.start, region.end, region.start + region.change->bias,
				    region.change->binary };
}

static void fill_mapping(struct mapping_slot *slot, const struct rs_history *history, uint64_t time,
			 uint64_t ip)
{
	struct rs_epoch epoch = rs_history_at(history, time, nullptr);
	struct rs_region region = rs_space_find(epoch.space, ip);
	*slot = (struct mapping_slot){ epoch.layout, region.start, region.end - region.start,
				       mapping_of(region, epoch.layout) };
}

static struct mapping_slot *slot_for(struct mapping_slot *slots, uint64_t layout, uint64_t ip)
{
	return &slots[rs_hash_word((ip >> GRANULE_BITS) + (layout << 32)) % MAPPING_SLOTS];
}

static bool answers(const struct mapping_slot *slot, uint64_t layout, uint64_t ip)
{
	return slot->layout == layout && ip - slot->start < slot->length;
}

const struct rs_mapping *rs_process_view_user(struct rs_process_view *view, uint64_t ip)
{
	uint64_t layout = view->current->task.layout;
	struct mapping_slot *slot = slot_for(view->user, layout, ip);
	if (RS_UNLIKELY(!answers(slot, layout, ip))) {
		RS_LOCKED(&view->model->lock);
		fill_mapping(slot, rs_history_find(&view->model->by_pid, view->current->pid),
			     view->time, ip);
	}
	return slot->mapping.binary ? &slot->mapping : nullptr;
}

static struct rs_mapping whole_kernel(struct rs_processes *model, uint64_t layout)
{
	struct rs_mapping image = mapping_of(model->kernel_image, layout);
	if (image.binary)
		return image;
	const struct rs_code_source source = {
		.size = sizeof(source),
		.path = "[kernel.kallsyms]",
		.pid = -1,
		.space = RS_CODE_KERNEL,
	};
	if (!model->unmapped_kernel) // On failure the address stays unknown.
		rs_error_free(
			rs_binaries_get(model->finder.binaries, &source, &model->unmapped_kernel));
	return (struct rs_mapping){ .end = UINT64_MAX, .binary = model->unmapped_kernel };
}

const struct rs_mapping *rs_process_view_kernel(struct rs_process_view *view, uint64_t ip)
{
	uint64_t layout = view->current->task.kernel_layout;
	struct mapping_slot *slot = slot_for(view->kernel, layout, ip);
	if (RS_UNLIKELY(!answers(slot, layout, ip))) {
		RS_LOCKED(&view->model->lock);
		fill_mapping(slot, &view->model->kernel, view->time, ip);
		if (!slot->mapping.binary)
			slot->mapping = whole_kernel(view->model, slot->layout);
	}
	return slot->mapping.binary ? &slot->mapping : nullptr;
}
