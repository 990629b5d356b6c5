// What the fuzz targets share. Each runs in a scratch folder, which tools/fuzz makes its cwd.
#pragma once

#include <ringside/analysis.h>
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

struct fuzz_file {
	const char *path;
	int fd;
};

// The input as a file, until the next call.
struct fuzz_file fuzz_file(const uint8_t *bytes, size_t size);
// The input as a string, for free().
char *fuzz_text(const void *bytes, size_t size);
// A stream that takes everything.
FILE *fuzz_sink(void);
// Reads a whole string, so that the sanitizers check it. Accepts NULL.
void fuzz_touch(const char *text);
// Whether there was no error. One must have a message, and is freed.
bool fuzz_ok(struct rs_error *error);
// Takes binaries from the scratch folder, and works on one thread so that findings repeat.
struct rs_analysis_opts fuzz_analysis(enum rs_detail detail);
