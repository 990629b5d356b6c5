#include <string.h>

#include "manual/manual.h"

#define EACH_COMMAND(each) for (const struct command *const *each = commands; *(each); (each)++)

// Prints the first sentence, inside single quotes, less what a shell's completion would misread.
static void print_brief(FILE *out, const char *text)
{
	const char *stop = strstr(text, ". ");
	for (; *text && text != stop; text++)
		if (!strchr("'\\[]\n", *text))
			fputc(*text, out);
}

void complete_bash(FILE *out)
{
	fputs("_ringside() {\n  local word=${COMP_WORDS[COMP_CWORD]} choices=\n"
	      "  if ((COMP_CWORD == 1)); then\n    choices='",
	      out);
	EACH_COMMAND (command)
		fprintf(out, " %s", (*command)->name);
	fputs("'\n  elif [[ $word == -* && \" ${COMP_WORDS[*]:0:COMP_CWORD} \" != *' -- '* ]]; "
	      "then\n"
	      "    case ${COMP_WORDS[1]} in\n",
	      out);
	EACH_COMMAND (command) {
		fprintf(out, "    %s) choices='--help", (*command)->name);
		EACH_OPTION (group, option, *command)
			if (option->name && option->help)
				fprintf(out, " --%s", option->name);
		fputs("' ;;\n", out);
	}
	fputs("    esac\n  fi\n  mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- "
	      "\"$word\")\n}\n"
	      "complete -o default -F _ringside ringside\n",
	      out);
}

static void print_zsh_option(FILE *out, const struct option_spec *option, const char *dashes,
			     int length, const char *name)
{
	bool is_long = dashes[1];
	const char *joint = is_long ? "=" : "+";
	if (option->implied)
		joint = is_long ? "=-" : "-";
	fprintf(out, " \\\n  '*%s%.*s%s[", dashes, length, name, option->value ? joint : "");
	print_brief(out, option->help);
	fprintf(out, "]%s%s'", option->implied ? ":" : "", option->value ? ":value:_files" : "");
}

void complete_zsh(FILE *out)
{
	fputs("#compdef ringside\nlocal -a subcommands=(\n", out);
	EACH_COMMAND (command) {
		fprintf(out, "  '%s:", (*command)->name);
		print_brief(out, (*command)->summary);
		fputs("'\n", out);
	}
	fputs(")\n((CURRENT > 2)) || { _describe command subcommands; return; }\n"
	      "shift words\n((CURRENT--))\ncase $words[1] in\n",
	      out);
	EACH_COMMAND (command) {
		fprintf(out, "%s) _arguments -s -S", (*command)->name);
		EACH_OPTION (group, option, *command) {
			if (option->help && option->letter)
				print_zsh_option(out, option, "-", 1, &option->letter);
			if (option->help && option->name)
				print_zsh_option(out, option, "--", -1, option->name);
		}
		fprintf(out, " \\\n  '%s' ;;\n",
			(*command)->runs_program ? "*::command:_normal" : "*:file:_files");
	}
	fputs("esac\n", out);
}

void complete_fish(FILE *out)
{
	EACH_COMMAND (command) {
		const char *name = (*command)->name;
		fprintf(out, "complete -c ringside -f -n __fish_use_subcommand -a %s -d '", name);
		print_brief(out, (*command)->summary);
		fputs("'\n", out);
		EACH_OPTION (group, option, *command) {
			if (!option->help)
				continue;
			fprintf(out, "complete -c ringside -n '__fish_seen_subcommand_from %s'",
				name);
			if (option->letter)
				fprintf(out, " -s %c", option->letter);
			if (option->name)
				fprintf(out, " -l %s", option->name);
			fputs(option->value && !option->implied ? " -r -d '" : " -d '", out);
			print_brief(out, option->help);
			fputs("'\n", out);
		}
	}
}
