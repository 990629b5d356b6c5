// Folded stacks: one `comm;outermost;...;leaf WEIGHT` line for each stack that reads differently.
#include <ringside/profile.h>

#include "base/error.h"
#include "base/map.h"
#include "export/formats.h"
#include "export/writing.h"

struct line {
	uint64_t period;
	uint32_t comm, stack;
};

// A frame of the last line, and where its name ends in it.
struct written_frame {
	uint32_t stack;
	size_t end;
};

struct folder {
	const struct rs_profile *profile;
	struct rs_strings names;
	uint32_t *frame_names, *thread_names;
	uint64_t *stack_hashes; // Of the names, so that stacks that read alike meet.
	struct rs_map line_by_hash;
	RS_VEC(struct line) lines;
	// A line is mostly like the one before it, so its frames are kept.
	RS_VEC(struct written_frame) written;
	RS_VEC(uint32_t) unwritten;
	struct rs_buf frames, text;
};

static void free_folder(struct folder *folder)
{
	rs_strings_free(&folder->names);
	free(folder->frame_names);
	free(folder->thread_names);
	free(folder->stack_hashes);
	rs_map_free(&folder->line_by_hash);
	rs_vec_free(&folder->lines);
	rs_vec_free(&folder->written);
	rs_vec_free(&folder->unwritten);
	rs_buf_free(&folder->frames);
	rs_buf_free(&folder->text);
}

static uint64_t extend_hash(uint64_t hash, uint32_t name)
{
	return rs_hash_word(hash + name + 1);
}

static struct rs_error *name_everything(struct folder *folder)
{
	const struct rs_profile *profile = folder->profile;
	for (size_t i = 0; i < profile->frame_count; i++)
		folder->frame_names[i] = rs_strings_add(
			&folder->names, profile->functions[profile->frames[i].function].name);
	for (size_t i = 0; i < profile->thread_count; i++)
		folder->thread_names[i] = rs_strings_add(&folder->names, profile->threads[i].comm);
	for (size_t i = 0; i < profile->stack_count; i++) {
		const struct rs_profile_stack *stack = &profile->stacks[i];
		uint64_t outer = stack->parent == RS_NONE ? 0 : folder->stack_hashes[stack->parent];
		folder->stack_hashes[i] = extend_hash(outer, folder->frame_names[stack->frame]);
	}
	return rs_buf_check(&folder->names.scratch);
}

static bool read_alike(const struct folder *folder, uint32_t first, uint32_t second)
{
	const struct rs_profile_stack *stacks = folder->profile->stacks;
	while (first != second && first != RS_NONE && second != RS_NONE &&
	       folder->frame_names[stacks[first].frame] ==
		       folder->frame_names[stacks[second].frame]) {
		first = stacks[first].parent;
		second = stacks[second].parent;
	}
	return first == second;
}

static struct rs_error *add_sum(struct folder *folder, const struct rs_profile_sum *sum)
{
	uint32_t comm = folder->thread_names[sum->thread];
	struct rs_map_entry *entry = rs_map_insert(
		&folder->line_by_hash, extend_hash(folder->stack_hashes[sum->stack], comm));
	RS_TRY_ALLOC(entry);
	if (entry->value) {
		struct line *line = &folder->lines.items[entry->value - 1];
		if (line->comm == comm && read_alike(folder, line->stack, sum->stack)) {
			line->period += sum->period;
			return nullptr;
		}
	}
	RS_TRY_ALLOC(rs_vec_push(&folder->lines, (struct line){ sum->period, comm, sum->stack }));
	entry->value = folder->lines.count;
	return nullptr;
}

static void add_name(const struct folder *folder, struct rs_buf *into, uint32_t name)
{
	const struct rs_interned *text = &folder->names.table.keys.items[name];
	rs_buf_add(into, text->bytes, text->size);
}

// Drops the written frames that `stack` lacks, and lists its others. Parents have lower numbers.
static bool find_unwritten(struct folder *folder, uint32_t stack)
{
	const struct written_frame *written = folder->written.items;
	size_t kept = folder->written.count;
	for (; stack != RS_NONE; stack = folder->profile->stacks[stack].parent) {
		while (kept && written[kept - 1].stack > stack)
			kept--;
		if (kept && written[kept - 1].stack == stack)
			break;
		if (!rs_vec_push(&folder->unwritten, stack))
			return false;
	}
	folder->written.count = stack == RS_NONE ? 0 : kept;
	folder->frames.size = stack == RS_NONE ? 0 : written[kept - 1].end;
	return true;
}

static struct rs_error *write_frames(struct folder *folder, uint32_t leaf)
{
	RS_TRY_ALLOC(find_unwritten(folder, leaf) &&
		     rs_vec_reserve(&folder->written, folder->unwritten.count));
	while (folder->unwritten.count) {
		uint32_t stack = folder->unwritten.items[--folder->unwritten.count];
		rs_buf_char(&folder->frames, ';');
		add_name(folder, &folder->frames,
			 folder->frame_names[folder->profile->stacks[stack].frame]);
		folder->written.items[folder->written.count++] =
			(struct written_frame){ stack, folder->frames.size };
	}
	return rs_buf_check(&folder->frames);
}

struct rs_error *rs_export_folded(const struct rs_export_job *job)
{
	const struct rs_profile *profile = job->profile;
	[[gnu::cleanup(free_folder)]] struct folder folder = {
		.profile = profile,
		.names.syntax = RS_SYNTAX_FOLDED,
	};
	RS_TRY_ALLOC(folder.frame_names = calloc(profile->frame_count + 1, sizeof(uint32_t)));
	RS_TRY_ALLOC(folder.thread_names = calloc(profile->thread_count + 1, sizeof(uint32_t)));
	RS_TRY_ALLOC(folder.stack_hashes = calloc(profile->stack_count + 1, sizeof(uint64_t)));
	RS_TRY(name_everything(&folder));
	for (size_t i = 0; i < profile->sum_count; i++)
		if (profile->sums[i].event == job->event)
			RS_TRY(add_sum(&folder, &profile->sums[i]));

	RS_VEC_EACH (line, &folder.lines) {
		RS_TRY(write_frames(&folder, line->stack));
		add_name(&folder, &folder.text, line->comm);
		rs_buf_add(&folder.text, folder.frames.bytes, folder.frames.size);
		rs_buf_labelled(&folder.text, " ", line->period);
		rs_buf_char(&folder.text, '\n');
		RS_TRY(rs_spill(&folder.text, job->out));
	}
	return rs_buf_flush(&folder.text, job->out);
}
