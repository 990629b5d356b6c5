// A subcommand, described once: parsing, --help, the man page and completions all read this.
#pragma once

#include <ringside/base.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

// Stores an option's value in its field. `text` lasts as long as the program.
typedef struct rs_error *option_parser(const char *text, void *field);

struct option_spec {
	char letter;       // Or 0.
	const char *name;  // Without dashes; or NULL.
	const char *value; // The value's name in help; NULL if the option takes none.
	// NULL for a flag: a bool field, which --no-NAME clears again.
	option_parser *parse;
	size_t offset;    // Of the field, in the group's struct.
	const char *help; // NULL hides the option, as for a second spelling.
	// Makes the value optional (--name=VALUE, -xVALUE), and stands in when it is left out.
	const char *implied;
};

// Options that fill one struct, which several commands may embed in their settings.
struct option_group {
	const char *title;
	const struct option_spec *options; // Ends with a zeroed entry.
	size_t offset;                     // Of that struct, in the command's settings.
	const char *omits; // Letters that mean something else for this command; or NULL.
};

struct command {
	const char *name;
	const char *summary;  // One line.
	const char *operands; // As in "[-- COMMAND...]"; NULL if it takes none.
	const char
		*description; // Paragraphs, a blank line between them; indented lines stay as is.
	bool runs_program;    // Options end at the first operand.
	const struct option_group *groups; // Ends with a zeroed entry.
	size_t settings_size;
	const void *defaults; // The settings before any option; NULL for zeros.
	// `operands` ends with NULL. *status starts as 0, and is the exit status if there is no
	// error.
	struct rs_error *(*run)(void *settings, char **operands, int *status);
};

// Every subcommand, then NULL.
extern const struct command *const commands[];

// The values of an option that may be repeated. The parser frees them after the command has run.
struct text_list {
	const char **items; // Ends with NULL, or is NULL.
	size_t count;
};

option_parser parse_text;      // const char *
option_parser parse_text_list; // struct text_list
option_parser parse_u32;       // uint32_t
option_parser parse_u64;       // uint64_t
option_parser parse_real;      // double, not negative
option_parser parse_duration;  // uint64_t nanoseconds
option_parser parse_size;      // uint64_t bytes
// The same, but they refuse 0, which to the library would mean the default.
option_parser parse_positive_duration, parse_positive_count, parse_positive_size;

// Finds `text` among `choices`, which end with NULL, or explains what they are.
RS_MUST_USE struct rs_error *parse_choice(const char *text, const char *const *choices,
					  unsigned *ret);

static inline bool option_is_last(const struct option_spec *option)
{
	return !option->letter && !option->name;
}

static inline const struct option_spec *option_kept(const struct option_group *group,
						    const struct option_spec *option)
{
	while (group->omits && option->letter && strchr(group->omits, option->letter))
		option++;
	return option;
}

#define EACH_OPTION(group, option, command)                                                        \
	for (const struct option_group *group = (command)->groups; (group) && (group)->options;    \
	     (group)++)                                                                            \
		for (const struct option_spec *option = option_kept(group, (group)->options);      \
		     !option_is_last(option); (option) = option_kept(group, (option) + 1))

#define usage_error(...) rs_error_new(RS_ERROR_INVALID, __VA_ARGS__)
