// libtraceevent trusts its input: a malformed format can crash it as it parses or as it prints. So
// it is shown only text that fits a strict grammar of what kernels write.
#pragma once

#include <event-parse.h>

#include "base/common.h"

// Where the list of fields ends; 0 if it is malformed.
size_t rs_vet_fields(const char *start);

// Fields whose values say how much of the payload to print.
struct rs_length_fields {
	struct {
		int offset, size;
	} items[8];
	size_t count;
};

constexpr int RS_MOST_PRINTED_ITEMS = 8192;

// `start` is what follows the fields, which `event` has.
bool rs_vet_print_format(const char *start, struct tep_event *event, struct rs_length_fields *ret);
