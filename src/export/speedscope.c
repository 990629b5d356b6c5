// speedscope's JSON: shared frames, and a sampled profile for each thread.
#include "base/error.h"
#include "export/formats.h"
#include "export/lanes.h"
#include "export/writing.h"
#include "profile/sums/stacks.h"

// "123," for a function, ready to copy: stacks repeat these millions of times.
struct numeral {
	char text[15];
	uint8_t length;
};

struct writer {
	const struct rs_export_job *job;
	struct rs_buf text, weights;
	struct numeral *numerals; // By frame.
	rs_path path;
};

static void free_writer(struct writer *writer)
{
	rs_buf_free(&writer->text);
	rs_buf_free(&writer->weights);
	free(writer->numerals);
	rs_vec_free(&writer->path);
}

static struct rs_error *make_numerals(struct writer *writer)
{
	const struct rs_profile *profile = writer->job->profile;
	RS_AUTO_BUF text = {};
	RS_TRY_ALLOC(writer->numerals = calloc(profile->frame_count + 1, sizeof(struct numeral)));
	for (size_t i = 0; i < profile->frame_count; i++) {
		struct numeral *numeral = &writer->numerals[i];
		text.size = 0;
		rs_buf_decimal(&text, profile->frames[i].function, 0, ' ');
		rs_buf_char(&text, ',');
		RS_TRY(rs_buf_check(&text));
		memcpy(numeral->text, text.bytes, text.size);
		numeral->length = (uint8_t)text.size;
	}
	return nullptr;
}

static struct rs_error *add_stack(struct writer *writer, uint32_t stack)
{
	struct rs_buf *text = &writer->text;
	RS_TRY_ALLOC(rs_path_trace(&writer->path, writer->job->profile, stack, RS_NONE));
	rs_buf_comma(text);
	rs_buf_char(text, '[');
	char *end = rs_buf_room(text, writer->path.count * sizeof(struct numeral));
	RS_TRY_ALLOC(end);
	for (size_t i = writer->path.count; i-- > 0;) {
		const struct numeral *numeral = &writer->numerals[writer->path.items[i]];
		memcpy(end, numeral, sizeof(*numeral));
		end += numeral->length;
	}
	end[-1] = ']';
	text->size = (size_t)(end - text->bytes);
	return rs_spill(text, writer->job->out);
}

static struct rs_error *add_lane(struct writer *writer, const struct rs_lane *lane)
{
	const struct rs_profile *profile = writer->job->profile;
	struct rs_buf *text = &writer->text, *weights = &writer->weights;
	bool is_time = profile->events[writer->job->event].unit == RS_UNIT_NANOSECONDS;
	RS_AUTO_BUF name = {};
	rs_buf_printf(&name, "%s (%d/%d)", lane->thread->comm, lane->thread->pid,
		      lane->thread->tid);
	rs_buf_comma(text);
	rs_buf_json(text, "{\"type\":\"sampled\",\"name\":", rs_buf_string(&name));
	rs_buf_json(text, ",\"unit\":", is_time ? "nanoseconds" : "none");
	rs_buf_labelled(text, ",\"startValue\":0,\"endValue\":", lane->period);
	rs_buf_text(text, ",\"samples\":[");

	weights->size = 0;
	rs_buf_text(weights, "],\"weights\":[");
	for (size_t i = 0; i < lane->count;) {
		uint32_t stack = profile->samples[lane->samples[i]].stack;
		uint64_t period = 0;
		for (; i < lane->count && profile->samples[lane->samples[i]].stack == stack; i++)
			period += profile->samples[lane->samples[i]].period;
		RS_TRY(add_stack(writer, stack));
		rs_buf_comma(weights);
		rs_buf_decimal(weights, period, 0, ' ');
	}
	rs_buf_add(text, weights->bytes, weights->size);
	rs_buf_text(text, "]}");
	RS_TRY(rs_buf_check(&name));
	return rs_buf_check(weights);
}

struct rs_error *rs_export_speedscope(const struct rs_export_job *job)
{
	const struct rs_profile *profile = job->profile;
	[[gnu::cleanup(free_writer)]] struct writer writer = { .job = job };
	struct rs_buf *text = &writer.text;
	RS_AUTO_LANES lanes = {};
	RS_TRY(rs_lanes_make(&lanes, job));
	RS_TRY(make_numerals(&writer));

	rs_buf_json(text, "{\"$schema\":", "https://www.speedscope.app/file-format-schema.json");
	rs_buf_printf(text, ",\"exporter\":\"ringside@%s\"", rs_version());
	rs_buf_json(text, ",\"name\":", rs_lanes_title(&lanes, job));
	rs_buf_labelled(text, ",\"activeProfileIndex\":", lanes.busiest);
	rs_buf_text(text, ",\"shared\":{\"frames\":[");
	for (size_t i = 0; i < profile->function_count; i++) {
		const struct rs_profile_function *function = &profile->functions[i];
		rs_buf_comma(text);
		rs_buf_json(text, "{\"name\":", function->name);
		rs_buf_json(text, ",\"file\":",
			    *function->file ? function->file
					    : profile->binaries[function->binary].name);
		rs_buf_char(text, '}');
	}
	rs_buf_text(text, "]},\"profiles\":[");
	RS_VEC_EACH (lane, &lanes.list)
		RS_TRY(add_lane(&writer, lane));
	rs_buf_text(text, "]}\n");
	return rs_buf_flush(text, job->out);
}
