#include "profile/filter.h"

#include <ctype.h>
#include <fnmatch.h>
#include <ringside/describe.h>

#include "base/error.h"
#include "base/file.h"
#include "base/opts.h"

static bool read_id(const char **text, int64_t *ret)
{
	char *end;
	*text += strspn(*text, " ");
	if (!isdigit((unsigned char)**text))
		return false;
	*ret = strtoll(*text, &end, 10);
	*text = end + strspn(end, " ");
	return *ret <= INT32_MAX;
}

static struct rs_error *parse_ids(struct rs_id_list *list, const char *text, const char *what)
{
	for (const char *at = text; at; at = *at ? at + 1 : nullptr) {
		struct rs_id_range range = {};
		bool valid = read_id(&at, &range.first);
		range.last = range.first;
		if (valid && *at == '-') {
			at++;
			valid = read_id(&at, &range.last) && range.first <= range.last;
		}
		if (!valid || (*at && *at != ','))
			return rs_error_invalid("'%s' is not a list of %s, such as 1,4-7", text,
						what);
		RS_TRY_ALLOC(rs_vec_push(&list->ranges, range));
	}
	return nullptr;
}

static struct rs_error *add_name(struct rs_intern *names, const char *name, size_t length)
{
	RS_TRY_ALLOC(!length || rs_intern_add(names, name, length) != RS_INTERN_NONE);
	return nullptr;
}

static struct rs_error *add_lines(struct rs_intern *names, const char *path, size_t path_length)
{
	RS_AUTO_BUF contents = {};
	RS_TRY(rs_read_file(&contents, "%.*s", (int)path_length, path));
	const char *line = rs_buf_string(&contents);
	if (strlen(line) != contents.size)
		return rs_error_with_remedy(
			rs_error_corrupt("%.*s is not UTF-8 text", (int)path_length, path),
			"save it as UTF-8, with one name on each line");
	static const char byte_order_mark[] = "\xef\xbb\xbf";
	if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0)
		line += strlen(byte_order_mark);
	while (*(line += strspn(line, " \t\r\n"))) {
		size_t length = strcspn(line, "\r\n");
		size_t trimmed = length;
		while (isblank((unsigned char)line[trimmed - 1]))
			trimmed--;
		RS_TRY(add_name(names, line, trimmed));
		line += length;
	}
	return nullptr;
}

// A comma between brackets, as in "pair<int, int>::swap", is part of the name.
static size_t item_length(const char *text)
{
	size_t depth = 0;
	size_t length = 0;
	for (; text[length] && (depth || text[length] != ','); length++) {
		if (strchr("<(", text[length]))
			depth++;
		else if (depth && strchr(">)", text[length]))
			depth--;
	}
	return depth ? strcspn(text, ",") : length;
}

static struct rs_error *parse_names(struct rs_intern *names, const char *text)
{
	static const char scheme[] = "file://";
	size_t scheme_length = strlen(scheme);
	for (const char *at = text; at && *at;) {
		size_t length = item_length(at);
		if (strncmp(at, scheme, scheme_length) == 0)
			RS_TRY(add_lines(names, at + scheme_length, length - scheme_length));
		else
			RS_TRY(add_name(names, at, length));
		at += length + (at[length] == ',');
	}
	return nullptr;
}

static struct rs_error *compile(regex_t *pattern, bool *compiled, const char *text)
{
	if (!text)
		return nullptr;
	int failure = regcomp(pattern, text, REG_EXTENDED | REG_NOSUB);
	*compiled = !failure;
	if (!failure)
		return nullptr;
	char cause[128];
	regerror(failure, pattern, cause, sizeof(cause));
	return rs_error_invalid("'%s' is not a regular expression: %s", text, cause);
}

struct rs_error *rs_filter_new(const struct rs_filter_opts *given, struct rs_filter **ret)
{
	RS_AUTO(rs_filter) *filter = calloc(1, sizeof(*filter));
	RS_TRY_ALLOC(filter);
	RS_TRY(rs_opts_import(&filter->opts, given));
	const struct rs_filter_opts *opts = &filter->opts;
	if (opts->time)
		RS_TRY(rs_time_ranges_parse(&filter->times, opts->time, (struct rs_time_range){}));
	RS_TRY(parse_ids(&filter->pids, opts->pids, "process ids"));
	RS_TRY(parse_ids(&filter->tids, opts->tids, "thread ids"));
	RS_TRY(parse_ids(&filter->cpus, opts->cpus, "CPUs"));
	RS_TRY(parse_names(&filter->comms, opts->comms));
	RS_TRY(parse_names(&filter->dsos, opts->dsos));
	RS_TRY(parse_names(&filter->symbols, opts->symbols));
	RS_TRY(parse_names(&filter->events, opts->events));
	RS_TRY(compile(&filter->with, &filter->has_with, opts->with));
	RS_TRY(compile(&filter->without, &filter->has_without, opts->without));
	filter->checks_samples = opts->time || opts->pids || opts->tids || opts->cpus;
	filter->checks_code = opts->dsos || opts->symbols || opts->with || opts->without;
	*ret = RS_MOVE(filter);
	return nullptr;
}

void rs_filter_free(struct rs_filter *filter)
{
	if (!filter)
		return;
	rs_vec_free(&filter->times.ranges);
	rs_vec_free(&filter->pids.ranges);
	rs_vec_free(&filter->tids.ranges);
	rs_vec_free(&filter->cpus.ranges);
	rs_intern_free(&filter->comms);
	rs_intern_free(&filter->dsos);
	rs_intern_free(&filter->symbols);
	rs_intern_free(&filter->events);
	if (filter->has_with)
		regfree(&filter->with);
	if (filter->has_without)
		regfree(&filter->without);
	free(filter);
}

static struct rs_error *find_span(struct rs_reader *reader, struct rs_time_range *ret)
{
	const struct rs_file_header *header = rs_reader_header(reader);
	*ret = (struct rs_time_range){ header->first_time, header->last_time };
	if (ret->last && ret->first <= ret->last)
		return nullptr;
	if (!header->can_rewind)
		return rs_error_with_remedy(
			rs_error_unsupported("%s is a stream, whose length in time is not known",
					     header->name),
			"give the time in seconds, or save the stream to a file first");
	struct rs_file_totals totals;
	RS_TRY(rs_reader_total(reader, &totals));
	*ret = (struct rs_time_range){ totals.first_time, totals.last_time };
	return rs_reader_rewind(reader);
}

static struct rs_error *refuse_events(const struct rs_filter *filter,
				      const struct rs_file_header *header)
{
	RS_AUTO_BUF names = {};
	for (size_t i = 0; i < header->event_count; i++)
		rs_buf_printf(&names, "%s%s", i ? ", " : "", header->events[i].name);
	return rs_error_with_remedy(
		rs_error_not_found("%s has no event '%s'", header->name, filter->opts.events),
		"it has %s", rs_buf_string(&names));
}

static struct rs_error *refuse_field(const struct rs_file_header *header, const char *field,
				     const char *flag)
{
	return rs_error_with_remedy(rs_error_not_found("the samples of %s have no %s to filter by",
						       header->name, field),
				    "record with %s", flag);
}

struct rs_error *rs_filter_aim(struct rs_filter *filter, struct rs_reader *reader)
{
	const struct rs_file_header *header = rs_reader_header(reader);
	bool has_event = false;
	uint64_t fields = 0;
	for (size_t i = 0; i < header->event_count; i++) {
		has_event |= rs_filter_passes_event(filter, header->events[i].name);
		fields |= header->events[i].attr->sample_type;
	}
	if (!has_event)
		return refuse_events(filter, header);
	if (filter->opts.cpus && !(fields & PERF_SAMPLE_CPU))
		return refuse_field(header, "CPU", "--sample-cpu");
	if (filter->opts.time && !(fields & PERF_SAMPLE_TIME))
		return refuse_field(header, "time", "--timestamp");
	if (!filter->opts.time || !rs_time_is_relative(filter->opts.time))
		return nullptr;
	struct rs_time_range span;
	RS_TRY(find_span(reader, &span));
	return rs_time_ranges_parse(&filter->times, filter->opts.time, span);
}

// "cycles" also stands for "cycles:u", "cycles/period=9/" and "cpu_core/cycles/".
static bool names_event(const char *pattern, const char *name)
{
	if (fnmatch(pattern, name, 0) == 0)
		return true;
	size_t length = strlen(pattern);
	const char *slash = strchr(name, '/');
	if (slash && strncmp(slash + 1, pattern, length) == 0 && strchr("/,:", slash[1 + length]))
		return true;
	return strncmp(name, pattern, length) == 0 && strchr(":/", name[length]);
}

bool rs_filter_passes_event(const struct rs_filter *filter, const char *name)
{
	RS_VEC_EACH (pattern, &filter->events.keys)
		if (names_event(pattern->bytes, name))
			return true;
	return !filter->opts.events;
}

static bool has_id(const struct rs_id_list *list, int32_t id)
{
	RS_VEC_EACH (range, &list->ranges)
		if (range->first <= id && id <= range->last)
			return true;
	return !list->ranges.count;
}

bool rs_filter_passes_moment(const struct rs_filter *filter, const struct rs_sample *sample)
{
	return (!filter->opts.time || rs_time_ranges_have(&filter->times, sample->time)) &&
	       has_id(&filter->cpus, sample->cpu);
}

bool rs_filter_passes_ids(const struct rs_filter *filter, const struct rs_sample *sample)
{
	return has_id(&filter->pids, sample->pid) && has_id(&filter->tids, sample->tid);
}

static bool has_name(const struct rs_intern *names, const char *name)
{
	return rs_intern_find(names, name, strlen(name)) != RS_INTERN_NONE;
}

bool rs_filter_passes_comm(const struct rs_filter *filter, const char *comm)
{
	return !filter->opts.comms || has_name(&filter->comms, comm);
}

static bool passes_binary(const struct rs_filter *filter, const struct rs_binary *binary)
{
	if (!filter->opts.dsos)
		return true;
	if (!binary)
		return has_name(&filter->dsos, "[unknown]");
	return has_name(&filter->dsos, rs_binary_name(binary)) ||
	       has_name(&filter->dsos, rs_binary_path(binary));
}

uint8_t rs_filter_traits(const struct rs_filter *filter, const struct rs_site *site,
			 const struct rs_naming *naming)
{
	bool is_listed = !filter->opts.symbols;
	bool wanted = !filter->has_with;
	bool unwanted = false;
	for (uint32_t i = 0; filter->checks_code && i < naming->count; i++) {
		const char *name = naming->frames[i].function;
		is_listed = is_listed || has_name(&filter->symbols, name);
		wanted = wanted || regexec(&filter->with, name, 0, nullptr, 0) == 0;
		unwanted |=
			filter->has_without && regexec(&filter->without, name, 0, nullptr, 0) == 0;
	}
	return (is_listed && passes_binary(filter, site->binary) ? RS_SITE_MAY_LEAD : 0) |
	       (wanted ? RS_SITE_WANTED : 0) | (unwanted ? RS_SITE_UNWANTED : 0);
}
