// Where a result goes: standard output, or a file that appears whole or not at all.
#pragma once

#include <ringside/base.h>
#include <stdio.h>

struct output {
	FILE *stream;
	char *target;    // The file to replace, or NULL if the stream is written in place.
	char *temporary; // Its stand-in, until output_commit().
};

// `AUTO_OUTPUT output = {};` throws away whatever was not committed when the scope ends.
#define AUTO_OUTPUT [[gnu::cleanup(output_discard)]] struct output

// Refuses a `path` that names the same file as `input`. NULL and "-" are the standard streams.
RS_MUST_USE struct rs_error *output_spare_input(const char *path, const char *input);
RS_MUST_USE struct rs_error *output_open(struct output *output, const char *path);
RS_MUST_USE struct rs_error *output_commit(struct output *output);
void output_discard(struct output *output);
