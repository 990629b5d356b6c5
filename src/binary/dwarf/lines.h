// A unit's table of lines. It keeps the decoder's state at every few rows and decodes from there
// for each question, in a small part of the memory that all rows would take.
#pragma once

#include "binary/dwarf/unit.h"

struct rs_line_row {
	uint64_t address;
	uint32_t file, line, column;
	uint32_t next; // Where the program goes on.
};

// A zeroed table is empty.
struct rs_lines {
	const struct rs_unit *unit;
	struct rs_encoding encoding;
	struct rs_cursor program;
	uint8_t instruction_size, line_range, opcode_base;
	int8_t line_base;
	const uint8_t *argument_counts;

	RS_VEC(const char *) folders;
	RS_VEC(struct rs_line_file) files;
	RS_VEC(struct rs_line_row) stops;
	rs_ranges ranges; // Each value indexes `stops`.
};

// `unit` is open. Only the code of `program` counts.
RS_MUST_USE struct rs_error *rs_lines_load(struct rs_lines *lines, const struct rs_unit *unit,
					   const struct rs_elf *program);
void rs_lines_free(struct rs_lines *lines);

bool rs_lines_at(const struct rs_lines *lines, uint64_t linked, struct rs_line_row *ret);
// The path with its folder, or NULL. Safe from any thread.
const char *rs_lines_file(const struct rs_lines *lines, uint64_t number);
