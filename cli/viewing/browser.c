#include "viewing/browser.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 32, CHECKS = 100, CHECK_EVERY_US = 10000 };

// Away from our terminal and pipes, which it would otherwise write to and hold open.
static bool start_apart(char *const *words, pid_t *ret)
{
	posix_spawn_file_actions_t files;
	posix_spawnattr_t attributes;
	int failed = posix_spawn_file_actions_init(&files) | posix_spawnattr_init(&attributes);
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO && !failed; fd++)
		failed = posix_spawn_file_actions_addopen(&files, fd, "/dev/null", O_RDWR, 0);
	failed = failed || posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID) ||
		 posix_spawnp(ret, words[0], &files, &attributes, words, environ);
	posix_spawn_file_actions_destroy(&files);
	posix_spawnattr_destroy(&attributes);
	return !failed;
}

// A browser that cannot open a window fails at once. One that can may run for days.
static bool stays_well(pid_t browser)
{
	int status = 0;
	for (int check = 0; check < CHECKS && waitpid(browser, &status, WNOHANG) == 0; check++)
		usleep(CHECK_EVERY_US);
	return status == 0;
}

// `command` is a program, or else words with spaces between. The path replaces "%s", or comes last.
static bool try_command(char *command, const char *path)
{
	const char *separators = access(command, X_OK) == 0 ? "" : " ";
	char *words[MOST_WORDS + 2] = { nullptr };
	size_t count = 0;
	bool has_path = false;
	for (char *word; count < MOST_WORDS && (word = strsep(&command, separators));) {
		bool is_path = strcmp(word, "%s") == 0;
		has_path |= is_path;
		if (*word)
			words[count++] = is_path ? (char *)path : word;
	}
	if (!has_path)
		words[count] = (char *)path;
	pid_t browser;
	return count && start_apart(words, &browser) && stays_well(browser);
}

struct rs_error *browser_open(const char *path)
{
	const char *chosen = getenv("BROWSER");
	char *commands = strdup(chosen ? chosen : "");
	if (!commands)
		return rs_error_no_memory();
	bool opened = false;
	for (char *rest = commands; rest && !opened;)
		opened = try_command(strsep(&rest, ":"), path);
	free(commands);
	if (opened || try_command((char[]){ "xdg-open" }, path))
		return nullptr;
	return rs_error_with_remedy(
		rs_error_new(RS_ERROR_UNSUPPORTED, "no browser could be started"),
		"open the page yourself, on any machine, or set BROWSER");
}
