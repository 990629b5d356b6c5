#include <inttypes.h>
#include <limits.h>
#include <locale.h>

#include "event/generic.h"
#include "event/terms.h"

enum term {
	PERIOD,
	FREQ,
	STACK_SIZE,
	MAX_STACK,
	TIME,
	INHERIT,
	NO_INHERIT,
	OVERWRITE,
	NO_OVERWRITE,
	AUX_OUTPUT,
	AUX_SAMPLE_SIZE,
	NUMERIC_TERMS
};

static const struct {
	const char *name;
	uint64_t least, most;
} numeric_terms[NUMERIC_TERMS] = {
	[PERIOD] = { "period", 1, INT64_MAX },
	[FREQ] = { "freq", 1, INT32_MAX },
	[STACK_SIZE] = { "stack-size", 8, 65528 },
	[MAX_STACK] = { "max-stack", 1, UINT16_MAX },
	[TIME] = { "time", 0, 1 },
	[INHERIT] = { "inherit", 0, 1 },
	[NO_INHERIT] = { "no-inherit", 0, 1 },
	[OVERWRITE] = { "overwrite", 0, 1 },
	[NO_OVERWRITE] = { "no-overwrite", 0, 1 },
	[AUX_OUTPUT] = { "aux-output", 0, 1 },
	[AUX_SAMPLE_SIZE] = { "aux-sample-size", 0, UINT32_MAX },
};

static struct rs_error *set_numeric(struct rs_event *event, enum term term, uint64_t value)
{
	if (value < numeric_terms[term].least || value > numeric_terms[term].most)
		return rs_error_invalid("%s must be from %" PRIu64 " to %" PRIu64,
					numeric_terms[term].name, numeric_terms[term].least,
					numeric_terms[term].most);
	struct perf_event_attr *attr = &event->attr;
	switch (term) {
	case PERIOD:
	case FREQ:
		attr->sample_period = value;
		attr->freq = term == FREQ;
		event->terms.has_rate = true;
		break;
	case STACK_SIZE:
		event->terms.stack_size = rs_align_up(value, 8);
		break;
	case MAX_STACK:
		attr->sample_max_stack = value;
		break;
	case TIME:
		event->terms.no_time = !value;
		break;
	case INHERIT:
	case NO_INHERIT:
		attr->inherit = value == (term == INHERIT);
		event->terms.has_inherit = true;
		break;
	case OVERWRITE:
	case NO_OVERWRITE:
		attr->write_backward = value == (term == OVERWRITE);
		event->terms.has_overwrite = true;
		break;
	case AUX_OUTPUT:
		attr->aux_output = value;
		break;
	default:
		attr->aux_sample_size = value;
	}
	return nullptr;
}

static struct rs_error *set_call_graph(struct rs_event *event, const char *mode)
{
	static const char *const modes[] = { "fp", "dwarf", "lbr", "no" };
	for (size_t i = 0; i < RS_COUNT_OF(modes); i++)
		if (!strcmp(strcmp(mode, "none") ? mode : "no", modes[i])) {
			event->terms.call_graph = modes[i];
			return nullptr;
		}
	return rs_error_invalid("call-graph is fp, dwarf, lbr or no, not '%s'", mode);
}

static struct rs_error *unknown_term(const struct rs_pmu *pmu, const char *name)
{
	RS_AUTO_BUF known = {};
	RS_AUTO_ENTRIES fields = {};
	if (pmu)
		RS_TRY(rs_entries_list(&fields, pmu->folder, pmu->name, "format"));
	for (size_t i = 0; i < fields.count; i++)
		rs_buf_printf(&known, "%s, ", rs_entries_at(&fields, i));
	for (size_t i = 0; i < NUMERIC_TERMS; i++)
		rs_buf_printf(&known, "%s, ", numeric_terms[i].name);
	return rs_error_with_remedy(rs_error_invalid("unknown term '%s'", name),
				    "the terms are %scall-graph, name, config, config1 and config2",
				    rs_buf_string(&known));
}

// A term without a value is 1.
static struct rs_error *apply_setting(struct rs_event *event, const struct rs_pmu *pmu,
				      const char *name, const char *text)
{
	bool is_name = !strcmp(name, "name");
	if (is_name || !strcmp(name, "call-graph")) {
		if (!text || !*text)
			return rs_error_invalid("%s needs a value", name);
		return is_name ? rs_set_text(&event->name, "%s", text)
			       : set_call_graph(event, text);
	}
	enum term term = 0;
	while (term < NUMERIC_TERMS && strcmp(name, numeric_terms[term].name) != 0)
		term++;
	bool is_field = pmu && rs_pmu_has(*pmu, "format", name);
	__u64 *word = rs_attr_config(&event->attr, name);
	if (term == NUMERIC_TERMS && !is_field && !word)
		return unknown_term(pmu, name);
	uint64_t value = 1;
	if (text)
		RS_TRY(rs_parse_count(text, &value));
	if (term < NUMERIC_TERMS)
		return set_numeric(event, term, value);
	if (is_field)
		return rs_pmu_set_field(*pmu, name, value, &event->attr);
	*word = value;
	return nullptr;
}

size_t rs_terms_span(const char *text, char stop)
{
	size_t length = 0;
	for (bool quoted = false; text[length] && (quoted || text[length] != stop); length++)
		quoted ^= text[length] == '\'';
	return length;
}

// Cuts the next term off `rest`. Returns its name, or NULL at the end.
static char *take_term(char **rest, char **value)
{
	char *term = *rest;
	if (!*term)
		return nullptr;
	char *end = term + rs_terms_span(term, ',');
	*rest = end + (*end != 0);
	*end = 0;
	*value = term;
	strsep(value, "=");
	// NOLINTNEXTLINE(*.ArrayBound): `end` is two or more past the value.
	if (*value && end - *value >= 2 && **value == '\'' && end[-1] == '\'') {
		end[-1] = 0;
		++*value;
	}
	return term + strspn(term, " ");
}

static struct rs_error *read_unit(struct rs_event *event, struct rs_pmu pmu, const char *alias)
{
	char file[NAME_MAX + 8];
	RS_AUTO_BUF text = {};
	snprintf(file, sizeof(file), "%s.scale", alias);
	if (rs_pmu_has(pmu, "events", file)) {
		RS_TRY(rs_pmu_read(pmu, "events", file, &text));
		// The program that we are in may have chosen a decimal comma.
		locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
		RS_TRY_ALLOC(plain);
		event->scale = strtod_l(text.bytes, nullptr, plain);
		freelocale(plain);
		text.size = 0;
	}
	snprintf(file, sizeof(file), "%s.unit", alias);
	if (!rs_pmu_has(pmu, "events", file))
		return nullptr;
	RS_TRY(rs_pmu_read(pmu, "events", file, &text));
	return rs_set_text(&event->unit, "%s", text.bytes);
}

// An alias is a list of terms. One whose value is "?" must be among the user's own.
static struct rs_error *apply_alias(struct rs_event *event, const struct rs_pmu *pmu,
				    const char *alias, const char *given)
{
	RS_AUTO_BUF terms = {};
	RS_TRY(rs_pmu_read(*pmu, "events", alias, &terms));
	for (char *rest = terms.bytes, *name, *value; (name = take_term(&rest, &value));) {
		char setting[NAME_MAX + 2];
		snprintf(setting, sizeof(setting), "%s=", name);
		if (!value || strcmp(value, "?") != 0)
			RS_TRY(apply_setting(event, pmu, name, value));
		else if (!strstr(given, setting))
			return rs_error_invalid("%s needs a value for '%s'", alias, name);
	}
	return read_unit(event, *pmu, alias);
}

// Applies a term that names an event, and says in *found whether it did.
static struct rs_error *apply_event_name(struct rs_event *event, const struct rs_pmu *pmu,
					 const char *name, const char *given, bool *found)
{
	struct perf_event_attr generic = {};
	bool is_core = event->core_type || event->attr.type == PERF_TYPE_RAW;
	*found = true;
	if (rs_pmu_has(*pmu, "events", name))
		return apply_alias(event, pmu, name, given);
	*found = rs_generic_find(name, &generic) && generic.type != PERF_TYPE_SOFTWARE &&
		 (is_core || generic.type == PERF_TYPE_RAW);
	if (*found)
		rs_pmu_set_generic(event, &generic);
	return nullptr;
}

struct rs_error *rs_terms_apply(struct rs_event *event, const struct rs_pmu *pmu, const char *terms)
{
	RS_AUTO_FREE char *copy = strdup(terms);
	RS_AUTO_VEC RS_VEC(char *) settings = {}; // Pairs of name and value.
	RS_TRY_ALLOC(copy);
	for (char *rest = copy, *name, *value; (name = take_term(&rest, &value));) {
		bool named = false;
		if (pmu && !value)
			RS_TRY(apply_event_name(event, pmu, name, terms, &named));
		if (!named)
			RS_TRY_ALLOC(rs_vec_push(&settings, name) && rs_vec_push(&settings, value));
	}
	// These win over the named event's own, wherever they stand.
	for (size_t i = 0; i < settings.count; i += 2)
		RS_TRY(apply_setting(event, pmu, settings.items[i], settings.items[i + 1]));
	return nullptr;
}

struct rs_error *rs_modifiers_apply(struct rs_event *event, const char *letters)
{
	const char *unknown = letters + strspn(letters, RS_MODIFIERS);
	if (*unknown)
		return rs_error_with_remedy(rs_error_invalid("unknown modifier '%c'", *unknown),
					    "the modifiers are " RS_MODIFIERS);
	struct perf_event_attr *attr = &event->attr;
	if (strpbrk(letters, "ukh")) {
		// A group's levels add to its members' own.
		bool first = !event->terms.has_levels;
		attr->exclude_user = (first || attr->exclude_user) && !strchr(letters, 'u');
		attr->exclude_kernel = (first || attr->exclude_kernel) && !strchr(letters, 'k');
		attr->exclude_hv = (first || attr->exclude_hv) && !strchr(letters, 'h');
		event->terms.has_levels = true;
	}
	if (strpbrk(letters, "GH")) {
		attr->exclude_guest = !strchr(letters, 'G');
		attr->exclude_host = !strchr(letters, 'H');
	}
	unsigned precision = event->max_precise ? 0 : attr->precise_ip;
	for (const char *letter = letters; *letter; letter++)
		precision += *letter == 'p';
	if (precision > 3)
		return rs_error_invalid("the most precision is :ppp");
	event->max_precise |= !!strchr(letters, 'P');
	attr->precise_ip = event->max_precise ? 3 : precision;
	attr->exclude_idle |= !!strchr(letters, 'I');
	attr->pinned |= strchr(letters, 'D') && event->leader == event;
	attr->exclusive |= strchr(letters, 'e') && event->leader == event;
	event->weak |= !!strchr(letters, 'W');
	if (strchr(letters, 'S')) {
		event->terms.leader_samples = true;
		attr->sample_type |= PERF_SAMPLE_READ;
	}
	return nullptr;
}
