// From the text of one event to the events that it names.
#pragma once

#include "event/event.h"

// The parts of "head/terms/modifiers".
struct rs_event_text {
	const char *whole;
	char *head;            // May itself end in ":modifiers". Resolving cuts it up.
	const char *terms;     // NULL if there are no slashes.
	const char *modifiers; // What follows the slashes.
};

// Appends the events. After an error, some may have been appended.
RS_MUST_USE struct rs_error *rs_event_resolve(struct rs_event_list *list,
					      struct rs_event_text *text);

// These set up an event from its head, and point *modifiers at any that end the head.
// "ADDRESS[/LENGTH][:ACCESS]"
RS_MUST_USE struct rs_error *rs_breakpoint_parse(struct rs_event *event, char *head,
						 const char **modifiers);
// "PATH:FUNCTION[+OFFSET][%return]" or "PATH:0xOFFSET"
RS_MUST_USE struct rs_error *rs_uprobe_parse(const struct rs_event_list *list,
					     struct rs_event *event, char *head,
					     const char **modifiers);
// The file that a uprobe's PATH means, for free(); NULL if there is none.
char *rs_uprobe_find_file(const char *name);

// Says that there is no such event, and which is nearest.
struct rs_error *rs_unknown_event(const struct rs_event_list *list, const char *name);
