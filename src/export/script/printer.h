// What each of script's threads writes with. Text gathers in `text` until the thread's turn.
#pragma once

#include <ringside/describe.h>
#include <ringside/script.h>

#include "base/buf.h"
#include "export/script/fields.h"
#include "profile/model/sites.h"
#include "profile/pipeline/worker.h"

struct rs_script_plan {
	uint64_t flags;
	FILE *out;
	uint32_t *fields;    // By event.
	const char **labels; // By event: its name, aligned as in the text, or as a JSON string.
	enum rs_detail detail;
	struct rs_arena arena;
};

constexpr uint32_t RS_SCRIPT_RELATIVE_TIMES =
	RS_SCRIPT_TIME_SINCE_FIRST | RS_SCRIPT_TIME_SINCE_LAST;

// Where a relative time belongs in a printer's text. It is known only in the printer's turn.
struct rs_time_gap {
	size_t offset;
	uint64_t time;
};

struct rs_place {
	struct rs_site site;
	struct rs_naming naming;
	uint8_t traits;
};

struct rs_printer {
	alignas(64) const struct rs_script_plan *plan;
	struct rs_worker *worker;
	struct rs_buf text; // Any failure to allocate is left in here.
	struct rs_trace_printer *traces;
	RS_VEC(struct rs_time_gap) gaps;
	uint64_t *time_origin; // Shared; 0 before the first time.

	struct rs_namer namer;
	struct rs_sites sites;
	RS_VEC(struct rs_place) places; // By site.
	struct rs_frame_cache *frames;
	struct rs_buf scratch;
};

// places.c: code addresses.

// Names a step of the record at hand.
struct rs_place rs_printer_find(struct rs_printer *printer, struct rs_step step);
// Adds " symbol+0x10 (binary)", or as much of that as `fields` has.
void rs_print_location(struct rs_printer *printer, struct rs_step step, uint32_t fields);
// Adds "symbol+0x10", and " (binary)" if `fields` has that.
void rs_print_symbol(struct rs_buf *text, const struct rs_place *place, uint32_t fields);
void rs_print_binary(struct rs_buf *text, const struct rs_place *place, uint32_t fields);
// Adds the sampled address as the end of a line.
void rs_print_leaf(struct rs_printer *printer, const struct rs_sample *sample, uint32_t fields);
// Adds a line for each frame of the steps; in JSON, an object and a comma.
void rs_print_steps(struct rs_printer *printer, const struct rs_step *steps, size_t count,
		    uint32_t fields);
void rs_printer_free_places(struct rs_printer *printer);

// text.c and json.c: samples. `trace` is a tracepoint's payload as text, or "".

// Who, where and when: how every line of text starts.
struct rs_line_start {
	const char *comm;
	int32_t pid, tid, cpu;
	uint32_t type;
	uint16_t misc;
	uint64_t time;
};

void rs_print_start(struct rs_printer *printer, const struct rs_line_start *start, uint32_t fields);
// Fills the gaps. Printers call it one at a time, in the order of their texts.
void rs_print_relative_times(struct rs_printer *printer);
void rs_print_sample(struct rs_printer *printer, const struct rs_sample *sample, const char *trace);
void rs_print_json_start(struct rs_buf *text, const struct rs_line_start *start);
void rs_print_json_frames(struct rs_buf *text, const struct rs_place *place, uint64_t ip);
void rs_print_json_sample(struct rs_printer *printer, const struct rs_sample *sample,
			  const char *trace);

// hardware.c: what only a CPU's counters record.

void rs_print_data_source(struct rs_buf *text, uint64_t value);
void rs_print_registers(struct rs_buf *text, const struct rs_registers *registers,
			const char *architecture);
void rs_print_branches(struct rs_printer *printer, const struct rs_sample *sample, uint32_t fields);

// records.c: all but samples.

// A bit for each type of record that the flags show.
uint64_t rs_script_record_types(uint64_t flags);
RS_MUST_USE struct rs_error *rs_script_record(struct rs_worker *worker,
					      const struct perf_event_header *header,
					      const struct rs_record *record);
