// The browser's page for one function's lines and instructions.
#include "output/annotation.h"

#include <stdlib.h>
#include <string.h>

#include "terminal/state.h"

// The same function in another profile of the same recording, or RS_NONE.
static uint32_t find_again(const struct rs_profile *old, uint32_t frame,
			   const struct rs_profile *profile)
{
	const struct rs_profile_function *wanted = &old->functions[old->frames[frame].function];
	for (uint32_t i = 0; i < profile->function_count; i++) {
		const struct rs_profile_function *function = &profile->functions[i];
		if (strcmp(function->name, wanted->name) == 0 &&
		    strcmp(profile->binaries[function->binary].path,
			   old->binaries[wanted->binary].path) == 0)
			return i;
	}
	return RS_NONE;
}

// The text's first two lines are its title and heading. It opens at its costliest line.
static struct rs_error *page(char *text, const char *warning)
{
	const char *title = strsep(&text, "\n");
	const char *heading = strsep(&text, "\n");
	size_t count = 0;
	for (const char *at = text; at && *at; at++)
		count += *at == '\n';
	struct list_line *lines = calloc(count + 1, sizeof(*lines));
	if (!lines)
		return rs_error_no_memory();
	struct scroll scroll = {};
	for (size_t i = 0; i < count; i++) {
		char *after_share;
		lines[i].text = strsep(&text, "\n");
		double share = strtod(lines[i].text, &after_share);
		lines[i].percent = *after_share == '%' ? share : 0;
		if (lines[i].percent > lines[scroll.selected].percent)
			scroll.selected = i;
	}
	scroll.top = scroll.selected > (size_t)LINES / 2 ? scroll.selected - (size_t)LINES / 2 : 0;
	screen_list(title, heading, *warning ? warning : "Tab next with samples  q back", lines,
		    count, &scroll);
	free(lines);
	return nullptr;
}

static void keep_warning(void *context, const struct rs_error *warning)
{
	struct browser *browser = context;
	snprintf(browser->message, sizeof(browser->message), "%s", rs_error_message(warning));
}

struct rs_error *show_annotation(struct browser *browser, uint32_t frame)
{
	RS_AUTO(rs_profile) *profile = nullptr;
	RS_TRY(browser->source->load(browser->source->context, RS_DETAIL_LINES, &profile));
	uint32_t function = profile ? find_again(browser->profile, frame, profile) : RS_NONE;
	if (function == RS_NONE)
		return rs_error_new(RS_ERROR_NOT_FOUND, "that function has no samples any more");
	RS_AUTO(rs_annotation) *annotation = nullptr;
	struct rs_listener listener = { browser, keep_warning };
	struct rs_annotate_opts opts = { sizeof(opts), &listener };
	RS_TRY(rs_annotate(profile, function, &opts, &annotation));

	char *text = nullptr;
	size_t size;
	FILE *out = open_memstream(&text, &size);
	if (!out)
		return rs_error_no_memory();
	print_annotation(out, profile, annotation, true);
	struct rs_error *error =
		fclose(out) == 0 && text ? page(text, browser->message) : rs_error_no_memory();
	free(text);
	return error;
}
