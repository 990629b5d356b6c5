// The parsers for options' values.
#include <math.h>
#include <ringside/text.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"

struct rs_error *parse_text(const char *text, void *field)
{
	*(const char **)field = text;
	return nullptr;
}

struct rs_error *parse_text_list(const char *text, void *field)
{
	struct text_list *list = field;
	const char **items = reallocarray(list->items, list->count + 2, sizeof(*items));
	if (!items)
		return rs_error_no_memory();
	items[list->count++] = text;
	items[list->count] = nullptr;
	list->items = items;
	return nullptr;
}

struct rs_error *parse_u32(const char *text, void *field)
{
	uint64_t value;
	RS_TRY(rs_parse_count(text, &value));
	if (value > UINT32_MAX)
		return usage_error("%s is too large", text);
	*(uint32_t *)field = (uint32_t)value;
	return nullptr;
}

struct rs_error *parse_u64(const char *text, void *field)
{
	return rs_parse_count(text, field);
}

struct rs_error *parse_real(const char *text, void *field)
{
	char *end;
	double value = strtod(text, &end);
	if (end == text || (*end && strcmp(end, "%") != 0) || !isfinite(value) || value < 0)
		return usage_error("'%s' is not a number such as 2 or 0.5", text);
	*(double *)field = value;
	return nullptr;
}

struct rs_error *parse_duration(const char *text, void *field)
{
	return rs_parse_duration(text, field);
}

struct rs_error *parse_size(const char *text, void *field)
{
	return rs_parse_size(text, field);
}

static struct rs_error *refuse_zero(struct rs_error *error, const void *field)
{
	return error || *(const uint64_t *)field ? error : usage_error("it must be more than 0");
}

struct rs_error *parse_positive_duration(const char *text, void *field)
{
	return refuse_zero(parse_duration(text, field), field);
}

struct rs_error *parse_positive_count(const char *text, void *field)
{
	return refuse_zero(parse_u64(text, field), field);
}

struct rs_error *parse_positive_size(const char *text, void *field)
{
	return refuse_zero(parse_size(text, field), field);
}

struct rs_error *parse_choice(const char *text, const char *const *choices, unsigned *ret)
{
	char listed[512] = "";
	for (unsigned i = 0; choices[i]; i++) {
		if (strcmp(text, choices[i]) == 0) {
			*ret = i;
			return nullptr;
		}
		size_t used = strlen(listed);
		snprintf(listed + used, sizeof(listed) - used, "%s%s", i ? ", " : "", choices[i]);
	}
	return rs_error_with_remedy(usage_error("'%s' is unknown", text), "use one of: %s", listed);
}
