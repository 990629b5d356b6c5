// All the debug information of one binary, across its files. A unit is decoded when an address
// first falls in it. Safe from any thread.
#pragma once

#include "binary/binary.h"

RS_MUST_USE struct rs_error *rs_dwarf_open(struct rs_binary *binary, struct rs_elf *debug,
					   struct rs_dwarf **ret);
void rs_dwarf_close(struct rs_dwarf *dwarf);

// As rs_binary_source() and rs_binary_prepare_source().
size_t rs_dwarf_frames(struct rs_dwarf *dwarf, uint64_t linked, struct rs_source_frame *frames);
RS_MUST_USE struct rs_error *rs_dwarf_prepare(struct rs_dwarf *dwarf, const uint64_t *addresses,
					      size_t count, unsigned threads);
