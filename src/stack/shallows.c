#include "stack/shallows.h"

#include "base/common.h"

constexpr uint64_t SPELL = RS_NS_PER_S;

static struct rs_shallow *slot_of(struct rs_shallows *shallows, uint64_t thread)
{
	return &shallows->slots[thread % RS_COUNT_OF(shallows->slots)];
}

struct rs_reach rs_shallows_follow(struct rs_shallows *shallows, uint64_t thread, uint64_t time)
{
	struct rs_shallow *slot = slot_of(shallows, thread);
	if (slot->thread != thread)
		*slot = (struct rs_shallow){ thread, time };
	else if (time > slot->since + SPELL)
		*slot = (struct rs_shallow){
			thread, time, 0, { slot->highest_sp, slot->lately.samples }
		};
	return slot->lately;
}

void rs_shallows_note(struct rs_shallows *shallows, uint64_t thread, uint64_t sp)
{
	struct rs_shallow *slot = slot_of(shallows, thread);
	if (slot->thread != thread)
		return;
	slot->highest_sp = RS_MAX(slot->highest_sp, sp);
	slot->lately =
		(struct rs_reach){ RS_MAX(slot->lately.highest_sp, sp), slot->lately.samples + 1 };
}
