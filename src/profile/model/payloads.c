#include "profile/model/payloads.h"

#include "base/error.h"

static const char *name_kernel_address(void *worker, uint64_t address, uint64_t *start)
{
	struct rs_site site = rs_worker_locate(worker, (struct rs_step){ address, RS_STEP_KERNEL });
	struct rs_symbol symbol;
	if (!site.binary || !rs_binary_symbol(site.binary, site.address, site.time, &symbol))
		return nullptr;
	*start = address - (site.address - symbol.start);
	return symbol.name;
}

static bool repeats_last(const struct rs_payloads *payloads, const struct rs_sample *sample)
{
	return payloads->printer && payloads->last_event == sample->event &&
	       payloads->last_raw.size == sample->raw_size &&
	       (!sample->raw_size ||
		memcmp(payloads->last_raw.bytes, sample->raw, sample->raw_size) == 0);
}

struct rs_error *rs_payloads_note(struct rs_payloads *payloads, struct rs_worker *worker,
				  const struct rs_sample *sample)
{
	if (repeats_last(payloads, sample))
		return nullptr;
	if (!payloads->printer)
		RS_TRY(rs_trace_printer_open(worker->input->reader, name_kernel_address, worker,
					     &payloads->printer));
	const char *text;
	RS_TRY(rs_trace_print(payloads->printer, sample, &text));
	payloads->last = rs_intern_add_text(&payloads->texts, text);
	RS_TRY_ALLOC(payloads->last != RS_INTERN_NONE);
	payloads->last_event = sample->event;
	payloads->last_raw.size = 0;
	rs_buf_add(&payloads->last_raw, sample->raw, sample->raw_size);
	return rs_buf_check(&payloads->last_raw);
}

void rs_payloads_seal(struct rs_payloads *payloads)
{
	rs_trace_printer_close(RS_MOVE(payloads->printer));
	rs_buf_free(&payloads->last_raw);
}

void rs_payloads_free(struct rs_payloads *payloads)
{
	rs_payloads_seal(payloads);
	rs_intern_free(&payloads->texts);
}
