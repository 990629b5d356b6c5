// Shorthands for errors, and the way to a caller's listener.
#pragma once

#include <ringside/base.h>

#define rs_error_invalid(...) rs_error_new(RS_ERROR_INVALID, __VA_ARGS__)
#define rs_error_corrupt(...) rs_error_new(RS_ERROR_CORRUPT, __VA_ARGS__)
#define rs_error_unsupported(...) rs_error_new(RS_ERROR_UNSUPPORTED, __VA_ARGS__)
#define rs_error_not_found(...) rs_error_new(RS_ERROR_NOT_FOUND, __VA_ARGS__)

// Returns the out-of-memory error from the calling function unless `allocated` is true.
#define RS_TRY_ALLOC(allocated)                                                                    \
	do {                                                                                       \
		if (!(allocated))                                                                  \
			return rs_error_no_memory();                                               \
	} while (0)

// Keeps the first of several errors in *first, and frees the others. `next` may be NULL.
void rs_error_keep_first(struct rs_error **first, struct rs_error *next);

// Both accept a NULL listener. rs_warn() frees the warning.
void rs_warn(const struct rs_listener *listener, struct rs_error *warning);
void rs_progress(const struct rs_listener *listener, const char *activity, uint64_t done,
		 uint64_t total);
