#include "output/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"

static bool is_standard(const char *path)
{
	return !path || strcmp(path, "-") == 0;
}

static bool is_same_file(const struct stat *first, const struct stat *second)
{
	return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

// Whether the regular file at `path` lies directly in `folder`.
static bool is_inside(const char *path, const struct stat *folder)
{
	char *whole = realpath(path, nullptr);
	struct stat parent;
	if (whole)
		strrchr(whole, '/')[1] = '\0';
	bool inside = whole && stat(whole, &parent) == 0 && is_same_file(&parent, folder);
	free(whole);
	return inside;
}

struct rs_error *output_spare_input(const char *path, const char *input)
{
	struct stat target, source;
	if (is_standard(path) || stat(path, &target) != 0 || !S_ISREG(target.st_mode))
		return nullptr;
	if ((is_standard(input) ? fstat(STDIN_FILENO, &source) : stat(input, &source)) != 0)
		return nullptr;
	bool is_part = S_ISDIR(source.st_mode) && strncmp(basename(path), "data", 4) == 0 &&
		       is_inside(path, &source);
	if (!is_part && !is_same_file(&target, &source))
		return nullptr;
	return rs_error_with_remedy(usage_error("%s is the recording that is being read", path),
				    "give -o another name");
}

static struct rs_error *adopt(struct output *output, int fd, const char *path)
{
	output->stream = fd < 0 ? nullptr : fdopen(fd, "w");
	if (output->stream)
		return nullptr;
	struct rs_error *error = rs_error_os(errno, "cannot write %s", path);
	if (fd >= 0)
		close(fd);
	return error;
}

static mode_t mode_of_new_file(void)
{
	mode_t mask = umask(0);
	umask(mask);
	return 0666 & ~mask;
}

static struct rs_error *open_stand_in(struct output *output, const char *path, bool exists,
				      mode_t mode)
{
	output->target = exists ? realpath(path, nullptr) : strdup(path);
	if (!output->target)
		return rs_error_os(errno, "cannot write %s", path);
	int folder_length = (int)(basename(output->target) - output->target);
	char *temporary;
	if (asprintf(&temporary, "%.*s.ringside-XXXXXX", folder_length, output->target) < 0)
		return rs_error_no_memory();
	int fd = mkostemp(temporary, O_CLOEXEC);
	if (fd >= 0) {
		output->temporary = RS_MOVE(temporary);
		fchmod(fd, mode); // Some file systems have no modes.
	}
	struct rs_error *error = adopt(output, fd, path);
	free(temporary);
	return error;
}

struct rs_error *output_open(struct output *output, const char *path)
{
	struct stat status, standard;
	if (is_standard(path)) {
		output->stream = stdout;
		return nullptr;
	}
	if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode) && status.st_uid != 0 &&
	    status.st_uid != geteuid())
		return rs_error_with_remedy(
			rs_error_new(RS_ERROR_SYSTEM, "%s is another user's symbolic link", path),
			"remove it, or give -o another name");
	if (stat(path, &status) != 0)
		return open_stand_in(output, path, false, mode_of_new_file());
	if (fstat(STDOUT_FILENO, &standard) == 0 && is_same_file(&status, &standard))
		return output_open(output, nullptr);
	if (S_ISREG(status.st_mode))
		return open_stand_in(output, path, true, status.st_mode & 0777);
	return adopt(output, open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY), path);
}

struct rs_error *output_commit(struct output *output)
{
	FILE *stream = RS_MOVE(output->stream);
	bool failed = ferror(stream);
	failed |= (stream == stdout ? fflush(stream) : fclose(stream)) != 0;
	if (failed || (output->temporary && rename(output->temporary, output->target) != 0))
		return rs_error_os(errno, "cannot write %s",
				   output->target ? output->target : "the output");
	free(RS_MOVE(output->temporary));
	return nullptr;
}

void output_discard(struct output *output)
{
	if (output->stream && output->stream != stdout)
		fclose(output->stream);
	if (output->temporary)
		unlink(output->temporary);
	free(output->temporary);
	free(output->target);
	*output = (struct output){};
}
