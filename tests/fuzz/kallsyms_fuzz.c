// A copy of /proc/kallsyms, as --kallsyms takes.
#include <ringside/binary.h>

#include "fuzz.h"

#define TEXT UINT64_C(0xffffffff81000000)

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	struct rs_binaries_opts opts = { sizeof(opts), .kallsyms = fuzz_file(bytes, size).path };
	RS_AUTO(rs_binaries) *binaries = nullptr;
	if (!fuzz_ok(rs_binaries_new(&opts, &binaries)) ||
	    !fuzz_ok(rs_binaries_set_origin(binaries, nullptr)))
		return 0;
	static const char *const paths[] = { "[kernel.kallsyms]_text", "[ext4]", nullptr };
	for (const char *const *path = paths; *path; path++) {
		struct rs_code_source source = { sizeof(source), *path,
						 .start = TEXT,  .length = 4096,
						 .pgoff = TEXT,  .space = RS_CODE_KERNEL };
		RS_AUTO(rs_binary) *binary = nullptr;
		struct rs_symbol symbol;
		if (fuzz_ok(rs_binaries_get(binaries, &source, &binary)))
			for (uint64_t at = TEXT; at < TEXT + source.length; at += 128)
				if (rs_binary_symbol(binary, at, 0, &symbol))
					fuzz_touch(symbol.name);
	}
	return 0;
}
