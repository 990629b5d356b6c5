// What `stat` shows: a row for each event, or for each event and CPU.
#pragma once

#include <ringside/event.h>
#include <stdio.h>

// A mean and its spread, kept by Welford's method.
struct series {
	double count, mean, squares;
};

// The standard error of the mean, in percent of it.
double series_error(const struct series *series);

struct row {
	struct rs_event *event;
	int cpu; // RS_ANY_CPU for the sum over all.
	bool supported;
	struct series value, enabled_ns, running_ns;
};

struct tally {
	struct row *rows;
	size_t count;
	struct rs_count *earlier; // For each descriptor, what the last reading gave.
	size_t descriptors;
	struct series elapsed_ns;
	bool per_cpu, scales;
};

// Adds what the list has counted since the last reading, or since it was opened, as one more run.
RS_MUST_USE struct rs_error *tally_read(struct tally *tally, struct rs_event_list *list,
					uint64_t elapsed_ns);
// Says that the list has been closed, so that the next reading starts from zero.
void tally_rewind(struct tally *tally);
// Forgets the runs so far.
void tally_clear(struct tally *tally);
void tally_free(struct tally *tally);

struct layout {
	FILE *out;
	const char *separator; // For CSV; or NULL.
	bool json;
	bool intervals; // Each row starts with `time_ns`.
	uint64_t time_ns;
};

static inline bool layout_is_table(const struct layout *layout)
{
	return !layout->separator && !layout->json;
}

void tally_print(const struct tally *tally, const struct layout *layout);
