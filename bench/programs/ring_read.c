// Prints how many records a second one core reads and decodes from a ring that the kernel filled.
// Each round fills the ring with page faults, untimed, and then times one pass over it.
#include <errno.h>
#include <ringside/ring.h>
#include <ringside/sample.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 100, FAULTS = 4096, RING_BYTES = 256 << 10 };

static double now(void)
{
	struct timespec time;
	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static struct rs_error *cause_faults(void)
{
	size_t page = getpagesize(), bytes = FAULTS * page;
	char *memory = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (memory == MAP_FAILED)
		return rs_error_os(errno, "cannot map memory");
	madvise(memory, bytes, MADV_NOHUGEPAGE);
	for (size_t at = 0; at < bytes; at += page)
		(void)*(volatile char *)(memory + at);
	munmap(memory, bytes);
	return nullptr;
}

// Counts only samples whose fields came out right, so that no work can be left out.
static uint64_t read_all(struct rs_ring *ring, const struct perf_event_attr *attr, pid_t self)
{
	uint64_t count = 0;
	struct rs_batch batch;
	struct rs_sample sample;
	rs_ring_read(ring, &batch);
	for (const struct perf_event_header *record; (record = rs_batch_next(&batch));) {
		if (record->type != PERF_RECORD_SAMPLE)
			continue;
		if (count ? rs_sample_decode_next(attr, record, &sample)
			  : rs_sample_decode(attr, record, &sample))
			count += sample.tid == self && sample.ip && sample.time &&
				 sample.period == 1;
	}
	rs_ring_release(ring, batch.at);
	return count;
}

static struct rs_error *measure(void)
{
	RS_AUTO(rs_event_list) *list = nullptr;
	RS_AUTO(rs_threads) *self = nullptr;
	RS_AUTO(rs_ring_set) *rings = nullptr;
	RS_TRY(rs_event_list_new(nullptr, &list));
	RS_TRY(rs_event_list_parse(list, "page-faults/period=1/u"));
	struct perf_event_attr *attr = rs_event_attr(rs_event_list_at(list, 0));
	attr->sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_CPU |
			    PERF_SAMPLE_PERIOD;
	RS_TRY(rs_threads_new(&(pid_t){ RS_THIS_THREAD }, 1, &self));
	const struct rs_open_opts target = { .size = sizeof(target), .threads = self };
	const struct rs_ring_set_opts sizes = { sizeof(sizes), { RING_BYTES } };
	RS_TRY(rs_event_list_open(list, &target));
	RS_TRY(rs_ring_set_new(list, &sizes, &rings));

	uint64_t records = 0;
	double seconds = 0;
	pid_t pid = getpid();
	for (int round = 0; round < ROUNDS; round++) {
		RS_TRY(cause_faults());
		double start = now();
		records += read_all(rs_ring_set_at(rings, 0, RS_RING_FORWARD), attr, pid);
		seconds += now() - start;
	}
	if (records < (uint64_t)ROUNDS * FAULTS)
		return rs_error_new(RS_ERROR_SYSTEM, "some faults gave no sample");
	printf("%.0f records/s\n", (double)records / seconds);
	return nullptr;
}

int main(void)
{
	RS_AUTO(rs_error) *error = measure();
	if (error)
		fprintf(stderr, "%s\n", rs_error_message(error));
	return error != nullptr;
}
