#include "export/html/tables.h"

#include "base/error.h"
#include "base/intern.h"
#include "profile/annotate/source.h"

// How many lines of source go in before and after each one that a sample hit.
enum { CONTEXT_LINES = 8 };

struct source_file {
	uint32_t binary; // One that was built from it.
	bool is_newer;   // Than that binary.
	RS_VEC(uint32_t) lines;
};

struct tables {
	const struct rs_profile *profile;
	struct rs_buf *numbers, *texts;
	struct rs_intern paths;
	RS_VEC(struct source_file) files; // Parallel to `paths`.
};

static void tables_free(struct tables *tables)
{
	RS_VEC_EACH (file, &tables->files)
		rs_vec_free(&file->lines);
	rs_vec_free(&tables->files);
	rs_intern_free(&tables->paths);
}

static void put_number(struct tables *tables, uint64_t number)
{
	rs_buf_varint(tables->numbers, number);
}

static void put_text(struct tables *tables, const char *text)
{
	rs_buf_escaped(tables->texts, RS_SYNTAX_PLAIN, text);
	rs_buf_char(tables->texts, '\n');
}

static void put_timeline(struct tables *tables, const struct rs_tracks *tracks)
{
	const struct rs_profile *profile = tables->profile;
	put_number(tables, rs_tracks_time(tracks, tracks->end_ns) + 1);
	put_number(tables, profile->trigger_ns != 0);
	if (profile->trigger_ns) {
		put_number(tables, rs_tracks_time(tracks, profile->trigger_ns));
		put_text(tables, profile->trigger);
	}
	put_number(tables, profile->loss_count);
	for (size_t at = 0; at < profile->loss_count; at++) {
		put_number(tables, rs_tracks_time(tracks, profile->losses[at].start_ns));
		put_number(tables, rs_tracks_time(tracks, profile->losses[at].end_ns));
		put_number(tables, profile->losses[at].count);
	}
	put_number(tables, tracks->list.count);
	for (size_t at = 0; at < tracks->list.count; at++) {
		const struct rs_track *track = &tracks->list.items[at];
		put_number(tables, track->event);
		put_number(tables, track->thread);
		put_number(tables, track->state);
		put_number(tables, track->count);
	}
}

static void put_names(struct tables *tables)
{
	const struct rs_profile *profile = tables->profile;
	put_number(tables, profile->event_count);
	for (size_t at = 0; at < profile->event_count; at++) {
		put_text(tables, profile->events[at].name);
		put_number(tables, profile->events[at].unit == RS_UNIT_NANOSECONDS);
		put_number(tables, profile->events[at].wall);
	}
	put_number(tables, profile->thread_count);
	for (size_t at = 0; at < profile->thread_count; at++) {
		put_text(tables, profile->threads[at].comm);
		put_number(tables, (uint32_t)profile->threads[at].pid);
		put_number(tables, (uint32_t)profile->threads[at].tid);
	}
	put_number(tables, profile->binary_count);
	for (size_t at = 0; at < profile->binary_count; at++)
		put_text(tables, profile->binaries[at].name);
	put_number(tables, profile->function_count);
	for (size_t at = 0; at < profile->function_count; at++) {
		put_text(tables, profile->functions[at].name);
		put_number(tables, profile->functions[at].binary);
		put_number(tables, profile->functions[at].kind == RS_FUNCTION_NAMED);
		put_number(tables, profile->functions[at].kernel);
	}
}

static struct rs_error *put_frames(struct tables *tables)
{
	const struct rs_profile *profile = tables->profile;
	put_number(tables, profile->frame_count);
	for (size_t at = 0; at < profile->frame_count; at++) {
		const struct rs_profile_frame *frame = &profile->frames[at];
		uint32_t path = rs_intern_add_text(&tables->paths, frame->file);
		RS_TRY_ALLOC(path != RS_INTERN_NONE);
		struct source_file file = { profile->functions[frame->function].binary };
		if (path == tables->files.count)
			RS_TRY_ALLOC(rs_vec_push(&tables->files, file));
		if (frame->line)
			RS_TRY_ALLOC(rs_vec_push(&tables->files.items[path].lines, frame->line));
		put_number(tables, frame->function);
		put_number(tables, path);
		put_number(tables, frame->line);
	}
	return nullptr;
}

static int compare_lines(const void *first, const void *second)
{
	return RS_COMPARE(*(const uint32_t *)first, *(const uint32_t *)second);
}

// Pages get shared, so only the lines near samples go in. Each has its number; 0 ends them.
static struct rs_error *put_excerpts(struct tables *tables, uint32_t path)
{
	struct source_file *file = &tables->files.items[path];
	[[gnu::cleanup(rs_source_text_free)]] struct rs_source_text text = {};
	RS_TRY(rs_source_text_read(&text, rs_intern_key(&tables->paths, path),
				   tables->profile->binaries[file->binary].path));
	rs_vec_sort(&file->lines, compare_lines);
	uint64_t next = 1;
	RS_VEC_EACH (hit, &file->lines) {
		if (*hit > next + CONTEXT_LINES)
			next = *hit - CONTEXT_LINES;
		for (; next <= (uint64_t)*hit + CONTEXT_LINES && next <= text.lines.count; next++) {
			put_number(tables, next);
			put_text(tables, text.lines.items[next - 1]);
		}
	}
	file->is_newer = text.is_newer;
	return nullptr;
}

static struct rs_error *put_files(struct tables *tables, bool with_source)
{
	put_number(tables, with_source);
	put_number(tables, tables->files.count);
	for (uint32_t path = 0; path < tables->files.count; path++) {
		put_text(tables, rs_intern_key(&tables->paths, path));
		// The source of most libraries is not there, and the page says so in its place.
		RS_AUTO(rs_error) *error = with_source ? put_excerpts(tables, path) : nullptr;
		if (error && rs_error_kind(error) == RS_ERROR_NO_MEMORY)
			return RS_MOVE(error);
		put_number(tables, 0);
		put_number(tables, tables->files.items[path].is_newer);
	}
	return nullptr;
}

struct rs_error *rs_page_tables(const struct rs_export_job *job, const struct rs_tracks *tracks,
				struct rs_buf *numbers, struct rs_buf *texts)
{
	[[gnu::cleanup(tables_free)]] struct tables tables = { job->profile, numbers, texts };
	put_text(&tables, job->opts->title ? job->opts->title : "");
	put_number(&tables, job->event);
	put_number(&tables, job->profile->lost);
	put_number(&tables, job->profile->damaged);
	put_number(&tables, job->profile->stack_count);
	put_timeline(&tables, tracks);
	put_names(&tables);
	RS_TRY(put_frames(&tables));
	return put_files(&tables, job->opts->flags & RS_EXPORT_SOURCE);
}
