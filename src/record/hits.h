// The code that samples ran through, so that a recording can carry its names.
#pragma once

#include <ringside/recorder.h>
#include <ringside/unwind.h>

struct rs_hits;

RS_MUST_USE struct rs_error *rs_hits_new(struct rs_processes *processes, struct rs_hits **ret);
void rs_hits_free(struct rs_hits *hits);
RS_MUST_USE struct rs_error *rs_hits_note(struct rs_hits *hits, const struct rs_sample *sample,
					  const struct rs_chain *chain);
RS_MUST_USE struct rs_error *rs_hits_merge(struct rs_hits *into, const struct rs_hits *from);

// The caller frees *ret. Paths last as long as the hits.
RS_MUST_USE struct rs_error *rs_hits_names(const struct rs_hits *hits, void **ret, size_t *size);
RS_MUST_USE struct rs_error *rs_hits_build_ids(const struct rs_hits *hits,
					       struct rs_file_build_id **ret, size_t *count);
// Fills in what the account says of unnamed code.
void rs_hits_count_unnamed(const struct rs_hits *hits, struct rs_recorder_account *account);
