// The page is web/page/viewer.html followed by columns of data, each deflated and in base64.
#include "export/html.h"

#include <libdeflate.h>

#include "base/error.h"
#include "base/thread.h"
#include "export/html/tables.h"

// The word __TIME__ here makes ccache look at the embedded file, which it otherwise overlooks.
static const unsigned char viewer[] = {
#embed "viewer.html"
};

// The slowest come first, so that the cores end together.
enum column { FRAMES, TEXTS, NUMBERS, STACKS, TIMES, PERIODS, PARENTS, COLUMN_COUNT };

static const char *const column_names[] = {
	[FRAMES] = "frames", [TEXTS] = "texts",     [NUMBERS] = "numbers", [STACKS] = "stacks",
	[TIMES] = "times",   [PERIODS] = "periods", [PARENTS] = "parents",
};

// Keeps each column within what a browser holds in one string.
enum { MOST_SAMPLES = 50 * 1000 * 1000 };

struct page {
	const struct rs_profile *profile;
	struct rs_tracks tracks;
	struct rs_buf columns[COLUMN_COUNT];
};

static void page_free(struct page *page)
{
	rs_tracks_free(&page->tracks);
	for (size_t column = 0; column < COLUMN_COUNT; column++)
		rs_buf_free(&page->columns[column]);
}

// A parent is given by how far before its child it is, and none by 0.
static void add_stacks(struct rs_buf *buf, const struct rs_profile *profile, enum column column)
{
	for (size_t at = 0; at < profile->stack_count; at++) {
		const struct rs_profile_stack *stack = &profile->stacks[at];
		uint64_t distance = stack->parent == RS_NONE ? 0 : at - stack->parent;
		rs_buf_varint(buf, column == FRAMES ? stack->frame : distance);
	}
}

// Times and periods are given by how they differ from the sample before, with the sign in bit 0.
static void add_track(struct rs_buf *buf, const struct page *page, const struct rs_track *track,
		      enum column column)
{
	const uint64_t largest_exact = UINT64_C(1) << 52; // Doubled, it still fits a JS number.
	uint64_t before = 0;
	for (size_t at = track->start; at < track->start + track->count; at++) {
		const struct rs_profile_sample *sample =
			&page->profile->samples[page->tracks.order[at]];
		if (column == STACKS) {
			rs_buf_varint(buf, sample->stack);
			continue;
		}
		uint64_t value = column == TIMES ? rs_tracks_time(&page->tracks, sample->time_ns)
						 : RS_MIN(sample->period, largest_exact);
		rs_buf_varint(buf,
			      value < before ? 2 * (before - value) - 1 : 2 * (value - before));
		before = value;
	}
}

static struct rs_error *add_deflated(struct rs_buf *into, const struct rs_buf *bytes)
{
	struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
	RS_TRY_ALLOC(compressor);
	size_t most = libdeflate_zlib_compress_bound(compressor, bytes->size);
	char *room = rs_buf_room(into, most);
	if (room)
		into->size += libdeflate_zlib_compress(compressor, bytes->size ? bytes->bytes : "",
						       bytes->size, room, most);
	libdeflate_free_compressor(compressor);
	return rs_buf_check(into);
}

// Without padding, which atob() does not need.
static void add_base64(struct rs_buf *into, const struct rs_buf *bytes)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	char *room = rs_buf_room(into, bytes->size / 3 * 4 + 4);
	if (!room)
		return;
	for (size_t at = 0; at < bytes->size; at += 3) {
		uint32_t group = 0;
		for (size_t byte = at; byte < at + 3; byte++)
			group = group << 8 | (byte < bytes->size ? (uint8_t)bytes->bytes[byte] : 0);
		for (int shift = 18; shift >= 0; shift -= 6)
			*room++ = digits[group >> shift & 63];
	}
	into->size += (bytes->size * 4 + 2) / 3;
}

// Fills a column, unless the tables did, and replaces it with its element.
static struct rs_error *pack_column(void *context, size_t column)
{
	struct page *page = context;
	struct rs_buf *buf = &page->columns[column];
	if (column == FRAMES || column == PARENTS)
		add_stacks(buf, page->profile, column);
	if (column == STACKS || column == TIMES || column == PERIODS)
		RS_VEC_EACH (track, &page->tracks.list)
			add_track(buf, page, track, column);
	RS_TRY(rs_buf_check(buf));

	RS_AUTO_BUF deflated = {};
	RS_TRY(add_deflated(&deflated, buf));
	buf->size = 0;
	rs_buf_printf(buf, "<script type=\"text/plain\" id=\"column-%s\">", column_names[column]);
	add_base64(buf, &deflated);
	rs_buf_text(buf, "</script>\n");
	return rs_buf_check(buf);
}

struct rs_error *rs_export_html(const struct rs_export_job *job)
{
	const struct rs_profile *profile = job->profile;
	if (profile->sample_count > MOST_SAMPLES)
		return rs_error_with_remedy(
			rs_error_unsupported("a page holds at most %d samples, and there are %zu",
					     MOST_SAMPLES, profile->sample_count),
			"choose some with --time, --pid or -e");

	[[gnu::cleanup(page_free)]] struct page page = { profile };
	RS_TRY(rs_tracks_build(&page.tracks, profile));
	RS_TRY(rs_page_tables(job, &page.tracks, &page.columns[NUMBERS], &page.columns[TEXTS]));
	RS_TRY(rs_parallel_for(COLUMN_COUNT, 0, pack_column, &page));
	RS_AUTO_BUF head = {};
	rs_buf_add(&head, viewer, sizeof(viewer));
	RS_TRY(rs_buf_flush(&head, job->out));
	for (size_t column = 0; column < COLUMN_COUNT; column++)
		RS_TRY(rs_buf_flush(&page.columns[column], job->out));
	return nullptr;
}
