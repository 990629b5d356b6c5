#include "profile/pack/chains.h"

#include "base/cursor.h"
#include "base/error.h"

enum { TRUNCATED = 1, INFERRED = 2 };
// As many as a record's own chain and an unwound one can have between them.
enum { MOST_WORDS = RS_RECORD_MAX / sizeof(uint64_t) + RS_MAX_CHAIN };

typedef RS_VEC(uint64_t) word_list;

uint64_t rs_chains_key(const struct rs_sample *sample, uint64_t time)
{
	const uint64_t facts[] = { time, (uint32_t)sample->tid, sample->ip, sample->stack_size };
	// Files hold these keys, so the mixing is fixed here, whatever becomes of the maps' hashes.
	uint64_t key = 0;
	for (size_t i = 0; i < RS_COUNT_OF(facts); i++) {
		key = (key ^ facts[i]) * UINT64_C(0xff51afd7ed558ccd);
		key ^= key >> 32;
	}
	return key;
}

static uint32_t word_count(const struct rs_interned *chain)
{
	return chain->size / sizeof(uint64_t) - 1;
}

bool rs_chains_find(const struct rs_chains *chains, uint64_t key, struct rs_chain *ret)
{
	const struct rs_map_entry *entry = rs_map_find(&chains->by_sample, key);
	if (!entry)
		return false;
	const struct rs_interned *chain = &chains->distinct.keys.items[entry->value];
	const uint64_t *words = chain->bytes;
	uint32_t count = word_count(chain);
	*ret = (struct rs_chain){ words, count, .truncated = words[count] & TRUNCATED,
				  .inferred = words[count] & INFERRED };
	return true;
}

static struct rs_error *assign(struct rs_chains *chains, uint64_t key, uint32_t number)
{
	struct rs_map_entry *entry =
		number == RS_INTERN_NONE ? nullptr : rs_map_insert(&chains->by_sample, key);
	RS_TRY_ALLOC(entry);
	entry->value = number;
	return nullptr;
}

struct rs_error *rs_chains_add(struct rs_chains *chains, uint64_t key, const struct rs_chain *chain)
{
	RS_AUTO_BUF bytes = {};
	rs_buf_add(&bytes, chain->words, chain->count * sizeof(*chain->words));
	rs_buf_u64(&bytes, (chain->truncated ? TRUNCATED : 0) | (chain->inferred ? INFERRED : 0));
	RS_TRY(rs_buf_check(&bytes));
	return assign(chains, key, rs_intern_add(&chains->distinct, bytes.bytes, bytes.size));
}

struct rs_error *rs_chains_merge(struct rs_chains *into, const struct rs_chains *from)
{
	RS_MAP_EACH (entry, &from->by_sample) {
		const struct rs_interned *chain = &from->distinct.keys.items[entry->value];
		RS_TRY(assign(into, entry->key,
			      rs_intern_add(&into->distinct, chain->bytes, chain->size)));
	}
	return nullptr;
}

static int compare_keys(const void *first, const void *second)
{
	return RS_COMPARE(((const struct rs_map_entry *)first)->key,
			  ((const struct rs_map_entry *)second)->key);
}

static void spell_out(const struct rs_interned *chain, struct rs_buf *out)
{
	const uint64_t *words = chain->bytes;
	rs_buf_varint(out, words[word_count(chain)]);
	rs_buf_varint(out, word_count(chain));
	for (uint32_t i = 0; i < word_count(chain); i++)
		rs_buf_varint(out, words[i]);
}

// In the order of the keys, so that the bytes do not depend on which thread had which sample.
struct rs_error *rs_chains_encode(const struct rs_chains *chains, struct rs_buf *out)
{
	RS_AUTO_VEC RS_VEC(struct rs_map_entry) samples = {};
	RS_MAP_EACH (entry, &chains->by_sample)
		RS_TRY_ALLOC(rs_vec_push(&samples, *entry));
	rs_vec_sort(&samples, compare_keys);
	RS_AUTO_FREE uint32_t *places = calloc(chains->distinct.keys.count + 1, sizeof(*places));
	RS_TRY_ALLOC(places);
	uint32_t written = 0;
	RS_VEC_EACH (sample, &samples) {
		uint32_t *place = &places[sample->value]; // Its number plus 1.
		rs_buf_u64(out, sample->key);
		rs_buf_varint(out, *place ? *place - 1 : written);
		if (!*place) {
			*place = ++written;
			spell_out(&chains->distinct.keys.items[sample->value], out);
		}
	}
	return rs_buf_check(out);
}

static struct rs_error *read_chain(struct rs_chains *chains, struct rs_cursor *in, word_list *words)
{
	uint64_t flags = rs_cursor_varint(in), count = rs_cursor_varint(in);
	if (count > MOST_WORDS) {
		rs_cursor_fail(in);
		return nullptr;
	}
	RS_TRY_ALLOC(rs_vec_reserve(words, count + 1));
	for (uint64_t i = 0; i < count; i++)
		words->items[i] = rs_cursor_varint(in);
	words->items[count] = flags;
	RS_TRY_ALLOC(rs_intern_add(&chains->distinct, words->items,
				   (count + 1) * sizeof(*words->items)) != RS_INTERN_NONE);
	return nullptr;
}

static struct rs_error *read_samples(struct rs_chains *chains, struct rs_cursor in)
{
	RS_AUTO_VEC word_list words = {};
	while (in.left) {
		uint64_t key = rs_cursor_u64(&in), number = rs_cursor_varint(&in);
		if (number == chains->distinct.keys.count)
			RS_TRY(read_chain(chains, &in, &words));
		if (in.overrun || number >= chains->distinct.keys.count)
			return rs_error_corrupt("the recording's packed stacks are damaged");
		RS_TRY(assign(chains, key, (uint32_t)number));
	}
	return nullptr;
}

struct rs_error *rs_chains_decode(struct rs_chains *chains, const void *bytes, size_t size)
{
	struct rs_error *error = read_samples(chains, rs_cursor_over(bytes, size));
	if (error)
		rs_chains_free(chains);
	return error;
}

void rs_chains_free(struct rs_chains *chains)
{
	rs_intern_free(&chains->distinct);
	rs_map_free(&chains->by_sample);
	*chains = (struct rs_chains){};
}
