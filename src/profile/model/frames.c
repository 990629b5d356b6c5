// Makes a profile's binaries, functions and frames from the named sites.
#include "base/buf.h"
#include "base/error.h"
#include "profile/model/builder.h"

struct function_key {
	uint64_t namesake; // 0 for the first of its name.
	uint32_t binary;
	uint16_t kind, kernel;
	char name[];
};

struct frame_key {
	uint64_t address;
	const char *file; // One of `files`, so equal text is an equal pointer.
	uint32_t function, line;
	uint32_t inlined, kernel;
};

// Where the code of the functions with one name starts.
struct starts {
	uint64_t lowest, highest;
};

struct tables {
	struct rs_builder *builder;
	struct rs_profile_store *store;
	struct rs_map binary_ids;   // By handle, plus one.
	struct rs_ranking binaries; // A path, a NUL and a build id.
	struct rs_ranking functions, frames;
	struct rs_map function_ids;   // By the address of a name that one was made from, plus one.
	RS_VEC(struct starts) starts; // By those ids.
	struct rs_map files_by_pointer;
	struct rs_intern files;
	RS_VEC(const char *) file_copies;
	struct rs_buf key;
};

// The first used site from `site` on; SIZE_MAX if there is none.
static size_t next_used(const struct rs_builder *builder, size_t site)
{
	while (site < builder->sites.list.count && !builder->used_sites[site])
		site++;
	return site < builder->sites.list.count ? site : SIZE_MAX;
}

static const char *after(const char *text)
{
	return text + strlen(text) + 1;
}

static int order_binaries(const void *first, const void *second)
{
	int order = strcmp(first, second);
	return order ? order : strcmp(after(first), after(second));
}

static uint32_t intern_key(struct tables *tables, struct rs_ranking *ranking)
{
	size_t size = tables->key.size;
	tables->key.size = 0;
	return tables->key.failed ? RS_NONE
				  : rs_intern_add(&ranking->table, tables->key.bytes, size);
}

static bool add_binary(struct tables *tables, struct rs_binary *binary)
{
	struct rs_map_entry *entry = rs_map_insert(&tables->binary_ids, (uintptr_t)binary);
	if (!entry || entry->value)
		return entry;
	rs_buf_text(&tables->key, binary ? rs_binary_path(binary) : "[unknown]");
	rs_buf_char(&tables->key, '\0');
	uint8_t id[RS_MAX_BUILD_ID];
	size_t size = binary ? rs_binary_build_id(binary, id) : 0;
	for (size_t i = 0; i < size; i++)
		rs_buf_hex(&tables->key, id[i], 2, '0');
	entry->value = (uint32_t)(intern_key(tables, &tables->binaries) + 1);
	return entry->value;
}

static uint32_t binary_index(const struct tables *tables, const struct rs_binary *binary)
{
	return tables->binaries
		.ranks[rs_map_find(&tables->binary_ids, (uintptr_t)binary)->value - 1];
}

static struct rs_error *make_binaries(struct tables *tables)
{
	for (size_t site = 0; (site = next_used(tables->builder, site)) != SIZE_MAX; site++)
		RS_TRY_ALLOC(add_binary(tables, tables->builder->sites.list.items[site].binary));
	RS_TRY_ALLOC(rs_ranking_sort(&tables->binaries, order_binaries));
	struct rs_profile_store *store = tables->store;
	size_t count = rs_ranking_count(&tables->binaries);
	struct rs_profile_binary *binaries = rs_store_table(store, count, struct rs_profile_binary);
	RS_TRY_ALLOC(binaries);
	for (size_t i = 0; i < count; i++) {
		const char *key = rs_ranking_key(&tables->binaries, i);
		const char *path = rs_arena_strdup(&store->arena, key);
		const char *build_id = rs_arena_strdup(&store->arena, after(key));
		RS_TRY_ALLOC(path && build_id);
		binaries[i] = (struct rs_profile_binary){ path, path, build_id };
	}
	store->profile.binaries = binaries;
	store->profile.binary_count = count;
	for (size_t site = 0; (site = next_used(tables->builder, site)) != SIZE_MAX; site++) {
		struct rs_binary *handle = tables->builder->sites.list.items[site].binary;
		struct rs_profile_binary *binary = &binaries[binary_index(tables, handle)];
		if (handle && !binary->binary) {
			binary->binary = rs_binary_ref(handle);
			binary->name = rs_binary_name(handle);
		}
	}
	return nullptr;
}

static enum rs_function_kind kind_of(const struct rs_site *site, const struct rs_naming *naming,
				     uint32_t depth)
{
	if (site->mark)
		return site->mark == RS_FRAME_TRUNCATED ? RS_FUNCTION_TRUNCATED
							: RS_FUNCTION_INFERRED;
	return naming->is_named || depth + 1 < naming->count ? RS_FUNCTION_NAMED
							     : RS_FUNCTION_UNNAMED;
}

static int order_functions(const void *first, const void *second)
{
	const struct function_key *a = first;
	const struct function_key *b = second;
	RS_ORDER_BY(binary);
	RS_ORDER_BY(kind);
	RS_ORDER_BY(kernel);
	int order = strcmp(a->name, b->name);
	return order ? order : RS_COMPARE(a->namesake, b->namesake);
}

// RS_NONE without memory, as below.
static uint32_t add_function(struct tables *tables, const struct function_key *key,
			     const char *name)
{
	rs_buf_add(&tables->key, key, sizeof(*key));
	rs_buf_text(&tables->key, name);
	return intern_key(tables, &tables->functions);
}

static uint32_t find_function(struct tables *tables, const struct function_key *key,
			      const char *name)
{
	struct rs_map_entry *entry = rs_map_insert(&tables->function_ids, (uintptr_t)name);
	if (!entry)
		return RS_NONE;
	uint32_t id = (uint32_t)entry->value - 1;
	if (id != RS_NONE &&
	    memcmp(rs_intern_key(&tables->functions.table, id), key, sizeof(*key)) == 0)
		return id;
	id = add_function(tables, key, name);
	if (id == tables->starts.count &&
	    !rs_vec_push(&tables->starts, (struct starts){ UINT64_MAX, 0 }))
		return RS_NONE;
	entry->value = (uint32_t)(id + 1);
	return id;
}

// A JIT compiles one function many times.
static bool has_own_start(const struct rs_site *site, const struct rs_naming *naming)
{
	return naming->has_symbol && !rs_site_is_jit(site);
}

// Leaves the ids of each site's functions in `site_frames`.
static struct rs_error *find_functions(struct tables *tables)
{
	struct rs_builder *builder = tables->builder;
	for (size_t index = 0; (index = next_used(builder, index)) != SIZE_MAX; index++) {
		const struct rs_site *site = &builder->sites.list.items[index];
		const struct rs_naming *naming = &builder->names.namings[index];
		uint32_t *ids = &builder->site_frames[builder->runs[index].first];
		struct function_key key = { .binary = binary_index(tables, site->binary),
					    .kernel = (uint16_t)site->kernel };
		for (uint32_t depth = 0; depth < naming->count; depth++) {
			key.kind = kind_of(site, naming, depth);
			ids[depth] = find_function(tables, &key, naming->frames[depth].function);
			RS_TRY_ALLOC(ids[depth] != RS_NONE);
		}
		if (has_own_start(site, naming)) {
			struct starts *starts = &tables->starts.items[ids[naming->count - 1]];
			starts->lowest = RS_MIN(starts->lowest, naming->start);
			starts->highest = RS_MAX(starts->highest, naming->start);
		}
	}
	return nullptr;
}

// Static functions and overloads may share a name. Where they do, inlined code that has it could be
// of either, and so makes a function of its own.
static struct rs_error *part_namesakes(struct tables *tables)
{
	struct rs_builder *builder = tables->builder;
	for (size_t index = 0; (index = next_used(builder, index)) != SIZE_MAX; index++) {
		const struct rs_naming *naming = &builder->names.namings[index];
		uint32_t *ids = &builder->site_frames[builder->runs[index].first];
		for (uint32_t depth = 0; depth < naming->count; depth++) {
			struct starts starts = tables->starts.items[ids[depth]];
			uint64_t start = depth + 1 == naming->count && naming->has_symbol
						 ? naming->start
						 : UINT64_MAX;
			if (starts.lowest >= starts.highest || start == starts.lowest)
				continue;
			const struct function_key *first =
				rs_intern_key(&tables->functions.table, ids[depth]);
			struct function_key key = *first;
			key.namesake = start;
			ids[depth] = add_function(tables, &key, first->name);
			RS_TRY_ALLOC(ids[depth] != RS_NONE);
		}
	}
	return nullptr;
}

static struct rs_error *rank_functions(struct tables *tables)
{
	RS_TRY(find_functions(tables));
	// Another recording may have the same function at another address.
	if (tables->builder->recording_count == 1)
		RS_TRY(part_namesakes(tables));
	RS_TRY_ALLOC(rs_ranking_sort(&tables->functions, order_functions));
	return nullptr;
}

static struct rs_profile_function *make_functions(struct tables *tables)
{
	struct rs_profile_store *store = tables->store;
	size_t count = rs_ranking_count(&tables->functions);
	struct rs_profile_function *functions =
		rs_store_table(store, count, struct rs_profile_function);
	for (size_t i = 0; functions && i < count; i++) {
		const struct function_key *key = rs_ranking_key(&tables->functions, i);
		const char *name = rs_arena_strdup(&store->arena, key->name);
		if (!name)
			return nullptr;
		functions[i] = (struct rs_profile_function){ name, "", key->binary,
							     (uint8_t)key->kind, key->kernel };
	}
	store->profile.functions = functions;
	store->profile.function_count = count;
	return functions;
}

// The profile's one copy of a file's name; NULL without memory.
static const char *keep_file(struct tables *tables, const char *file)
{
	struct rs_map_entry *entry = rs_map_insert(&tables->files_by_pointer, (uintptr_t)file);
	if (!entry || entry->pointer)
		return entry ? entry->pointer : nullptr;
	const char *text = file ? file : "";
	uint32_t id = rs_intern_add_text(&tables->files, text);
	if (id == tables->file_copies.count &&
	    !rs_vec_push(&tables->file_copies, rs_arena_strdup(&tables->store->arena, text)))
		return nullptr;
	entry->pointer = id == RS_NONE ? nullptr : (void *)tables->file_copies.items[id];
	return entry->pointer;
}

// A function's file is the one at its lowest address that has any. `lowest` is that, by function.
static void offer_file(struct rs_profile_function *function, uint64_t *lowest, uint64_t address,
		       const char *file)
{
	if (*file && (!*function->file || address < *lowest ||
		      (address == *lowest && strcmp(file, function->file) < 0))) {
		function->file = file;
		*lowest = address;
	}
}

static int order_frames(const void *first, const void *second)
{
	const struct frame_key *a = first;
	const struct frame_key *b = second;
	RS_ORDER_BY(function);
	RS_ORDER_BY(address);
	RS_ORDER_BY(inlined);
	RS_ORDER_BY(line);
	return strcmp(a->file, b->file);
}

// Replaces the ids of functions in `site_frames` with those of frames.
static struct rs_error *rank_frames(struct tables *tables)
{
	struct rs_builder *builder = tables->builder;
	struct rs_profile_function *functions = make_functions(tables);
	RS_AUTO_FREE uint64_t *lowest =
		calloc(rs_ranking_count(&tables->functions) + 1, sizeof(*lowest));
	const char *no_file = keep_file(tables, nullptr);
	RS_TRY_ALLOC(functions && lowest && no_file);
	for (size_t index = 0; (index = next_used(builder, index)) != SIZE_MAX; index++) {
		const struct rs_site *site = &builder->sites.list.items[index];
		const struct rs_naming *naming = &builder->names.namings[index];
		uint32_t *ids = &builder->site_frames[builder->runs[index].first];
		for (uint32_t depth = 0; depth < naming->count; depth++) {
			uint32_t function = tables->functions.ranks[ids[depth]];
			const char *file = keep_file(tables, naming->frames[depth].file);
			RS_TRY_ALLOC(file);
			offer_file(&functions[function], &lowest[function], site->address, file);
			struct frame_key key = {
				0, no_file, function, 0, depth + 1 < naming->count, site->kernel
			};
			if (builder->opts->detail >= RS_DETAIL_ADDRESSES) {
				key.address = site->address;
				key.file = file;
				key.line = naming->frames[depth].line;
			}
			ids[depth] = rs_intern_add(&tables->frames.table, &key, sizeof(key));
			RS_TRY_ALLOC(ids[depth] != RS_NONE);
		}
	}
	RS_TRY_ALLOC(rs_ranking_sort(&tables->frames, order_frames));
	return nullptr;
}

static struct rs_error *make_tables(struct tables *tables, size_t site_frame_count)
{
	RS_TRY(make_binaries(tables));
	RS_TRY(rank_functions(tables));
	RS_TRY(rank_frames(tables));
	struct rs_profile_store *store = tables->store;
	size_t count = rs_ranking_count(&tables->frames);
	struct rs_profile_frame *frames = rs_store_table(store, count, struct rs_profile_frame);
	RS_TRY_ALLOC(frames);
	for (size_t i = 0; i < count; i++) {
		const struct frame_key *key = rs_ranking_key(&tables->frames, i);
		frames[i] = (struct rs_profile_frame){ key->address,  key->file,    key->line,
						       key->function, key->inlined, key->kernel };
	}
	store->profile.frames = frames;
	store->profile.frame_count = count;
	uint32_t *site_frames = tables->builder->site_frames;
	for (size_t i = 0; i < site_frame_count; i++)
		site_frames[i] = tables->frames.ranks[site_frames[i]];
	return nullptr;
}

struct rs_error *rs_builder_make_frames(struct rs_builder *builder)
{
	RS_TRY_ALLOC(builder->runs = calloc(builder->sites.list.count + 1, sizeof(*builder->runs)));
	size_t count = 0;
	for (size_t site = 0; (site = next_used(builder, site)) != SIZE_MAX; site++) {
		builder->runs[site] = (struct rs_frame_run){ (uint32_t)count,
							     builder->names.namings[site].count };
		count += builder->runs[site].count;
	}
	builder->site_frames = count < RS_NONE ? rs_indexes_new(count) : nullptr;
	RS_TRY_ALLOC(builder->site_frames);

	struct tables tables = { builder, builder->store };
	struct rs_error *error = make_tables(&tables, count);
	rs_map_free(&tables.binary_ids);
	rs_ranking_free(&tables.binaries);
	rs_ranking_free(&tables.functions);
	rs_ranking_free(&tables.frames);
	rs_map_free(&tables.function_ids);
	rs_vec_free(&tables.starts);
	rs_map_free(&tables.files_by_pointer);
	rs_intern_free(&tables.files);
	rs_vec_free(&tables.file_copies);
	rs_buf_free(&tables.key);
	return error;
}
