#include "binary/locate.h"

#include <errno.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/utsname.h>

#include "base/error.h"

#define DEBUG_ROOT "/usr/lib/debug"

struct search {
	struct rs_binary *binary;
	struct rs_build_id id;
	// Asked only when no build id is known. NULL takes any file.
	bool (*is_same)(const struct search *search, const struct rs_elf *elf);
	uint32_t checksum;
	bool needs_debug;

	struct rs_elf *found;
	struct rs_error *problem; // The most telling reason so far.
};

struct rs_error *rs_elf_open_path(struct rs_image_pool *pool, const char *path, struct rs_elf **ret)
{
	struct rs_image *image;
	RS_TRY(rs_image_open(pool, path, &image));
	return rs_elf_open(image, ret);
}

// A file that is absent or wrong is usual. One that could not be looked at may be the right one.
static bool is_mishap(const struct rs_error *problem)
{
	int cause = rs_error_errno(problem);
	return rs_error_kind(problem) == RS_ERROR_NO_MEMORY || cause == ENOMEM || cause == EIO ||
	       cause == EMFILE || cause == ENFILE;
}

static void note_problem(struct search *search, struct rs_error *problem)
{
	if (is_mishap(problem)) {
		rs_warn(search->binary->registry->pool.listener,
			rs_error_with_context(problem, "names for %s may be missing",
					      search->binary->name));
		return;
	}
	if (search->problem && rs_error_errno(search->problem) == ENOENT &&
	    rs_error_errno(problem) != ENOENT)
		rs_error_free(RS_MOVE(search->problem));
	rs_error_keep_first(&search->problem, problem);
}

static struct rs_error *check(struct search *search, struct rs_image *image)
{
	RS_AUTO(rs_elf) *elf = nullptr;
	RS_TRY(rs_elf_open(image, &elf));
	if (search->id.size && !rs_build_id_equal(&search->id, &image->id))
		return rs_error_not_found("%s is not the file that ran: its build id is not %s",
					  image->path, rs_build_id_text(&search->id).hex);
	if (!search->id.size && search->is_same && !search->is_same(search, elf))
		return rs_error_not_found("%s may not be the file that ran, and no build id was "
					  "recorded",
					  image->path);
	if (!search->needs_debug || rs_elf_section(elf, ".debug_info") ||
	    rs_elf_section(elf, ".debug_str") || rs_elf_section(elf, ".symtab"))
		search->found = RS_MOVE(elf);
	return nullptr;
}

static void try_image(struct search *search, struct rs_image *image)
{
	struct rs_error *problem = image ? check(search, image) : nullptr;
	if (problem)
		note_problem(search, problem);
}

RS_PRINTF(2) static void try_path(struct search *search, const char *format, ...)
{
	char path[PATH_MAX];
	va_list arguments;
	va_start(arguments, format);
	int length = vsnprintf(path, sizeof(path), format, arguments);
	va_end(arguments);
	if (search->found || length >= (int)sizeof(path))
		return;
	struct rs_image *image = nullptr;
	struct rs_error *problem = rs_image_open(&search->binary->registry->pool, path, &image);
	if (problem)
		note_problem(search, problem);
	try_image(search, image);
}

// Tries `before`, the folder of the binary, and `after`, under each root that the binary may have.
static void try_near(struct search *search, const char *before, bool in_folder, const char *after)
{
	const struct rs_binary *binary = search->binary;
	const char *symfs = binary->registry->symfs;
	const char *path = binary->path;
	int folder = in_folder ? (int)(basename(path) - path) : 0;
	if (symfs)
		try_path(search, "%s%s%.*s%s", symfs, before, folder, path, after);
	if (!symfs || search->id.size)
		try_path(search, "%s%.*s%s", before, folder, path, after);
	if (binary->registry->live && binary->mapping.pid > 0)
		try_path(search, "/proc/%d/root%s%.*s%s", binary->mapping.pid, before, folder, path,
			 after);
}

// In the distribution's debug folder, perf's cache, and debuginfod.
static void try_by_id(struct search *search, const char *cached_as)
{
	struct rs_binaries *binaries = search->binary->registry;
	struct rs_build_id_text id = rs_build_id_text(&search->id);
	if (!search->id.size)
		return;
	char name[sizeof(id) + 32];
	snprintf(name, sizeof(name), "/.build-id/%.2s/%s.debug", id.hex, id.hex + 2);
	if (search->needs_debug)
		try_near(search, DEBUG_ROOT, false, name);
	if (binaries->cache)
		try_path(search, "%s/.build-id/%.2s/%s/%s", binaries->cache, id.hex, id.hex + 2,
			 cached_as);
	// A download would hold up a recording, and a kernel's is a gigabyte.
	if (search->found || binaries->live || search->binary->kind != RS_BINARY_FILE)
		return;
	RS_AUTO_FREE char *fetched =
		rs_debuginfod_fetch(binaries, &search->id, search->needs_debug);
	if (fetched)
		try_path(search, "%s", fetched);
}

static struct rs_elf *finish_quietly(struct search *search)
{
	rs_error_free(search->problem);
	return search->found;
}

static bool is_same_inode(const struct search *search, const struct rs_elf *elf)
{
	const struct rs_binaries *binaries = search->binary->registry;
	const struct rs_code_source *mapping = &search->binary->mapping;
	const struct rs_image *image = elf->image;
	// Device numbers are left out: overlayfs and btrfs show stat() other ones than mmap events.
	if (mapping->inode ? mapping->inode != image->status.st_ino : !binaries->same_host)
		return false;
	uint32_t generation = (uint32_t)mapping->inode_generation;
	if (generation && image->generation && generation != image->generation)
		return false;
	// The change time also shows `cp -p`; but it moves when perf links a file into its cache.
	const struct stat *status = &image->status;
	uint64_t changed = rs_timespec_ns(status->st_nlink > 1 ? status->st_mtim : status->st_ctim);
	return !binaries->other_host && (!binaries->written_ns || changed <= binaries->written_ns);
}

void rs_hold_mapped_file(struct rs_binary *binary, const struct rs_code_source *source)
{
	if (binary->mtime_ns && binary->id.size)
		return;
	// The first leads to deleted files too, but needs a capability.
	char paths[3][PATH_MAX + 32];
	snprintf(paths[0], sizeof(*paths), "/proc/%d/map_files/%" PRIx64 "-%" PRIx64, source->pid,
		 source->start, source->start + source->length);
	snprintf(paths[1], sizeof(*paths), "/proc/%d/root%s", source->pid, source->path);
	snprintf(paths[2], sizeof(*paths), "/proc/%d/exe", source->pid);
	for (size_t i = 0; i < (strstr(source->path, " (deleted)") ? 3 : 2); i++) {
		RS_AUTO(rs_image) *image = nullptr;
		RS_AUTO(rs_error) *error = rs_image_open(&binary->registry->pool, paths[i], &image);
		if (error || (!binary->id.size && image->status.st_ino != source->inode))
			continue;
		uint64_t mtime_ns = rs_timespec_ns(image->status.st_mtim) | 1; // Never 0.
		if (!binary->mtime_ns) {
			binary->mtime_ns = mtime_ns;
			if (image->fd >= 0 && !binary->elf_once.done)
				binary->held = RS_MOVE(image);
		} else if (binary->mtime_ns != mtime_ns &&
			   !atomic_exchange(&binary->overwritten, true)) {
			rs_binary_complain(binary,
					   rs_error_not_found("it was overwritten between two "
							      "runs, and has no build id"));
		}
		return;
	}
}

static void find_file(struct search *search)
{
	struct rs_binary *binary = search->binary;
	const char *symfs = binary->registry->symfs;
	search->is_same = symfs ? nullptr : is_same_inode; // The user vouches for those.
	struct rs_image *held = atomic_exchange(&binary->held, nullptr);
	char *path = held ? strdup(binary->path) : nullptr;
	if (path) { // For messages.
		free(held->path);
		held->path = path;
	}
	try_image(search, held);
	try_near(search, "", false, binary->path);
	if (symfs && search->id.size)
		try_path(search, "%s/%s", symfs, binary->name);
	try_by_id(search, "elf");
}

static void try_bytes(struct search *search, const void *bytes, size_t size)
{
	struct rs_image *image = nullptr;
	struct rs_error *problem = nullptr;
	if (!search->found && size)
		problem = rs_image_copy(&search->binary->registry->pool, "[vdso]", bytes, size,
					&image);
	if (problem)
		note_problem(search, problem);
	try_image(search, image);
}

static void find_vdso(struct search *search)
{
	const struct rs_binary *binary = search->binary;
	if (binary->stored)
		try_bytes(search, binary->stored->contents, binary->stored->contents_size);
	const Elf64_Ehdr *ours = (const Elf64_Ehdr *)getauxval(AT_SYSINFO_EHDR);
	if (ours && binary->mapping.start > UINT32_MAX &&
	    (search->id.size || binary->registry->same_boot))
		try_bytes(search, ours, ours->e_shoff + (size_t)ours->e_shnum * ours->e_shentsize);
	try_by_id(search, "vdso");
}

static void find_kernel(struct search *search)
{
	const char *given = search->binary->registry->vmlinux;
	if (given) {
		try_path(search, "%s", given);
		return;
	}
	struct utsname here;
	if (!search->id.size || uname(&here) < 0)
		return;
	search->needs_debug = true;
	try_by_id(search, "elf");
	try_path(search, DEBUG_ROOT "/boot/vmlinux-%s", here.release);
	try_path(search, "/lib/modules/%s/build/vmlinux", here.release);
}

static void find_module(struct search *search)
{
	if (search->id.size || search->binary->registry->symfs)
		try_near(search, "", false, search->binary->path);
	search->needs_debug = true;
	try_by_id(search, "elf");
}

struct rs_elf *rs_binary_elf(struct rs_binary *binary)
{
	if (rs_once_begin(&binary->elf_once)) {
		struct search search = { .binary = binary, .id = binary->id };
		if (binary->kind == RS_BINARY_FILE)
			find_file(&search);
		else if (binary->kind == RS_BINARY_VDSO)
			find_vdso(&search);
		else if (binary->kind == RS_BINARY_KERNEL)
			find_kernel(&search);
		else if (binary->kind == RS_BINARY_MODULE)
			find_module(&search);
		bool missed = binary->kind == RS_BINARY_FILE ||
			      (binary->kind == RS_BINARY_KERNEL && binary->registry->vmlinux);
		if (!search.found && search.problem && missed)
			rs_binary_complain(
				binary,
				rs_error_with_remedy(
					RS_MOVE(search.problem),
					"give the files that ran with --symfs or --vmlinux, or set "
					"DEBUGINFOD_URLS"));
		binary->elf = finish_quietly(&search);
		rs_once_end(&binary->elf_once);
	}
	return binary->overwritten ? nullptr : binary->elf;
}

static bool has_checksum(const struct search *search, const struct rs_elf *elf)
{
	uint8_t block[16 * RS_KIB];
	uint32_t checksum = 0;
	for (uint64_t at = 0; at < elf->image->size; at += sizeof(block)) {
		size_t size = RS_MIN(sizeof(block), elf->image->size - at);
		RS_AUTO(rs_error) *error = rs_image_read(elf->image, at, size, block);
		if (error)
			return false;
		checksum = libdeflate_crc32(checksum, block, size);
	}
	return checksum == search->checksum;
}

static struct rs_elf *find_debug(struct rs_binary *binary, struct rs_elf *elf)
{
	struct search search = { binary, elf->image->id, has_checksum, .needs_debug = true };
	struct rs_cursor link = rs_section_all(rs_elf_section(elf, ".gnu_debuglink"));
	const char *name = rs_cursor_text(&link);
	rs_cursor_take(&link, link.left % 4);
	search.checksum = rs_cursor_u32(&link);
	char hidden[NAME_MAX + sizeof(".debug/")];
	if (!link.overrun &&
	    snprintf(hidden, sizeof(hidden), ".debug/%s", name) < (int)sizeof(hidden)) {
		if (strcmp(name, binary->name) != 0)
			try_near(&search, "", true, name);
		try_near(&search, "", true, hidden);
		try_near(&search, DEBUG_ROOT, true, name);
	}
	try_by_id(&search, "debug");
	return finish_quietly(&search);
}

struct rs_elf *rs_binary_debug_elf(struct rs_binary *binary)
{
	struct rs_elf *elf = rs_binary_elf(binary);
	if (!elf || rs_elf_section(elf, ".debug_info"))
		return elf;
	if (rs_once_begin(&binary->debug_once)) {
		binary->debug = find_debug(binary, elf);
		rs_once_end(&binary->debug_once);
	}
	return binary->debug;
}

struct rs_elf *rs_locate_shared_debug(struct rs_binary *binary, struct rs_elf *debug)
{
	struct rs_cursor link = rs_section_all(rs_elf_section(debug, ".gnu_debugaltlink"));
	const char *name = rs_cursor_text(&link);
	struct search search = { binary, rs_build_id_of(link.at, link.left), .needs_debug = true };
	if (!search.id.size)
		return nullptr;
	// A relative name starts from where the file is, not from a link to it.
	RS_AUTO_FREE char *real = realpath(debug->image->path, nullptr);
	if (name[0] == '/')
		try_near(&search, "", false, name);
	else if (real)
		try_path(&search, "%.*s%s", (int)(basename(real) - real), real, name);
	try_by_id(&search, "debug");
	return finish_quietly(&search);
}

struct rs_elf *rs_locate_split_debug(struct rs_binary *binary, const char *folder, const char *name,
				     unsigned attempt)
{
	struct search search = { .binary = binary };
	char path[PATH_MAX];
	if (!name) {
		try_near(&search, binary->path, false, ".dwp");
	} else if (attempt) {
		try_near(&search, "", true, basename(name));
	} else {
		snprintf(path, sizeof(path), "%s/", name[0] == '/' || !folder ? "" : folder);
		try_near(&search, path, false, name);
	}
	return finish_quietly(&search);
}
