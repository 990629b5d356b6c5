// Counts a group of events around a piece of this program's own work.
#include <inttypes.h>

#include "example.h"

static struct rs_error *count(void)
{
	RS_AUTO(rs_event_list) *list = nullptr;
	RS_TRY(rs_event_list_new(nullptr, &list));
	RS_TRY(rs_event_list_parse(list, "{task-clock,page-faults}:u"));
	for (size_t i = 0; i < rs_event_list_count(list); i++) {
		struct perf_event_attr *attr = rs_event_attr(rs_event_list_at(list, i));
		attr->disabled = 1;
		attr->read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
	}
	RS_TRY(open_on_this_thread(list, nullptr));

	RS_TRY(rs_event_list_enable(list));
	work_for(0.05);
	RS_TRY(rs_event_list_disable(list));

	for (size_t i = 0; i < rs_event_list_count(list); i++) {
		struct rs_event *event = rs_event_list_at(list, i);
		struct rs_count total;
		RS_TRY(rs_event_read(event, RS_ALL_DESCRIPTORS, &total));
		printf("%s %" PRIu64 "\n", rs_event_name(event), rs_count_scaled(&total));
	}
	return nullptr;
}

int main(void)
{
	return exit_status(count());
}
