#include "profile/time_ranges.h"

#include <ctype.h>
#include <stdckdint.h>
#include <string.h>

#include "base/error.h"

constexpr uint64_t WHOLE = 100 * RS_NS_PER_S; // 100%, in the billionths that read_decimal() gives.

static bool skip(const char **text, char expected)
{
	bool found = **text == expected;
	*text += found;
	return found;
}

// Reads "12.5" as billionths. A double would lose the last digits of a timestamp.
static bool read_decimal(const char **text, uint64_t *ret)
{
	if (!isdigit((unsigned char)**text))
		return false;
	char *end;
	uint64_t whole = strtoull(*text, &end, 10);
	if (whole >= UINT64_MAX / RS_NS_PER_S)
		return false;
	*text = end;
	*ret = whole * RS_NS_PER_S;
	if (skip(text, '.'))
		for (uint64_t unit = RS_NS_PER_S / 10; unit && isdigit((unsigned char)**text);
		     unit /= 10)
			*ret += unit * (uint64_t)(*(*text)++ - '0');
	return true;
}

// "START,STOP", where either may be left out.
static bool read_seconds(const char **text, struct rs_time_range *range)
{
	*range = (struct rs_time_range){ 0, UINT64_MAX };
	bool has_start = read_decimal(text, &range->first);
	if (!skip(text, ','))
		return has_start;
	if (**text && **text != ' ' && !read_decimal(text, &range->last))
		return false;
	if (!range->last)
		range->last = UINT64_MAX;
	return range->first <= range->last;
}

// "10%" is the first tenth, "10%/2" the second, and "5%-20%" what it says.
static bool read_shares(const char **text, struct rs_time_range *shares)
{
	uint64_t share;
	if (!read_decimal(text, &share) || !skip(text, '%') || share > WHOLE)
		return false;
	*shares = (struct rs_time_range){ 0, share };
	if (skip(text, '-')) {
		shares->first = share;
		if (!read_decimal(text, &shares->last) || !skip(text, '%'))
			return false;
	} else if (skip(text, '/')) {
		uint64_t nth;
		if (!read_decimal(text, &nth) || !nth || nth % RS_NS_PER_S ||
		    ckd_mul(&shares->last, share, nth / RS_NS_PER_S))
			return false;
		shares->first = shares->last - share;
	}
	return shares->first < shares->last && shares->last <= WHOLE;
}

static uint64_t time_at(struct rs_time_range span, uint64_t share)
{
	unsigned __int128 scaled = (unsigned __int128)(span.last - span.first) * share;
	return span.first + (uint64_t)((scaled + WHOLE / 2) / WHOLE);
}

static bool read_percentages(const char **text, struct rs_time_range span,
			     struct rs_time_range *range)
{
	struct rs_time_range shares;
	if (!read_shares(text, &shares))
		return false;
	*range = (struct rs_time_range){ time_at(span, shares.first), time_at(span, shares.last) };
	// Neighbouring slices share no sample.
	if (range->last && range->last != span.last)
		range->last--;
	return true;
}

bool rs_time_is_relative(const char *text)
{
	return strchr(text, '%');
}

struct rs_error *rs_time_ranges_parse(struct rs_time_ranges *times, const char *text,
				      struct rs_time_range span)
{
	bool is_relative = rs_time_is_relative(text);
	const char *separators = is_relative ? ", " : " ";
	const char *at = text + strspn(text, " ");
	times->ranges.count = 0;
	do {
		struct rs_time_range range;
		bool valid = is_relative ? read_percentages(&at, span, &range)
					 : read_seconds(&at, &range);
		if (!valid || !strchr(separators, *at))
			return rs_error_with_remedy(
				rs_error_invalid("'%s' is not a range of time", text),
				"write START,STOP in seconds as `ringside script` shows them, or "
				"10%%/2 for the second tenth, or 0%%-10%%");
		RS_TRY_ALLOC(rs_vec_push(&times->ranges, range));
		at += strspn(at, separators);
	} while (*at);
	return nullptr;
}
