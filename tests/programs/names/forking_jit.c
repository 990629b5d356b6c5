// Generates a function and forks. Parent and child then each generate another, at one address, and
// the child runs both of its own. The map files are listed in the file "maps".
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "countdown.h"

static void generate(char *code, const char *name)
{
	char path[64];
	snprintf(path, sizeof(path), "/tmp/perf-%d.map", getpid());
	FILE *map = fopen(path, "a"), *list = fopen("maps", "a");
	if (!map || !list)
		_exit(1);
	put_countdown(code);
	fprintf(map, "%p %zx %s\n", code, sizeof(countdown), name);
	fprintf(list, "%s\n", path);
	fclose(map);
	fclose(list);
}

int main(void)
{
	char *code = map_code();
	generate(code, "before_the_fork");
	pid_t child = fork();
	generate(code + 64, child ? "the_parents" : "the_childs");
	if (child)
		return waitpid(child, NULL, 0) != child;
	prctl(PR_SET_NAME, "child");
	count_down_until(code, CLOCKS_PER_SEC / 10);
	count_down_until(code + 64, CLOCKS_PER_SEC / 5);
	return 0;
}
