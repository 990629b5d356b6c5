#pragma once

#include <stdio.h>

#include "format/layout.h"

// Writes ", name = value" for each field that is not zero.
void rs_describe_attr(const union rs_any_attr *any, FILE *out);
