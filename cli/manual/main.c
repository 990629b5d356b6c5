// Run by the build: prints the man page or completion file that its argument names.
#include <stdlib.h>
#include <string.h>

#include "manual/manual.h"

static bool write_file(const char *name)
{
	static const struct {
		const char *name;
		void (*write)(FILE *out);
	} fixed[] = {
		{ "ringside.1", man_overview },
		{ "ringside.bash", complete_bash },
		{ "_ringside", complete_zsh },
		{ "ringside.fish", complete_fish },
	};
	for (size_t i = 0; i < sizeof(fixed) / sizeof(*fixed); i++) {
		if (strcmp(name, fixed[i].name) == 0) {
			fixed[i].write(stdout);
			return true;
		}
	}
	for (const struct command *const *command = commands; *command; command++) {
		char page[64];
		snprintf(page, sizeof(page), "ringside-%s.1", (*command)->name);
		if (strcmp(name, page) == 0) {
			man_command(stdout, *command);
			return true;
		}
	}
	return false;
}

int main(int argc, char **argv)
{
	return argc == 2 && write_file(argv[1]) && fflush(stdout) == 0 ? EXIT_SUCCESS
								       : EXIT_FAILURE;
}
