/**
 * What every part of libringside shares: errors, options that can grow, and the listener.
 *
 * A call that can fail returns an error, which the caller owns; NULL is success. Outputs come last
 * and are written only on success. Every close and free call accepts NULL. A handle belongs to one
 * thread at a time unless its header says otherwise. The library never prints or exits.
 *
 * An options struct starts with `size`, the caller's sizeof. Zero means default in every other
 * field, and NULL in place of the struct means all defaults. A field that this build does not know
 * is refused unless it is zero.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RS_API __attribute__((visibility("default")))
#define RS_MUST_USE __attribute__((warn_unused_result))
#define RS_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

#ifdef __cplusplus
#define RS_BEGIN_DECLS extern "C" {
#define RS_END_DECLS }
#else
#define RS_BEGIN_DECLS
#define RS_END_DECLS
#endif

/** In a function that returns an error: passes on the error of `call`, if there is one. */
#define RS_TRY(call)                                                                               \
	do {                                                                                       \
		struct rs_error *rs_try_error = (call);                                            \
		if (rs_try_error)                                                                  \
			return rs_try_error;                                                       \
	} while (0)

/** `RS_AUTO(rs_thing) *thing = NULL;` releases the thing when the scope ends. */
#define RS_AUTO(type) __attribute__((cleanup(type##_drop))) struct type
/** Makes RS_AUTO work for `type`, which `release` frees. */
#define RS_DEFINE_AUTO(type, release)                                                              \
	__attribute__((unused)) static inline void type##_drop(struct type **held)                 \
	{                                                                                          \
		release(*held);                                                                    \
	}
/** Yields a pointer and clears its variable, so that the scope no longer owns it. */
#define RS_MOVE(pointer)                                                                           \
	__extension__({                                                                            \
		__typeof__(pointer) rs_moved = (pointer);                                          \
		(pointer) = NULL;                                                                  \
		rs_moved;                                                                          \
	})

RS_BEGIN_DECLS

/** The library's version, as "major.minor.patch". */
RS_API const char *rs_version(void);

/** What failed, why, and what to do about it. */
struct rs_error;

enum rs_error_kind {
	RS_ERROR_SYSTEM = 1, /**< A system call or another library failed. */
	RS_ERROR_NO_MEMORY,
	RS_ERROR_INVALID,     /**< The request is wrong: a bad argument, or options that clash. */
	RS_ERROR_CORRUPT,     /**< The input is damaged or foreign, or past a stated limit. */
	RS_ERROR_UNSUPPORTED, /**< The request is sound, but cannot be met here. */
	RS_ERROR_NOT_FOUND,   /**< The input does not hold what was asked for. */
};

RS_API enum rs_error_kind rs_error_kind(const struct rs_error *error);
/** The errno value behind the error, or 0. */
RS_API int rs_error_errno(const struct rs_error *error);
/** One line, owned by the error. It may quote untrusted names: see rs_text_write(). */
RS_API const char *rs_error_message(const struct rs_error *error);
/** What the user can do, or NULL. Owned by the error. */
RS_API const char *rs_error_remedy(const struct rs_error *error);
RS_API void rs_error_free(struct rs_error *error);
RS_DEFINE_AUTO(rs_error, rs_error_free)

/* Hooks and callbacks make errors with these. None returns NULL, even without memory. */
#define RS_NEW_ERROR RS_API RS_MUST_USE __attribute__((returns_nonnull)) struct rs_error *
RS_NEW_ERROR rs_error_new(enum rs_error_kind kind, const char *format, ...) RS_PRINTF(2);
/** The message ends with the text for `cause`, an errno value. */
RS_NEW_ERROR rs_error_os(int cause, const char *format, ...) RS_PRINTF(2);
RS_NEW_ERROR rs_error_no_memory(void);
/** Sets the remedy, and returns `error`. */
RS_NEW_ERROR rs_error_with_remedy(struct rs_error *error, const char *format, ...) RS_PRINTF(2);
/** Puts "context: " before the message, and returns `error`. */
RS_NEW_ERROR rs_error_with_context(struct rs_error *error, const char *format, ...) RS_PRINTF(2);

/**
 * Hears of what does not end a call. Either function may be NULL, and both may be called from
 * several of the library's threads at once. It must outlive whatever it is given to.
 */
struct rs_listener {
	void *context;
	/** `warning` is borrowed for the call. */
	void (*warn)(void *context, const struct rs_error *warning);
	/** `total` is 0 when unknown. A NULL `activity` says that the work is over. */
	void (*progress)(void *context, const char *activity, uint64_t done, uint64_t total);
};

RS_END_DECLS
