#include "process/change.h"

#include <string.h>

#include "base/common.h"
#include "base/error.h"

static const char **text_of(struct rs_record *record)
{
	if (rs_record_is_mmap(record))
		return &record->mmap.path;
	if (record->type == PERF_RECORD_COMM)
		return &record->comm.name;
	return record->type == PERF_RECORD_KSYMBOL ? &record->ksymbol.name : NULL;
}

static bool describe_code(const struct rs_record *record, struct rs_code_source *ret)
{
	if (record->type == PERF_RECORD_KSYMBOL) {
		*ret = (struct rs_code_source){
			.size = sizeof(*ret),
			.path = record->ksymbol.name,
			.start = record->ksymbol.start,
			.length = record->ksymbol.length,
			.pid = -1,
			.space = RS_CODE_KSYMBOL,
		};
		return !(record->ksymbol.flags & PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER);
	}
	if (!rs_record_is_mmap(record))
		return false;
	const struct rs_mmap_record *mmap = &record->mmap;
	*ret = (struct rs_code_source){
		.size = sizeof(*ret),
		.path = mmap->path,
		.build_id = mmap->build_id_size ? mmap->build_id : NULL,
		.build_id_size = mmap->build_id_size,
		.start = mmap->start,
		.length = mmap->length,
		.pgoff = mmap->pgoff,
		.inode = mmap->inode,
		.inode_generation = mmap->inode_generation,
		.major = mmap->major,
		.minor = mmap->minor,
		.pid = mmap->pid,
		.space = rs_mmap_is_kernel(record) ? RS_CODE_KERNEL : RS_CODE_USER,
	};
	return true;
}

struct rs_error *rs_change_new(struct rs_binaries *binaries, const struct rs_record *record,
			       struct rs_change **ret)
{
	struct rs_record copy = *record;
	const char **text = text_of(&copy);
	size_t text_size = text ? strlen(*text) + 1 : 0;
	RS_AUTO(rs_change) *change = malloc(sizeof(*change) + text_size);
	RS_TRY_ALLOC(change);
	*change = (struct rs_change){ .references = 1 };
	if (text)
		*text = memcpy(change->text, *text, text_size);
	change->record = copy;

	struct rs_code_source source;
	if (describe_code(&change->record, &source)) {
		RS_TRY(rs_binaries_get(binaries, &source, &change->binary));
		if (!rs_binary_is_absolute(change->binary))
			change->bias = source.pgoff - source.start;
	}
	*ret = RS_MOVE(change);
	return NULL;
}

void rs_change_unref(struct rs_change *change)
{
	if (!change || --change->references)
		return;
	rs_binary_unref(change->binary);
	free(change);
}
