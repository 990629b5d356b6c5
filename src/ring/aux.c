// AUX areas, as a client of the mapping hooks.
#include <errno.h>
#include <ringside/aux.h>
#include <sys/mman.h>

#include "base/opts.h"
#include "ring/ring.h"

struct area {
	uint8_t *data; // NULL until it is mapped.
	size_t bytes;
	bool overwrite;
	uint64_t consumed;
};

static struct rs_error *supply(void *context, const struct rs_ring_slot *slot, struct rs_ring **ret)
{
	if (!rs_event_has_aux(slot->event))
		return rs_ring_new(slot, nullptr, ret);
	if (slot->kind == RS_RING_BACKWARD)
		return rs_error_invalid("%s has an AUX area, so its ring cannot be overwritten",
					rs_event_name(slot->event));
	struct rs_aux_opts opts;
	RS_TRY(rs_opts_import(&opts, (const struct rs_aux_opts *)context));
	RS_AUTO_FREE struct area *area = calloc(1, sizeof(*area));
	RS_TRY_ALLOC(area);
	area->overwrite = opts.overwrite;
	RS_TRY(rs_ring_round(opts.bytes ? opts.bytes : 4 * RS_MIB, &area->bytes));
	RS_TRY(rs_ring_new(slot, area, ret));
	area = nullptr;
	return nullptr;
}

static struct rs_error *map(void *, struct rs_ring *ring)
{
	RS_TRY(rs_ring_map(ring));
	struct area *area = rs_ring_state(ring);
	if (!area)
		return nullptr;
	const struct rs_ring_slot *slot = rs_ring_slot(ring);
	struct perf_event_mmap_page *control = rs_ring_control(ring);
	control->aux_offset = rs_page_bytes() + slot->bytes;
	control->aux_size = area->bytes;
	void *data = mmap(nullptr, area->bytes, PROT_READ | (area->overwrite ? 0 : PROT_WRITE),
			  MAP_SHARED, slot->fd, (off_t)control->aux_offset);
	if (data == MAP_FAILED)
		return rs_ring_explain(errno, "an AUX area", area->bytes);
	area->data = data;
	return nullptr;
}

static void release(void *, struct rs_ring *ring)
{
	struct area *area = rs_ring_state(ring);
	if (area && area->data)
		munmap(area->data, area->bytes);
	free(area);
	rs_ring_free(ring);
}

struct rs_ring_hooks rs_aux_hooks(const struct rs_aux_opts *opts)
{
	return (struct rs_ring_hooks){ .size = sizeof(struct rs_ring_hooks),
				       .context = (void *)opts,
				       .supply = supply,
				       .map = map,
				       .release = release };
}

bool rs_aux_read(struct rs_ring *ring, struct rs_aux_chunk *ret)
{
	const struct area *area = rs_ring_state(ring);
	if (!area || !area->data)
		return false;
	uint64_t head = __atomic_load_n(&rs_ring_control(ring)->aux_head, __ATOMIC_ACQUIRE);
	// Some overwriting hardware gives a head that wraps with the area, and so can go back.
	if (head < area->consumed)
		head += rs_align_up(area->consumed - head, area->bytes);
	uint64_t size = RS_MIN(head - area->consumed, area->bytes);
	*ret = (struct rs_aux_chunk){ .offset = head - size, .size = size };
	return rs_split_spans(area->data, area->bytes - 1, ret->offset, size, ret->spans);
}

void rs_aux_release(struct rs_ring *ring, const struct rs_aux_chunk *chunk)
{
	struct area *area = rs_ring_state(ring);
	area->consumed = chunk->offset + chunk->size;
	if (!area->overwrite)
		__atomic_store_n(&rs_ring_control(ring)->aux_tail, area->consumed,
				 __ATOMIC_RELEASE);
}
