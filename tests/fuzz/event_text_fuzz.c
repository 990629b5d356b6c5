// What users type for events and CPUs. No event is opened.
#include <ringside/binary.h>
#include <ringside/event.h>

#include "base/common.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	RS_AUTO_FREE char *text = fuzz_text(bytes, size);
	RS_AUTO(rs_cpus) *cpus = nullptr;
	fuzz_ok(rs_cpus_parse(text, &cpus));
	struct rs_event_list_opts opts = { sizeof(opts), nullptr, rs_function_offset, "pmus" };
	RS_AUTO(rs_event_list) *list = nullptr;
	if (!fuzz_ok(rs_event_list_new(&opts, &list)))
		return 0;
	if (!fuzz_ok(rs_event_list_parse(list, text)) && rs_event_list_count(list))
		abort(); // It is all or none.
	for (size_t i = 0; i < rs_event_list_count(list); i++)
		fuzz_touch(rs_event_name(rs_event_leader(rs_event_list_at(list, i))));
	return 0;
}
