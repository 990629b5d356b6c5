#include <fnmatch.h>
#include <ringside/event.h>
#include <stdio.h>
#include <string.h>

#include "command.h"
#include "console.h"

static const struct {
	const char *word, *other_word, *label;
} classes[] = {
	[RS_EVENT_HARDWARE] = { "hw", "hardware", "Hardware event" },
	[RS_EVENT_SOFTWARE] = { "sw", "software", "Software event" },
	[RS_EVENT_CACHE] = { "cache", "hwcache", "Hardware cache event" },
	[RS_EVENT_PMU] = { "pmu", "pmus", "Kernel PMU event" },
	[RS_EVENT_TRACEPOINT] = { "tracepoint", "tracepoints", "Tracepoint event" },
};
constexpr size_t CLASS_COUNT = sizeof(classes) / sizeof(*classes);

struct listing {
	bool names_only;
	char **words;
	enum rs_event_class which;
	size_t shown;
};

static const struct option_spec options[] = {
	{ 0, "raw-dump", nullptr, nullptr, offsetof(struct listing, names_only),
	  "print the names alone, one on a line" },
	{},
};

static bool names_class(const char *word, size_t which)
{
	return !strcmp(word, classes[which].word) || !strcmp(word, classes[which].other_word);
}

static bool names_any_class(const char *word)
{
	for (size_t which = 0; which < CLASS_COUNT; which++)
		if (names_class(word, which))
			return true;
	return false;
}

static bool matches(const char *word, const char *name)
{
	return name && (strcasestr(name, word) || !fnmatch(word, name, 0));
}

// Without a name: whether any event of the class could be wanted.
static bool is_wanted(const struct listing *listing, const char *name, const char *alias)
{
	for (char **word = listing->words; *word; word++)
		if (names_any_class(*word) ? names_class(*word, listing->which)
					   : !name || matches(*word, name) || matches(*word, alias))
			return true;
	return !*listing->words;
}

static struct rs_error *show(void *context, const char *name, const char *alias)
{
	struct listing *listing = context;
	if (!is_wanted(listing, name, alias))
		return nullptr;
	listing->shown++;
	char names[600];
	snprintf(names, sizeof(names), alias ? "%s OR %s" : "%s", name, alias);
	if (listing->names_only)
		puts(name);
	else
		printf("  %-50s [%s]\n", names, classes[listing->which].label);
	return nullptr;
}

static struct rs_error *run(void *settings, char **operands, int *)
{
	struct listing *listing = settings;
	listing->words = operands;
	for (listing->which = 0; listing->which < CLASS_COUNT; listing->which++) {
		if (!is_wanted(listing, nullptr, nullptr))
			continue;
		RS_AUTO(rs_error) *error = rs_events_each(nullptr, listing->which, show, listing);
		if (error && !listing->shown)
			return RS_MOVE(error);
		if (error)
			console_explain("warning", error);
	}
	if (!listing->shown)
		return rs_error_new(RS_ERROR_NOT_FOUND, "this machine has no such event");
	if (!*operands && !listing->names_only)
		printf("  %-50s [Raw hardware event descriptor]\n  %-50s [Hardware breakpoint]\n"
		       "  %-50s [Uprobe]\n",
		       "rNNN OR pmu/term=value,.../", "mem:ADDRESS[/LENGTH][:ACCESS]",
		       "BINARY:FUNCTION[%return]");
	return nullptr;
}

const struct command list_command = {
	.name = "list",
	.summary = "List the events that this machine has",
	.operands = "[hw|sw|cache|pmu|tracepoint|PATTERN...]",
	.description = "A pattern is a glob, or a part of a name.",
	.groups = (const struct option_group[]){ { "Options", options }, {} },
	.settings_size = sizeof(struct listing),
	.run = run,
};
