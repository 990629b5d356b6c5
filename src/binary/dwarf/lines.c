#include "binary/dwarf/lines.h"

#include "base/buf.h"
#include "base/error.h"

enum { ROWS_PER_STOP = 32 };

struct rs_line_file {
	const char *name;
	uint64_t folder;
	_Atomic(char *) path; // Joined on first use.
};

// Until DWARF 5, the lists left out entry 0: the unit's own folder and file.
static struct rs_error *read_old_names(struct rs_lines *lines, struct rs_cursor *in)
{
	RS_TRY_ALLOC(rs_vec_push(&lines->folders, nullptr) &&
		     rs_vec_push(&lines->files, (struct rs_line_file){}));
	for (const char *name; *(name = rs_cursor_text(in));)
		RS_TRY_ALLOC(rs_vec_push(&lines->folders, name));
	for (const char *name; *(name = rs_cursor_text(in));) {
		struct rs_line_file file = { name, rs_cursor_varint(in) };
		rs_cursor_varint(in); // Time.
		rs_cursor_varint(in); // Size.
		RS_TRY_ALLOC(rs_vec_push(&lines->files, file));
	}
	return nullptr;
}

static struct rs_error *read_names(struct rs_lines *lines, struct rs_cursor *in, bool are_folders)
{
	uint8_t column_count = rs_cursor_u8(in);
	struct rs_cursor layout = *in;
	for (unsigned i = 0; i < 2u * column_count; i++)
		rs_cursor_varint(in);
	uint64_t count = rs_cursor_varint(in);
	for (count = RS_MIN(count, in->left); count && !in->overrun; count--) {
		struct rs_line_file file = {};
		struct rs_cursor columns = layout;
		for (unsigned i = 0; i < column_count; i++) {
			uint64_t content = rs_cursor_varint(&columns);
			struct rs_value value =
				rs_value_read(lines->encoding, rs_cursor_varint(&columns), in);
			if (content == DW_LNCT_path)
				file.name = rs_unit_text(lines->unit, value);
			else if (content == DW_LNCT_directory_index)
				file.folder = value.number;
		}
		RS_TRY_ALLOC(are_folders ? rs_vec_push(&lines->folders, file.name)
					 : rs_vec_push(&lines->files, file));
	}
	return nullptr;
}

// Leaves the program empty if the header is damaged.
static struct rs_error *read_header(struct rs_lines *lines, uint64_t offset)
{
	struct rs_section *section = lines->unit->file->sections[RS_DEBUG_LINE];
	struct rs_encoding *encoding = &lines->encoding;
	struct rs_cursor in = rs_section_span(section, offset, 12);
	uint64_t length = rs_cursor_dwarf_length(&in, &encoding->is_64);
	in = rs_section_span(section, offset + (encoding->is_64 ? 12 : 4),
			     RS_MIN(length, UINT32_MAX));
	encoding->version = rs_cursor_u16(&in);
	encoding->address_size = lines->unit->encoding.address_size;
	rs_cursor_take(&in, encoding->version >= 5 ? 2 : 0); // Sizes of addresses and segments.
	struct rs_cursor header = rs_cursor_split(&in, rs_cursor_word(&in, encoding->is_64));
	lines->instruction_size = rs_cursor_u8(&header);
	rs_cursor_take(&header, encoding->version >= 4 ? 2 : 1); // VLIW width, and is_stmt.
	lines->line_base = (int8_t)rs_cursor_u8(&header);
	lines->line_range = rs_cursor_u8(&header);
	lines->opcode_base = rs_cursor_u8(&header);
	lines->argument_counts = rs_cursor_take(&header, lines->opcode_base - UINT64_C(1));
	if (encoding->version >= 5) {
		RS_TRY(read_names(lines, &header, true));
		RS_TRY(read_names(lines, &header, false));
	} else {
		RS_TRY(read_old_names(lines, &header));
	}
	if (!header.overrun && lines->line_range)
		lines->program = in;
	return nullptr;
}

enum outcome { ROW, END_OF_SEQUENCE, END_OF_PROGRAM };

static bool run_extended(struct rs_cursor *in, struct rs_line_row *row)
{
	struct rs_cursor body = rs_cursor_split(in, rs_cursor_varint(in));
	uint8_t opcode = rs_cursor_u8(&body);
	if (opcode == DW_LNE_set_address)
		row->address = rs_cursor_word(&body, body.left == 8);
	return opcode == DW_LNE_end_sequence;
}

static inline void run_standard(const struct rs_lines *lines, uint8_t opcode, struct rs_cursor *in,
				struct rs_line_row *row)
{
	switch (opcode) {
	case DW_LNS_advance_pc:
		row->address += rs_cursor_varint(in) * lines->instruction_size;
		break;
	case DW_LNS_advance_line:
		row->line += (uint32_t)rs_cursor_signed_varint(in);
		break;
	case DW_LNS_set_file:
		row->file = (uint32_t)rs_cursor_varint(in);
		break;
	case DW_LNS_set_column:
		row->column = (uint32_t)rs_cursor_varint(in);
		break;
	case DW_LNS_const_add_pc:
		row->address +=
			(255u - lines->opcode_base) / lines->line_range * lines->instruction_size;
		break;
	case DW_LNS_fixed_advance_pc:
		row->address += rs_cursor_u16(in);
		break;
	default:
		for (unsigned i = lines->argument_counts[opcode - 1]; i; i--)
			rs_cursor_varint(in);
	}
}

static enum outcome next_row(const struct rs_lines *lines, struct rs_line_row *row)
{
	struct rs_cursor in = lines->program;
	rs_cursor_take(&in, row->next);
	enum outcome outcome = END_OF_PROGRAM;
	while (in.left && outcome == END_OF_PROGRAM) {
		uint8_t opcode = rs_cursor_u8(&in);
		if (opcode >= lines->opcode_base) {
			unsigned step = opcode - lines->opcode_base;
			row->address += step / lines->line_range * lines->instruction_size;
			row->line += (uint32_t)lines->line_base + step % lines->line_range;
			outcome = ROW;
		} else if (opcode == DW_LNS_copy) {
			outcome = ROW;
		} else if (opcode) {
			run_standard(lines, opcode, &in, row);
		} else if (run_extended(&in, row)) {
			outcome = END_OF_SEQUENCE;
		}
	}
	row->next = (uint32_t)(lines->program.left - in.left);
	return outcome;
}

static struct rs_error *read_sequence(struct rs_lines *lines, const struct rs_elf *program,
				      uint32_t *next)
{
	struct rs_line_row row = { .file = 1, .line = 1, .next = *next };
	bool live = false;
	for (size_t count = 0; next_row(lines, &row) == ROW; count++) {
		live = count ? live : rs_elf_is_code(program, row.address);
		if (!live || count % ROWS_PER_STOP)
			continue;
		if (count)
			lines->ranges.items[lines->ranges.count - 1].end = row.address;
		RS_TRY_ALLOC(rs_ranges_add(&lines->ranges, row.address, row.address,
					   lines->stops.count) &&
			     rs_vec_push(&lines->stops, row));
	}
	if (live)
		lines->ranges.items[lines->ranges.count - 1].end = row.address;
	*next = row.next;
	return nullptr;
}

struct rs_error *rs_lines_load(struct rs_lines *lines, const struct rs_unit *unit,
			       const struct rs_elf *program)
{
	struct rs_value offset = rs_entry_value(&unit->root, RS_AT_LINES);
	if (!offset.form)
		return nullptr;
	lines->unit = unit;
	RS_TRY(read_header(lines, offset.number));
	for (uint32_t next = 0; next < lines->program.left;)
		RS_TRY(read_sequence(lines, program, &next));
	rs_ranges_finish(&lines->ranges);
	return nullptr;
}

void rs_lines_free(struct rs_lines *lines)
{
	RS_VEC_EACH (file, &lines->files)
		free(file->path);
	rs_vec_free(&lines->folders);
	rs_vec_free(&lines->files);
	rs_vec_free(&lines->stops);
	rs_vec_free(&lines->ranges);
}

bool rs_lines_at(const struct rs_lines *lines, uint64_t linked, struct rs_line_row *ret)
{
	const struct rs_range *range = rs_ranges_find(&lines->ranges, linked);
	if (!range)
		return false;
	struct rs_line_row row = lines->stops.items[range->value];
	do
		*ret = row;
	while (next_row(lines, &row) == ROW && row.address <= linked);
	return true;
}

static void append_part(struct rs_buf *path, const char *part)
{
	if (!part || !part[0])
		return;
	if (part[0] == '/')
		path->size = 0;
	else if (path->size && path->bytes[path->size - 1] != '/')
		rs_buf_char(path, '/');
	rs_buf_text(path, part);
}

const char *rs_lines_file(const struct rs_lines *lines, uint64_t number)
{
	struct rs_line_file *file =
		number < lines->files.count ? &lines->files.items[number] : nullptr;
	if (!file || !file->name)
		return nullptr;
	char *known = file->path;
	if (known)
		return known;
	const struct rs_unit *unit = lines->unit;
	const char *folder =
		file->folder < lines->folders.count ? lines->folders.items[file->folder] : nullptr;
	RS_AUTO_BUF path = {};
	if (file->folder || !folder)
		append_part(&path, rs_unit_text(unit, rs_entry_value(&unit->root, RS_AT_FOLDER)));
	append_part(&path, folder);
	append_part(&path, file->name);
	rs_buf_char(&path, '\0');
	if (!rs_image_report(unit->file->elf->image, rs_buf_check(&path)))
		return nullptr;
	return atomic_compare_exchange_strong(&file->path, &known, path.bytes) ? RS_MOVE(path.bytes)
									       : known;
}
