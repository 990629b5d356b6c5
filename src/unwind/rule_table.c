#include "unwind/rule_table.h"

#include <stdatomic.h>
#include <string.h>

#include "base/common.h"
#include "base/map.h"
#include "base/thread.h"

constexpr int SHARDS = 16;
// A shard that fills starts again, which also sheds the rules of binaries that are gone.
constexpr int MAX_RULES_PER_SHARD = 16000;

struct shard {
	pthread_mutex_t lock;
	struct rs_map rules;
};

struct rs_rule_table {
	atomic_uint references;
	struct shard shards[SHARDS];
};

static_assert(sizeof(struct rs_rule) == sizeof(uint64_t), "a rule is a map's value");

struct rs_rule_table *rs_rule_table_new(void)
{
	struct rs_rule_table *table = calloc(1, sizeof(*table));
	if (!table)
		return nullptr;
	for (size_t i = 0; i < SHARDS; i++)
		pthread_mutex_init(&table->shards[i].lock, nullptr);
	return rs_rule_table_ref(table);
}

struct rs_rule_table *rs_rule_table_ref(struct rs_rule_table *table)
{
	table->references++;
	return table;
}

void rs_rule_table_unref(struct rs_rule_table *table)
{
	if (!table || --table->references)
		return;
	for (size_t i = 0; i < SHARDS; i++) {
		pthread_mutex_destroy(&table->shards[i].lock);
		rs_map_free(&table->shards[i].rules);
	}
	free(table);
}

static bool recall(struct shard *shard, uint64_t key, struct rs_rule *ret)
{
	RS_LOCKED(&shard->lock);
	const struct rs_map_entry *entry = rs_map_find(&shard->rules, key);
	if (entry)
		memcpy(ret, &entry->value, sizeof(*ret));
	return entry;
}

static void remember(struct shard *shard, uint64_t key, struct rs_rule rule)
{
	RS_LOCKED(&shard->lock);
	if (shard->rules.count >= MAX_RULES_PER_SHARD)
		rs_map_clear(&shard->rules);
	struct rs_map_entry *entry = rs_map_insert(&shard->rules, key);
	if (entry)
		memcpy(&entry->value, &rule, sizeof(rule));
}

struct rs_rule rs_rule_table_get(struct rs_rule_table *table, const struct rs_arch *arch,
				 struct rs_site site)
{
	if (!site.binary)
		return (struct rs_rule){ RS_RULE_UNMAPPED };
	if (rs_binary_kind(site.binary) == RS_BINARY_JIT)
		return (struct rs_rule){ RS_RULE_OPAQUE };
	uint64_t key = rs_site_key(site);
	struct shard *shard = &table->shards[(rs_hash_word(key) >> 32) % SHARDS];
	struct rs_rule rule;
	if (!recall(shard, key, &rule)) {
		rule = rs_rule_decode(arch, site);
		remember(shard, key, rule);
	}
	return rule;
}
