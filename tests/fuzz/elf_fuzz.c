// An ELF file: its symbols, PLT, unwind tables, lines and inlined functions.
#include "fuzz.h"
#include "unwind/row.h"

enum { ADDRESSES = 96, STRIDE = 7 };

static void name(struct rs_binary *binary, uint64_t address)
{
	struct rs_symbol symbol;
	if (rs_binary_symbol(binary, address, 0, &symbol))
		free(rs_demangle(symbol.name, RS_NAME_SHORT));
	struct rs_source_frame frames[RS_MAX_INLINE_DEPTH];
	for (size_t depth = rs_binary_source(binary, address, 0, frames); depth--;) {
		fuzz_touch(frames[depth].function);
		fuzz_touch(frames[depth].file);
	}
}

static void unwind(struct rs_row_cache *rows, struct rs_site site, struct rs_memory stack)
{
	bool is_arm = rs_binary_machine(site.binary) == rs_arch_aarch64.machine;
	const struct rs_arch *arch = is_arm ? &rs_arch_aarch64 : &rs_arch_x86_64;
	rs_rule_decode(arch, site);
	struct rs_frame frame = { .exact = site.exact };
	for (unsigned number = 0; number <= arch->pc; number++)
		rs_frame_set(&frame, number, stack.start);
	const struct rs_row *row = rs_row_get(rows, arch, site);
	if (row)
		rs_row_step(row, arch, &frame, &stack);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	RS_AUTO(rs_binary) *binary = nullptr;
	if (!fuzz_ok(rs_binary_open(fuzz_file(bytes, size).path, nullptr, &binary)))
		return 0;
	struct rs_symbol start = { .start = size / 4 };
	fuzz_ok(rs_binary_find(binary, "main", &start));
	uint64_t addresses[ADDRESSES];
	for (uint64_t i = 0; i < ADDRESSES; i++)
		addresses[i] = start.start + (i - ADDRESSES / 4) * STRIDE;
	if (size % 2)
		rs_binary_prepare_source(binary, addresses, ADDRESSES, 1);
	[[gnu::cleanup(rs_row_cache_free)]] struct rs_row_cache rows = {};
	for (size_t i = 0; i < ADDRESSES; i++) {
		name(binary, addresses[i]);
		unwind(&rows, (struct rs_site){ binary, addresses[i], i % 2 },
		       (struct rs_memory){ bytes, 0x1000, size });
	}
	return 0;
}
