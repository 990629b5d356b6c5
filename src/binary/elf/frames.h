// One table of call frame information: .eh_frame or .debug_frame.
#pragma once

#include "binary/cfi.h"
#include "binary/elf/file.h"

struct rs_frames;

// Both leave *ret NULL if the file has no such table.
RS_MUST_USE struct rs_error *rs_frames_open_eh(struct rs_elf *elf, struct rs_frames **ret);
RS_MUST_USE struct rs_error *rs_frames_open_debug(struct rs_elf *elf, struct rs_frames **ret);
void rs_frames_close(struct rs_frames *frames);

// Both accept a NULL table, and work in linked addresses.
bool rs_frames_row(struct rs_frames *frames, uint64_t linked, struct rs_cfi_row *ret);
bool rs_frames_bounds(struct rs_frames *frames, uint64_t linked, uint64_t *start, uint64_t *end);
