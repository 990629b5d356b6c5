// An annotation as text, for the annotate command and the terminal browser.
#pragma once

#include <ringside/annotate.h>
#include <stdio.h>

// Unless `full`, it leaves out what is far from any sample.
void print_annotation(FILE *out, const struct rs_profile *profile,
		      const struct rs_annotation *annotation, bool full);
