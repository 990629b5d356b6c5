#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>

#include "base/file.h"
#include "event/cpus.h"
#include "event/pmu.h"

// This also leaves out the ".scale" and ".unit" beside an event.
static int has_no_dot(const struct dirent *entry)
{
	return !strchr(entry->d_name, '.');
}

struct rs_error *rs_entries_list(struct rs_entries *ret, const char *folder, const char *pmu,
				 const char *part)
{
	char path[PATH_MAX];
	snprintf(path, sizeof(path), "%s/%s/%s", folder, pmu, part);
	int count = scandir(path, &ret->items, has_no_dot, versionsort);
	if (count < 0 && errno != ENOENT)
		return rs_error_os(errno, "cannot list %s", path);
	ret->count = RS_MAX(count, 0);
	return nullptr;
}

const char *rs_entries_at(const struct rs_entries *entries, size_t index)
{
	return entries->items[index]->d_name;
}

void rs_entries_free(struct rs_entries *entries)
{
	for (size_t i = 0; i < entries->count; i++)
		free(entries->items[i]);
	free(entries->items);
}

bool rs_pmu_has(struct rs_pmu pmu, const char *part, const char *name)
{
	char path[PATH_MAX];
	struct stat status;
	snprintf(path, sizeof(path), "%s/%s/%s/%s", pmu.folder, pmu.name, part, name);
	return !strchr(name, '/') && !stat(path, &status) && S_ISREG(status.st_mode);
}

struct rs_error *rs_pmu_read(struct rs_pmu pmu, const char *part, const char *name,
			     struct rs_buf *into)
{
	RS_TRY(rs_read_file(into, "%s/%s/%s/%s", pmu.folder, pmu.name, part, name));
	while (into->size && isspace((unsigned char)into->bytes[into->size - 1]))
		into->size--;
	rs_buf_string(into);
	return rs_buf_check(into);
}

bool rs_pmu_is_core_type(struct rs_pmu pmu)
{
	return rs_pmu_has(pmu, ".", "cpus");
}

bool rs_pmu_matches(struct rs_pmu pmu, const char *pattern)
{
	char numbered[NAME_MAX + 16];
	snprintf(numbered, sizeof(numbered), "?(uncore_)%s?(_+([0-9]))", pattern);
	return !fnmatch(numbered, pmu.name, FNM_EXTMATCH);
}

struct rs_error *rs_pmu_adopt(struct rs_pmu pmu, struct rs_event *event)
{
	char folder[PATH_MAX];
	snprintf(folder, sizeof(folder), "%s/%s", pmu.folder, pmu.name);
	int64_t type;
	if (!rs_read_number(&type, "%s/type", folder))
		return rs_error_unsupported("this kernel has no %s events", pmu.name);
	event->attr.type = type;
	RS_TRY(rs_set_text(&event->pmu, "%s", pmu.name));
	if (rs_pmu_is_core_type(pmu)) {
		event->core_type = type;
		return rs_cpus_read(folder, "cpus", &event->pmu_cpus);
	}
	event->system_wide = rs_pmu_has(pmu, ".", "cpumask");
	return event->system_wide ? rs_cpus_read(folder, "cpumask", &event->pmu_cpus) : nullptr;
}

void rs_pmu_set_generic(struct rs_event *event, const struct perf_event_attr *generic)
{
	event->attr.config = generic->config;
	if (generic->type == PERF_TYPE_RAW)
		return;
	event->attr.type = generic->type;
	event->attr.config |= (uint64_t)event->core_type << PERF_PMU_TYPE_SHIFT;
}

__u64 *rs_attr_config(struct perf_event_attr *attr, const char *name)
{
	if (!strcmp(name, "config"))
		return &attr->config;
	if (!strcmp(name, "config1"))
		return &attr->config1;
#ifdef PERF_ATTR_SIZE_VER8
	if (!strcmp(name, "config3"))
		return &attr->config3;
#endif
	return strcmp(name, "config2") ? nullptr : &attr->config2;
}

// A format reads "config:0-7,32-35". The value's bits fill those, lowest first.
struct rs_error *rs_pmu_set_field(struct rs_pmu pmu, const char *field, uint64_t value,
				  struct perf_event_attr *attr)
{
	RS_AUTO_BUF format = {};
	RS_TRY(rs_pmu_read(pmu, "format", field, &format));
	char *ranges = format.bytes;
	__u64 *word = rs_attr_config(attr, strsep(&ranges, ":"));
	RS_AUTO(rs_cpus) *bits = nullptr; // They are written as a list of CPUs is.
	if (word && ranges)
		RS_TRY(rs_cpus_parse(ranges, &bits));
	size_t width = rs_cpus_count(bits);
	if (!word || !width || rs_cpus_max(bits) > 63)
		return rs_error_unsupported(
			"%s's field '%s' lies in %s, which this build cannot set", pmu.name, field,
			format.bytes);
	if (width < 64 && value >> width)
		return rs_error_invalid("%s is at most %#" PRIx64, field,
					(UINT64_C(1) << width) - 1);
	for (size_t i = 0; i < width; i++) {
		int bit = rs_cpus_at(bits, i);
		*word = (*word & ~(UINT64_C(1) << bit)) | (value >> i & 1) << bit;
	}
	return nullptr;
}
