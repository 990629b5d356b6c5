// The text of breakpoints and uprobes.
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <linux/hw_breakpoint.h>
#include <sys/stat.h>

#include "event/pmu.h"
#include "event/resolve.h"

static struct rs_error *parse_access(const char *letters, uint32_t *ret)
{
	*ret = (strchr(letters, 'r') ? HW_BREAKPOINT_R : 0) |
	       (strchr(letters, 'w') ? HW_BREAKPOINT_W : 0) |
	       (strchr(letters, 'x') ? HW_BREAKPOINT_X : 0);
	if (letters[strspn(letters, "rwx")] || *ret > HW_BREAKPOINT_X)
		return rs_error_invalid("a breakpoint's access is r, w, rw or x, not '%s'",
					letters);
	return nullptr;
}

struct rs_error *rs_breakpoint_parse(struct rs_event *event, char *head, const char **modifiers)
{
	char *length = strsep(&head, ":"), *address = strsep(&length, "/");
	struct perf_event_attr *attr = &event->attr;
	attr->type = PERF_TYPE_BREAKPOINT;
	attr->bp_type = HW_BREAKPOINT_RW;
	if (head && strspn(head, "rwx"))
		RS_TRY(parse_access(strsep(&head, ":"), &attr->bp_type));
	*modifiers = head ? head : "";

	uint64_t start, bytes = HW_BREAKPOINT_LEN_4;
#ifdef __x86_64__
	if (attr->bp_type == HW_BREAKPOINT_X)
		bytes = sizeof(long);
#endif
	RS_TRY(rs_parse_count(address, &start));
	if (length)
		RS_TRY(rs_parse_count(length, &bytes));
	attr->bp_addr = start;
	attr->bp_len = bytes;
	return nullptr;
}

static char *real_file(const char *path)
{
	struct stat status;
	return !stat(path, &status) && S_ISREG(status.st_mode) ? realpath(path, nullptr) : nullptr;
}

char *rs_uprobe_find_file(const char *name)
{
	char *found = real_file(name);
	const char *folders = strchr(name, '/') ? nullptr : getenv("PATH");
	while (!found && folders && *folders) {
		char path[PATH_MAX];
		int length = (int)strcspn(folders, ":");
		snprintf(path, sizeof(path), "%.*s/%s", length, folders, name);
		found = real_file(path);
		folders += length + (folders[length] != 0);
	}
	return found;
}

// Ends a function's name at its first lone colon, since C++ names have pairs.
static const char *cut_modifiers(char *function)
{
	for (char *colon = function; (colon = strchr(colon, ':')); colon += 2)
		if (colon[1] != ':') {
			*colon = 0;
			return colon + 1;
		}
	return "";
}

static struct rs_error *locate(const struct rs_event_list *list, struct rs_uprobe *probe,
			       char *function)
{
	if (isdigit((unsigned char)*function))
		return rs_parse_count(function, &probe->offset);
	uint64_t within = 0;
	char *plus = strrchr(function, '+');
	if (plus && isdigit((unsigned char)plus[1])) {
		*plus = 0;
		RS_TRY(rs_parse_count(plus + 1, &within));
	}
	if (within && probe->is_return)
		return rs_error_invalid("a return probe must be at a function's start");
	if (!list->opts.locate)
		return rs_error_unsupported("this list cannot look up functions: give an offset");
	RS_TRY(list->opts.locate(probe->path, function, &probe->offset));
	probe->offset += within;
	return nullptr;
}

struct rs_error *rs_uprobe_parse(const struct rs_event_list *list, struct rs_event *event,
				 char *head, const char **modifiers)
{
	struct rs_uprobe *probe = &event->uprobe;
	const char *file = strsep(&head, ":");
	if (!head || !*head)
		return rs_error_invalid("a uprobe is written BINARY:FUNCTION");
	probe->path = rs_uprobe_find_file(file);
	if (!probe->path)
		return rs_error_not_found("there is no file %s", file);
	*modifiers = cut_modifiers(head);
	char *suffix = strrchr(head, '%');
	if (suffix && !strcmp(suffix, "%return")) {
		*suffix = 0;
		probe->is_return = true;
	}
	RS_TRY(locate(list, probe, head));

	struct rs_pmu pmu = { list->opts.pmu_folder, "uprobe" };
	RS_TRY(rs_pmu_adopt(pmu, event));
	event->attr.uprobe_path = (uintptr_t)probe->path;
	event->attr.probe_offset = probe->offset;
	return rs_pmu_set_field(pmu, "retprobe", probe->is_return, &event->attr);
}
