// Which files a registry takes for a mapping, on copies of this very program.
#include <stdatomic.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/utsname.h>

#include "base/thread.h"
#include "binary/cfi.h"
#include "fixture.h"

#define DEFAULTS ((struct rs_binaries_opts){})
#define FUNCTION "rs_demangle"

struct copy {
	char path[PATH_MAX];
	uint8_t id[RS_MAX_BUILD_ID];
	uint64_t offset; // Of FUNCTION.
	struct rs_code_source by_id, by_inode;
};

static void make_copy(struct copy *copy, const char *name)
{
	RS_AUTO_BUF bytes = {};
	assert_ok(rs_read_file(&bytes, "/proc/self/exe"));
	write_file(scratch_path(copy->path, name), O_TRUNC, bytes.bytes, bytes.size);
	assert_ok(rs_function_offset(copy->path, FUNCTION, &copy->offset));
	RS_AUTO(rs_binary) *binary = nullptr;
	assert_ok(rs_binary_open(copy->path, nullptr, &binary));
	struct stat status;
	require(stat(copy->path, &status) == 0);
	copy->by_id =
		(struct rs_code_source){ .path = copy->path,
					 .build_id = copy->id,
					 .build_id_size = rs_binary_build_id(binary, copy->id),
					 .pid = getpid() };
	copy->by_inode = (struct rs_code_source){ .path = copy->path,
						  .inode = status.st_ino,
						  .pid = getpid() };
}

static void check_name(struct fixture *fixture, struct rs_code_source source, uint64_t offset,
		       const char *expected)
{
	RS_AUTO(rs_binary) *binary = get_binary(fixture, source);
	assert_string_equal(name_at(binary, offset, 0), expected);
}

TEST(a_function_is_found_by_name_and_its_code_is_read)
{
	RS_AUTO(rs_binary) *binary = nullptr;
	assert_ok(rs_binary_open("/proc/self/exe", nullptr, &binary));
	struct rs_symbol symbol;
	assert_ok(rs_binary_find(binary, FUNCTION, &symbol));
	uint8_t code[32];
	assert_ok(rs_binary_read(binary, symbol.start, sizeof(code), code));
	assert_memory_equal(code, (const void *)rs_demangle, sizeof(code));
	assert_fails(rs_binary_find(binary, "rs_demang", &symbol), "no function named rs_demang");
	assert_fails(rs_binary_read(binary, UINT32_MAX, 1, code), "not available");
	write_text("text", "plain text");
	assert_fails(rs_function_offset("text", "main", &symbol.start), "not an ELF file");
}

TEST(a_file_with_another_build_id_is_not_used)
{
	struct copy copy;
	make_copy(&copy, "program");
	FIXTURE(fixture);
	open_fixture(&fixture, DEFAULTS, &(struct rs_origin){ .hostname = "elsewhere" });
	check_name(&fixture, copy.by_id, copy.offset, FUNCTION);
	assert_quiet(fixture);
	copy.id[3] ^= 1;
	check_name(&fixture, copy.by_id, copy.offset, "?");
	assert_warned(fixture, "is not the file that ran");
}

TEST(without_a_build_id_the_file_must_be_unchanged_and_on_this_host)
{
	struct copy copy;
	make_copy(&copy, "program");
	struct utsname here;
	require(uname(&here) == 0);
	uint64_t now = rs_clock_ns(CLOCK_REALTIME);
	struct {
		struct rs_origin origin;
		uint64_t inode_change;
		const char *name;
	} cases[] = {
		{ { .hostname = here.nodename, .written_ns = now }, 0, FUNCTION },
		{ { .hostname = here.nodename, .written_ns = now }, 1, "?" },
		{ { .hostname = here.nodename, .written_ns = now - 600 * RS_NS_PER_S }, 0, "?" },
		{ { .hostname = "elsewhere", .written_ns = now }, 0, "?" },
	};
	for (size_t i = 0; i < RS_COUNT_OF(cases); i++) {
		FIXTURE(fixture);
		open_fixture(&fixture, DEFAULTS, &cases[i].origin);
		struct rs_code_source source = copy.by_inode;
		source.inode += cases[i].inode_change;
		check_name(&fixture, source, copy.offset, cases[i].name);
	}
	// A later link, as perf makes for its cache, changes nothing that matters.
	char other[PATH_MAX];
	usleep(20000); // File times tick coarsely.
	require(link(copy.path, scratch_path(other, "linked")) == 0);
	for (size_t i = 0; i < RS_COUNT_OF(cases); i += 2) {
		FIXTURE(fixture);
		open_fixture(&fixture, DEFAULTS, &cases[i].origin);
		check_name(&fixture, copy.by_inode, copy.offset, cases[i].name);
	}
}

TEST(a_build_id_that_comes_late_still_decides)
{
	struct copy copy;
	make_copy(&copy, "program");
	for (uint8_t wrong = 0; wrong < 2; wrong++) {
		FIXTURE(fixture);
		open_fixture(&fixture, DEFAULTS,
			     &(struct rs_origin){ .hostname = wrong ? nullptr : "elsewhere" });
		check_name(&fixture, copy.by_inode, copy.offset, wrong ? FUNCTION : "?");
		copy.id[0] ^= wrong;
		assert_ok(
			rs_binaries_expect(fixture.binaries, copy.path, copy.id, sizeof(copy.id)));
		check_name(&fixture, copy.by_inode, copy.offset, wrong ? "?" : FUNCTION);
	}
}

TEST(a_live_file_is_held_when_deleted_and_refused_when_cut_short)
{
	struct copy deleted;
	struct copy cut;
	make_copy(&deleted, "deleted");
	make_copy(&cut, "cut");
	FIXTURE(fixture);
	open_fixture(&fixture, DEFAULTS, nullptr);
	RS_AUTO(rs_binary) *first = get_binary(&fixture, deleted.by_id);
	RS_AUTO(rs_binary) *second = get_binary(&fixture, cut.by_id);
	require(rs_binary_machine(second) && !unlink(deleted.path) && !truncate(cut.path, 100));
	assert_string_equal(name_at(first, deleted.offset, 0), FUNCTION);
	assert_quiet(fixture);
	assert_string_equal(name_at(second, cut.offset, 0), "?");
	struct rs_cfi_row row;
	assert_false(rs_cfi_row_acquire(second, cut.offset, &row));
	assert_warned(fixture, "changed while it was in use");
}

TEST(a_file_overwritten_between_two_runs_names_neither)
{
	struct copy copy;
	make_copy(&copy, "program");
	FIXTURE(fixture);
	open_fixture(&fixture, DEFAULTS, nullptr);
	check_name(&fixture, copy.by_inode, copy.offset, FUNCTION);
	require(utimensat(AT_FDCWD, copy.path, (struct timespec[2]){ { 1 }, { 1 } }, 0) == 0);
	check_name(&fixture, copy.by_inode, copy.offset, "?");
	assert_warned(fixture, "overwritten");
}

TEST(more_binaries_than_descriptors)
{
	struct copy copy;
	make_copy(&copy, "program");
	struct rlimit usual;
	require(!getrlimit(RLIMIT_NOFILE, &usual) &&
		!setrlimit(RLIMIT_NOFILE, &(struct rlimit){ 32, usual.rlim_max }));
	FIXTURE(fixture);
	open_fixture(&fixture, DEFAULTS, nullptr);
	struct rs_binary *binaries[100];
	for (size_t i = 0; i < RS_COUNT_OF(binaries); i++) {
		copy.by_inode.minor = (uint32_t)i;
		binaries[i] = get_binary(&fixture, copy.by_inode);
		assert_string_equal(name_at(binaries[i], copy.offset, 0), FUNCTION);
	}
	for (size_t i = 0; i < RS_COUNT_OF(binaries); i++)
		rs_binary_unref(binaries[i]);
	require(!setrlimit(RLIMIT_NOFILE, &usual));
}

TEST(stored_names_outlive_the_file_and_survive_damage)
{
	struct copy copy;
	make_copy(&copy, "program");
	struct rs_code_source vdso = { .path = "[vdso]", .start = getauxval(AT_SYSINFO_EHDR) };
	FIXTURE(fixture);
	open_fixture(&fixture, DEFAULTS, nullptr);
	struct rs_hit hits[] = { { get_binary(&fixture, copy.by_id), copy.offset + 1 },
				 { get_binary(&fixture, vdso), 0 } };
	RS_AUTO_FREE void *names = nullptr;
	size_t size;
	assert_ok(rs_names_encode(hits, RS_COUNT_OF(hits), RS_NAMES_SOURCE, &names, &size));
	rs_binary_unref(hits[0].binary);
	rs_binary_unref(hits[1].binary);
	require(unlink(copy.path) == 0);

	open_fixture(&fixture, DEFAULTS, &(struct rs_origin){ .hostname = "elsewhere" });
	RS_AUTO(rs_binary) *binary = get_binary(&fixture, copy.by_id);
	for (size_t cut = 0; cut < size; cut += 1 + cut / 16)
		assert_fails(rs_names_load(fixture.binaries, names, cut), "damaged");
	assert_fails(rs_names_load(fixture.binaries, "\x7f", 1), "version 127");
	assert_ok(rs_names_load(fixture.binaries, names, size));
	assert_string_equal(name_at(binary, copy.offset + 2, 0), FUNCTION);
	struct rs_source_frame frames[RS_MAX_INLINE_DEPTH];
	assert_int_equal(rs_binary_source(binary, copy.offset + 1, 0, frames), 1);
	require(strstr(frames[0].file, "demangle.c") && frames[0].line);
	RS_AUTO(rs_binary) *kept = get_binary(&fixture, vdso);
	assert_int_equal(rs_binary_machine(kept) != 0, vdso.start != 0);
	assert_quiet(fixture);

	uint64_t seed = 3;
	require(size > 400);
	for (int round = 0; round < 500; round++) {
		uint8_t *byte = (uint8_t *)names + next_random(&seed) % (round % 2 ? 400 : size);
		uint8_t sound = *byte;
		*byte = (uint8_t)next_random(&seed);
		FIXTURE(other);
		open_fixture(&other, DEFAULTS, &(struct rs_origin){});
		RS_AUTO(rs_error) *error = rs_names_load(other.binaries, names, size);
		require(!error || rs_error_kind(error) != RS_ERROR_NO_MEMORY);
		*byte = sound;
	}
}

struct shared {
	struct fixture fixture;
	struct copy copy;
	atomic_int whole;
};

static struct rs_error *use_every_part(void *context, size_t index)
{
	struct shared *shared = context;
	struct rs_code_source source = shared->copy.by_inode;
	source.minor = (uint32_t)index / 8;
	RS_AUTO(rs_binary) *binary = get_binary(&shared->fixture, source);
	rs_binary_prefetch(binary);
	uint64_t offset = shared->copy.offset;
	struct rs_source_frame frames[RS_MAX_INLINE_DEPTH];
	struct rs_cfi_row row;
	if (rs_cfi_row_acquire(binary, offset, &row)) {
		shared->whole += strcmp(name_at(binary, offset, 0), FUNCTION) == 0 &&
				 rs_binary_source(binary, offset, 0, frames) == 1;
		rs_cfi_row_release(&row);
	}
	return nullptr;
}

TEST(threads_share_binaries)
{
	struct shared shared = {};
	make_copy(&shared.copy, "program");
	open_fixture(&shared.fixture, DEFAULTS, nullptr);
	assert_ok(rs_parallel_for(640, 6, use_every_part, &shared));
	assert_int_equal(shared.whole, 640);
	close_fixture(&shared.fixture);
}

RUN_THREADED_TESTS(cmocka_unit_test(a_function_is_found_by_name_and_its_code_is_read),
		   cmocka_unit_test(a_file_with_another_build_id_is_not_used),
		   cmocka_unit_test(without_a_build_id_the_file_must_be_unchanged_and_on_this_host),
		   cmocka_unit_test(a_build_id_that_comes_late_still_decides),
		   cmocka_unit_test(a_live_file_is_held_when_deleted_and_refused_when_cut_short),
		   cmocka_unit_test(a_file_overwritten_between_two_runs_names_neither),
		   cmocka_unit_test(more_binaries_than_descriptors),
		   cmocka_unit_test(stored_names_outlive_the_file_and_survive_damage),
		   cmocka_unit_test(threads_share_binaries))
