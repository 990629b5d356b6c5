// A binary's facts, its code, and its unwind tables.
#include "binary/binary.h"

#include <inttypes.h>

#include "base/error.h"
#include "binary/dwarf/dwarf.h"
#include "binary/jit/jit.h"
#include "binary/kernel/kernel.h"
#include "binary/locate.h"

enum { MOST_COMPLAINTS = 5 };

void rs_binary_destroy(struct rs_binary *binary)
{
	binary->closing = true;
	if (binary->prefetching)
		pthread_join(binary->prefetcher, nullptr);
	rs_dwarf_close(binary->dwarf);
	rs_jit_free(binary->jit);
	rs_kernel_names_free(binary->kernel);
	rs_cfi_unload(binary);
	rs_plt_free(&binary->plt);
	rs_symbols_free(&binary->symbols);
	rs_elf_close(binary->embedded);
	rs_elf_close(binary->debug);
	rs_elf_close(binary->elf);
	rs_image_close(binary->held);
	rs_binary_unref(binary->twin);
	free(binary->anchor);
	free(binary->name);
	free(binary->path);
	free(binary->key);
	free(binary);
}

struct rs_binary *rs_binary_source_of_names(struct rs_binary *binary)
{
	return binary->twin && rs_binary_elf(binary) && rs_binary_elf(binary->twin) ? binary->twin
										    : binary;
}

bool rs_binary_complain(struct rs_binary *binary, struct rs_error *problem)
{
	if (!problem)
		return true;
	const struct rs_listener *listener = binary->registry->pool.listener;
	unsigned earlier = binary->stored ? UINT32_MAX : binary->registry->complaints++;
	if (earlier < MOST_COMPLAINTS)
		rs_warn(listener,
			rs_error_with_context(RS_MOVE(problem), "no names for %s", binary->name));
	else if (earlier == MOST_COMPLAINTS)
		rs_warn(listener, rs_error_not_found("more binaries have no names"));
	rs_error_free(problem);
	return false;
}

enum rs_binary_kind rs_binary_kind(const struct rs_binary *binary)
{
	return binary->kind;
}

bool rs_binary_is_absolute(const struct rs_binary *binary)
{
	return binary->kind == RS_BINARY_JIT || binary->mapping.space != RS_CODE_USER;
}

uint64_t rs_binary_serial(const struct rs_binary *binary)
{
	return binary->serial;
}

const char *rs_binary_path(const struct rs_binary *binary)
{
	return binary->path;
}

const char *rs_binary_name(const struct rs_binary *binary)
{
	return binary->name;
}

size_t rs_binary_build_id(struct rs_binary *binary, uint8_t id[RS_MAX_BUILD_ID])
{
	const struct rs_elf *elf = binary->id.size ? nullptr : rs_binary_elf(binary);
	const struct rs_build_id *known = elf ? &elf->image->id : &binary->id;
	memcpy(id, known->bytes, sizeof(known->bytes));
	return known->size;
}

unsigned rs_binary_machine(struct rs_binary *binary)
{
	const struct rs_elf *elf = rs_binary_elf(binary);
	return elf ? elf->machine : 0;
}

struct rs_elf *rs_binary_link(struct rs_binary *binary, uint64_t address, uint64_t *linked)
{
	struct rs_elf *elf = rs_binary_elf(binary);
	if (elf && binary->mapping.space == RS_CODE_KERNEL) {
		*linked = address + rs_kernel_file_shift(binary);
		return elf;
	}
	return elf && rs_elf_to_linked(elf, address, linked) ? elf : nullptr;
}

uint64_t rs_binary_to_linked(struct rs_binary *binary, uint64_t address)
{
	uint64_t linked;
	return rs_binary_link(binary, address, &linked) ? linked : address;
}

uint64_t rs_binary_from_linked(struct rs_binary *binary, uint64_t linked)
{
	const struct rs_elf *elf = rs_binary_elf(binary);
	if (elf && binary->mapping.space == RS_CODE_KERNEL)
		return linked - rs_kernel_file_shift(binary);
	uint64_t offset;
	return elf && rs_elf_to_offset(elf, linked, &offset) ? offset : linked;
}

uint64_t rs_binary_entry(struct rs_binary *binary)
{
	const struct rs_elf *elf = rs_binary_elf(binary);
	uint64_t offset;
	return elf && elf->entry && rs_elf_to_offset(elf, elf->entry, &offset) ? offset : 0;
}

struct rs_error *rs_binary_read(struct rs_binary *binary, uint64_t address, size_t size, void *into)
{
	uint64_t linked;
	uint64_t offset;
	const struct rs_elf *elf = rs_binary_link(binary, address, &linked);
	if (binary->kind == RS_BINARY_FILE && !rs_binary_elf(binary))
		return rs_error_with_remedy(
			rs_error_not_found("%s is missing, or is not the build that was recorded",
					   binary->path),
			"put that build back, or under a folder given with --symfs");
	if (!elf || !rs_elf_to_offset(elf, linked, &offset))
		return rs_error_not_found("the code of %s at 0x%" PRIx64 " is not available",
					  binary->path, address);
	struct rs_error *error = rs_image_read(elf->image, offset, size, into);
	if (error && rs_error_errno(error)) // The unwinder can only go on without the code.
		rs_image_report(elf->image,
				rs_error_os(rs_error_errno(error), "cannot read %s", binary->path));
	return error;
}

static struct rs_frames *eh_frames(struct rs_binary *binary, struct rs_elf *elf)
{
	if (rs_once_begin(&binary->eh_once)) {
		rs_image_report(elf->image, rs_frames_open_eh(elf, &binary->eh_frames));
		rs_once_end(&binary->eh_once);
	}
	return binary->eh_frames;
}

static struct rs_frames *debug_frames(struct rs_binary *binary, struct rs_elf *elf)
{
	if (rs_once_begin(&binary->debug_frames_once)) {
		struct rs_elf *home =
			rs_elf_section(elf, ".debug_frame") ? elf : rs_binary_debug_elf(binary);
		rs_image_report(elf->image, rs_frames_open_debug(home, &binary->debug_frames));
		rs_once_end(&binary->debug_frames_once);
	}
	return binary->debug_frames;
}

void rs_cfi_unload(struct rs_binary *binary)
{
	rs_frames_close(RS_MOVE(binary->eh_frames));
	rs_frames_close(RS_MOVE(binary->debug_frames));
	binary->eh_once.done = binary->debug_frames_once.done = false;
}

bool rs_cfi_row_acquire(struct rs_binary *binary, uint64_t address, struct rs_cfi_row *ret)
{
	uint64_t linked;
	struct rs_elf *elf = rs_binary_link(binary, address, &linked);
	return elf && (rs_frames_row(eh_frames(binary, elf), linked, ret) ||
		       rs_frames_row(debug_frames(binary, elf), linked, ret));
}

bool rs_cfi_bounds(struct rs_binary *binary, uint64_t address, uint64_t *start, uint64_t *end)
{
	uint64_t linked;
	struct rs_elf *elf = rs_binary_link(binary, address, &linked);
	if (!elf || !(rs_frames_bounds(eh_frames(binary, elf), linked, start, end) ||
		      rs_frames_bounds(debug_frames(binary, elf), linked, start, end)))
		return false;
	*start += address - linked;
	*end += address - linked;
	return true;
}
