#include "binary/kernel/kallsyms.h"

#include <errno.h>
#include <fcntl.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/file.h"
#include "base/thread.h"
#include "binary/kernel/cache.h"
#include "binary/lines.h"
#include "binary/ranges.h"

enum { CHUNK = 16 * 1024, PAGE = 4096, LARGEST_LOADED_FUNCTION = 128 * 1024 };

struct entry {
	const char *name, *module;
};

struct rs_kallsyms {
	_Atomic size_t sharers;
	char *path;
	const struct rs_listener *listener;

	pthread_mutex_t mutex;
	int fd;
	bool is_running, ended;
	bool cache_tried;
	struct rs_symbol_cache *cache;
	uint64_t base; // The address of _stext, from which the cache measures.
	struct rs_buf pending;
	rs_ranges starts; // Each value indexes `entries`. The next start is the end.
	RS_VEC(struct entry) entries;
	const char *last_module;
	struct rs_arena names;
};

struct rs_kallsyms *rs_kallsyms_new(const char *path, const struct rs_listener *listener)
{
	RS_AUTO(rs_kallsyms) *list = malloc(sizeof(*list));
	if (!list)
		return nullptr;
	*list = (struct rs_kallsyms){ .listener = listener, .fd = -1, .is_running = !path };
	list->path = strdup(path ? path : "/proc/kallsyms");
	return list->path ? RS_MOVE(list) : nullptr;
}

struct rs_kallsyms *rs_kallsyms_share(struct rs_kallsyms *list, const char *path)
{
	if (list->is_running ? path != nullptr : !path || strcmp(list->path, path) != 0)
		return nullptr;
	list->sharers++;
	return list;
}

void rs_kallsyms_free(struct rs_kallsyms *list)
{
	if (!list || list->sharers--)
		return;
	rs_drop_fd(&list->fd);
	rs_symbol_cache_close(list->cache);
	rs_buf_free(&list->pending);
	rs_vec_free(&list->starts);
	rs_vec_free(&list->entries);
	rs_arena_free(&list->names);
	free(list->path);
	free(list);
}

// "ffffffffc0201000 t name\t[module]"
static struct rs_error *add_line(struct rs_kallsyms *list, struct rs_cursor line)
{
	uint64_t address = rs_take_hex(&line);
	char type = (char)(rs_cursor_u8(&line) | 0x20);
	rs_skip_blanks(&line);
	if (!line.left || !strchr("twdb", type) || *line.at == '$')
		return nullptr;
	if (!address) {
		list->ended |= type == 't' && !list->entries.count; // All are hidden.
		return nullptr;
	}
	const uint8_t *bracket = memchr(line.at, '[', line.left);
	struct rs_cursor name =
		rs_cursor_split(&line, bracket ? (size_t)(bracket - line.at) : line.left);
	while (name.left && name.at[name.left - 1] <= ' ')
		name.left--;
	struct entry entry = { rs_arena_copy(&list->names, name.at, name.left) };
	if (bracket) {
		const char *last = list->last_module;
		if (!last || strlen(last) != line.left || memcmp(last, line.at, line.left) != 0)
			RS_TRY_ALLOC(last = rs_arena_copy(&list->names, line.at, line.left));
		entry.module = list->last_module = last;
	}
	RS_TRY_ALLOC(entry.name && rs_vec_push(&list->entries, entry) &&
		     rs_ranges_add(&list->starts, address, address, list->entries.count - 1));
	return nullptr;
}

static struct rs_error *read_chunk(struct rs_kallsyms *list)
{
	if (list->fd < 0)
		RS_TRY(rs_open_regular(AT_FDCWD, list->path, nullptr, &list->fd));
	struct rs_buf *pending = &list->pending;
	char *room = rs_buf_room(pending, CHUNK);
	RS_TRY_ALLOC(room);
	// NOLINTNEXTLINE(*.BlockInCriticalSection): other threads wait for these very bytes.
	ssize_t got = TEMP_FAILURE_RETRY(read(list->fd, room, CHUNK));
	if (got < 0)
		return rs_error_os(errno, "cannot read %s", list->path);
	pending->size += (size_t)got;
	if (!got) {
		rs_buf_char(pending, '\n');
		list->ended = true;
	}
	struct rs_cursor text = rs_cursor_over(pending->bytes, pending->size);
	for (struct rs_cursor line; rs_next_line(&text, &line);)
		RS_TRY(add_line(list, line));
	if (text.left > CHUNK)
		return rs_error_corrupt("%s is not a list of kernel symbols", list->path);
	memmove(pending->bytes, text.at, text.left);
	pending->size = text.left;
	return nullptr;
}

static void save_cache(const struct rs_kallsyms *list)
{
	struct rs_symbol_cache_draft draft = {};
	RS_VEC_EACH (start, &list->starts) {
		const struct entry *entry = &list->entries.items[start->value];
		if (start->start < list->base)
			continue;
		if (entry->module || start->start - list->base > UINT32_MAX)
			break;
		rs_symbol_cache_add(&draft, (uint32_t)(start->start - list->base), entry->name);
	}
	rs_symbol_cache_save(&draft);
}

static bool read_more(struct rs_kallsyms *list)
{
	if (list->ended)
		return false;
	struct rs_error *problem = read_chunk(list);
	if (!problem && list->ended)
		rs_ranges_sort(&list->starts);
	if (problem) {
		list->ended = true;
		list->starts.count = 0;
		rs_warn(list->listener, rs_error_with_context(problem, "no names for the kernel"));
	}
	if (list->ended)
		rs_drop_fd(&list->fd);
	if (list->ended && list->base && !list->cache)
		save_cache(list);
	return true;
}

static uint64_t find_address(struct rs_kallsyms *list, const char *name)
{
	size_t next = 0;
	do {
		next = list->ended ? 0 : next; // They have been sorted since.
		for (; next < list->starts.count; next++) {
			const struct rs_range *start = &list->starts.items[next];
			if (strcmp(list->entries.items[start->value].name, name) == 0)
				return start->start;
		}
	} while (read_more(list));
	return 0;
}

uint64_t rs_kallsyms_address(struct rs_kallsyms *list, const char *name)
{
	RS_LOCKED(&list->mutex);
	return find_address(list, name);
}

static bool has_cache(struct rs_kallsyms *list)
{
	if (list->is_running && !list->cache_tried) {
		list->cache_tried = true;
		list->base = find_address(list, "_stext");
		list->cache = list->base ? rs_symbol_cache_open() : nullptr;
	}
	return list->cache;
}

bool rs_kallsyms_read_ahead(struct rs_kallsyms *list)
{
	RS_LOCKED(&list->mutex);
	return !has_cache(list) && read_more(list);
}

static bool find_listed(struct rs_kallsyms *list, uint64_t address, struct rs_symbol *ret,
			const char **module)
{
	while (read_more(list))
		;
	// Of several names for one address this finds the last, which is perf's choice too.
	const struct rs_range *start = rs_ranges_floor(&list->starts, address);
	if (!start)
		return false;
	const struct entry *entry = &list->entries.items[start->value];
	uint64_t end = rs_align_up(start->start + PAGE, PAGE);
	if (start + 1 < list->starts.items + list->starts.count) {
		bool adjoins = entry->module
				       ? start[1].start - start->start < LARGEST_LOADED_FUNCTION
				       : !list->entries.items[start[1].value].module;
		end = adjoins ? start[1].start : RS_MIN(end, start[1].start);
	}
	*ret = (struct rs_symbol){ entry->name, start->start, end };
	*module = entry->module;
	return address < end;
}

bool rs_kallsyms_at(struct rs_kallsyms *list, uint64_t address, struct rs_symbol *ret,
		    const char **module)
{
	RS_LOCKED(&list->mutex);
	if (has_cache(list) && rs_symbol_cache_at(list->cache, address - list->base, ret)) {
		ret->start += list->base;
		ret->end += list->base;
		*module = nullptr;
	} else if ((list->base & ~address) >> 63 || !find_listed(list, address, ret, module)) {
		// One stray word in a chain, below the kernel's half, is not worth reading the
		// list.
		return false;
	}
	return strcmp(ret->name, "_etext") != 0 && strcmp(ret->name, "_einittext") != 0;
}
