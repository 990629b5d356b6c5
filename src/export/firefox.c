// The Firefox Profiler's processed format, at a version that it upgrades when it loads a file.
// Every thread has tables of its own, written as one JSON array for each column.
#include "base/error.h"
#include "export/formats.h"
#include "export/lanes.h"
#include "export/writing.h"
#include "profile/sums/stacks.h"

enum { CATEGORY_OTHER, CATEGORY_USER, CATEGORY_KERNEL };

// The part of one of the profile's tables that a thread uses, numbered from 0.
struct subset {
	uint32_t *numbers; // By the profile's index, plus 1; 0 if the thread does not use it.
	rs_path members;
};

struct writer {
	const struct rs_export_job *job;
	const struct rs_profile *profile;
	struct rs_buf text;
	struct subset stacks, frames, functions, binaries;
	struct rs_strings strings;
	rs_path pending;
};

static struct rs_error *subset_init(struct subset *subset, size_t count)
{
	RS_TRY_ALLOC(subset->numbers = calloc(count + 1, sizeof(*subset->numbers)));
	RS_TRY_ALLOC(rs_vec_reserve(&subset->members, count + 1));
	return nullptr;
}

// Whether `index` is new.
static bool subset_add(struct subset *subset, uint32_t index)
{
	if (subset->numbers[index])
		return false;
	subset->members.items[subset->members.count++] = index;
	subset->numbers[index] = (uint32_t)subset->members.count;
	return true;
}

static void subset_clear(struct subset *subset)
{
	RS_VEC_EACH (member, &subset->members)
		subset->numbers[*member] = 0;
	subset->members.count = 0;
}

static int64_t number_in(const struct subset *subset, uint32_t index)
{
	return index == RS_NONE ? -1 : (int64_t)subset->numbers[index] - 1;
}

static void subset_free(struct subset *subset)
{
	free(subset->numbers);
	rs_vec_free(&subset->members);
}

static void free_writer(struct writer *writer)
{
	rs_buf_free(&writer->text);
	subset_free(&writer->stacks);
	subset_free(&writer->frames);
	subset_free(&writer->functions);
	subset_free(&writer->binaries);
	rs_strings_free(&writer->strings);
	rs_vec_free(&writer->pending);
}

// Callers come first, as the format demands.
static struct rs_error *use_stack(struct writer *writer, uint32_t stack)
{
	const struct rs_profile *profile = writer->profile;
	rs_path *pending = &writer->pending;
	for (; stack != RS_NONE && !writer->stacks.numbers[stack];
	     stack = profile->stacks[stack].parent)
		RS_TRY_ALLOC(rs_vec_push(pending, stack));
	while (pending->count) {
		stack = pending->items[--pending->count];
		subset_add(&writer->stacks, stack);
		uint32_t frame = profile->stacks[stack].frame;
		if (subset_add(&writer->frames, frame) &&
		    subset_add(&writer->functions, profile->frames[frame].function))
			subset_add(&writer->binaries,
				   profile->functions[profile->frames[frame].function].binary);
	}
	return nullptr;
}

// A negative number is null.
static void add_number(struct rs_buf *text, int64_t number)
{
	if (number < 0)
		rs_buf_text(text, "null");
	else
		rs_buf_decimal(text, (uint64_t)number, 0, ' ');
}

static void add_milliseconds(struct rs_buf *text, uint64_t ns)
{
	rs_buf_decimal(text, ns / RS_NS_PER_MS, 0, ' ');
	rs_buf_char(text, '.');
	rs_buf_decimal(text, ns % RS_NS_PER_MS, 6, '0');
}

// Writes `,"name":[...]`, calling add(text, value) for each `i` below `count`.
#define COLUMN(text, name, count, add, value)                                                      \
	do {                                                                                       \
		rs_buf_text(text, ",\"" name "\":[");                                              \
		for (size_t i = 0; i < (count); i++) {                                             \
			if (i)                                                                     \
				rs_buf_char(text, ',');                                            \
			add(text, value);                                                          \
		}                                                                                  \
		rs_buf_char(text, ']');                                                            \
	} while (0)

static int64_t string_or_null(struct writer *writer, const char *text)
{
	return *text ? (int64_t)rs_strings_add(&writer->strings, text) : -1;
}

static int64_t category_of(const struct rs_profile_frame *frame)
{
	return frame->kernel ? CATEGORY_KERNEL : CATEGORY_USER;
}

static uint64_t since_start(const struct writer *writer, uint64_t time_ns)
{
	return time_ns - RS_MIN(time_ns, writer->profile->start_ns);
}

static void add_stacks(struct writer *writer)
{
	struct rs_buf *text = &writer->text;
	const struct rs_profile *profile = writer->profile;
	const uint32_t *used = writer->stacks.members.items;
	size_t count = writer->stacks.members.count;
	rs_buf_labelled(text, ",\"stackTable\":{\"length\":", count);
	COLUMN(text, "prefix", count, add_number,
	       number_in(&writer->stacks, profile->stacks[used[i]].parent));
	COLUMN(text, "frame", count, add_number,
	       number_in(&writer->frames, profile->stacks[used[i]].frame));
	COLUMN(text, "category", count, add_number, category_of(rs_stack_frame(profile, used[i])));
	COLUMN(text, "subcategory", count, rs_buf_text, "0");
	rs_buf_char(text, '}');
}

static void add_frames(struct writer *writer)
{
	struct rs_buf *text = &writer->text;
	const struct rs_profile_frame *frames = writer->profile->frames;
	const uint32_t *used = writer->frames.members.items;
	size_t count = writer->frames.members.count;
	rs_buf_labelled(text, ",\"frameTable\":{\"length\":", count);
	COLUMN(text, "func", count, add_number,
	       number_in(&writer->functions, frames[used[i]].function));
	COLUMN(text, "line", count, add_number,
	       frames[used[i]].line ? (int64_t)frames[used[i]].line : -1);
	COLUMN(text, "inlineDepth", count, add_number, frames[used[i]].inlined);
	COLUMN(text, "category", count, add_number, category_of(&frames[used[i]]));
	COLUMN(text, "subcategory", count, rs_buf_text, "0");
	COLUMN(text, "address", count, rs_buf_text, "-1");
	COLUMN(text, "nativeSymbol", count, rs_buf_text, "null");
	COLUMN(text, "innerWindowID", count, rs_buf_text, "null");
	COLUMN(text, "implementation", count, rs_buf_text, "null");
	COLUMN(text, "column", count, rs_buf_text, "null");
	rs_buf_char(text, '}');
}

static void add_functions(struct writer *writer)
{
	struct rs_buf *text = &writer->text;
	const struct rs_profile_function *functions = writer->profile->functions;
	const uint32_t *used = writer->functions.members.items;
	size_t count = writer->functions.members.count;
	rs_buf_labelled(text, ",\"funcTable\":{\"length\":", count);
	COLUMN(text, "name", count, add_number, string_or_null(writer, functions[used[i]].name));
	COLUMN(text, "fileName", count, add_number,
	       string_or_null(writer, functions[used[i]].file));
	COLUMN(text, "resource", count, add_number,
	       number_in(&writer->binaries, functions[used[i]].binary));
	COLUMN(text, "isJS", count, rs_buf_text, "false");
	COLUMN(text, "relevantForJS", count, rs_buf_text, "false");
	COLUMN(text, "lineNumber", count, rs_buf_text, "null");
	COLUMN(text, "columnNumber", count, rs_buf_text, "null");
	rs_buf_char(text, '}');
}

static void add_resources(struct writer *writer)
{
	struct rs_buf *text = &writer->text;
	const uint32_t *used = writer->binaries.members.items;
	size_t count = writer->binaries.members.count;
	rs_buf_labelled(text, ",\"resourceTable\":{\"length\":", count);
	COLUMN(text, "lib", count, add_number, used[i]);
	COLUMN(text, "name", count, add_number,
	       rs_strings_add(&writer->strings, writer->profile->binaries[used[i]].name));
	COLUMN(text, "host", count, rs_buf_text, "null");
	COLUMN(text, "type", count, rs_buf_text, "1"); // A library.
	rs_buf_char(text, '}');
}

static int64_t running_us(const struct rs_profile_sample *sample)
{
	return sample->state == RS_STATE_RUNNING ? (int64_t)(sample->period / RS_NS_PER_US) : 0;
}

static void add_unsigned(struct rs_buf *text, uint64_t number)
{
	rs_buf_decimal(text, number, 0, ' ');
}

static void add_samples(struct writer *writer, const struct rs_lane *lane)
{
	struct rs_buf *text = &writer->text;
	const struct rs_profile_sample *samples = writer->profile->samples;
	const uint32_t *used = lane->samples;
	rs_buf_labelled(text, ",\"samples\":{\"length\":", lane->count);
	COLUMN(text, "stack", lane->count, add_number,
	       number_in(&writer->stacks, samples[used[i]].stack));
	COLUMN(text, "time", lane->count, add_milliseconds,
	       since_start(writer, samples[used[i]].time_ns));
	if (writer->profile->events[writer->job->event].unit == RS_UNIT_NANOSECONDS) {
		COLUMN(text, "weight", lane->count, add_milliseconds, samples[used[i]].period);
		COLUMN(text, "threadCPUDelta", lane->count, add_number,
		       running_us(&samples[used[i]]));
		rs_buf_text(text, ",\"weightType\":\"tracing-ms\"}");
	} else {
		COLUMN(text, "weight", lane->count, add_unsigned, samples[used[i]].period);
		rs_buf_text(text, ",\"weightType\":\"samples\"}");
	}
}

// The lost stretches, then a snapshot's trigger.
static void add_markers(struct writer *writer, bool wanted)
{
	struct rs_buf *text = &writer->text;
	const struct rs_profile *profile = writer->profile;
	size_t losses = profile->loss_count;
	size_t count = wanted ? losses + (profile->trigger_ns != 0) : 0;
	rs_buf_labelled(text, ",\"markers\":{\"length\":", count);
	COLUMN(text, "name", count, add_number,
	       rs_strings_add(&writer->strings, i < losses ? "Lost records" : profile->trigger));
	COLUMN(text, "startTime", count, add_milliseconds,
	       since_start(writer, i < losses ? profile->losses[i].start_ns : profile->trigger_ns));
	COLUMN(text, "endTime", count, add_milliseconds,
	       since_start(writer, i < losses ? profile->losses[i].end_ns : profile->trigger_ns));
	COLUMN(text, "phase", count, add_number, i < losses); // 0 is an instant, 1 an interval.
	COLUMN(text, "category", count, add_number, CATEGORY_OTHER);
	COLUMN(text, "data", count, rs_buf_text, "null");
	rs_buf_char(text, '}');
}

static void add_identity(struct writer *writer, const struct rs_lane *lane, bool repeats_tid)
{
	struct rs_buf *text = &writer->text;
	const struct rs_profile_thread *thread = lane->thread;
	rs_buf_json(text, "{\"name\":", thread->comm);
	rs_buf_printf(text, ",\"pid\":\"%d\",\"tid\":\"%d", thread->pid, thread->tid);
	if (repeats_tid) // A thread that was renamed has several lanes, whose ids must differ.
		rs_buf_labelled(text, ".", (uint64_t)(thread - writer->profile->threads));
	rs_buf_text(text, "\",\"isMainThread\":");
	if (thread->pid == thread->tid && !repeats_tid)
		rs_buf_json(text, "true,\"processName\":", thread->comm);
	else
		rs_buf_text(text, "false");
	rs_buf_text(text, ",\"processType\":\"default\",\"processStartupTime\":0,"
			  "\"processShutdownTime\":null,\"registerTime\":0,\"unregisterTime\":null,"
			  "\"pausedRanges\":[],\"nativeSymbols\":{\"length\":0,\"address\":[],"
			  "\"functionSize\":[],\"libIndex\":[],\"name\":[]}");
}

static struct rs_error *add_lane(struct writer *writer, const struct rs_lanes *lanes, size_t at)
{
	const struct rs_lane *lane = &lanes->list.items[at];
	struct rs_buf *text = &writer->text;
	for (size_t i = 0; i < lane->count; i++)
		RS_TRY(use_stack(writer, writer->profile->samples[lane->samples[i]].stack));
	rs_buf_comma(text);
	add_identity(writer, lane, at && lane[-1].thread->tid == lane->thread->tid);
	add_samples(writer, lane);
	add_markers(writer, at == lanes->busiest);
	add_stacks(writer);
	add_frames(writer);
	add_functions(writer);
	add_resources(writer);
	RS_TRY(rs_buf_check(&writer->strings.scratch));
	struct rs_intern *strings = &writer->strings.table;
	COLUMN(text, "stringArray", strings->keys.count, rs_buf_text,
	       rs_intern_key(strings, (uint32_t)i));
	rs_buf_char(text, '}');

	rs_intern_free(strings);
	subset_clear(&writer->stacks);
	subset_clear(&writer->frames);
	subset_clear(&writer->functions);
	subset_clear(&writer->binaries);
	return rs_spill(text, writer->job->out);
}

// The usual time between a thread's samples, which sets how wide the timeline draws each.
static uint64_t find_interval(const struct writer *writer, const struct rs_lanes *lanes)
{
	if (!lanes->list.count)
		return RS_NS_PER_MS;
	const struct rs_lane *lane = &lanes->list.items[lanes->busiest];
	const struct rs_profile_sample *samples = writer->profile->samples;
	size_t middle = lane->count / 2;
	const struct rs_profile_sample *sample = &samples[lane->samples[middle]];
	if (writer->profile->events[writer->job->event].unit == RS_UNIT_NANOSECONDS &&
	    sample->state == RS_STATE_RUNNING && sample->period)
		return sample->period;
	uint64_t span = sample->time_ns - samples[lane->samples[0]].time_ns;
	return middle && span >= middle ? RS_MIN(span / middle, 10 * RS_NS_PER_MS) : RS_NS_PER_MS;
}

static void add_meta(struct writer *writer, const struct rs_lanes *lanes)
{
	struct rs_buf *text = &writer->text;
	rs_buf_json(text, "{\"meta\":{\"product\":", rs_lanes_title(lanes, writer->job));
	rs_buf_text(text, ",\"interval\":");
	add_milliseconds(text, find_interval(writer, lanes));
	rs_buf_text(text,
		    ",\"version\":24,\"preprocessedProfileVersion\":49,\"startTime\":0,"
		    "\"processType\":0,"
		    "\"stackwalk\":1,\"symbolicated\":true,\"markerSchema\":[],\"importedFrom\":"
		    "\"ringside\","
		    "\"usesOnlyOneStackType\":true,\"sourceCodeIsNotOnSearchfox\":true,"
		    "\"sampleUnits\":{\"time\":\"ms\",\"eventDelay\":\"ms\",\"threadCPUDelta\":"
		    "\"\\u00b5s\"},"
		    "\"categories\":[{\"name\":\"Other\",\"color\":\"grey\",\"subcategories\":["
		    "\"Other\"]},"
		    "{\"name\":\"User\",\"color\":\"yellow\",\"subcategories\":[\"Other\"]},"
		    "{\"name\":\"Kernel\",\"color\":\"orange\",\"subcategories\":[\"Other\"]}]}");
}

static void add_library(struct rs_buf *text, const struct rs_profile_binary *binary)
{
	rs_buf_json(text, "{\"name\":", binary->name);
	rs_buf_json(text, ",\"debugName\":", binary->name);
	rs_buf_json(text, ",\"path\":", binary->path);
	rs_buf_json(text, ",\"debugPath\":", binary->path);
	rs_buf_json(text, ",\"codeId\":", binary->build_id);
	rs_buf_text(text, ",\"breakpadId\":\"\",\"arch\":null}");
}

struct rs_error *rs_export_firefox(const struct rs_export_job *job)
{
	const struct rs_profile *profile = job->profile;
	[[gnu::cleanup(free_writer)]] struct writer writer = {
		.job = job,
		.profile = profile,
		.strings.syntax = RS_SYNTAX_JSON,
	};
	RS_AUTO_LANES lanes = {};
	RS_TRY(rs_lanes_make(&lanes, job));
	RS_TRY(subset_init(&writer.stacks, profile->stack_count));
	RS_TRY(subset_init(&writer.frames, profile->frame_count));
	RS_TRY(subset_init(&writer.functions, profile->function_count));
	RS_TRY(subset_init(&writer.binaries, profile->binary_count));

	add_meta(&writer, &lanes);
	COLUMN(&writer.text, "libs", profile->binary_count, add_library, &profile->binaries[i]);
	rs_buf_text(&writer.text, ",\"threads\":[");
	for (size_t i = 0; i < lanes.list.count; i++)
		RS_TRY(add_lane(&writer, &lanes, i));
	rs_buf_text(&writer.text, "]}\n");
	return rs_buf_flush(&writer.text, job->out);
}
