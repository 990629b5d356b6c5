// A registry whose warnings are kept, and scratch files, for the tests of binaries.
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <ringside/binary.h>

#include "../check.h"
#include "base/file.h"

struct fixture {
	struct rs_listener listener;
	struct rs_buf warnings;
	struct rs_binaries *binaries;
};

#define FIXTURE(name) [[gnu::cleanup(close_fixture)]] struct fixture name = {}

static inline void keep_warning(void *context, const struct rs_error *warning)
{
	rs_buf_printf(context, "%s\n", rs_error_message(warning));
}

static inline void close_fixture(struct fixture *fixture)
{
	rs_binaries_free(RS_MOVE(fixture->binaries));
	rs_buf_free(&fixture->warnings);
}

// A live registry, unless there is an origin.
static inline void open_fixture(struct fixture *fixture, struct rs_binaries_opts opts,
				struct rs_origin *origin)
{
	close_fixture(fixture);
	fixture->listener = (struct rs_listener){ &fixture->warnings, keep_warning };
	opts.size = sizeof(opts);
	opts.listener = &fixture->listener;
	assert_ok(rs_binaries_new(&opts, &fixture->binaries));
	if (origin) {
		origin->size = sizeof(*origin);
		assert_ok(rs_binaries_set_origin(fixture->binaries, origin));
	}
}

static inline struct rs_binary *get_binary(struct fixture *fixture, struct rs_code_source source)
{
	struct rs_binary *binary;
	source.size = sizeof(source);
	assert_ok(rs_binaries_get(fixture->binaries, &source, &binary));
	return binary;
}

static inline const char *name_at(struct rs_binary *binary, uint64_t address, uint64_t time)
{
	struct rs_symbol symbol;
	return rs_binary_symbol(binary, address, time, &symbol) ? symbol.name : "?";
}

#define assert_warned(fixture, words) require(strstr(rs_buf_string(&(fixture).warnings), words))
#define assert_quiet(fixture) assert_string_equal(rs_buf_string(&(fixture).warnings), "")

static inline void write_file(const char *path, int flags, const void *bytes, size_t size)
{
	RS_AUTO_CLOSE int fd = open(path, O_WRONLY | O_CREAT | flags, 0700);
	require(fd >= 0 && rs_write_all(fd, bytes, size) == 0);
}

static inline void write_text(const char *path, const char *text)
{
	write_file(path, O_TRUNC, text, strlen(text));
}

// Tests run in a folder of their own.
static inline const char *scratch_path(char path[PATH_MAX], const char *name)
{
	require(getcwd(path, PATH_MAX - NAME_MAX));
	snprintf(path + strlen(path), NAME_MAX, "/%s", name);
	return path;
}
