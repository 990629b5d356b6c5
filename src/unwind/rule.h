// How to get from a frame to its caller, in eight bytes.
#pragma once

#include <ringside/binary.h>

enum rs_rule_kind {
	// The CFA (the caller's stack pointer) is a register plus cfa_offset.
	RS_RULE_FROM_SP,
	RS_RULE_FROM_FP,
	RS_RULE_GENERAL, // Needs the table's whole row.
	RS_RULE_SIGNAL,  // The same, and the caller was interrupted.
	RS_RULE_FIRST,   // The thread's or coroutine's first frame.
	RS_RULE_PLANTED, // The same, at a return address that no call pushed.
	// For code that no table covers:
	RS_RULE_SIGRETURN,     // The kernel's signal frame follows.
	RS_RULE_CLONE,         // A first frame in the child, and a leaf in the parent.
	RS_RULE_FRAME_POINTER, // The function has set one up.
	RS_RULE_FRAMELESS,     // It has not; it starts cfa_offset bytes before the address.
	RS_RULE_OPAQUE,        // Only the stack can tell which.
	RS_RULE_UNKNOWN,       // The binary is missing.
	RS_RULE_UNMAPPED,
};

constexpr int RS_RULE_MAX_CFA_OFFSET = (1 << 27) - 1;

struct rs_rule {
	uint32_t kind : 4;
	uint32_t cfa_offset : 28;
	int16_t return_offset; // From the CFA; 0 if the address is in the link register.
	int16_t fp_offset;     // From the CFA; 0 if the frame pointer is unchanged.
};

// Where some code is: what an address in a process stands for.
struct rs_site {
	struct rs_binary *binary; // NULL if nothing is mapped there.
	uint64_t address;
	bool exact; // An interrupted instruction, and not the last byte of a call.
};

struct rs_arch;

// From the binary's tables, or failing that from its instructions.
struct rs_rule rs_rule_decode(const struct rs_arch *arch, struct rs_site site);
// Whether a runtime starts its threads here, though its tables do not say so.
bool rs_site_starts_thread(struct rs_site site);
