// ringside view: a recording in the user's browser.
#include <errno.h>
#include <fcntl.h>
#include <ringside/export.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "output/detail.h"
#include "viewing/browser.h"

struct settings {
	struct reading reading;
	const char *title;
	bool source;
};

static const struct option_spec options[] = {
	{ 0, "source", nullptr, nullptr, offsetof(struct settings, source),
	  "put the source text around sampled lines in the page" },
	{ 0, "title", "TEXT", parse_text, offsetof(struct settings, title),
	  "the page's title (default: the recording's name)" },
	{},
};

// A template for write_page(), which the caller frees.
static struct rs_error *name_page(char **ret)
{
	const char *folder = getenv("TMPDIR");
	// A relative path could pass for a browser's option, or for a URL.
	if (!folder || *folder != '/')
		folder = "/tmp";
	return asprintf(ret, "%s/ringside-XXXXXX.html", folder) < 0 ? rs_error_no_memory()
								    : nullptr;
}

// Completes `path` as the name of a new file that only its owner can read.
static struct rs_error *write_page(const struct rs_profile *profile,
				   const struct rs_export_opts *opts, char *path)
{
	int fd = mkostemps(path, strlen(".html"), O_CLOEXEC);
	if (fd < 0)
		return rs_error_with_remedy(rs_error_os(errno, "cannot create %s", path),
					    "set TMPDIR to a folder that you can write to");
	FILE *page = fdopen(fd, "w");
	struct rs_error *error = page ? rs_export(profile, opts, page) : rs_error_no_memory();
	if ((page ? fclose(page) : close(fd)) != 0 && !error)
		error = rs_error_os(errno, "cannot write %s", path);
	if (error)
		unlink(path);
	return error;
}

static struct rs_error *run(void *context, char **operands, int *status)
{
	(void)operands, (void)status;
	struct settings *settings = context;
	struct reading *reading = &settings->reading;
	const struct rs_export_info *needs = rs_export_describe(RS_EXPORT_HTML);
	reading_start(reading, export_detail(reading, needs, settings->source));
	RS_AUTO(rs_profile) *profile = nullptr;
	RS_TRY(reading_load(reading, (struct rs_profile_opts){ .flags = needs->profile_flags },
			    &profile));
	struct rs_export_opts opts = {
		.size = sizeof(opts),
		.format = RS_EXPORT_HTML,
		.flags = settings->source ? RS_EXPORT_SOURCE : 0,
		.title = settings->title ? settings->title : basename(reading->paths[0]),
		.listener = &reading->console.listener,
	};
	char *path;
	RS_TRY(name_page(&path));
	struct rs_error *error = write_page(profile, &opts, path);
	if (!error) {
		puts(path);
		fflush(stdout);
		struct rs_error *no_browser = browser_open(path);
		if (no_browser)
			console_warn(&reading->console, no_browser);
	}
	free(path);
	return error;
}

const struct command view_command = {
	.name = "view",
	.summary = "Open a recording in the browser",
	.description = "Shows a timeline, flame graphs, functions and source lines. The page is "
		       "written to a "
		       "new file in $TMPDIR or /tmp that only you can read. Its path is printed, "
		       "and given to "
		       "the first command in $BROWSER that works, or else to xdg-open.\n\n"
		       "To keep or share a page, use `ringside export --format html -o FILE`.",
	.groups = (const struct option_group[]){ { "Page", options, 0 },
						 READING_GROUPS(offsetof(struct settings, reading)),
						 {} },
	.settings_size = sizeof(struct settings),
	.run = run,
};
