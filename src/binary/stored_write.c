#include "base/buf.h"
#include "base/error.h"
#include "binary/jit/jit.h"
#include "binary/locate.h"

// The hits of binaries with one key. There are several if one was freed and then mapped again.
struct group {
	const struct rs_hit *hits;
	size_t count;
	struct rs_timeline functions;
};

struct encoder {
	RS_VEC(struct group) groups;
	struct rs_intern texts;
	struct rs_buf body;
};

static int compare_hits(const void *left, const void *right)
{
	const struct rs_hit *a = left;
	const struct rs_hit *b = right;
	int order = a->binary == b->binary ? 0 : strcmp(a->binary->key, b->binary->key);
	return order ? order : RS_COMPARE(a->address, b->address);
}

static struct rs_error *group_hits(struct encoder *encoder, struct rs_hit *hits, size_t count)
{
	if (count)
		qsort(hits, count, sizeof(*hits), compare_hits);
	struct group *group = nullptr;
	for (size_t i = 0, kept = 0; i < count; i++) {
		struct rs_hit hit = hits[i];
		if (hit.binary->kind == RS_BINARY_KSYMBOL || hit.binary->kind == RS_BINARY_OTHER ||
		    (kept && compare_hits(&hit, &hits[kept - 1]) == 0))
			continue;
		if (!group || strcmp(hit.binary->key, group->hits->binary->key) != 0) {
			RS_TRY_ALLOC(rs_vec_push(&encoder->groups, (struct group){ hits + kept }));
			group = &encoder->groups.items[encoder->groups.count - 1];
		}
		hits[i] = hits[kept];
		hits[kept++] = hit;
		group->count++;
	}
	return nullptr;
}

static struct rs_error *name_group(void *context, size_t index)
{
	struct group *group = &((struct encoder *)context)->groups.items[index];
	if (group->hits->binary->jit)
		return rs_jit_select(group->hits->binary, group->hits, group->count,
				     &group->functions);
	struct rs_symbol last = {};
	for (const struct rs_hit *hit = group->hits; hit < group->hits + group->count; hit++) {
		struct rs_symbol symbol;
		bool named = rs_binary_symbol(hit->binary, hit->address, 0, &symbol);
		if ((named || symbol.end - symbol.start > 1) &&
		    (symbol.start != last.start || symbol.end != last.end))
			RS_TRY_ALLOC(rs_timeline_add(&group->functions, last = symbol, 0));
	}
	// Where functions nest, the inner one must come later in order to count.
	rs_ranges_finish(&group->functions.ranges);
	return nullptr;
}

static void put_text(struct encoder *encoder, const char *text)
{
	uint32_t index = text ? rs_intern_add_text(&encoder->texts, text) : 0;
	encoder->body.failed |= index == RS_INTERN_NONE;
	rs_buf_varint(&encoder->body, text ? (uint64_t)index + 1 : 0);
}

static void put_functions(struct encoder *encoder, const struct rs_timeline *functions)
{
	rs_buf_varint(&encoder->body, functions->ranges.count);
	uint64_t previous = 0;
	RS_VEC_EACH (range, &functions->ranges) {
		const struct rs_tenant *tenant = &functions->tenants.items[range->value];
		rs_buf_varint(&encoder->body, range->start - previous);
		rs_buf_varint(&encoder->body, range->end - range->start);
		rs_buf_varint(&encoder->body, tenant->since);
		put_text(encoder, tenant->name);
		previous = range->start;
	}
}

static struct rs_error *put_sources(struct encoder *encoder, const struct group *group)
{
	RS_AUTO_FREE uint64_t *addresses = calloc(group->count, sizeof(*addresses));
	RS_TRY_ALLOC(addresses);
	for (size_t i = 0; i < group->count; i++)
		addresses[i] = group->hits[i].address;
	rs_binary_prepare_source(group->hits->binary, addresses, group->count, 0);
	for (size_t i = 0; i < group->count; i++) {
		struct rs_source_frame frames[RS_MAX_INLINE_DEPTH];
		size_t depth = rs_binary_source(group->hits->binary, addresses[i], 0, frames);
		rs_buf_varint(&encoder->body, addresses[i] - (i ? addresses[i - 1] : 0));
		rs_buf_varint(&encoder->body, depth);
		for (const struct rs_source_frame *frame = frames; frame < frames + depth;
		     frame++) {
			put_text(encoder, frame->function);
			put_text(encoder, frame->file);
			rs_buf_varint(&encoder->body, frame->line);
			rs_buf_varint(&encoder->body, frame->column);
		}
	}
	return nullptr;
}

static struct rs_error *put_group(struct encoder *encoder, const struct group *group,
				  enum rs_names_detail detail)
{
	struct rs_binary *binary = group->hits->binary;
	put_text(encoder, binary->key);
	rs_buf_varint(&encoder->body, binary->overwritten ? RS_STORED_OVERWRITTEN : 0);
	rs_buf_varint(&encoder->body, group->functions.clock);
	const struct rs_elf *vdso =
		binary->kind == RS_BINARY_VDSO ? rs_binary_elf(binary) : nullptr;
	bool in_memory = vdso && vdso->image->memory;
	rs_buf_varint(&encoder->body, in_memory ? vdso->image->size : 0);
	if (in_memory)
		rs_buf_add(&encoder->body, vdso->image->memory, vdso->image->size);
	put_functions(encoder, &group->functions);
	rs_buf_varint(&encoder->body, detail == RS_NAMES_SOURCE ? group->count : 0);
	return detail == RS_NAMES_SOURCE ? put_sources(encoder, group) : nullptr;
}

static bool says_nothing(const struct group *group)
{
	const struct rs_binary *binary = group->hits->binary;
	return !group->functions.ranges.count && !binary->overwritten &&
	       binary->kind != RS_BINARY_VDSO;
}

static struct rs_error *encode(struct encoder *encoder, enum rs_names_detail detail,
			       struct rs_buf *out)
{
	RS_TRY(rs_parallel_for(encoder->groups.count, 0, name_group, encoder));
	size_t written = 0;
	RS_VEC_EACH (group, &encoder->groups) {
		if (says_nothing(group))
			continue;
		RS_TRY(put_group(encoder, group, detail));
		written++;
	}
	RS_TRY(rs_buf_check(&encoder->body));
	rs_buf_varint(out, RS_STORED_VERSION);
	rs_buf_varint(out, encoder->texts.keys.count);
	RS_VEC_EACH (text, &encoder->texts.keys)
		rs_buf_add(out, text->bytes, text->size + 1);
	rs_buf_varint(out, written);
	rs_buf_add(out, encoder->body.bytes, encoder->body.size);
	return rs_buf_check(out);
}

static void free_encoder(struct encoder *encoder)
{
	RS_VEC_EACH (group, &encoder->groups)
		rs_timeline_free(&group->functions);
	rs_vec_free(&encoder->groups);
	rs_intern_free(&encoder->texts);
	rs_buf_free(&encoder->body);
}

struct rs_error *rs_names_encode(struct rs_hit *hits, size_t count, enum rs_names_detail detail,
				 void **ret, size_t *ret_size)
{
	[[gnu::cleanup(free_encoder)]] struct encoder encoder = {};
	RS_AUTO_BUF out = {};
	RS_TRY(group_hits(&encoder, hits, count));
	RS_TRY(encode(&encoder, detail, &out));
	*ret_size = out.size;
	*ret = RS_MOVE(out.bytes);
	return nullptr;
}
