// The final count of what found no room in the rings.
#pragma once

#include "record/recorder.h"

// Once all threads have stopped: corrects `figures`, and stores the loss that no record has told.
// It adds to *margin how far the count may be off.
RS_MUST_USE struct rs_error *rs_loss_settle(struct rs_recorder *recorder,
					    struct rs_file_account *figures, uint64_t *margin);
// Fills in how much of a timer's count gave samples, once the account has its other figures.
RS_MUST_USE struct rs_error *rs_loss_find_unsampled(const struct rs_recorder *recorder,
						    struct rs_recorder_account *account);
