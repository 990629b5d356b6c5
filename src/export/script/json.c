// A sample as one line of JSON. Addresses are strings, which every reader keeps exact.
#include "export/script/printer.h"

static void add_key(struct rs_buf *text, const char *key)
{
	rs_buf_text(text, ",\"");
	rs_buf_text(text, key);
	rs_buf_text(text, "\":");
}

static void add_number(struct rs_buf *text, const char *key, uint64_t value)
{
	add_key(text, key);
	rs_buf_decimal(text, value, 0, ' ');
}

static void add_string(struct rs_buf *text, const char *key, const char *value)
{
	add_key(text, key);
	rs_buf_escaped(text, RS_SYNTAX_JSON, value);
}

static void add_hex(struct rs_buf *text, uint64_t value)
{
	rs_buf_text(text, "\"0x");
	rs_buf_hex(text, value, 0, '0');
	rs_buf_char(text, '"');
}

static void add_address(struct rs_buf *text, const char *key, uint64_t value)
{
	add_key(text, key);
	add_hex(text, value);
}

// Ends a list whose every item is followed by a comma.
static void close_list(struct rs_buf *text)
{
	if (!text->failed && text->bytes[text->size - 1] == ',')
		text->size--;
	rs_buf_char(text, ']');
}

void rs_print_json_start(struct rs_buf *text, const struct rs_line_start *start)
{
	rs_buf_text(text, "{\"type\":\"");
	rs_buf_text(text, rs_record_name(start->type));
	rs_buf_char(text, '"');
	if (start->comm)
		add_string(text, "comm", start->comm);
	if (start->pid >= 0)
		add_number(text, "pid", (uint64_t)start->pid);
	if (start->tid >= 0)
		add_number(text, "tid", (uint64_t)start->tid);
	if (start->cpu >= 0)
		add_number(text, "cpu", (uint64_t)start->cpu);
	if (start->time)
		add_number(text, "time_ns", start->time);
}

void rs_print_json_frames(struct rs_buf *text, const struct rs_place *place, uint64_t ip)
{
	for (uint32_t depth = 0; depth < place->naming.count; depth++) {
		const struct rs_named_frame *frame = &place->naming.frames[depth];
		rs_buf_text(text, "{\"function\":");
		rs_buf_escaped(text, RS_SYNTAX_JSON, frame->function);
		if (!place->site.mark)
			add_address(text, "ip", ip);
		if (place->site.binary)
			add_string(text, "binary", rs_binary_path(place->site.binary));
		if (frame->file) {
			add_string(text, "file", frame->file);
			add_number(text, "line", frame->line);
		}
		if (depth + 1 < place->naming.count)
			rs_buf_text(text, ",\"inlined\":true");
		rs_buf_text(text, place->site.kernel ? ",\"kernel\":true}," : "},");
	}
}

static void add_branches(struct rs_buf *text, const struct rs_sample *sample)
{
	rs_buf_text(text, ",\"branches\":[");
	for (uint32_t i = 0; i < sample->branch_count; i++) {
		const struct perf_branch_entry *branch = &sample->branches[i];
		rs_buf_text(text, "{\"from\":");
		add_hex(text, branch->from);
		add_address(text, "to", branch->to);
		add_number(text, "cycles", branch->cycles);
		rs_buf_text(text, branch->mispred ? ",\"mispredicted\":true}," : "},");
	}
	close_list(text);
}

void rs_print_json_sample(struct rs_printer *printer, const struct rs_sample *sample,
			  const char *trace)
{
	struct rs_buf *text = &printer->text;
	struct rs_worker *worker = printer->worker;
	rs_print_json_start(text, &(struct rs_line_start){
					  worker->task->comm, sample->pid, sample->tid, sample->cpu,
					  PERF_RECORD_SAMPLE, .time = sample->time });
	add_key(text, "event");
	rs_buf_text(text, printer->plan->labels[sample->event]);
	add_number(text, "period", sample->period);
	if (*trace)
		add_string(text, "trace", trace);
	if (sample->fields & PERF_SAMPLE_ADDR)
		add_address(text, "addr", sample->addr);
	if (sample->fields & PERF_SAMPLE_DATA_SRC)
		add_address(text, "data_src", sample->data_src);
	if (sample->fields & PERF_SAMPLE_WEIGHT_TYPE)
		add_number(text, "weight", rs_sample_latency(sample));
	const char *cgroup =
		sample->cgroup ? rs_recording_cgroup(worker->input, sample->cgroup) : nullptr;
	if (cgroup)
		add_string(text, "cgroup", cgroup);
	if (sample->fields & PERF_SAMPLE_BRANCH_STACK)
		add_branches(text, sample);

	rs_buf_text(text, ",\"stack\":[");
	struct rs_step leaf = rs_step_of_sample(sample);
	if (printer->plan->fields[sample->event] & RS_FIELD_CHAIN)
		rs_print_steps(printer, worker->steps.items, worker->steps.count, 0);
	else if (sample->fields & PERF_SAMPLE_IP)
		rs_print_steps(printer, &leaf, 1, 0);
	close_list(text);
	rs_buf_text(text, "}\n");
}
