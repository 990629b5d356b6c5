/** Sets of CPUs: sorted, without duplicates, never changed once made, and so safe to share. */
#pragma once

#include <ringside/base.h>

RS_BEGIN_DECLS

/** Wherever the thread runs. It sorts first. */
#define RS_ANY_CPU (-1)
#define RS_MAX_CPUS 65536

/** Every call that reads a set takes NULL as the empty one. */
struct rs_cpus;

RS_API RS_MUST_USE struct rs_error *rs_cpus_new(const int *numbers, size_t count,
						struct rs_cpus **ret);
/** Reads a list such as "0-3,7". Blank text gives the empty set. */
RS_API RS_MUST_USE struct rs_error *rs_cpus_parse(const char *list, struct rs_cpus **ret);
RS_API RS_MUST_USE struct rs_error *rs_cpus_online(struct rs_cpus **ret);
RS_API RS_MUST_USE struct rs_error *rs_cpus_union(const struct rs_cpus *first,
						  const struct rs_cpus *second,
						  struct rs_cpus **ret);
RS_API RS_MUST_USE struct rs_error *rs_cpus_intersect(const struct rs_cpus *first,
						      const struct rs_cpus *second,
						      struct rs_cpus **ret);

enum rs_cpu_domain { RS_CPU_CORE, RS_CPU_PACKAGE, RS_CPU_NUMA_NODE };

/** The CPUs that share a core, package or node with `cpu`, itself among them. */
RS_API RS_MUST_USE struct rs_error *rs_cpus_siblings(int cpu, enum rs_cpu_domain domain,
						     struct rs_cpus **ret);

/** Returns a new reference to `cpus`. */
RS_API struct rs_cpus *rs_cpus_ref(const struct rs_cpus *cpus);
RS_API void rs_cpus_unref(struct rs_cpus *cpus);
RS_DEFINE_AUTO(rs_cpus, rs_cpus_unref)

RS_API size_t rs_cpus_count(const struct rs_cpus *cpus);
/** RS_ANY_CPU past the end. */
RS_API int rs_cpus_at(const struct rs_cpus *cpus, size_t index);
RS_API bool rs_cpus_has(const struct rs_cpus *cpus, int cpu);
RS_API bool rs_cpus_equal(const struct rs_cpus *first, const struct rs_cpus *second);
/** The lowest and highest real CPU; RS_ANY_CPU if there is none. */
RS_API int rs_cpus_min(const struct rs_cpus *cpus);
RS_API int rs_cpus_max(const struct rs_cpus *cpus);

RS_END_DECLS
