#include "binary/dwarf/scopes.h"

#include "base/error.h"

constexpr uint32_t NO_SCOPE = UINT32_MAX;
enum { MOST_HOPS = 8 };

// Names and call sites are read from the entry when they are needed, which for most is never.
struct rs_scope {
	uint32_t entry;  // From the unit's first.
	uint32_t caller; // NO_SCOPE for a function of its own.
};

// Gives NO_SCOPE for an entry with no live code.
static struct rs_error *add_scope(struct rs_scopes *scopes, const struct rs_elf *program,
				  const struct rs_entry *entry, struct rs_scope found,
				  uint32_t *scope)
{
	size_t before = scopes->ranges.count;
	RS_TRY_ALLOC(rs_unit_add_ranges(scopes->unit, entry, program, scopes->scopes.count,
					&scopes->ranges));
	*scope = NO_SCOPE;
	if (scopes->ranges.count == before)
		return nullptr;
	*scope = (uint32_t)scopes->scopes.count;
	RS_TRY_ALLOC(rs_vec_push(&scopes->scopes, found));
	return nullptr;
}

// No subtree can be passed over: Rust puts methods inside types, and GCC puts lambdas there.
struct rs_error *rs_scopes_load(struct rs_scopes *scopes, struct rs_unit *unit,
				const struct rs_elf *program)
{
	scopes->unit = unit;
	struct rs_cursor in =
		rs_section_span(unit->file->sections[RS_DEBUG_INFO], unit->first_entry,
				RS_MIN(unit->end - unit->first_entry, UINT32_MAX));
	size_t size = in.left;
	RS_AUTO_VEC RS_VEC(uint32_t) outer = {};
	uint32_t enclosing = NO_SCOPE;
	while (in.left) {
		struct rs_scope found = { (uint32_t)(size - in.left), NO_SCOPE };
		const struct rs_abbreviation *kind = rs_abbreviation_read(unit->abbreviations, &in);
		if (!kind) {
			enclosing = outer.count ? outer.items[--outer.count] : NO_SCOPE;
			continue;
		}
		struct rs_entry entry;
		if (kind->size >= 0 && !kind->has_code) {
			rs_cursor_take(&in, (size_t)kind->size);
		} else {
			struct rs_cursor values = in; // So that `in` can stay in registers.
			rs_entry_read(kind, unit->encoding, &values, &entry);
			in = values;
		}
		uint32_t scope = kind->tag == DW_TAG_subprogram ? NO_SCOPE : enclosing;
		found.caller = scope;
		// What was inlined into code that the linker dropped has no true address.
		if (kind->has_code &&
		    (kind->tag == DW_TAG_subprogram ||
		     (kind->tag == DW_TAG_inlined_subroutine && scope != NO_SCOPE)))
			RS_TRY(add_scope(scopes, program, &entry, found, &scope));
		if (kind->has_children) {
			RS_TRY_ALLOC(rs_vec_push(&outer, enclosing));
			enclosing = scope;
		}
	}
	rs_ranges_finish(&scopes->ranges);
	return nullptr;
}

void rs_scopes_free(struct rs_scopes *scopes)
{
	rs_vec_free(&scopes->scopes);
	rs_vec_free(&scopes->ranges);
}

// The mangled name says more, and may be a few references away.
static const char *function_name(struct rs_unit *unit, struct rs_entry *entry)
{
	const char *plain = nullptr;
	for (unsigned hops = 0; hops < MOST_HOPS; hops++) {
		const char *mangled = rs_unit_text(unit, rs_entry_value(entry, RS_AT_LINKAGE_NAME));
		if (mangled)
			return mangled;
		plain = plain ? plain : rs_unit_text(unit, rs_entry_value(entry, RS_AT_NAME));
		uint64_t offset;
		unit = rs_unit_follow(unit, rs_entry_value(entry, RS_AT_ORIGIN), &offset);
		if (!unit || !rs_unit_entry(unit, offset, entry))
			break;
	}
	return plain;
}

static uint32_t innermost(const struct rs_scopes *scopes, uint64_t linked)
{
	uint32_t scope = NO_SCOPE;
	for (const struct rs_range *range = rs_ranges_find(&scopes->ranges, linked); range;
	     range = rs_ranges_next(range, linked))
		scope = scope == NO_SCOPE ? range->value : RS_MAX(scope, range->value);
	return scope;
}

size_t rs_scopes_frames(const struct rs_scopes *scopes, const struct rs_lines *lines,
			uint64_t linked, struct rs_source_frame *frames)
{
	struct rs_line_row row;
	struct rs_source_frame place = {};
	if (rs_lines_at(lines, linked, &row))
		place = (struct rs_source_frame){ nullptr, rs_lines_file(lines, row.file), row.line,
						  row.column };
	size_t depth = 0;
	for (uint32_t scope = innermost(scopes, linked); scope != NO_SCOPE;
	     scope = scopes->scopes.items[scope].caller) {
		struct rs_entry entry;
		if (!rs_unit_entry(scopes->unit,
				   scopes->unit->first_entry + scopes->scopes.items[scope].entry,
				   &entry))
			return 0;
		depth = RS_MIN(depth + 1, RS_MAX_INLINE_DEPTH); // The outermost is always kept.
		frames[depth - 1] = place;
		struct rs_value file = rs_entry_value(&entry, RS_AT_CALL_FILE);
		place.file = file.form ? rs_lines_file(lines, file.number) : nullptr;
		place.line = (uint32_t)rs_entry_value(&entry, RS_AT_CALL_LINE).number;
		place.column = (uint32_t)rs_entry_value(&entry, RS_AT_CALL_COLUMN).number;
		frames[depth - 1].function = function_name(scopes->unit, &entry);
	}
	if (!depth && place.file) // Assembly has lines, but often no functions.
		frames[depth++] = place;
	return depth;
}
