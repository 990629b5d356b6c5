#include "record/hits.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/map.h"
#include "base/vec.h"
#include "stack/kernel_frames.h"

enum { RECENT_SLOTS = 4096, WORTH_COMPARING = 8 };

struct place {
	struct rs_hit hit; // The binary is NULL for the first place: all code outside any mapping.
	uint64_t time;     // Of one sample there.
	uint64_t samples;  // That were taken just there, and not in a callee.
};

struct hit_binary {
	struct rs_binary *binary;
	struct rs_map places; // From an address to its index.
};

// Nearly every frame was seen a moment ago, and this spares it the search for its mapping.
struct recent {
	uint64_t layout, ip;
	size_t place;
};

struct rs_hits {
	struct rs_process_view *view;
	RS_VEC(struct place) places;
	struct rs_map binaries; // From a serial number to a struct hit_binary.
	struct recent recent[RECENT_SLOTS];
	// The last chain, which ends where the array does, and the layouts that it was seen in.
	uint64_t last_chain[RS_MAX_CHAIN];
	uint32_t last_count;
	uint64_t last_layout, last_kernel_layout;
};

struct rs_error *rs_hits_new(struct rs_processes *processes, struct rs_hits **ret)
{
	struct rs_hits *hits = calloc(1, sizeof(*hits));
	RS_TRY_ALLOC(hits);
	struct rs_error *error = rs_vec_push(&hits->places, (struct place){})
					 ? rs_process_view_new(processes, &hits->view)
					 : rs_error_no_memory();
	if (error)
		rs_hits_free(hits);
	else
		*ret = hits;
	return error;
}

void rs_hits_free(struct rs_hits *hits)
{
	if (!hits)
		return;
	RS_MAP_EACH (entry, &hits->binaries) {
		struct hit_binary *known = entry->pointer;
		rs_binary_unref(known->binary);
		rs_map_free(&known->places);
		free(known);
	}
	rs_map_free(&hits->binaries);
	rs_vec_free(&hits->places);
	rs_process_view_free(hits->view);
	free(hits);
}

static struct hit_binary *know_binary(struct rs_hits *hits, struct rs_binary *binary)
{
	struct hit_binary *known = rs_map_pointer(&hits->binaries, rs_binary_serial(binary));
	if (known)
		return known;
	known = calloc(1, sizeof(*known));
	struct rs_map_entry *entry =
		known ? rs_map_insert(&hits->binaries, rs_binary_serial(binary)) : nullptr;
	if (!entry) {
		free(known);
		return nullptr;
	}
	known->binary = rs_binary_ref(binary);
	// Listing the kernel's symbols is slow, and should not wait for the end.
	if (rs_binary_kind(binary) == RS_BINARY_KERNEL)
		rs_binary_prefetch(binary);
	return entry->pointer = known;
}

static struct rs_error *find_place(struct rs_hits *hits, struct rs_hit hit, uint64_t time,
				   size_t *ret)
{
	struct hit_binary *known = know_binary(hits, hit.binary);
	struct rs_map_entry *entry = known ? rs_map_insert(&known->places, hit.address) : nullptr;
	RS_TRY_ALLOC(entry);
	if (!entry->value) {
		RS_TRY_ALLOC(rs_vec_push(&hits->places, (struct place){ hit, time }));
		entry->value = hits->places.count - 1;
	}
	*ret = entry->value;
	return nullptr;
}

static struct rs_error *resolve(struct rs_hits *hits, bool in_kernel, uint64_t time,
				struct recent *recent)
{
	const struct rs_mapping *mapping = in_kernel
						   ? rs_process_view_kernel(hits->view, recent->ip)
						   : rs_process_view_user(hits->view, recent->ip);
	recent->place = 0;
	if (!mapping)
		return nullptr;
	struct rs_hit hit = { mapping->binary, rs_mapping_address(mapping, recent->ip) };
	return find_place(hits, hit, time, &recent->place);
}

static inline struct rs_error *note(struct rs_hits *hits, const struct rs_task *task, uint64_t time,
				    uint64_t ip, bool is_leaf)
{
	bool in_kernel = (int64_t)ip < 0;
	uint64_t layout = in_kernel ? task->kernel_layout : task->layout;
	struct recent *recent = &hits->recent[rs_hash_word(ip + layout) % RECENT_SLOTS];
	if (RS_UNLIKELY(recent->ip != ip || recent->layout != layout)) {
		*recent = (struct recent){ layout, ip };
		RS_TRY(resolve(hits, in_kernel, time, recent));
	}
	hits->places.items[recent->place].samples += is_leaf;
	return nullptr;
}

// How many of its innermost words need noting. Deep stacks mostly differ near their leaves.
static uint32_t count_new_words(struct rs_hits *hits, const struct rs_task *task,
				const struct rs_chain *chain)
{
	if (chain->count < WORTH_COMPARING || chain->count > RS_MAX_CHAIN)
		return chain->count;
	bool is_same_layout = task->layout == hits->last_layout &&
			      task->kernel_layout == hits->last_kernel_layout;
	uint64_t *last = hits->last_chain + RS_MAX_CHAIN - chain->count;
	uint32_t least =
		chain->count - (is_same_layout ? RS_MIN(chain->count, hits->last_count) : 0);
	uint32_t count = chain->count;
	while (count > least && last[count - 1] == chain->words[count - 1])
		count--;
	memcpy(last, chain->words, count * sizeof(*last));
	hits->last_count = chain->count;
	hits->last_layout = task->layout;
	hits->last_kernel_layout = task->kernel_layout;
	return RS_MIN(count + 1, chain->count); // The word before it says how a word is read.
}

struct rs_error *rs_hits_note(struct rs_hits *hits, const struct rs_sample *sample,
			      const struct rs_chain *chain)
{
	uint64_t time = sample->time;
	const struct rs_task *task =
		rs_process_view_seek(hits->view, sample->pid, sample->tid, time);
	RS_TRY(note(hits, task, time, sample->ip, true));
	bool is_return_address = false;
	for (uint32_t i = 0, count = count_new_words(hits, task, chain); i < count; i++) {
		uint64_t word = chain->words[i];
		if (word < PERF_CONTEXT_MAX && word > RS_FRAME_INFERRED)
			RS_TRY(note(hits, task, time, word - is_return_address, false));
		if (is_return_address && word < PERF_CONTEXT_MAX &&
		    rs_may_start_kernel_function(word))
			RS_TRY(note(hits, task, time, word, false));
		is_return_address = word < PERF_CONTEXT_MAX;
	}
	for (uint32_t i = 0; i < sample->branch_count; i++) {
		RS_TRY(note(hits, task, time, sample->branches[i].from, false));
		RS_TRY(note(hits, task, time, sample->branches[i].to, false));
	}
	return nullptr;
}

struct rs_error *rs_hits_merge(struct rs_hits *into, const struct rs_hits *from)
{
	RS_VEC_EACH (place, &from->places) {
		size_t index = 0;
		if (place->hit.binary)
			RS_TRY(find_place(into, place->hit, place->time, &index));
		into->places.items[index].samples += place->samples;
	}
	return nullptr;
}

struct rs_error *rs_hits_names(const struct rs_hits *hits, void **ret, size_t *size)
{
	RS_AUTO_FREE struct rs_hit *list = calloc(hits->places.count, sizeof(*list));
	RS_TRY_ALLOC(list);
	for (size_t i = 1; i < hits->places.count; i++)
		list[i - 1] = hits->places.items[i].hit;
	return rs_names_encode(list, hits->places.count - 1, RS_NAMES_FUNCTIONS, ret, size);
}

struct rs_error *rs_hits_build_ids(const struct rs_hits *hits, struct rs_file_build_id **ret,
				   size_t *count)
{
	struct rs_file_build_id *ids = calloc(hits->binaries.count + 1, sizeof(*ids));
	RS_TRY_ALLOC(ids);
	*count = 0;
	RS_MAP_EACH (entry, &hits->binaries) {
		struct rs_binary *binary = ((struct hit_binary *)entry->pointer)->binary;
		enum rs_binary_kind kind = rs_binary_kind(binary);
		struct rs_file_build_id *id = &ids[*count];
		id->path = rs_binary_path(binary);
		id->is_kernel = kind == RS_BINARY_KERNEL || kind == RS_BINARY_MODULE;
		id->size = (uint8_t)rs_binary_build_id(binary, id->bytes);
		*count += id->size > 0;
	}
	*ret = ids;
	return nullptr;
}

static bool starts_with(const char *text, const char *start)
{
	return strncmp(text, start, strlen(start)) == 0;
}

static uint32_t runtime_of(const char *name)
{
	enum { FIRST_PYTHON_WITH_NAMES = 12 };
	name += starts_with(name, "lib") ? strlen("lib") : 0;
	if (strcmp(name, "node") == 0 || strcmp(name, "nodejs") == 0 ||
	    starts_with(name, "node.so"))
		return RS_RUNTIME_NODE;
	if (starts_with(name, "jvm.so"))
		return RS_RUNTIME_JAVA;
	if (starts_with(name, "python3.") &&
	    strtol(name + strlen("python3."), nullptr, 10) >= FIRST_PYTHON_WITH_NAMES)
		return RS_RUNTIME_PYTHON;
	return 0;
}

struct naming {
	uint64_t unnamed;
	bool has_name, has_python_name;
};

static struct naming name_places(const struct rs_hits *hits, const struct hit_binary *known)
{
	struct naming naming = {};
	bool is_jit = rs_binary_kind(known->binary) == RS_BINARY_JIT;
	RS_MAP_EACH (entry, &known->places) {
		const struct place *place = &hits->places.items[entry->value];
		struct rs_symbol symbol;
		if (!place->samples && !is_jit)
			continue;
		if (!rs_binary_symbol(known->binary, place->hit.address, place->time, &symbol)) {
			naming.unnamed += place->samples;
			continue;
		}
		naming.has_name = true;
		naming.has_python_name |= is_jit && starts_with(symbol.name, "py::");
	}
	return naming;
}

void rs_hits_count_unnamed(const struct rs_hits *hits, struct rs_recorder_account *account)
{
	uint64_t most = account->unnamed = hits->places.items[0].samples;
	uint32_t running = 0;
	// Python generates no code at all without its flag, where the others leave theirs unnamed.
	bool has_python_names = false;
	bool has_nameless_jit = false;
	RS_MAP_EACH (entry, &hits->binaries) {
		const struct hit_binary *known = entry->pointer;
		struct naming naming = name_places(hits, known);
		running |= runtime_of(rs_binary_name(known->binary));
		has_python_names |= naming.has_python_name;
		has_nameless_jit |=
			rs_binary_kind(known->binary) == RS_BINARY_JIT && !naming.has_name;
		account->unnamed += naming.unnamed;
		if (naming.unnamed > most) {
			most = naming.unnamed;
			snprintf(account->most_unnamed, sizeof(account->most_unnamed), "%s",
				 rs_binary_name(known->binary));
		}
	}
	account->unnamed_runtimes =
		running & ((has_python_names ? 0 : RS_RUNTIME_PYTHON) |
			   (has_nameless_jit ? RS_RUNTIME_NODE | RS_RUNTIME_JAVA : 0));
}
