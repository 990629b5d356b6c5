// The insides of a registry and its binaries.
#pragma once

#include "base/intern.h"
#include "base/map.h"
#include "binary/elf/frames.h"
#include "binary/elf/symbols.h"
#include "binary/stored.h"

struct rs_binaries {
	atomic_size_t references; // The caller's, and one for each binary.
	struct rs_image_pool pool;
	char *symfs, *vmlinux, *cache;
	struct rs_kallsyms *kallsyms;
	bool kallsyms_given;
	struct rs_binaries *earlier;

	bool live;
	bool same_host;  // By name.
	bool other_host; // Neither is set when the recording names none.
	bool same_boot;
	bool monotonic;
	uint64_t written_ns;
	struct rs_stored *stored;

	atomic_uint complaints;
	atomic_bool debuginfod_failed;

	pthread_mutex_t mutex; // For all below, and for dropping a binary's last reference.
	struct rs_map by_key;  // The hash of a key to a chain of binaries.
	RS_VEC(struct rs_binary *) kept;
	uint64_t last_serial;
	struct rs_intern expected_paths;
	RS_VEC(struct rs_build_id) expected_ids;
};

struct rs_binary {
	struct rs_binaries *registry;
	atomic_size_t references;
	struct rs_binary *same_hash;
	uint64_t serial;
	enum rs_binary_kind kind;
	char *key; // What tells it from others, in a recording's names too.
	char *path, *name;

	struct rs_build_id id;         // As recorded.
	struct rs_code_source mapping; // The first one, without its pointers.
	char *anchor;                  // The kernel symbol that was at mapping.pgoff.
	const struct rs_stored_binary *stored;
	struct rs_binary *twin; // The same build, in an earlier registry.

	_Atomic(struct rs_image *) held; // Opened when it was mapped, and not checked yet.
	uint64_t mtime_ns;               // At that time.
	atomic_bool overwritten;         // Two programs had this one key.

	struct rs_once elf_once, debug_once, symbols_once, plt_once, eh_once, debug_frames_once,
		dwarf_once, kernel_once, prefetch_once;
	struct rs_elf *elf, *debug, *embedded;
	struct rs_symbols symbols;
	struct rs_plt plt;
	struct rs_frames *eh_frames, *debug_frames;
	struct rs_dwarf *dwarf;
	struct rs_kernel_names *kernel;
	struct rs_jit *jit;

	pthread_t prefetcher;
	bool prefetching;
	atomic_bool closing;
};

// Frees a binary that nothing refers to.
void rs_binary_destroy(struct rs_binary *binary);
// Says why the binary has no names, unless the recording holds them or many have said so already.
// Frees `problem`, and returns whether there was none.
bool rs_binary_complain(struct rs_binary *binary, struct rs_error *problem);
// The binary that holds the symbols and debug information: its twin, or itself.
struct rs_binary *rs_binary_source_of_names(struct rs_binary *binary);
// Empty if the binary has no usable file.
const struct rs_symbols *rs_binary_symbols(struct rs_binary *binary);
// The binary's file and the address as linked in it; NULL if either is lacking.
struct rs_elf *rs_binary_link(struct rs_binary *binary, uint64_t address, uint64_t *linked);
