// Samples this program's own work, and decodes the samples where they lie in the ring.
#include <inttypes.h>
#include <ringside/ring.h>
#include <ringside/sample.h>

#include "example.h"

static void drain(struct rs_ring *ring, const struct perf_event_attr *attr)
{
	struct rs_batch batch;
	rs_ring_read(ring, &batch);
	for (const struct perf_event_header *record; (record = rs_batch_next(&batch));) {
		struct rs_sample sample;
		if (record->type == PERF_RECORD_SAMPLE && rs_sample_decode(attr, record, &sample))
			printf("cpu %d tid %d ip %#" PRIx64 " period %" PRIu64 "\n", sample.cpu,
			       sample.tid, sample.ip, sample.period);
	}
	rs_ring_release(ring, batch.at);
}

static struct rs_error *sample_self(void)
{
	RS_AUTO(rs_event_list) *list = nullptr;
	RS_TRY(rs_event_list_new(nullptr, &list));
	RS_TRY(rs_event_list_parse(list, "cpu-clock/freq=500/u"));
	struct perf_event_attr *attr = rs_event_attr(rs_event_list_at(list, 0));
	attr->sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_CPU | PERF_SAMPLE_PERIOD;
	attr->disabled = 1;
	RS_TRY(open_on_this_thread(list, nullptr));
	RS_AUTO(rs_ring_set) *rings = nullptr;
	RS_TRY(rs_ring_set_new(list, nullptr, &rings));

	RS_TRY(rs_event_list_enable(list));
	work_for(0.1);
	RS_TRY(rs_event_list_disable(list));

	for (size_t i = 0; i < rs_ring_set_count(rings); i++)
		drain(rs_ring_set_at(rings, i, RS_RING_FORWARD), attr);
	return nullptr;
}

int main(void)
{
	return exit_status(sample_self());
}
