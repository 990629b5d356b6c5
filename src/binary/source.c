// From an address to its lines and inlined frames.
#include "binary/dwarf/dwarf.h"
#include "binary/locate.h"
#include "binary/prefetch.h"

static struct rs_dwarf *dwarf_of(struct rs_binary *binary)
{
	binary = rs_binary_source_of_names(binary);
	if (rs_once_begin(&binary->dwarf_once)) {
		struct rs_elf *debug = rs_binary_debug_elf(binary);
		// A module's debug information is not relocated.
		if (rs_elf_section(debug, ".debug_info") && debug->type != ET_REL)
			rs_image_report(debug->image, rs_dwarf_open(binary, debug, &binary->dwarf));
		rs_once_end(&binary->dwarf_once);
	}
	return binary->dwarf;
}

size_t rs_binary_source(struct rs_binary *binary, uint64_t address, uint64_t,
			struct rs_source_frame frames[RS_MAX_INLINE_DEPTH])
{

	size_t depth = rs_stored_source(binary->stored, address, frames);
	uint64_t linked;
	if (depth || !dwarf_of(binary) || !rs_binary_link(binary, address, &linked))
		return depth;
	return rs_dwarf_frames(dwarf_of(binary), linked, frames);
}

bool rs_binary_open_source(struct rs_binary *binary)
{
	bool is_packed = binary->stored && binary->stored->frames.count;
	return !is_packed && dwarf_of(binary);
}

void rs_binary_prepare_source(struct rs_binary *binary, const uint64_t *addresses, size_t count,
			      unsigned threads)
{
	if (count && rs_binary_open_source(binary)) // On failure, the lookups do the work.
		rs_error_free(rs_dwarf_prepare(dwarf_of(binary), addresses, count, threads));
}
