#include "process/change.h"

#include <string.h>

#include "base/common.h"
#include "base/error.h"
#include "base/hash.h"
#include "binary/binary.h"

static const char **text_of(struct rs_record *record)
{
	if (rs_record_is_mmap(record))
		return &record->mmap.path;
	if (record->type == PERF_RECORD_COMM)
		return &record->comm.name;
	return record->type == PERF_RECORD_KSYMBOL ? &record->ksymbol.name : nullptr;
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
		.build_id = mmap->build_id_size ? mmap->build_id : nullptr,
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

static bool is_same_file(const struct rs_recent_file *recent, const struct rs_mmap_record *mmap)
{
	const struct rs_mmap_record *known = &recent->mmap;
	return recent->binary && known->inode == mmap->inode &&
	       known->inode_generation == mmap->inode_generation && known->major == mmap->major &&
	       known->minor == mmap->minor && known->build_id_size == mmap->build_id_size &&
	       memcmp(known->build_id, mmap->build_id, sizeof(mmap->build_id)) == 0 &&
	       strcmp(rs_binary_path(recent->binary), mmap->path) == 0;
}

static struct rs_error *find_binary(struct rs_code_finder *finder,
				    const struct rs_code_source *source, struct rs_change *change)
{
	// A live file may have been replaced since it was last mapped.
	if (source->space != RS_CODE_USER || finder->binaries->live)
		return rs_binaries_get(finder->binaries, source, &change->binary);
	const struct rs_mmap_record *mmap = &change->record.mmap;
	struct rs_recent_file *recent =
		&finder->recent[rs_hash_bytes(mmap->path, strlen(mmap->path)) %
				RS_COUNT_OF(finder->recent)];
	if (is_same_file(recent, mmap)) {
		change->binary = rs_binary_ref(recent->binary);
		return nullptr;
	}
	RS_TRY(rs_binaries_get(finder->binaries, source, &change->binary));
	// Such a registry keeps its binaries until it is freed.
	if (rs_binary_kind(change->binary) == RS_BINARY_FILE)
		*recent = (struct rs_recent_file){ change->binary, *mmap };
	return nullptr;
}

struct rs_error *rs_change_new(struct rs_code_finder *finder, const struct rs_record *record,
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
		RS_TRY(find_binary(finder, &source, change));
		if (!rs_binary_is_absolute(change->binary))
			change->bias = source.pgoff - source.start;
	}
	*ret = RS_MOVE(change);
	return nullptr;
}

void rs_change_unref(struct rs_change *change)
{
	if (!change || --change->references)
		return;
	rs_binary_unref(change->binary);
	free(change);
}
