// What a step works on: a frame's registers, and some bytes of the stack.
#pragma once

#include <string.h>

#include "base/common.h"
#include "unwind/arch.h"

struct rs_frame {
	uint64_t registers[RS_MAX_REGISTERS];
	uint64_t known;      // A bit per register.
	uint64_t pc_slot;    // Where on the stack the pc was found, or 0.
	bool exact;          // The pc is an interrupted instruction, and not a return address.
	bool sp_is_estimate; // It is only a lower bound.
};

static inline uint64_t rs_register_bit(unsigned number)
{
	return UINT64_C(1) << number;
}

static inline bool rs_frame_knows(const struct rs_frame *frame, uint64_t number)
{
	return number < RS_MAX_REGISTERS && frame->known & rs_register_bit(number);
}

static inline void rs_frame_set(struct rs_frame *frame, unsigned number, uint64_t value)
{
	frame->registers[number] = value;
	frame->known |= rs_register_bit(number);
}

struct rs_memory {
	const uint8_t *bytes;
	uint64_t start, size;
	uint64_t used;   // How far reads have gone.
	uint64_t wanted; // The address of the latest read that failed.
};

static inline bool rs_memory_read(struct rs_memory *memory, uint64_t address, uint64_t *ret)
{
	uint64_t offset = address - memory->start;
	if (RS_UNLIKELY(offset >= memory->size || memory->size - offset < sizeof(*ret))) {
		memory->wanted = address;
		return false;
	}
	memcpy(ret, memory->bytes + offset, sizeof(*ret));
	memory->used = RS_MAX(memory->used, offset + sizeof(*ret));
	return true;
}

// How a step, or a whole walk, ended. The frame changes only with RS_STEP_MOVED.
enum rs_step {
	RS_STEP_MOVED,
	RS_STEP_FIRST_FRAME,
	RS_STEP_NEEDS_MEMORY,
	RS_STEP_NEEDS_REGISTER, // One that compact rules do not follow.
	RS_STEP_LOST,
};
