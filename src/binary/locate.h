// Finds the files behind a binary, and takes only those that are shown to be the right ones.
#pragma once

#include "binary/binary.h"

RS_MUST_USE struct rs_error *rs_elf_open_path(struct rs_image_pool *pool, const char *path,
					      struct rs_elf **ret);
// For a live mapping: opens its file while the process can still lead to it.
void rs_hold_mapped_file(struct rs_binary *binary, const struct rs_code_source *source);

// All of these give NULL where there is none.
struct rs_elf *rs_binary_elf(struct rs_binary *binary);
// The binary's own file, if that has debug information.
struct rs_elf *rs_binary_debug_elf(struct rs_binary *binary);
// The caller owns these. The file that dwz made of what `debug` shares with others:
struct rs_elf *rs_locate_shared_debug(struct rs_binary *binary, struct rs_elf *debug);
// A .dwo file; with a NULL name, the .dwp package. `attempt` counts through the places it may be.
struct rs_elf *rs_locate_split_debug(struct rs_binary *binary, const char *folder, const char *name,
				     unsigned attempt);
constexpr int RS_SPLIT_DEBUG_PLACES = 2;

// The path of a downloaded file, which the caller frees; NULL if there is none or no server is set.
char *rs_debuginfod_fetch(struct rs_binaries *binaries, const struct rs_build_id *id, bool debug);
