// The folder that snapshots appear in: it names them, and keeps them within their caps.
#pragma once

#include <limits.h>
#include <ringside/flight.h>

#include "base/map.h"

struct rs_folder {
	int fd; // -1 until it is open.
	char *path;
	char *output; // The file being written, where snapshots are named after it as perf's are.
	uint64_t max_count, max_bytes;
	uint64_t named_ns;     // On the wall clock.
	struct rs_map made;    // The hashes of the names that this run gave, of files that remain.
	char partial[64];      // A file's name until it is whole.
	char latest[PATH_MAX]; // The newest snapshot's path.
};

// Both need max_count and max_bytes to be set. The folder is to be closed even after an error.
RS_MUST_USE struct rs_error *rs_folder_open(struct rs_folder *folder, const char *path);
RS_MUST_USE struct rs_error *rs_folder_open_beside(struct rs_folder *folder, const char *output);
void rs_folder_close(struct rs_folder *folder);

// Creates the partial file.
RS_MUST_USE struct rs_error *rs_folder_begin(struct rs_folder *folder, int *ret);
void rs_folder_discard(struct rs_folder *folder);
// Renames a file of the folder to be the newest snapshot, and removes those past the caps.
RS_MUST_USE struct rs_error *rs_folder_publish(struct rs_folder *folder, const char *name);
// Makes the partial file the output.
RS_MUST_USE struct rs_error *rs_folder_replace_output(struct rs_folder *folder);
