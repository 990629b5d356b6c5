// The rules decoded so far, by binary and address, for all threads and processes.
#pragma once

#include "base/hash.h"
#include "unwind/rule.h"

struct rs_rule_table;

RS_MUST_USE struct rs_rule_table *rs_rule_table_new(void); // NULL without memory.
struct rs_rule_table *rs_rule_table_ref(struct rs_rule_table *table);
void rs_rule_table_unref(struct rs_rule_table *table);

struct rs_rule rs_rule_table_get(struct rs_rule_table *table, const struct rs_arch *arch,
				 struct rs_site site);

// Folds a site into a word. Two binaries' addresses land at random, far apart, among 2^64.
static inline uint64_t rs_site_key(struct rs_site site)
{
	return rs_hash_word(rs_binary_serial(site.binary)) + 2 * site.address + site.exact;
}
