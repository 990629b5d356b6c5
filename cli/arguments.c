// Feeds a command's option tables to getopt_long().
#include "arguments.h"

#include <assert.h>
#include <getopt.h>
#include <ringside/text.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SPELLINGS = 256, LONGEST_NAME = 48, FIRST_LONG_CODE = 256 };

// One way to type an option. A flag has two: --name and --no-name.
struct spelling {
	const struct option_spec *option;
	void *field;
	bool negated;
	char name[LONGEST_NAME];
};

struct grammar {
	struct spelling spellings[MOST_SPELLINGS];
	size_t count;
	struct option long_options[MOST_SPELLINGS + 1];
	size_t long_count;
	char letters[3 * MOST_SPELLINGS + 3];
};

static void add_spelling(struct grammar *grammar, const struct option_spec *option, void *field,
			 bool negated)
{
	assert(grammar->count < MOST_SPELLINGS);
	struct spelling *spelling = &grammar->spellings[grammar->count];
	*spelling = (struct spelling){ .option = option, .field = field, .negated = negated };
	int argument = no_argument;
	if (option->value)
		argument = option->implied ? optional_argument : required_argument;

	if (option->name) {
		const char *name = option->name;
		bool is_negative = strncmp(name, "no-", 3) == 0;
		snprintf(spelling->name, sizeof(spelling->name), "%s%s",
			 negated && !is_negative ? "no-" : "",
			 negated && is_negative ? name + 3 : name);
		grammar->long_options[grammar->long_count++] =
			(struct option){ spelling->name, argument, nullptr,
					 FIRST_LONG_CODE + (int)grammar->count };
	}
	if (option->letter && !negated) {
		char *end = strchr(grammar->letters, '\0');
		*end = option->letter;
		memset(end + 1, ':', (size_t)argument);
	}
	grammar->count++;
}

static const struct spelling *find_spelling(const struct grammar *grammar, int code)
{
	if (code >= FIRST_LONG_CODE)
		return &grammar->spellings[code - FIRST_LONG_CODE];
	for (size_t i = 0; code && i < grammar->count; i++)
		if (grammar->spellings[i].option->letter == code)
			return &grammar->spellings[i];
	return nullptr;
}

static struct rs_error *refuse_unknown(const struct grammar *grammar, const char *command,
				       const char *word)
{
	char typed[LONGEST_NAME];
	snprintf(typed, sizeof(typed), "%.*s", (int)strcspn(word, "="), word);
	struct rs_error *error = usage_error("%s does not support the option %s", command, typed);
	for (size_t i = 0; typed[1] == '-' && i < grammar->long_count; i++) {
		const char *name = grammar->long_options[i].name;
		if (rs_edit_distance(typed + 2, name) <= 1 + strlen(name) / 8)
			return rs_error_with_remedy(error, "did you mean --%s?", name);
	}
	return rs_error_with_remedy(error, "`ringside %s --help` lists its options", command);
}

// getopt_long() takes any unique prefix, which would turn a perf flag that we lack into another.
static bool is_abbreviated(const struct spelling *spelling, const char *word)
{
	return strcspn(word + 2, "=") != strlen(spelling->name);
}

static struct rs_error *apply(const struct spelling *spelling, int code)
{
	const struct option_spec *option = spelling->option;
	if (!option->parse) {
		*(bool *)spelling->field = !spelling->negated;
		return nullptr;
	}
	struct rs_error *error = option->parse(optarg ? optarg : option->implied, spelling->field);
	if (!error)
		return nullptr;
	return code >= FIRST_LONG_CODE ? rs_error_with_context(error, "--%s", spelling->name)
				       : rs_error_with_context(error, "-%c", code);
}

static struct rs_error *read_options(const struct grammar *grammar, int argc, char **argv)
{
	int code;
	while ((code = getopt_long(argc, argv, grammar->letters, grammar->long_options, nullptr)) >=
	       0) {
		const char *word = argv[optind - (optarg == argv[optind - 1] ? 2 : 1)];
		if (code == ':')
			return usage_error("the option %s needs a value", word);
		if (code == '?' && optopt >= FIRST_LONG_CODE)
			return usage_error("the option --%s takes no value",
					   find_spelling(grammar, optopt)->name);
		if (code == '?' && optopt)
			return refuse_unknown(grammar, argv[0],
					      (char[]){ '-', (char)optopt, '\0' });
		const struct spelling *spelling = find_spelling(grammar, code);
		if (!spelling || (code >= FIRST_LONG_CODE && is_abbreviated(spelling, word)))
			return refuse_unknown(grammar, argv[0], word);
		RS_TRY(apply(spelling, code));
	}
	return nullptr;
}

static void *field_of(const struct arguments *arguments, const struct option_group *group,
		      const struct option_spec *option)
{
	return (char *)arguments->settings + group->offset + option->offset;
}

struct rs_error *arguments_parse(struct arguments *arguments, int argc, char **argv)
{
	const struct command *command = arguments->command;
	arguments->settings = calloc(1, command->settings_size + 1);
	if (!arguments->settings)
		return rs_error_no_memory();
	if (command->defaults)
		memcpy(arguments->settings, command->defaults, command->settings_size);

	static const struct option_spec help = { .letter = 'h', .name = "help" };
	struct grammar grammar = {};
	snprintf(grammar.letters, sizeof(grammar.letters), "%s:", command->runs_program ? "+" : "");
	add_spelling(&grammar, &help, &arguments->wants_help, false);
	EACH_OPTION (group, option, command) {
		add_spelling(&grammar, option, field_of(arguments, group, option), false);
		if (!option->parse && option->name)
			add_spelling(&grammar, option, field_of(arguments, group, option), true);
	}
	RS_TRY(read_options(&grammar, argc, argv));

	arguments->operands = argv + optind;
	if (*arguments->operands && !command->operands)
		return rs_error_with_remedy(
			usage_error("'%s' is not an option", *arguments->operands),
			"`ringside %s --help` lists the options", command->name);
	return nullptr;
}

void arguments_free(struct arguments *arguments)
{
	if (!arguments->settings)
		return;
	EACH_OPTION (group, option, arguments->command) {
		if (option->parse == parse_text_list) {
			struct text_list *list = field_of(arguments, group, option);
			free(RS_MOVE(list->items));
		}
	}
	free(RS_MOVE(arguments->settings));
}
