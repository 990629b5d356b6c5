// Names for the kernel and its modules, from a list that is shown to fit the recorded ones.
#pragma once

#include "binary/binary.h"

// Whether a list of symbols fits. If none does, the binary may still have an ELF file.
bool rs_kernel_is_listed(struct rs_binary *binary);
// These two are for a binary that is listed.
bool rs_kernel_symbol(struct rs_binary *binary, uint64_t address, struct rs_symbol *ret);
void rs_kernel_read_ahead(struct rs_binary *binary);
// What to add to a recorded address to get the one in vmlinux, or in a module's file.
uint64_t rs_kernel_file_shift(struct rs_binary *binary);
void rs_kernel_names_free(struct rs_kernel_names *names);

// Of the running kernel, or of its module if one is named, as "[ext4]".
struct rs_build_id rs_running_build_id(const char *module);
// 0 if it is not loaded.
uint64_t rs_running_module_start(const char *name);
