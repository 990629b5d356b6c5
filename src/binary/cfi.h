// A binary's unwind tables (.eh_frame, then .debug_frame), decoded by libdw.
#pragma once

#include <elfutils/libdw.h>
#include <ringside/binary.h>

// libdw's handles are not thread-safe, so a row borrows one from a pool. All handles share the
// tables' bytes, and threads decode at the same time with no lock held.
struct rs_cfi_row {
	Dwarf_Frame *frame; // For dwarf_frame_info(), dwarf_frame_cfa(), dwarf_frame_register().
	uint64_t linked;    // The address in the table's own terms.
	struct rs_cfi_decoder *decoder;
};

// False if no table covers `address`, a file offset. Otherwise release the row; the expressions
// that libdw lent go with it.
RS_MUST_USE bool rs_cfi_row_acquire(struct rs_binary *binary, uint64_t address,
				    struct rs_cfi_row *ret);
void rs_cfi_row_release(struct rs_cfi_row *row);

// The bounds of the table entry that covers `address`, as file offsets. Cheaper than a row.
bool rs_cfi_bounds(struct rs_binary *binary, uint64_t address, uint64_t *start, uint64_t *end);

// Frees the tables until they are needed again. No other thread may be using them.
void rs_cfi_unload(struct rs_binary *binary);

// The file offset of the ELF entry point, or 0.
uint64_t rs_binary_entry(struct rs_binary *binary);
