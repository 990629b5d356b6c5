// Numbers, times and sizes as people type them.
#include <ctype.h>
#include <errno.h>
#include <ringside/text.h>
#include <string.h>

#include "base/common.h"
#include "base/error.h"

struct unit {
	const char *name;
	uint64_t worth;
};

static const struct unit time_units[] = {
	{ "ns", 1 },
	{ "us", RS_NS_PER_US },
	{ "ms", RS_NS_PER_MS },
	{ "s", RS_NS_PER_S },
	{ "sec", RS_NS_PER_S },
	{ "m", 60 * RS_NS_PER_S },
	{ "min", 60 * RS_NS_PER_S },
	{ "h", 3600 * RS_NS_PER_S },
	{ "d", 86400 * RS_NS_PER_S },
	{},
};

static const struct unit size_units[] = {
	{ "", 1 },         { "B", 1 },       { "K", RS_KIB },   { "KB", RS_KIB },
	{ "KiB", RS_KIB }, { "M", RS_MIB },  { "MB", RS_MIB },  { "MiB", RS_MIB },
	{ "G", RS_GIB },   { "GB", RS_GIB }, { "GiB", RS_GIB }, {},
};

struct rs_error *rs_parse_count(const char *text, uint64_t *ret)
{
	char *end;
	errno = 0;
	uint64_t value = strtoull(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
	if (!isdigit((unsigned char)*text) || *end)
		return rs_error_invalid("'%s' is not a whole number", text);
	if (errno)
		return rs_error_invalid("%s is too large", text);
	*ret = value;
	return nullptr;
}

// In integers, since strtod() follows the locale and rounds.
static bool parse_quantity(const char *text, const struct unit *units, uint64_t *ret)
{
	unsigned __int128 digits = 0;
	uint64_t divisor = 1;
	unsigned count = 0;
	for (bool fraction = false; isdigit((unsigned char)*text) || (*text == '.' && !fraction);
	     text++) {
		if (*text == '.') {
			fraction = true;
			continue;
		}
		if (++count > 19)
			return false;
		digits = digits * 10 + (unsigned)(*text - '0');
		divisor *= fraction ? 10 : 1;
	}
	text += strspn(text, " ");
	while (units->name && strcasecmp(text, units->name) != 0)
		units++;
	unsigned __int128 value = digits * units->worth / divisor;
	if (!count || !units->name || value > UINT64_MAX)
		return false;
	*ret = (uint64_t)value;
	return true;
}

struct rs_error *rs_parse_duration(const char *text, uint64_t *ret)
{
	if (parse_quantity(text, time_units, ret))
		return nullptr;
	return rs_error_with_remedy(rs_error_invalid("'%s' is not a length of time", text),
				    "give a number and a unit, such as 50ms, 30s, 5m or 1h");
}

struct rs_error *rs_parse_size(const char *text, uint64_t *ret)
{
	if (parse_quantity(text, size_units, ret))
		return nullptr;
	return rs_error_with_remedy(rs_error_invalid("'%s' is not a size", text),
				    "give a number and a unit, such as 512K, 64M or 1G");
}
