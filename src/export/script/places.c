// Code addresses as text. A recording repeats a few thousand frames millions of times, so each
// frame's lines are made once and then copied.
#include "base/error.h"
#include "export/script/printer.h"

enum { CACHED_FRAMES = 1 << 14 };
constexpr uint64_t MOST_CACHED_TEXT = 4 * RS_MIB;

struct cached_frame {
	uint64_t ip, layout;
	uint32_t flags, fields;
	uint32_t offset, size; // In the cache's text. A size of 0 is a free entry.
};

struct rs_frame_cache {
	struct rs_buf text;
	struct cached_frame entries[CACHED_FRAMES];
};

static bool add_place(struct rs_printer *printer, const struct rs_site *site)
{
	struct rs_place place = { *site };
	RS_AUTO(rs_error) *error = rs_namer_name(&printer->namer, site, &place.naming);
	if (error)
		return false;
	place.traits = rs_filter_traits(printer->worker->input->filter, site, &place.naming);
	return rs_vec_push(&printer->places, place);
}

struct rs_place rs_printer_find(struct rs_printer *printer, struct rs_step step)
{
	struct rs_site site = rs_worker_locate(printer->worker, step);
	// Stray words are too many to keep, and have no name to remember.
	if (!site.binary)
		site.address = 0;
	uint32_t index = rs_sites_add(&printer->sites, &site);
	if (index < printer->places.count ||
	    (index == printer->places.count && add_place(printer, &site)))
		return printer->places.items[index];
	static const struct rs_named_frame nothing = { "" };
	printer->text.failed = true;
	return (struct rs_place){ .naming = { &nothing, .count = 1 } };
}

// `past` is how far the address that is shown lies after the one that was named.
static void print_function(struct rs_buf *text, const struct rs_place *place, uint32_t depth,
			   uint64_t past, uint32_t fields)
{
	const struct rs_naming *naming = &place->naming;
	if (!naming->is_named && !place->site.mark && depth + 1 == naming->count) {
		rs_buf_text(text, "[unknown]");
		return;
	}
	rs_buf_escaped(text, RS_SYNTAX_PLAIN, naming->frames[depth].function);
	if ((fields & RS_FIELD_SYMOFF) && !place->site.mark) {
		rs_buf_text(text, "+0x");
		rs_buf_hex(text, place->site.address + past - naming->start, 0, '0');
	}
}

// perf learns a module's path from the table of build ids alone.
static const char *shown_path(struct rs_binary *binary)
{
	if (!binary)
		return "[unknown]";
	uint8_t id[RS_MAX_BUILD_ID];
	bool is_bare =
		rs_binary_kind(binary) == RS_BINARY_MODULE && !rs_binary_build_id(binary, id);
	return is_bare ? rs_binary_name(binary) : rs_binary_path(binary);
}

static void print_binary(struct rs_buf *text, const struct rs_site *site, uint64_t past,
			 uint32_t fields)
{
	if (!(fields & RS_FIELD_DSO))
		return;
	rs_buf_text(text, " (");
	rs_buf_escaped(text, RS_SYNTAX_PLAIN, shown_path(site->binary));
	if ((fields & RS_FIELD_DSOFF) && site->binary && !site->kernel) {
		rs_buf_text(text, "+0x");
		rs_buf_hex(text, site->address + past, 0, '0');
	}
	rs_buf_char(text, ')');
}

static void print_line(struct rs_buf *text, const struct rs_place *place, uint32_t depth,
		       uint64_t past, uint32_t fields)
{
	struct rs_binary *binary = place->site.binary;
	if (!(fields & RS_FIELD_SRCLINE) || !binary)
		return;
	const struct rs_named_frame *frame = &place->naming.frames[depth];
	rs_buf_text(text, "\n  ");
	rs_buf_escaped(text, RS_SYNTAX_PLAIN,
		       frame->file ? basename(frame->file) : rs_binary_name(binary));
	if (frame->file) {
		rs_buf_char(text, ':');
		rs_buf_decimal(text, frame->line, 0, ' ');
		return;
	}
	rs_buf_char(text, '[');
	rs_buf_hex(text, rs_binary_to_linked(binary, place->site.address) + past, 0, '0');
	rs_buf_char(text, ']');
}

void rs_print_binary(struct rs_buf *text, const struct rs_place *place, uint32_t fields)
{
	print_binary(text, &place->site, 0, fields);
}

void rs_print_symbol(struct rs_buf *text, const struct rs_place *place, uint32_t fields)
{
	print_function(text, place, place->naming.count - 1, 0, fields);
	rs_print_binary(text, place, fields);
}

void rs_print_location(struct rs_printer *printer, struct rs_step step, uint32_t fields)
{
	struct rs_place place = rs_printer_find(printer, step);
	if (fields & RS_FIELD_SYM) {
		rs_buf_char(&printer->text, ' ');
		rs_print_symbol(&printer->text, &place, fields);
	} else {
		rs_print_binary(&printer->text, &place, fields);
	}
}

void rs_print_leaf(struct rs_printer *printer, const struct rs_sample *sample, uint32_t fields)
{
	struct rs_step step = rs_step_of_sample(sample);
	rs_buf_hex(&printer->text, step.ip, 17, ' ');
	rs_print_location(printer, step, fields);
	if (fields & RS_FIELD_SRCLINE) {
		struct rs_place place = rs_printer_find(printer, step);
		print_line(&printer->text, &place, 0, 0, fields);
	}
}

static void print_frames(struct rs_buf *text, const struct rs_place *place, struct rs_step step,
			 uint32_t fields)
{
	// perf shows a recorded return address as it is, and one that it unwound less 1.
	bool returns = step.flags & RS_STEP_RETURN && step.ip;
	uint64_t past = returns && !(step.flags & RS_STEP_UNWOUND);
	for (uint32_t depth = 0; depth < place->naming.count; depth++) {
		bool inlined = depth + 1 < place->naming.count;
		rs_buf_char(text, '\t');
		rs_buf_hex(text, step.ip - returns + past, 16, ' ');
		if (fields & RS_FIELD_SYM) {
			rs_buf_char(text, ' ');
			print_function(text, place, depth, past, fields);
		}
		if (!inlined)
			print_binary(text, &place->site, past, fields);
		print_line(text, place, depth, past, fields);
		rs_buf_text(text, inlined ? " (inlined)\n" : "\n");
	}
}

static void print_and_cache(struct rs_printer *printer, struct cached_frame *entry,
			    struct cached_frame key)
{
	struct rs_buf *text = &printer->text;
	struct rs_step step = { key.ip, key.flags };
	struct rs_place place = rs_printer_find(printer, step);
	size_t start = text->size;
	if (printer->plan->flags & RS_SCRIPT_JSON)
		rs_print_json_frames(text, &place, step.ip);
	else
		print_frames(text, &place, step, key.fields);
	if (text->failed || rs_site_is_jit(&place.site))
		return;

	struct rs_frame_cache *cache = printer->frames;
	if (cache->text.size > MOST_CACHED_TEXT) {
		memset(cache->entries, 0, sizeof(cache->entries));
		cache->text.size = 0;
	}
	key.offset = (uint32_t)cache->text.size;
	key.size = (uint32_t)(text->size - start);
	rs_buf_add(&cache->text, text->bytes + start, key.size);
	if (!cache->text.failed)
		*entry = key;
}

void rs_print_steps(struct rs_printer *printer, const struct rs_step *steps, size_t count,
		    uint32_t fields)
{
	if (!printer->frames)
		printer->frames = calloc(1, sizeof(*printer->frames));
	struct rs_frame_cache *cache = printer->frames;
	printer->text.failed |= !cache;
	for (const struct rs_step *step = steps; cache && step < steps + count; step++) {
		struct cached_frame key = { step->ip, rs_worker_layout(printer->worker, *step),
					    (uint32_t)step->flags, fields };
		struct cached_frame *entry =
			&cache->entries[rs_hash_word(key.ip ^ key.layout << 40) % CACHED_FRAMES];
		if (entry->size && memcmp(entry, &key, offsetof(struct cached_frame, offset)) == 0)
			rs_buf_add(&printer->text, cache->text.bytes + entry->offset, entry->size);
		else
			print_and_cache(printer, entry, key);
	}
}

void rs_printer_free_places(struct rs_printer *printer)
{
	if (printer->frames)
		rs_buf_free(&printer->frames->text);
	free(printer->frames);
	rs_vec_free(&printer->places);
	rs_sites_free(&printer->sites);
	rs_namer_free(&printer->namer);
}
