// A sample in the text of perf script.
#include "export/script/printer.h"

enum { COMM_WIDTH = 16, ID_WIDTH = 7, MISC_WIDTH = 6, VALUE_WIDTH = 16 };

static void pad_from(struct rs_buf *text, size_t start, size_t width)
{
	if (text->size - start < width)
		rs_buf_fill(text, ' ', width - (text->size - start));
}

static void print_id(struct rs_buf *text, int32_t id, unsigned width)
{
	if (id >= 0)
		rs_buf_decimal(text, (uint64_t)id, width, ' ');
	else
		rs_buf_printf(text, "%*d", (int)width, id);
}

static void print_ids(struct rs_buf *text, const struct rs_line_start *start, uint32_t fields)
{
	print_id(text, fields & RS_FIELD_PID ? start->pid : start->tid, ID_WIDTH);
	if ((fields & RS_FIELD_PID) && (fields & RS_FIELD_TID)) {
		rs_buf_char(text, '/');
		size_t from = text->size;
		print_id(text, start->tid, 0);
		pad_from(text, from, ID_WIDTH);
	}
	rs_buf_char(text, ' ');
}

static void print_misc(struct rs_buf *text, const struct rs_line_start *start)
{
	static const char *const modes[] = { "", "K", "U", "H", "G", "g", "", "" };
	size_t from = text->size;
	rs_buf_text(text, modes[start->misc & PERF_RECORD_MISC_CPUMODE_MASK]);
	// One bit means "data", "exec" or "out", by the type of record.
	if (start->misc & PERF_RECORD_MISC_MMAP_DATA) {
		if (start->type == PERF_RECORD_MMAP || start->type == PERF_RECORD_MMAP2)
			rs_buf_char(text, 'M');
		else if (start->type == PERF_RECORD_COMM)
			rs_buf_char(text, 'E');
		else if (start->type == PERF_RECORD_SWITCH ||
			 start->type == PERF_RECORD_SWITCH_CPU_WIDE)
			rs_buf_text(text,
				    start->misc & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT ? "Sp" : "S");
	}
	pad_from(text, from, MISC_WIDTH);
}

static void print_time(struct rs_buf *text, uint64_t time, bool nanoseconds)
{
	rs_buf_decimal(text, time / RS_NS_PER_S, 5, ' ');
	rs_buf_char(text, '.');
	uint64_t fraction = time % RS_NS_PER_S;
	rs_buf_decimal(text, nanoseconds ? fraction : fraction / RS_NS_PER_US, nanoseconds ? 9 : 6,
		       '0');
	rs_buf_text(text, ": ");
}

void rs_print_relative_times(struct rs_printer *printer)
{
	uint64_t flags = printer->plan->flags, *origin = printer->time_origin;
	struct rs_buf gapped = printer->text, *text = &printer->text;
	*text = printer->scratch;
	text->size = 0;
	text->failed |= gapped.failed;
	size_t copied = 0;
	RS_VEC_EACH (gap, &printer->gaps) {
		if (gap->offset > copied)
			rs_buf_add(text, gapped.bytes + copied, gap->offset - copied);
		copied = gap->offset;
		print_time(text, *origin ? gap->time - RS_MIN(*origin, gap->time) : 0,
			   flags & RS_SCRIPT_NANOSECONDS);
		if (!*origin || (flags & RS_SCRIPT_TIME_SINCE_LAST))
			*origin = gap->time;
	}
	if (gapped.size > copied)
		rs_buf_add(text, gapped.bytes + copied, gapped.size - copied);
	printer->gaps.count = 0;
	printer->scratch = gapped;
}

void rs_print_start(struct rs_printer *printer, const struct rs_line_start *start, uint32_t fields)
{
	struct rs_buf *text = &printer->text;
	if (fields & RS_FIELD_COMM) {
		if (!(fields & RS_FIELD_CHAIN))
			rs_buf_fill(text, ' ', COMM_WIDTH - strnlen(start->comm, COMM_WIDTH));
		rs_buf_escaped(text, RS_SYNTAX_PLAIN, start->comm);
		rs_buf_char(text, ' ');
	}
	if (fields & (RS_FIELD_PID | RS_FIELD_TID))
		print_ids(text, start, fields);
	if ((fields & RS_FIELD_CPU) && start->cpu < 0) {
		rs_buf_printf(text, "[%03d] ", start->cpu);
	} else if (fields & RS_FIELD_CPU) {
		rs_buf_char(text, '[');
		rs_buf_decimal(text, (uint64_t)start->cpu, 3, '0');
		rs_buf_text(text, "] ");
	}
	if (fields & RS_FIELD_MISC)
		print_misc(text, start);
	if (!(fields & RS_FIELD_TIME))
		return;
	if (printer->plan->flags & RS_SCRIPT_RELATIVE_TIMES)
		text->failed |= !rs_vec_push(&printer->gaps,
					     (struct rs_time_gap){ text->size, start->time });
	else
		print_time(text, start->time, printer->plan->flags & RS_SCRIPT_NANOSECONDS);
}

static bool is_page_fault(const struct perf_event_attr *attr)
{
	return attr->type == PERF_TYPE_SOFTWARE && (attr->config == PERF_COUNT_SW_PAGE_FAULTS ||
						    attr->config == PERF_COUNT_SW_PAGE_FAULTS_MIN ||
						    attr->config == PERF_COUNT_SW_PAGE_FAULTS_MAJ);
}

static void print_access(struct rs_printer *printer, const struct rs_sample *sample,
			 uint32_t fields)
{
	struct rs_buf *text = &printer->text;
	struct rs_worker *worker = printer->worker;
	if (fields & RS_FIELD_ADDR) {
		rs_buf_hex(text, sample->addr, VALUE_WIDTH, ' ');
		if (is_page_fault(worker->input->header->events[sample->event].attr))
			rs_print_location(printer, rs_worker_guess_step(worker, sample->addr),
					  fields);
	}
	if (fields & RS_FIELD_DATA_SRC)
		rs_print_data_source(text, sample->data_src);
	if (fields & RS_FIELD_WEIGHT)
		rs_buf_decimal(text, rs_sample_latency(sample), VALUE_WIDTH, ' ');
	if (fields & RS_FIELD_INS_LAT)
		rs_buf_decimal(text, (uint16_t)(sample->weight >> 32), VALUE_WIDTH, ' ');
	if (fields & RS_FIELD_RETIRE_LAT)
		rs_buf_decimal(text, sample->weight >> 48, VALUE_WIDTH, ' ');
}

static void print_page_size(struct rs_buf *text, uint64_t size)
{
	if (!size) {
		rs_buf_text(text, " N/A");
		return;
	}
	const char *unit = "BKMG";
	for (; size >= RS_KIB && unit[1]; unit++)
		size /= RS_KIB;
	rs_buf_char(text, ' ');
	rs_buf_decimal(text, size, 0, ' ');
	rs_buf_char(text, *unit);
}

static void print_ending(struct rs_printer *printer, const struct rs_sample *sample,
			 uint32_t fields)
{
	struct rs_buf *text = &printer->text;
	const char *architecture = printer->worker->input->header->arch;
	if (fields & RS_FIELD_IREGS)
		rs_print_registers(text, &sample->intr_regs, architecture);
	if (fields & RS_FIELD_UREGS)
		rs_print_registers(text, &sample->user_regs, architecture);
	if (fields & (RS_FIELD_BRSTACK | RS_FIELD_BRSTACKSYM | RS_FIELD_BRSTACKOFF))
		rs_print_branches(printer, sample, fields);
	if (fields & RS_FIELD_PHYS_ADDR)
		rs_buf_hex(text, sample->phys_addr, VALUE_WIDTH, ' ');
	if (fields & RS_FIELD_DATA_PAGE_SIZE)
		print_page_size(text, sample->data_page_size);
	if (fields & RS_FIELD_CODE_PAGE_SIZE)
		print_page_size(text, sample->code_page_size);
	rs_buf_char(text, '\n');
}

void rs_print_sample(struct rs_printer *printer, const struct rs_sample *sample, const char *trace)
{
	struct rs_buf *text = &printer->text;
	struct rs_worker *worker = printer->worker;
	uint32_t fields = printer->plan->fields[sample->event];
	struct rs_line_start start = { worker->task->comm, sample->pid,  sample->tid, sample->cpu,
				       PERF_RECORD_SAMPLE, sample->misc, sample->time };
	rs_print_start(printer, &start, fields);
	if (fields & RS_FIELD_PERIOD) {
		rs_buf_decimal(text, sample->period, 10, ' ');
		rs_buf_char(text, ' ');
	}
	if (fields & RS_FIELD_EVENT)
		rs_buf_text(text, printer->plan->labels[sample->event]);
	if (*trace)
		rs_buf_escaped(text, RS_SYNTAX_PLAIN, trace);
	print_access(printer, sample, fields);
	if (fields & RS_FIELD_CGROUP) {
		const char *cgroup = rs_recording_cgroup(worker->input, sample->cgroup);
		rs_buf_char(text, ' ');
		rs_buf_escaped(text, RS_SYNTAX_PLAIN, cgroup ? cgroup : "unknown");
	}
	if (fields & RS_FIELD_CHAIN) {
		rs_buf_char(text, '\n');
		rs_print_steps(printer, worker->steps.items, worker->steps.count, fields);
	} else if (fields & RS_FIELD_IP) {
		rs_print_leaf(printer, sample, fields);
	}
	print_ending(printer, sample, fields);
}
