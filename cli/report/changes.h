// Prints the result of `diff`.
#pragma once

#include <ringside/diff.h>

// Lists every significant change, and others up to `rows` in all.
void write_changes(const struct rs_diff *diff, const struct rs_profile_event *event, size_t rows);
void write_changes_json(const struct rs_diff *diff, const struct rs_profile_event *event);

// How much `change` added, as a percentage of the old profile's total.
double growth_of_total(const struct rs_diff *diff, const struct rs_change *change);
