#include "fixture.h"

#define DEFAULTS ((struct rs_binaries_opts){})

static void put_header(struct rs_buf *dump)
{
	const uint32_t header[10] = { 0x4a695444, 1, sizeof(header) };
	rs_buf_add(dump, header, sizeof(header));
}

// A move if there is no name.
static void put_code(struct rs_buf *dump, uint64_t time, uint64_t address, uint64_t index,
		     const char *name, uint32_t size)
{
	rs_buf_u32(dump, !name);
	rs_buf_u32(dump, name ? 56 + strlen(name) + 1 + size : 64);
	rs_buf_u64(dump, time);
	rs_buf_fill(dump, 0, name ? 16 : 24);
	rs_buf_u64(dump, address);
	rs_buf_u64(dump, size);
	rs_buf_u64(dump, index);
	if (name) {
		rs_buf_add(dump, name, strlen(name) + 1);
		rs_buf_fill(dump, 0, size);
	}
}

static struct rs_binary *open_dump(struct fixture *fixture, const struct rs_buf *dump,
				   bool monotonic)
{
	char path[PATH_MAX];
	write_file(scratch_path(path, "jit-7.dump"), O_TRUNC, dump->bytes, dump->size);
	open_fixture(fixture, DEFAULTS, &(struct rs_origin){ .monotonic = monotonic });
	rs_binary_unref(get_binary(fixture, (struct rs_code_source){ .path = path, .pid = 7 }));
	return get_binary(fixture, (struct rs_code_source){ .path = "//anon", .pid = 7 });
}

TEST(a_jitdump_resolves_reuse_and_moves_by_time)
{
	RS_AUTO_BUF dump = {};
	put_header(&dump);
	put_code(&dump, 10, 0x1000, 1, "old", 0x100);
	put_code(&dump, 15, 0x100000, 2, "larger than a read", 1000000);
	put_code(&dump, 20, 0x3000, 1, nullptr, 0x100);
	put_code(&dump, 30, 0x0fc0, 3, "new", 0x80);
	put_code(&dump, 40, 0x5000, 4, "cut short", 0x80);
	dump.size -= 0x40;
	FIXTURE(fixture);
	RS_AUTO(rs_binary) *jit = open_dump(&fixture, &dump, true);
	assert_string_equal(name_at(jit, 0x1010, 29), "old");
	assert_string_equal(name_at(jit, 0x1010, 30), "new");
	assert_string_equal(name_at(jit, 0x3010, 25), "old");
	assert_string_equal(name_at(jit, 0x180000, 25), "larger than a read");
	assert_string_equal(name_at(jit, 0x1100, 50), "?");
	assert_string_equal(name_at(jit, 0x5000, 50), "?");
	assert_quiet(fixture);

	RS_AUTO(rs_binary) *untimed = open_dump(&fixture, &dump, false);
	assert_string_equal(name_at(untimed, 0x1010, 30), "?");
	assert_string_equal(name_at(untimed, 0x3010, 30), "old");
}

TEST(a_large_jitdump_is_read_whole)
{
	enum { FUNCTIONS = 200000, PLACES = 50000 };
	RS_AUTO_BUF dump = {};
	put_header(&dump);
	char name[32];
	for (uint64_t i = 0; i < FUNCTIONS; i++) {
		snprintf(name, sizeof(name), "f%u", (unsigned)i);
		put_code(&dump, i, i * 7919 % PLACES * 16, i, name, 16);
	}
	FIXTURE(fixture);
	RS_AUTO(rs_binary) *jit = open_dump(&fixture, &dump, true);
	for (uint64_t i = 0; i < FUNCTIONS; i += 7) {
		snprintf(name, sizeof(name), "f%u", (unsigned)i);
		assert_string_equal(name_at(jit, i * 7919 % PLACES * 16 + 3, i + 100), name);
	}
}

static struct rs_binary *open_own_map(struct fixture *fixture, char path[64])
{
	snprintf(path, 64, "/tmp/perf-%d.map", getpid());
	unlink(path);
	open_fixture(fixture, DEFAULTS, nullptr);
	return get_binary(fixture, (struct rs_code_source){ .path = "//anon", .pid = getpid() });
}

TEST(a_growing_map_file_is_dated_and_stored)
{
	char path[64];
	FIXTURE(fixture);
	RS_AUTO(rs_binary) *jit = open_own_map(&fixture, path);
	write_text(path, "1000 100 old name\r\nnonsense\n0x2000 0x10 other\n10");
	rs_binaries_tick(fixture.binaries, 100);
	assert_string_equal(name_at(jit, 0x2008, 0), "other");
	rs_binaries_tick(fixture.binaries, 200);
	const char *more = "00 0 empty\n1000 80 new\n";
	write_file(path, O_APPEND, more, strlen(more));
	rs_binaries_tick(fixture.binaries, 300);
	require(unlink(path) == 0);
	RS_AUTO_FREE void *names = nullptr;
	size_t size;
	assert_ok(rs_names_encode(&(struct rs_hit){ jit, 0x1010 }, 1, RS_NAMES_FUNCTIONS, &names,
				  &size));

	FIXTURE(later);
	open_fixture(&later, DEFAULTS, &(struct rs_origin){});
	assert_ok(rs_names_load(later.binaries, names, size));
	RS_AUTO(rs_binary) *stored =
		get_binary(&later, (struct rs_code_source){ .path = "[heap]", .pid = getpid() });
	assert_string_equal(name_at(stored, 0x1010, 199), "old name");
	assert_string_equal(name_at(stored, 0x1010, 250), "new");
}

TEST(a_map_file_that_is_written_anew_is_read_anew)
{
	char path[64];
	FIXTURE(fixture);
	RS_AUTO(rs_binary) *jit = open_own_map(&fixture, path);
	write_text(path, "1000 10 a\n");
	assert_string_equal(name_at(jit, 0x1000, 0), "a");
	write_text(path, "77772000 10 inserted\n1000 10 a\n");
	assert_string_equal(name_at(jit, 0x77772000, 0), "inserted");
	unlink(path);
}

TEST(links_and_leftovers_are_not_trusted)
{
	char path[64];
	char target[PATH_MAX];
	FIXTURE(fixture);
	RS_AUTO(rs_binary) *linked = open_own_map(&fixture, path);
	write_text(scratch_path(target, "target"), "1000 10 a\n");
	require(symlink(target, path) == 0);
	assert_string_equal(name_at(linked, 0x1000, 0), "?");
	assert_warned(fixture, "symbolic link");

	RS_AUTO(rs_binary) *stale = open_own_map(&fixture, path);
	write_text(path, "1000 10 a\n");
	require(utimensat(AT_FDCWD, path, (struct timespec[2]){ { 1 }, { 1 } }, 0) == 0);
	assert_string_equal(name_at(stale, 0x1000, 0), "?");
	unlink(path);
}

TEST(a_map_file_may_be_indented_and_end_its_lines_in_any_way)
{
	FIXTURE(fixture);
	char path[64];
	RS_AUTO(rs_binary) *jit = open_own_map(&fixture, path);
	write_text(path, "1000 10 first one\r  2000 10 second \t\r\n3000 10 third\r");
	assert_string_equal(name_at(jit, 0x1000, UINT64_MAX), "first one");
	assert_string_equal(name_at(jit, 0x2000, UINT64_MAX), "second");
	assert_string_equal(name_at(jit, 0x3000, UINT64_MAX), "third");
	unlink(path);
}

RUN_TESTS(cmocka_unit_test(a_jitdump_resolves_reuse_and_moves_by_time),
	  cmocka_unit_test(a_large_jitdump_is_read_whole),
	  cmocka_unit_test(a_growing_map_file_is_dated_and_stored),
	  cmocka_unit_test(a_map_file_that_is_written_anew_is_read_anew),
	  cmocka_unit_test(links_and_leftovers_are_not_trusted),
	  cmocka_unit_test(a_map_file_may_be_indented_and_end_its_lines_in_any_way))
