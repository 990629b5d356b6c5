#include "base/hash.h"
#include "binary/kernel/cache.h"
#include "binary/kernel/kallsyms.h"
#include "fixture.h"

#define TEXT UINT64_C(0xffffffff81000000)
#define MODULE UINT64_C(0xffffffffc0000000)

static struct rs_code_source kernel_at(uint64_t start)
{
	return (struct rs_code_source){ .path = "[kernel.kallsyms]_text",
					.start = start,
					.pgoff = start,
					.space = RS_CODE_KERNEL };
}

TEST(a_given_list_names_the_kernel_and_its_modules)
{
	// Out of order, and as an editor on Windows might save it.
	write_text("kallsyms", "\xef\xbb\xbf"
			       "ffffffff81000000 T _text\r\n"
			       "ffffffffc0000100 t second\t[snd_timer]\r\n"
			       "ffffffffc0000000 t first\t[snd_timer]\r\n"
			       "ffffffffc0400000 t bpf_prog_1_drop\t[bpf]\r\n"
			       "ffffffff81000100 t alias\r\n"
			       "ffffffff81000100 T schedule\r\n"
			       "ffffffff81000200 T _etext");
	FIXTURE(fixture);
	open_fixture(&fixture, (struct rs_binaries_opts){ .kallsyms = "kallsyms" },
		     &(struct rs_origin){ .hostname = "elsewhere" });
	RS_AUTO(rs_binary) *kernel = get_binary(&fixture, kernel_at(TEXT));
	assert_string_equal(name_at(kernel, TEXT + 0x1ff, 0), "schedule");
	assert_string_equal(name_at(kernel, TEXT + 0x200, 0), "?");
	assert_string_equal(name_at(kernel, MODULE + 0x400010, 0), "bpf_prog_1_drop");
	assert_string_equal(name_at(kernel, MODULE + 0x200000, 0), "?");
	RS_AUTO(rs_binary) *moved = get_binary(&fixture, kernel_at(TEXT + 0x200000));
	assert_string_equal(name_at(moved, TEXT + 0x200100, 0), "schedule");

	struct rs_code_source source = { .path = "/lib/modules/6.1/snd-timer.ko.xz",
					 .start = MODULE,
					 .space = RS_CODE_KERNEL };
	RS_AUTO(rs_binary) *module = get_binary(&fixture, source);
	assert_string_equal(rs_binary_name(module), "[snd_timer]");
	assert_string_equal(name_at(module, MODULE + 0x108, 0), "second");
	source.path = "[ext4]";
	RS_AUTO(rs_binary) *other = get_binary(&fixture, source);
	assert_string_equal(name_at(other, MODULE + 0x108, 0), "?");
	assert_quiet(fixture);
}

struct running {
	struct rs_code_source source;
	uint8_t id[RS_MAX_BUILD_ID];
	char path[64];
};

static struct rs_error *keep_first(void *context, const struct rs_code_source *source)
{
	struct running *running = context;
	if (running->source.start)
		return nullptr;
	running->source = *source;
	running->source.build_id = memcpy(running->id, source->build_id, source->build_id_size);
	snprintf(running->path, sizeof(running->path), "%s", source->path);
	running->source.path = running->path;
	return nullptr;
}

TEST(the_running_kernel_names_only_its_own_build)
{
	struct running running = {};
	assert_ok(rs_kernel_code_each(keep_first, &running));
	if (!running.source.build_id_size)
		skip_without("the kernel's addresses and build id");
	RS_AUTO(rs_kallsyms) *list = rs_kallsyms_new(nullptr, nullptr);
	uint64_t into = rs_kallsyms_address(list, "do_exit") - running.source.start;
	running.source.start = running.source.pgoff += 0x400000; // Another boot.
	for (int variant = 0; variant < 3; variant++) {
		running.id[0] ^= variant == 1;
		running.source.build_id_size *= variant != 2;
		FIXTURE(fixture);
		open_fixture(&fixture, (struct rs_binaries_opts){},
			     &(struct rs_origin){ .hostname = "elsewhere" });
		RS_AUTO(rs_binary) *kernel = get_binary(&fixture, running.source);
		assert_string_equal(name_at(kernel, running.source.start + into, 0),
				    variant ? "?" : "do_exit");
		if (variant)
			assert_warned(fixture, "another kernel or boot");
	}
}

// Mixes the symbols at addresses all over the running kernel.
static uint64_t digest_of_names(void)
{
	RS_AUTO(rs_kallsyms) *list = rs_kallsyms_new(nullptr, nullptr);
	uint64_t start = rs_kallsyms_address(list, "_stext");
	uint64_t digest = 0;
	for (uint64_t at = start; start && at < start + 8 * RS_MIB; at += 997) {
		struct rs_symbol symbol;
		const char *module;
		if (rs_kallsyms_at(list, at, &symbol, &module))
			digest = rs_hash_word(digest + symbol.start + 3 * symbol.end) +
				 rs_hash_bytes(symbol.name, strlen(symbol.name));
	}
	return digest;
}

static bool is_cached(void)
{
	RS_AUTO(rs_symbol_cache) *cache = rs_symbol_cache_open();
	return cache;
}

TEST(the_cache_answers_as_the_kernel_does_and_is_checked)
{
	char folder[PATH_MAX];
	const char *file = "ringside/kernel-symbols-1";
	require(setenv("XDG_CACHE_HOME", scratch_path(folder, ""), 1) == 0 && !is_cached());
	uint64_t listed = digest_of_names();
	if (!listed)
		skip_without("the kernel's addresses");
	require(is_cached() && digest_of_names() == listed);
	require(truncate(file, 1000) == 0 && !is_cached());
	require(digest_of_names() == listed && is_cached());
	require(chmod(file, 0666) == 0 && !is_cached());
	require(chmod(file, 0600) == 0 && is_cached());
	write_file(file, 0, "another boot", 12);
	assert_false(is_cached());
}

TEST(a_given_elf_file_names_the_kernel_wherever_it_was_loaded)
{
	FIXTURE(fixture);
	open_fixture(&fixture, (struct rs_binaries_opts){ .vmlinux = "/proc/self/exe" },
		     &(struct rs_origin){});
	struct rs_code_source source = kernel_at(TEXT);
	source.path = "[kernel.kallsyms]rs_binaries_new";
	RS_AUTO(rs_binary) *kernel = get_binary(&fixture, source);
	uint64_t address = TEXT + (uintptr_t)rs_demangle - (uintptr_t)rs_binaries_new;
	assert_string_equal(name_at(kernel, address, 0), "rs_demangle");
	struct rs_source_frame frames[RS_MAX_INLINE_DEPTH];
	require(rs_binary_source(kernel, address, 0, frames) && strstr(frames->file, "demangle.c"));
}

TEST(paths_that_cannot_be_read_are_refused_at_once)
{
	struct rs_binaries *binaries;
	write_text("text", "text");
	struct rs_binaries_opts opts = { .size = sizeof(opts), .vmlinux = "text" };
	assert_fails(rs_binaries_new(&opts, &binaries), "text is not an ELF file");
	opts.kallsyms = "absent";
	assert_fails(rs_binaries_new(&opts, &binaries), "cannot open absent");
	opts.symfs = "text";
	assert_fails(rs_binaries_new(&opts, &binaries), "cannot open the folder text");
}

TEST(a_pasted_list_may_be_indented_and_end_its_lines_in_any_way)
{
	write_text("kallsyms", "    ffffffff81000000 T _text\r"
			       "\tffffffff81000100 T schedule\r"
			       "ffffffffc0000000 t first\t[snd]  \n"
			       "ffffffff81000200 T _etext\r");
	FIXTURE(fixture);
	open_fixture(&fixture, (struct rs_binaries_opts){ .kallsyms = "kallsyms" },
		     &(struct rs_origin){ .hostname = "elsewhere" });
	RS_AUTO(rs_binary) *kernel = get_binary(&fixture, kernel_at(TEXT));
	assert_string_equal(name_at(kernel, TEXT + 0x1ff, 0), "schedule");
	struct rs_code_source source = { .path = "[snd]",
					 .start = MODULE,
					 .space = RS_CODE_KERNEL };
	RS_AUTO(rs_binary) *module = get_binary(&fixture, source);
	assert_string_equal(name_at(module, MODULE + 8, 0), "first");
	assert_quiet(fixture);
}

RUN_TESTS(cmocka_unit_test(a_given_list_names_the_kernel_and_its_modules),
	  cmocka_unit_test(the_running_kernel_names_only_its_own_build),
	  cmocka_unit_test(the_cache_answers_as_the_kernel_does_and_is_checked),
	  cmocka_unit_test(a_given_elf_file_names_the_kernel_wherever_it_was_loaded),
	  cmocka_unit_test(paths_that_cannot_be_read_are_refused_at_once),
	  cmocka_unit_test(a_pasted_list_may_be_indented_and_end_its_lines_in_any_way))
