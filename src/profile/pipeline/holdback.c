#include "profile/pipeline/holdback.h"

#include <errno.h>

#include "base/error.h"
#include "base/file.h"
#include "profile/pipeline/indexer.h"

// Dropped pages come back cheaply; a file is worth avoiding for longer.
constexpr uint64_t MAPPED_BUDGET = 16 * RS_MIB;
constexpr uint64_t COPIED_BUDGET = 48 * RS_MIB;

struct rs_held_chunk *rs_holdback_wrap(const struct rs_chunk *chunk, uint64_t position)
{
	struct rs_held_chunk *held = malloc(sizeof(*held));
	if (held)
		*held = (struct rs_held_chunk){
			.chunk = chunk,
			.bytes = (const char *)chunk->first,
			.size = rs_chunk_size(chunk),
			.position = position,
			.newest_time = chunk->newest_time,
		};
	return held;
}

static struct rs_error *spill(struct rs_holdback *holdback, struct rs_held_chunk *held)
{
	if (holdback->spill_fd < 0)
		holdback->spill_fd = rs_open_temporary();
	int cause = holdback->spill_fd < 0
			    ? errno
			    : rs_write_all(holdback->spill_fd, held->bytes, held->size);
	if (cause)
		return rs_error_with_remedy(
			rs_error_os(cause, "cannot keep unordered records in %s",
				    rs_temporary_folder()),
			"set TMPDIR to a folder that has room for the uncompressed recording");
	held->spill_offset = holdback->spill_size;
	holdback->spill_size += held->size;
	held->bytes = nullptr;
	rs_reader_release(holdback->reader, RS_MOVE(held->chunk));
	return nullptr;
}

struct rs_error *rs_holdback_hold(struct rs_holdback *holdback, struct rs_held_chunk *held)
{
	bool is_mapped = held->chunk->is_mapped;
	held->is_counted = holdback->counted_bytes < (is_mapped ? MAPPED_BUDGET : COPIED_BUDGET);
	if (held->is_counted)
		holdback->counted_bytes += held->size;
	else if (is_mapped)
		rs_reader_evict(holdback->reader, held->chunk);
	else
		return spill(holdback, held);
	return nullptr;
}

struct rs_error *rs_holdback_fetch(struct rs_holdback *holdback, struct rs_held_chunk *held)
{
	if (held->is_counted)
		holdback->counted_bytes -= held->size;
	held->is_counted = false;
	if (held->bytes)
		return nullptr;
	RS_AUTO_FREE char *bytes = malloc(held->size);
	RS_TRY_ALLOC(bytes);
	ssize_t got = rs_read_at(holdback->spill_fd, held->spill_offset, held->size, bytes);
	if (got != (ssize_t)held->size)
		return rs_error_os(got < 0 ? errno : EIO, "cannot read back a temporary file");
	held->bytes = RS_MOVE(bytes);
	return nullptr;
}

void rs_holdback_release(const struct rs_holdback *holdback, struct rs_held_chunk *list)
{
	while (list) {
		struct rs_held_chunk *held = list;
		list = held->next;
		if (held->chunk)
			rs_reader_release(holdback->reader, held->chunk);
		else
			free((char *)held->bytes);
		free(held);
	}
}

void rs_holdback_free(struct rs_holdback *holdback)
{
	rs_drop_fd(&holdback->spill_fd);
}
