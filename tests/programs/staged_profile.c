// Exports a profile that a test has made up, so that its every figure is known.
// Usage: staged_profile svg|html|source PROFILE [BASELINE]; tests/support/staged.py writes those.
#include <ringside/export.h>
#include <ringside/profile.h>
#include <stdlib.h>
#include <string.h>

// The input is fields, each ended by a NUL. Nothing is freed.
static const char *text(FILE *in)
{
	char *field = NULL;
	size_t size = 0;
	if (getdelim(&field, &size, '\0', in) < 0)
		abort();
	return field;
}

static uint64_t number(FILE *in)
{
	char *field = (char *)text(in);
	uint64_t value = strtoull(field, NULL, 10);
	free(field);
	return value;
}

// Makes a table of the profile, as long as the input says, and loops over its rows.
#define EACH_ROW(type, table, count)                                                               \
	profile->count = number(in);                                                               \
	type *table = calloc(profile->count + 1, sizeof(type));                                    \
	profile->table = table;                                                                    \
	for (type *row = table; row < (table) + profile->count; row++)

static void read_code(FILE *in, struct rs_profile *profile)
{
	EACH_ROW(struct rs_profile_binary, binaries, binary_count)
	{
		row->name = row->path = text(in);
	}
	EACH_ROW(struct rs_profile_function, functions, function_count)
	{
		row->name = text(in);
	}
	EACH_ROW(struct rs_profile_frame, frames, frame_count)
	{
		row->function = number(in);
		row->file = text(in);
		row->line = number(in);
	}
	EACH_ROW(struct rs_profile_stack, stacks, stack_count)
	{
		row->parent = number(in);
		row->frame = number(in);
	}
}

static void read_timeline(FILE *in, struct rs_profile *profile)
{
	profile->trigger_ns = number(in);
	profile->trigger = text(in);
	EACH_ROW(struct rs_profile_thread, threads, thread_count)
	{
		row->comm = text(in);
		row->pid = row->tid = 100 + (int32_t)(row - threads);
	}
	EACH_ROW(struct rs_profile_loss, losses, loss_count)
	{
		row->start_ns = number(in);
		row->end_ns = number(in);
		profile->lost += row->count = number(in);
	}
	EACH_ROW(struct rs_profile_sample, samples, sample_count)
	{
		profile->end_ns = row->time_ns = number(in);
		row->period = number(in);
		row->event = number(in);
		row->thread = number(in);
		row->stack = number(in);
		row->state = number(in);
	}
	profile->start_ns = samples->time_ns;
}

// Each sample is a sum of its own.
static void add_sums(struct rs_profile *profile, struct rs_profile_event *events)
{
	struct rs_profile_sum *sums = calloc(profile->sample_count + 1, sizeof(*sums));
	profile->sums = sums;
	for (; profile->sum_count < profile->sample_count; profile->sum_count++) {
		struct rs_profile_sample one = profile->samples[profile->sum_count];
		*sums++ = (struct rs_profile_sum){ 1,          one.period, 0,        one.event,
						   one.thread, one.stack,  one.state };
		events[one.event].count++;
		events[one.event].period += one.period;
		events[one.event].wall |= one.state != RS_STATE_RUNNING;
	}
}

static struct rs_profile *read_profile(const char *path, struct rs_profile *profile)
{
	FILE *in = fopen(path, "r");
	if (!in)
		abort();
	EACH_ROW(struct rs_profile_event, events, event_count)
	{
		row->name = text(in);
		row->unit =
			strcmp(row->name, "cpu-clock") == 0 ? RS_UNIT_NANOSECONDS : RS_UNIT_COUNT;
	}
	read_code(in, profile);
	read_timeline(in, profile);
	add_sums(profile, events);
	fclose(in);
	return profile;
}

int main(int argc, char **argv)
{
	static struct rs_profile profile, baseline;
	struct rs_export_opts opts = {
		.size = sizeof(opts),
		.format = strcmp(argv[1], "svg") == 0 ? RS_EXPORT_SVG : RS_EXPORT_HTML,
		.flags = strcmp(argv[1], "source") == 0 ? RS_EXPORT_SOURCE : 0,
		.title = read_profile(argv[2], &profile)->binaries->name,
		.baseline = argc > 3 ? read_profile(argv[3], &baseline) : NULL,
	};
	RS_AUTO(rs_error) *error = rs_export(&profile, &opts, stdout);
	if (error)
		fprintf(stderr, "%s\n", rs_error_message(error));
	return error != NULL;
}
