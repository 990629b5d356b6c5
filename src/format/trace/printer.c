// Tracepoint payloads as text, through a libtraceevent handle that belongs to one thread.
#include <ringside/describe.h>

#include "base/error.h"
#include "format/read/state.h"
#include "format/trace/simple.h"
#include "format/trace/vet.h"

// libtraceevent follows offsets and lengths in a payload without checking them. They have 16 bits
// each, so it is given a copy in which all of them are harmless.
constexpr int SAFE_ROOM = 4 * RS_RECORD_MAX;

struct tracepoint {
	bool is_parsed;
	struct tep_event *event; // NULL if its format is missing or unusable.
	size_t fields_size;
	struct rs_length_fields lengths;
	struct rs_simple_format simple;
};

struct rs_trace_printer {
	const struct rs_reader *reader;
	rs_kernel_namer *namer;
	void *context;
	struct tep_handle *tep;
	struct tracepoint *tracepoints; // By event.
	struct trace_seq line;
	uint8_t *safe_copy;
	struct rs_buf text;
};

// libtraceevent's parser keeps its state in globals, whichever handle it works for.
static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;

struct rs_error *rs_trace_printer_open(const struct rs_reader *reader, rs_kernel_namer *namer,
				       void *context, struct rs_trace_printer **ret)
{
	RS_AUTO(rs_trace_printer) *printer = calloc(1, sizeof(*printer));
	RS_TRY_ALLOC(printer);
	*printer = (struct rs_trace_printer){ reader, namer, context };
	RS_TRY_ALLOC(printer->tracepoints =
			     calloc(reader->events.count, sizeof(struct tracepoint)));
	*ret = RS_MOVE(printer);
	return nullptr;
}

void rs_trace_printer_close(struct rs_trace_printer *printer)
{
	if (!printer)
		return;
	for (size_t i = 0; printer->tracepoints && i < printer->reader->events.count; i++)
		rs_vec_free(&printer->tracepoints[i].simple.steps);
	if (printer->tep) {
		trace_seq_destroy(&printer->line);
		tep_free(printer->tep);
	}
	free(printer->tracepoints);
	free(printer->safe_copy);
	rs_buf_free(&printer->text);
	free(printer);
}

static char *resolve(void *context, unsigned long long *address, char **module)
{
	const struct rs_trace_printer *printer = context;
	uint64_t start = *address;
	const char *name =
		printer->namer ? printer->namer(printer->context, *address, &start) : nullptr;
	*address = start;
	*module = nullptr;
	return (char *)name;
}

// Lines of `0xADDRESS : "text"`. libtraceevent reads before the start of a text that is too short.
static struct rs_error *add_strings(struct tep_handle *tep, const char *lines)
{
	RS_AUTO_FREE char *copy = strdup(lines);
	RS_TRY_ALLOC(copy);
	for (char *rest = copy, *line; (line = strsep(&rest, "\n"));) {
		const char *text = strstr(line, ": \"");
		if (text && strlen(text) >= strlen(": \"ab\""))
			RS_TRY_ALLOC(tep_register_print_string(tep, text + 2,
							       strtoull(line, nullptr, 16)) == 0);
	}
	return nullptr;
}

static struct rs_error *start_library(struct rs_trace_printer *printer)
{
	const struct rs_tracing_data *data = &printer->reader->tracing;
	RS_TRY_ALLOC(printer->safe_copy || (printer->safe_copy = calloc(1, SAFE_ROOM)));
	RS_TRY_ALLOC(printer->tep = tep_alloc());
	trace_seq_init(&printer->line);
	tep_set_file_bigendian(printer->tep,
			       data->is_big_endian ? TEP_BIG_ENDIAN : TEP_LITTLE_ENDIAN);
	tep_set_long_size(printer->tep, data->long_size);
	RS_TRY_ALLOC(tep_set_function_resolver(printer->tep, resolve, printer) == 0);
	return data->strings ? add_strings(printer->tep, data->strings) : nullptr;
}

// Raises *size to where the last field ends. False if one lies outside any record, or is a
// locator of another size than the kernel's.
static bool measure(const struct tep_format_field *field, size_t *size)
{
	for (; field; field = field->next) {
		if ((unsigned)field->offset > UINT16_MAX || (unsigned)field->size > UINT16_MAX)
			return false;
		if (field->flags & TEP_FIELD_IS_DYNAMIC && field->size != sizeof(uint32_t))
			return false;
		*size = RS_MAX(*size, (size_t)field->offset + field->size);
	}
	return true;
}

// How much of a format is safe to parse: nothing, its fields, or all.
static struct rs_error *vet(const struct rs_file_event *event, struct rs_length_fields *lengths,
			    size_t *ret)
{
	const char *text = event->trace_format;
	size_t size = rs_vet_fields(text);
	struct tep_handle *trial = tep_alloc();
	RS_TRY_ALLOC(trial);
	struct tep_event *fields = nullptr;
	if (size)
		tep_parse_format(trial, &fields, text, size, event->trace_system);
	*ret = fields && rs_vet_print_format(text + size, fields, lengths) ? strlen(text) : size;
	tep_free(trial);
	return nullptr;
}

static struct rs_error *parse(struct rs_trace_printer *printer, const struct rs_file_event *event,
			      struct tracepoint *tracepoint)
{
	RS_LOCKED(&parser_lock);
	if (!printer->tep)
		RS_TRY(start_library(printer));
	tracepoint->is_parsed = true;
	// With an error in its print format, an event still comes back, and prints its fields.
	struct tep_event *parsed = nullptr;
	size_t size = 0;
	RS_TRY(vet(event, &tracepoint->lengths, &size));
	if (size)
		tep_parse_format(printer->tep, &parsed, event->trace_format, size,
				 event->trace_system);
	if (!parsed || !measure(parsed->format.common_fields, &tracepoint->fields_size) ||
	    !measure(parsed->format.fields, &tracepoint->fields_size))
		return nullptr;
	tracepoint->event = parsed;
	rs_simple_compile(&tracepoint->simple, parsed);
	return nullptr;
}

static struct rs_error *print_in_general(struct rs_trace_printer *printer,
					 const struct rs_sample *sample)
{
	struct tep_record record = { .data = printer->safe_copy,
				     .size = sample->raw_size,
				     .cpu = sample->cpu };
	memcpy(printer->safe_copy, sample->raw, sample->raw_size);
	trace_seq_reset(&printer->line);
	tep_print_event(printer->tep, &printer->line, &record, "%s", TEP_PRINT_INFO);
	memset(printer->safe_copy, 0, sample->raw_size);
	RS_TRY_ALLOC(printer->line.state == TRACE_SEQ__GOOD);
	rs_buf_add(&printer->text, printer->line.buffer, printer->line.len);
	return nullptr;
}

// libtraceevent finds the event again, by the id at the start of the payload.
static bool is_payload_of(const struct tracepoint *tracepoint, const struct rs_sample *sample)
{
	struct tep_event *event = tracepoint->event;
	if (!event || sample->raw_size < RS_MAX(tracepoint->fields_size, 2))
		return false;
	const struct rs_length_fields *lengths = &tracepoint->lengths;
	for (size_t i = 0; i < lengths->count; i++)
		if (tep_read_number(event->tep,
				    (const char *)sample->raw + lengths->items[i].offset,
				    lengths->items[i].size) > RS_MOST_PRINTED_ITEMS)
			return false;
	return tep_read_number(event->tep, sample->raw, 2) == (unsigned)event->id;
}

struct rs_error *rs_trace_print(struct rs_trace_printer *printer, const struct rs_sample *sample,
				const char **ret)
{
	const struct rs_file_event *event = &printer->reader->events.items[sample->event];
	struct tracepoint *tracepoint = &printer->tracepoints[sample->event];
	if (!event->trace_format || !sample->raw_size) {
		*ret = "";
		return nullptr;
	}
	if (!tracepoint->is_parsed)
		RS_TRY(parse(printer, event, tracepoint));
	printer->text.size = 0;
	if (!is_payload_of(tracepoint, sample))
		rs_buf_text(&printer->text, "[unreadable payload]");
	else if (tracepoint->simple.steps.count)
		rs_simple_print(&tracepoint->simple, sample->raw, sample->raw_size, &printer->text);
	else
		RS_TRY(print_in_general(printer, sample));
	*ret = rs_buf_string(&printer->text);
	return rs_buf_check(&printer->text);
}
