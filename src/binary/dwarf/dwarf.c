#include "binary/dwarf/dwarf.h"

#include "base/error.h"
#include "binary/dwarf/scopes.h"
#include "binary/locate.h"

// A further file, which this one owns.
struct annex {
	struct rs_elf *elf;
	struct rs_debug_file *file;
};

struct decoded {
	struct rs_once lines_once, scopes_once;
	struct rs_lines lines;
	struct rs_scopes scopes;
	struct annex split;
};

struct rs_dwarf {
	struct rs_binary *binary;
	struct rs_debug_file *file;
	struct annex shared, package;
	struct rs_once package_once;
	rs_ranges ranges;        // Each value indexes the file's units.
	struct decoded *decoded; // One for each of them.
};

RS_DEFINE_AUTO(rs_dwarf, rs_dwarf_close)

static void close_annex(struct annex *annex)
{
	rs_debug_file_close(RS_MOVE(annex->file));
	rs_elf_close(RS_MOVE(annex->elf));
}

static struct annex open_annex(struct rs_elf *elf, bool is_split)
{
	struct annex annex = { elf };
	if (elf)
		rs_image_report(elf->image, rs_debug_file_open(elf, is_split, &annex.file));
	return annex;
}

static struct rs_error *read_address_table(struct rs_dwarf *dwarf, bool *listed)
{
	struct rs_cursor all = rs_section_all(dwarf->file->sections[RS_DEBUG_ARANGES]);
	while (all.left) {
		bool is_64;
		struct rs_cursor in = rs_cursor_split(&all, rs_cursor_dwarf_length(&all, &is_64));
		rs_cursor_u16(&in); // Version.
		const struct rs_unit *unit =
			rs_debug_file_unit(dwarf->file, rs_cursor_word(&in, is_64));
		bool wide = rs_cursor_u8(&in) == 8;
		// The size of segments, and padding to the size of a pair.
		rs_cursor_take(&in, 1 + (is_64 ? (wide ? 8 : 0) : 4));
		while (unit && in.left) {
			size_t index = (size_t)(unit - dwarf->file->units.items);
			uint64_t start = rs_cursor_word(&in, wide);
			uint64_t size = rs_cursor_word(&in, wide);
			listed[index] = true;
			if (size && rs_elf_is_code(dwarf->binary->elf, start))
				RS_TRY_ALLOC(
					rs_ranges_add(&dwarf->ranges, start, start + size, index));
		}
	}
	return nullptr;
}

// Clang writes no table of addresses, so its units have to be asked.
static struct rs_error *map_units(struct rs_dwarf *dwarf)
{
	RS_AUTO_FREE bool *listed = calloc(dwarf->file->units.count + 1, sizeof(*listed));
	RS_TRY_ALLOC(listed);
	RS_TRY(read_address_table(dwarf, listed));
	for (size_t i = 0; i < dwarf->file->units.count; i++) {
		struct rs_unit *unit = &dwarf->file->units.items[i];
		if (!listed[i] && unit->type != DW_UT_partial && rs_unit_open(unit))
			RS_TRY_ALLOC(rs_unit_add_ranges(unit, &unit->root, dwarf->binary->elf, i,
							&dwarf->ranges));
	}
	rs_ranges_finish(&dwarf->ranges);
	return nullptr;
}

struct rs_error *rs_dwarf_open(struct rs_binary *binary, struct rs_elf *debug,
			       struct rs_dwarf **ret)
{
	RS_AUTO(rs_dwarf) *dwarf = calloc(1, sizeof(*dwarf));
	RS_TRY_ALLOC(dwarf);
	dwarf->binary = binary;
	RS_TRY(rs_debug_file_open(debug, false, &dwarf->file));
	dwarf->shared = open_annex(rs_locate_shared_debug(binary, debug), false);
	dwarf->file->shared = dwarf->shared.file;
	RS_TRY_ALLOC(dwarf->decoded =
			     calloc(dwarf->file->units.count + 1, sizeof(*dwarf->decoded)));
	RS_TRY(map_units(dwarf));
	*ret = RS_MOVE(dwarf);
	return nullptr;
}

void rs_dwarf_close(struct rs_dwarf *dwarf)
{
	if (!dwarf)
		return;
	for (size_t i = 0; dwarf->decoded && i < dwarf->file->units.count; i++) {
		rs_lines_free(&dwarf->decoded[i].lines);
		rs_scopes_free(&dwarf->decoded[i].scopes);
		close_annex(&dwarf->decoded[i].split);
	}
	free(dwarf->decoded);
	rs_vec_free(&dwarf->ranges);
	close_annex(&dwarf->package);
	close_annex(&dwarf->shared);
	rs_debug_file_close(dwarf->file);
	free(dwarf);
}

// The unit that holds a skeleton's entries; else the unit itself.
static struct rs_unit *full_unit(struct rs_dwarf *dwarf, struct rs_unit *unit, struct annex *split)
{
	const char *name = rs_unit_text(unit, rs_entry_value(&unit->root, RS_AT_SPLIT_NAME));
	if (!name)
		return unit;
	if (rs_once_begin(&dwarf->package_once)) {
		dwarf->package =
			open_annex(rs_locate_split_debug(dwarf->binary, nullptr, nullptr, 0), true);
		rs_once_end(&dwarf->package_once);
	}
	struct rs_unit *full =
		dwarf->package.file ? rs_debug_file_claim(dwarf->package.file, unit) : nullptr;
	const char *folder = rs_unit_text(unit, rs_entry_value(&unit->root, RS_AT_FOLDER));
	for (unsigned place = 0; !full && place < RS_SPLIT_DEBUG_PLACES; place++) {
		close_annex(split);
		*split =
			open_annex(rs_locate_split_debug(dwarf->binary, folder, name, place), true);
		full = split->file ? rs_debug_file_claim(split->file, unit) : nullptr;
	}
	if (split->elf)
		rs_image_release_descriptor(split->elf->image);
	return full ? full : unit;
}

static const struct rs_lines *lines_of(struct rs_dwarf *dwarf, size_t index)
{
	struct decoded *decoded = &dwarf->decoded[index];
	if (rs_once_begin(&decoded->lines_once)) {
		struct rs_unit *unit = &dwarf->file->units.items[index];
		if (rs_unit_open(unit) &&
		    !rs_image_report(dwarf->file->elf->image,
				     rs_lines_load(&decoded->lines, unit, dwarf->binary->elf)))
			rs_lines_free(&decoded->lines);
		rs_once_end(&decoded->lines_once);
	}
	return &decoded->lines;
}

static const struct rs_scopes *scopes_of(struct rs_dwarf *dwarf, size_t index)
{
	struct decoded *decoded = &dwarf->decoded[index];
	if (rs_once_begin(&decoded->scopes_once)) {
		struct rs_unit *unit = &dwarf->file->units.items[index];
		if (rs_unit_open(unit) &&
		    !rs_image_report(dwarf->file->elf->image,
				     rs_scopes_load(&decoded->scopes,
						    full_unit(dwarf, unit, &decoded->split),
						    dwarf->binary->elf)))
			rs_scopes_free(&decoded->scopes);
		rs_once_end(&decoded->scopes_once);
	}
	return &decoded->scopes;
}

// Every unit that had a copy of an inline function may claim it; the linker kept the first one's.
static size_t unit_at(const struct rs_dwarf *dwarf, uint64_t linked)
{
	size_t first = SIZE_MAX;
	for (const struct rs_range *range = rs_ranges_find(&dwarf->ranges, linked); range;
	     range = rs_ranges_next(range, linked))
		first = RS_MIN(first, range->value);
	return first;
}

size_t rs_dwarf_frames(struct rs_dwarf *dwarf, uint64_t linked, struct rs_source_frame *frames)
{
	size_t index = unit_at(dwarf, linked);
	if (index == SIZE_MAX)
		return 0;
	return rs_scopes_frames(scopes_of(dwarf, index), lines_of(dwarf, index), linked, frames);
}

struct batch {
	struct rs_dwarf *dwarf;
	const size_t *units;
};

static struct rs_error *decode_half(void *context, size_t job)
{
	const struct batch *batch = context;
	if (job % 2)
		lines_of(batch->dwarf, batch->units[job / 2]);
	else
		scopes_of(batch->dwarf, batch->units[job / 2]);
	return nullptr;
}

struct rs_error *rs_dwarf_prepare(struct rs_dwarf *dwarf, const uint64_t *addresses, size_t count,
				  unsigned threads)
{
	size_t unit_count = dwarf->file->units.count;
	RS_AUTO_FREE bool *hit = calloc(unit_count + 1, sizeof(*hit));
	RS_AUTO_FREE size_t *units = calloc(unit_count + 1, sizeof(*units));
	RS_TRY_ALLOC(hit && units);
	for (size_t i = 0; i < count; i++) {
		size_t index = unit_at(dwarf, rs_binary_to_linked(dwarf->binary, addresses[i]));
		hit[RS_MIN(index, unit_count)] = true;
	}
	size_t wanted = 0;
	for (size_t i = 0; i < unit_count; i++)
		if (hit[i] && !dwarf->decoded[i].scopes_once.done)
			units[wanted++] = i;
	return rs_parallel_for(2 * wanted, threads, decode_half, &(struct batch){ dwarf, units });
}
