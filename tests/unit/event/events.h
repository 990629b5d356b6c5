// What the tests of events and rings share.
#pragma once

#include <ringside/event.h>
#include <stdio.h>
#include <unistd.h>

#include "../check.h"

static inline struct rs_event_list *parsed(const char *text)
{
	struct rs_event_list *list = nullptr;
	assert_ok(rs_event_list_new(nullptr, &list));
	assert_ok(rs_event_list_parse(list, text));
	return list;
}

static inline struct perf_event_attr *attr_at(struct rs_event_list *list, size_t index)
{
	return rs_event_attr(rs_event_list_at(list, index));
}

#define EACH_ATTR(attr, list)                                                                      \
	for (size_t index_ = 0; index_ < rs_event_list_count(list); index_++)                      \
		for (struct perf_event_attr *attr = attr_at(list, index_); attr; (attr) = nullptr)

static inline void open_on(struct rs_event_list *list, pid_t tid, bool per_cpu)
{
	RS_AUTO(rs_threads) *threads = nullptr;
	RS_AUTO(rs_cpus) *cpus = nullptr;
	assert_ok(rs_threads_new(&tid, 1, &threads));
	if (per_cpu)
		assert_ok(rs_cpus_online(&cpus));
	const struct rs_open_opts opts = { sizeof(opts), cpus, threads };
	assert_ok(rs_event_list_open(list, &opts));
}

static inline struct rs_count count_at(struct rs_event_list *list, size_t index)
{
	struct rs_count count;
	assert_ok(rs_event_read(rs_event_list_at(list, index), RS_ALL_DESCRIPTORS, &count));
	return count;
}

// A breakpoint on a word gives exact counts, and needs no privilege.
static inline void add_watch(struct rs_event_list *list, const volatile uint64_t *word,
			     const char *terms)
{
	char text[96];
	snprintf(text, sizeof(text), "mem:%p/8:w/period=1%s/u", (const void *)word, terms);
	assert_ok(rs_event_list_parse(list, text));
}

static inline struct rs_event_list *watching(const volatile uint64_t *word, const char *terms)
{
	struct rs_event_list *list = nullptr;
	assert_ok(rs_event_list_new(nullptr, &list));
	add_watch(list, word, terms);
	return list;
}

static inline void write_times(volatile uint64_t *word, unsigned times)
{
	for (unsigned i = 0; i < times; i++)
		*word = i;
}
