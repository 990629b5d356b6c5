// Writes a stretch of the history as a recording that stands alone.
#pragma once

#include "record/recorder.h"

// A reading of the backward rings into the history.
struct rs_saving {
	uint64_t time;        // 0 if there was none.
	uint64_t whole_since; // As rs_recorder_sync() gave it.
};

// What a snapshot should hold. `facts` has its trigger, asked_ns, start_time and end_time.
struct rs_window {
	struct rs_file_snapshot facts;
	uint64_t began;          // When recording did, or else the previous file ended.
	struct rs_saving saving; // The latest made for this window.
};

// `sink` is a file's, not yet started. `account`, unless NULL, gets what finishing it tells.
RS_MUST_USE struct rs_error *rs_snapshot_write(struct rs_recorder *recorder,
					       struct rs_window window, struct rs_sink *sink,
					       struct rs_recorder_account *account);
// Moves the start of what `facts` covers up to `time`, if that is later.
void rs_snapshot_limit(struct rs_file_snapshot *facts, uint64_t time, const char *why);

#define RS_WHY_OVERWRITTEN "a backward ring overwrote older samples; a larger -m holds more"
