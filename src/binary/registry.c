// The set of binaries, and what it knows of the machine that they ran on.
#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/utsname.h>

#include "base/error.h"
#include "base/file.h"
#include "base/opts.h"
#include "binary/binary.h"
#include "binary/identify.h"
#include "binary/jit/jit.h"
#include "binary/kernel/kallsyms.h"
#include "binary/locate.h"

enum {
	// Programs that run again and again stay loaded between runs.
	KEPT_WHILE_LIVE = 64,
	// Events and rings need the rest.
	SHARE_OF_DESCRIPTORS = 4,
};

static void release_registry(struct rs_binaries *binaries)
{
	if (--binaries->references)
		return;
	rs_stored_free(binaries->stored);
	rs_kallsyms_free(binaries->kallsyms);
	rs_map_free(&binaries->by_key);
	rs_intern_free(&binaries->expected_paths);
	rs_vec_free(&binaries->expected_ids);
	free(binaries->symfs);
	free(binaries->vmlinux);
	free(binaries->cache);
	free(binaries);
}

void rs_binaries_free(struct rs_binaries *binaries)
{
	if (!binaries)
		return;
	RS_VEC_EACH (binary, &binaries->kept)
		rs_binary_unref(*binary);
	rs_vec_free(&binaries->kept);
	release_registry(binaries);
}

static struct rs_error *check_paths(const struct rs_binaries_opts *opts, struct rs_image_pool *pool)
{
	RS_AUTO_CLOSE int folder =
		opts->symfs ? open(opts->symfs, O_PATH | O_DIRECTORY | O_CLOEXEC) : -1;
	if (opts->symfs && folder < 0)
		return rs_error_os(errno, "cannot open the folder %s", opts->symfs);
	RS_AUTO_CLOSE int list = -1;
	if (opts->kallsyms)
		RS_TRY(rs_open_regular(AT_FDCWD, opts->kallsyms, nullptr, &list));
	RS_AUTO(rs_elf) *kernel = nullptr;
	return opts->vmlinux ? rs_elf_open_path(pool, opts->vmlinux, &kernel) : nullptr;
}

// Where perf keeps copies of the binaries that it recorded.
static bool find_cache(struct rs_binaries *binaries)
{
	const char *chosen = secure_getenv("PERF_BUILDID_DIR");
	const char *home = secure_getenv("HOME");
	RS_AUTO_BUF path = {};
	if (chosen || home)
		rs_buf_printf(&path, "%s%s", chosen ? chosen : home, chosen ? "" : "/.debug");
	binaries->cache = RS_MOVE(path.bytes);
	return !path.failed;
}

struct rs_error *rs_binaries_new(const struct rs_binaries_opts *their_opts,
				 struct rs_binaries **ret)
{
	struct rs_binaries_opts opts;
	RS_TRY(rs_opts_import(&opts, their_opts));
	struct rlimit limit = {};
	getrlimit(RLIMIT_NOFILE, &limit);
	RS_AUTO(rs_binaries) *binaries = malloc(sizeof(*binaries));
	RS_TRY_ALLOC(binaries);
	*binaries = (struct rs_binaries){
		.references = 1,
		.pool = { opts.listener, RS_MIN(limit.rlim_cur, INT32_MAX) / SHARE_OF_DESCRIPTORS },
		.kallsyms_given = opts.kallsyms,
		.earlier = opts.earlier,
		.live = true,
		.same_host = true,
		.same_boot = true,
		.monotonic = true,
	};
	RS_TRY(check_paths(&opts, &binaries->pool));
	RS_TRY_ALLOC(!opts.symfs || (binaries->symfs = strdup(opts.symfs)));
	RS_TRY_ALLOC(!opts.vmlinux || (binaries->vmlinux = strdup(opts.vmlinux)));
	if (opts.earlier)
		binaries->kallsyms = rs_kallsyms_share(opts.earlier->kallsyms, opts.kallsyms);
	RS_TRY_ALLOC(binaries->kallsyms ||
		     (binaries->kallsyms = rs_kallsyms_new(opts.kallsyms, opts.listener)));
	RS_TRY_ALLOC(find_cache(binaries));
	*ret = RS_MOVE(binaries);
	return nullptr;
}

struct rs_error *rs_binaries_set_origin(struct rs_binaries *binaries,
					const struct rs_origin *their_origin)
{
	struct rs_origin origin;
	RS_TRY(rs_opts_import(&origin, their_origin));
	struct utsname here = {};
	uname(&here);
	uint64_t booted = rs_clock_ns(CLOCK_REALTIME) - rs_clock_ns(CLOCK_BOOTTIME);
	bool named = origin.hostname && origin.hostname[0];
	binaries->live = false;
	binaries->same_host = named && strcmp(origin.hostname, here.nodename) == 0;
	binaries->other_host = named && !binaries->same_host;
	binaries->same_boot = binaries->same_host && origin.os_release &&
			      strcmp(origin.os_release, here.release) == 0 &&
			      (!origin.written_ns || origin.written_ns > booted);
	binaries->written_ns = origin.written_ns;
	binaries->monotonic = origin.monotonic;
	return nullptr;
}

#define EACH_BINARY(binary, binaries)                                                              \
	RS_MAP_EACH (chain, &(binaries)->by_key)                                                   \
		for (struct rs_binary *binary = chain->pointer; binary;                            \
		     (binary) = (binary)->same_hash)

// A stream ends with its build ids and names, so the binary may have been used for unwinding.
static void apply_recorded_facts(struct rs_binary *binary)
{
	const struct rs_binaries *binaries = binary->registry;
	binary->stored = rs_stored_find(binaries->stored, binary->key);
	if (binary->stored && binary->stored->overwritten)
		binary->overwritten = true;
	uint32_t expected =
		rs_intern_find(&binaries->expected_paths, binary->path, strlen(binary->path));
	if (binary->id.size || expected == RS_INTERN_NONE)
		return;
	binary->id = binaries->expected_ids.items[expected];
	if (!binary->elf)
		binary->elf_once.done = binary->symbols_once.done = false;
	else if (binary->id.size && !rs_build_id_equal(&binary->id, &binary->elf->image->id))
		binary->overwritten = true;
}

struct rs_error *rs_names_load(struct rs_binaries *binaries, const void *bytes, size_t size)
{
	RS_LOCKED(&binaries->mutex);
	if (binaries->stored)
		return rs_error_invalid("a registry takes the names of only one recording");
	RS_TRY(rs_stored_parse(bytes, size, &binaries->stored));
	EACH_BINARY(binary, binaries)
	{
		apply_recorded_facts(binary);
	}
	return nullptr;
}

struct rs_error *rs_binaries_expect(struct rs_binaries *binaries, const char *path,
				    const uint8_t *build_id, size_t build_id_size)
{
	struct rs_build_id id = rs_build_id_of(build_id, build_id_size);
	RS_LOCKED(&binaries->mutex);
	RS_TRY_ALLOC(rs_vec_reserve(&binaries->expected_ids, 1));
	uint32_t index = rs_intern_add_text(&binaries->expected_paths, path);
	RS_TRY_ALLOC(index != RS_INTERN_NONE);
	struct rs_build_id *known = &binaries->expected_ids.items[index];
	if (index == binaries->expected_ids.count)
		binaries->expected_ids.items[binaries->expected_ids.count++] = id;
	else if (!rs_build_id_equal(known, &id))
		*known = (struct rs_build_id){}; // Either might be meant.
	EACH_BINARY(binary, binaries)
	{
		if (strcmp(binary->path, path) == 0)
			apply_recorded_facts(binary);
	}
	return nullptr;
}

static uint64_t hash_of(const char *key)
{
	return rs_hash_bytes(key, strlen(key));
}

static struct rs_binary *find(const struct rs_binaries *binaries, const char *key)
{
	struct rs_binary *binary = rs_map_pointer(&binaries->by_key, hash_of(key));
	while (binary && strcmp(binary->key, key) != 0)
		binary = binary->same_hash;
	return binary;
}

static struct rs_binary *take_twin(struct rs_binaries *earlier, const struct rs_binary *binary)
{
	RS_LOCKED(&earlier->mutex);
	struct rs_binary *found = find(earlier, binary->key);
	if (!found || !rs_build_id_equal(&found->id, &binary->id))
		return nullptr;
	return rs_binary_ref(found->twin ? found->twin : found);
}

static struct rs_error *create(struct rs_binaries *binaries, const struct rs_code_source *source,
			       const char *key, struct rs_binary *binary)
{
	*binary = (struct rs_binary){ .registry = binaries, .references = 1 };
	RS_TRY(rs_identify(source, binary));
	RS_TRY_ALLOC(binary->key = strdup(key));
	apply_recorded_facts(binary);
	if (binaries->earlier && binary->kind == RS_BINARY_FILE && binary->id.size)
		binary->twin = take_twin(binaries->earlier, binary);
	if (binary->kind == RS_BINARY_JIT)
		RS_TRY_ALLOC(binary->jit = rs_jit_new(binaries, source->pid));
	RS_TRY_ALLOC(rs_vec_reserve(&binaries->kept, 1));
	struct rs_map_entry *chain = rs_map_insert(&binaries->by_key, hash_of(key));
	RS_TRY_ALLOC(chain);
	binary->same_hash = chain->pointer;
	chain->pointer = binary;
	binary->serial = ++binaries->last_serial;
	binaries->references++;
	return nullptr;
}

// Returns a binary that lost its place, to be released once the lock is.
static struct rs_binary *keep(struct rs_binaries *binaries, struct rs_binary *binary)
{
	if (binaries->live && binary->kind == RS_BINARY_JIT) // Its pid may be used again.
		return nullptr;
	rs_binary_ref(binary);
	if (!binaries->live || binaries->kept.count < KEPT_WHILE_LIVE) {
		binaries->kept.items[binaries->kept.count++] = binary;
		return nullptr;
	}
	struct rs_binary **place = &binaries->kept.items[binary->serial % KEPT_WHILE_LIVE];
	struct rs_binary *displaced = *place;
	*place = binary;
	return displaced;
}

static struct rs_error *find_or_create(struct rs_binaries *binaries,
				       const struct rs_code_source *source, const char *key,
				       struct rs_binary **ret)
{
	RS_AUTO(rs_binary) *displaced = nullptr;
	RS_LOCKED(&binaries->mutex);
	struct rs_binary *binary = find(binaries, key);
	if (binary) {
		rs_binary_ref(binary);
	} else {
		RS_TRY_ALLOC(binary = malloc(sizeof(*binary)));
		struct rs_error *error = create(binaries, source, key, binary);
		if (error) {
			rs_binary_destroy(binary);
			return error;
		}
		displaced = keep(binaries, binary);
	}
	if (binaries->live && binary->kind == RS_BINARY_FILE)
		rs_hold_mapped_file(binary, source);
	*ret = binary;
	return nullptr;
}

struct rs_error *rs_binaries_get(struct rs_binaries *binaries,
				 const struct rs_code_source *their_source, struct rs_binary **ret)
{
	struct rs_code_source source;
	RS_TRY(rs_opts_import(&source, their_source));
	source.path = source.path ? source.path : "";
	RS_AUTO_BUF key = {};
	rs_identity_key(&source, &key);
	const char *text = rs_buf_string(&key);
	RS_TRY(rs_buf_check(&key));
	RS_AUTO(rs_binary) *binary = nullptr;
	RS_TRY(find_or_create(binaries, &source, text, &binary));
	// NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it takes an error for NULL.
	if (binary->jit && rs_is_jitdump(source.path))
		RS_TRY(rs_jit_announce(binary->jit, &source));
	*ret = RS_MOVE(binary);
	return nullptr;
}

void rs_binaries_tick(struct rs_binaries *binaries, uint64_t now)
{
	RS_LOCKED(&binaries->mutex);
	EACH_BINARY(binary, binaries)
	{
		if (binary->jit)
			rs_jit_tick(binary->jit, now);
	}
}

struct rs_binary *rs_binary_ref(struct rs_binary *binary)
{
	binary->references++;
	return binary;
}

// Under the lock, so that no search finds a binary that is about to go.
static bool drop_last_reference(struct rs_binary *binary)
{
	struct rs_binaries *binaries = binary->registry;
	RS_LOCKED(&binaries->mutex);
	if (--binary->references)
		return false;
	struct rs_map_entry *chain = rs_map_find(&binaries->by_key, hash_of(binary->key));
	struct rs_binary **link = (struct rs_binary **)&chain->pointer;
	while (*link != binary)
		link = &(*link)->same_hash;
	*link = binary->same_hash;
	if (!chain->pointer)
		rs_map_remove(&binaries->by_key, chain->key);
	return true;
}

void rs_binary_unref(struct rs_binary *binary)
{
	if (!binary)
		return;
	for (size_t count = binary->references; count > 1;)
		if (atomic_compare_exchange_weak(&binary->references, &count, count - 1))
			return;
	struct rs_binaries *binaries = binary->registry;
	if (drop_last_reference(binary)) {
		rs_binary_destroy(binary);
		release_registry(binaries);
	}
}

struct rs_error *rs_binary_open(const char *path, const struct rs_listener *listener,
				struct rs_binary **ret)
{
	struct rs_binaries_opts opts = { .size = sizeof(opts), .listener = listener };
	RS_AUTO(rs_binaries) *binaries = nullptr;
	RS_TRY(rs_binaries_new(&opts, &binaries));
	binaries->live = false; // NOLINT(clang-analyzer-core.NullDereference): as above.
	RS_AUTO(rs_elf) *elf = nullptr;
	RS_TRY(rs_elf_open_path(&binaries->pool, path, &elf));
	RS_AUTO_FREE char *absolute = realpath(path, nullptr);
	if (!absolute)
		return rs_error_os(errno, "cannot open %s", path);
	struct rs_code_source source = { .size = sizeof(source), .path = absolute };
	RS_TRY(rs_binaries_get(binaries, &source, ret));
	(*ret)->elf = RS_MOVE(elf);
	(*ret)->elf_once.done = true;
	return nullptr;
}
