#include "profile/sums/events.h"

#include <string.h>

#include "base/error.h"

uint32_t rs_events_choose(const struct rs_profile *profile, const struct rs_listener *listener)
{
	uint32_t first = 0, second = 0, sampled = 0;
	for (uint32_t i = (uint32_t)profile->event_count; i-- > 0;) {
		if (profile->events[i].count) {
			second = first;
			first = i;
			sampled++;
		}
	}
	if (sampled > 1)
		rs_warn(listener,
			rs_error_with_remedy(
				rs_error_unsupported("showing %s, one of %u events with samples",
						     profile->events[first].name, sampled),
				"choose another with -e, as in -e '%s'",
				profile->events[second].name));
	return first;
}

// The length of an event's name without modifiers such as ":ppp".
static size_t stem_length(const char *name)
{
	const char *colon = strrchr(name, ':');
	bool has_modifiers = colon && !colon[1 + strspn(colon + 1, "ukhpPGHSDIWeb")];
	return has_modifiers ? (size_t)(colon - name) : strlen(name);
}

struct rs_error *rs_events_match(const struct rs_profile_event *event,
				 const struct rs_profile *other, uint32_t *ret)
{
	size_t length = stem_length(event->name);
	uint32_t found = RS_NONE;
	for (uint32_t i = 0; i < other->event_count; i++) {
		const struct rs_profile_event *candidate = &other->events[i];
		if (candidate->wall != event->wall || stem_length(candidate->name) != length ||
		    strncmp(candidate->name, event->name, length) != 0)
			continue;
		if (found == RS_NONE || strcmp(candidate->name, event->name) == 0)
			found = i;
	}
	if (found == RS_NONE)
		return rs_error_with_remedy(
			rs_error_not_found("only one of the recordings measures %s%s", event->name,
					   event->wall ? " with time off the CPU" : ""),
			"record both with the same options, or choose an event that both have with "
			"-e");
	*ret = found;
	return nullptr;
}
