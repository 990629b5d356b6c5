// Runs the pipeline in time order, with a printer on each thread.
#include "base/error.h"
#include "base/opts.h"
#include "export/script/printer.h"
#include "profile/pipeline/pipeline.h"

static const char *name_kernel_address(void *context, uint64_t address, uint64_t *start)
{
	struct rs_place place =
		rs_printer_find(context, (struct rs_step){ address, RS_STEP_KERNEL });
	*start = address - (place.site.address - place.naming.start);
	return place.naming.is_named ? rs_naming_outermost(&place.naming)->function : nullptr;
}

static struct rs_error *describe_payload(struct rs_printer *printer, const struct rs_sample *sample,
					 const char **ret)
{
	if (!printer->traces)
		RS_TRY(rs_trace_printer_open(printer->worker->input->reader, name_kernel_address,
					     printer, &printer->traces));
	return rs_trace_print(printer->traces, sample, ret);
}

static bool stack_passes(struct rs_printer *printer)
{
	const struct rs_worker *worker = printer->worker;
	const struct rs_filter *filter = worker->input->filter;
	uint8_t leaf = rs_printer_find(printer, worker->steps.items[0]).traits;
	uint8_t all = leaf;
	for (size_t i = 1; (filter->has_with || filter->has_without) && i < worker->steps.count;
	     i++)
		all |= rs_printer_find(printer, worker->steps.items[i]).traits;
	return rs_filter_passes_stack(leaf, all);
}

static struct rs_error *take_sample(struct rs_worker *worker, const struct rs_sample *sample)
{
	struct rs_printer *printer = worker->state;
	const struct rs_filter *filter = worker->input->filter;
	uint32_t fields = printer->plan->fields[sample->event];
	printer->worker = worker;
	if (!fields || !rs_filter_passes_comm(filter, worker->task->comm))
		return nullptr;
	if (filter->checks_code || (fields & RS_FIELD_CHAIN))
		RS_TRY_ALLOC(rs_worker_unwind(worker));
	if (filter->checks_code && !stack_passes(printer))
		return nullptr;
	const char *trace = "";
	if (fields & RS_FIELD_TRACE)
		RS_TRY(describe_payload(printer, sample, &trace));
	if (printer->plan->flags & RS_SCRIPT_JSON)
		rs_print_json_sample(printer, sample, trace);
	else
		rs_print_sample(printer, sample, trace);
	return nullptr;
}

static struct rs_error *write_batch(struct rs_worker *worker)
{
	struct rs_printer *printer = worker->state;
	if (printer->gaps.count)
		rs_print_relative_times(printer);
	return rs_buf_flush(&printer->text, printer->plan->out);
}

static struct rs_error *make_labels(struct rs_script_plan *plan,
				    const struct rs_file_header *header)
{
	size_t width = 0;
	for (size_t i = 0; i < header->event_count; i++)
		width = RS_MAX(width, strlen(header->events[i].name));
	RS_AUTO_BUF label = {};
	for (size_t i = 0; i < header->event_count; i++) {
		const char *name = header->events[i].name;
		label.size = 0;
		if (plan->flags & RS_SCRIPT_JSON) {
			rs_buf_escaped(&label, RS_SYNTAX_JSON, name);
		} else {
			rs_buf_fill(&label, ' ', width - strlen(name));
			rs_buf_escaped(&label, RS_SYNTAX_PLAIN, name);
			rs_buf_text(&label, ": ");
		}
		plan->labels[i] = rs_arena_strdup(&plan->arena, rs_buf_string(&label));
		RS_TRY_ALLOC(plan->labels[i]);
	}
	return rs_buf_check(&label);
}

// Debug information is slow to read, so it is left alone unless something shows it.
static enum rs_detail needed_detail(const struct rs_script_plan *plan,
				    const struct rs_recording *input)
{
	uint32_t fields = 0;
	for (size_t i = 0; i < input->header->event_count; i++)
		fields |= plan->fields[i];
	bool shows_lines = (fields & RS_FIELD_SRCLINE) || (plan->flags & RS_SCRIPT_JSON);
	bool wants_inlines =
		input->opts->detail == RS_DETAIL_INLINES || input->opts->detail == RS_DETAIL_LINES;
	if (shows_lines)
		return wants_inlines ? RS_DETAIL_LINES : RS_DETAIL_ADDRESSES;
	return wants_inlines && ((fields & RS_FIELD_CHAIN) || input->filter->checks_code)
		       ? RS_DETAIL_INLINES
		       : RS_DETAIL_FUNCTIONS;
}

static struct rs_error *make_plan(struct rs_script_plan *plan, const struct rs_recording *input,
				  const struct rs_field_choices *choices)
{
	size_t count = input->header->event_count;
	plan->fields = rs_arena_alloc(&plan->arena, count * sizeof(*plan->fields));
	plan->labels = rs_arena_alloc(&plan->arena, count * sizeof(*plan->labels));
	RS_TRY_ALLOC(plan->fields && plan->labels);
	RS_TRY(rs_fields_resolve(choices, input->header, !(plan->flags & RS_SCRIPT_NO_CALL_CHAINS),
				 plan->fields));
	plan->detail = needed_detail(plan, input);
	return make_labels(plan, input->header);
}

static struct rs_error *print_records(const struct rs_script_plan *plan, struct rs_recording *input)
{
	size_t width = rs_pipeline_width(input);
	RS_AUTO_FREE struct rs_printer *printers =
		aligned_alloc(alignof(struct rs_printer), width * sizeof(*printers));
	RS_TRY_ALLOC(printers);
	uint64_t time_origin = 0;
	for (size_t i = 0; i < width; i++) {
		printers[i] = (struct rs_printer){ plan, .time_origin = &time_origin,
						   .namer = rs_namer_for(input->opts) };
		printers[i].namer.detail = plan->detail;
	}
	struct rs_consumer consumer = {
		.sample = take_sample,
		.commit = write_batch,
		.other = rs_script_record,
		.other_types = rs_script_record_types(plan->flags),
		.wants_rounds = plan->flags & RS_SCRIPT_ROUNDS,
	};
	struct rs_error *error = rs_pipeline_run(input, &consumer, printers, sizeof(*printers));
	for (size_t i = 0; i < width; i++) {
		rs_trace_printer_close(printers[i].traces);
		rs_printer_free_places(&printers[i]);
		rs_vec_free(&printers[i].gaps);
		rs_buf_free(&printers[i].text);
		rs_buf_free(&printers[i].scratch);
	}
	return error;
}

struct rs_error *rs_script(const char *path, const struct rs_script_opts *given, FILE *out)
{
	struct rs_script_opts opts;
	struct rs_analysis_opts analysis;
	struct rs_field_choices choices;
	RS_TRY(rs_opts_import(&opts, given));
	RS_TRY(rs_analysis_import(opts.analysis, &analysis));
	RS_TRY(rs_fields_parse(opts.fields, &choices));
	if ((opts.flags & RS_SCRIPT_JSON) && (opts.fields || (opts.flags & RS_SCRIPT_HEADER)))
		return rs_error_with_remedy(
			rs_error_invalid(
				"JSON has every field and no header, so neither is chosen"),
			"`ringside info --json` gives the header");
	uint64_t relative = opts.flags & RS_SCRIPT_RELATIVE_TIMES;
	if (relative == RS_SCRIPT_RELATIVE_TIMES || (relative && (opts.flags & RS_SCRIPT_JSON)))
		return rs_error_invalid("times can count from the first line or from the previous "
					"one, and only in text");
	RS_AUTO(rs_filter) *filter = nullptr;
	RS_TRY(rs_filter_new(analysis.filter, &filter));
	RS_AUTO(rs_recording) *input = nullptr;
	RS_TRY(rs_recording_open(path, &analysis, filter, nullptr, &input));

	struct rs_script_plan plan = { opts.flags, out };
	struct rs_error *error = make_plan(&plan, input, &choices);
	if (!error && (opts.flags & RS_SCRIPT_HEADER))
		rs_describe_header(input->reader, out);
	if (!error && !(opts.flags & RS_SCRIPT_NO_RECORDS))
		error = print_records(&plan, input);
	rs_arena_free(&plan.arena);
	return error;
}
