#include "format/trace/vet.h"

#include <string.h>

#define DIGITS "0123456789"
#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS

// Both bound how deep libtraceevent recurses.
enum { DEEPEST = 64, MOST_OPERANDS = 1024 };

// Calls that return false leave `at` anywhere, unless they say otherwise.
struct vetting {
	const char *at;
	struct tep_event *event;
	struct rs_length_fields *lengths;
	unsigned depth, operands;
	bool is_constant;
};

// Moves only if `token` is next.
static bool take(struct vetting *text, const char *token)
{
	const char *at = text->at + strspn(text->at, " \t");
	size_t length = strlen(token);
	if (strncmp(at, token, length) != 0 ||
	    (strspn(token, WORD) == length && strspn(at + length, WORD)))
		return false;
	text->at = at + length;
	return true;
}

static size_t take_run(struct vetting *text, const char *allowed)
{
	text->at += strspn(text->at, " ");
	size_t length = strspn(text->at, allowed);
	text->at += length;
	return length;
}

static bool take_name(struct vetting *text)
{
	text->at += strspn(text->at, " ");
	return !strspn(text->at, DIGITS) && take_run(text, WORD);
}

static bool take_number(struct vetting *text, uint64_t least, uint64_t most)
{
	size_t length = take_run(text, WORD);
	const char *start = text->at - length;
	uint64_t value = strtoull(start, nullptr, 0);
	return length && strspn(start, DIGITS) && value >= least && value <= most;
}

// Returns how many words the type has.
static size_t take_type(struct vetting *text)
{
	size_t words = 0;
	for (; take_name(text); words++)
		while (take(text, "*"))
			;
	return words;
}

static bool take_field_line(struct vetting *text)
{
	bool is_dynamic = take(text, "__data_loc") || take(text, "__rel_loc");
	size_t words = take_type(text);
	if (words && take(text, "[")) {
		take_run(text, WORD " +*()");
		if (!take(text, "]"))
			return false;
		words += is_dynamic && take_name(text);
	}
	return words > 1 && take(text, ";") && take(text, "offset:") &&
	       take_number(text, 0, UINT16_MAX) && take(text, ";") && take(text, "size:") &&
	       take_number(text, 0, UINT16_MAX) && take(text, ";") &&
	       (!take(text, "signed:") || (take_number(text, 0, 1) && take(text, ";"))) &&
	       take(text, "\n");
}

size_t rs_vet_fields(const char *start)
{
	struct vetting text = { start };
	if (!take(&text, "name:") || !take_run(&text, WORD) || !take(&text, "\nID:") ||
	    !take_number(&text, 0, UINT16_MAX) || !take(&text, "\nformat:\n"))
		return 0;
	for (int list = 0; list < 2; list++) { // The common fields, and the event's own.
		while (take(&text, "field:"))
			if (!take_field_line(&text))
				return 0;
		if (!take(&text, "\n"))
			return 0;
	}
	return text.at - start;
}

static bool take_conversion(struct vetting *text)
{
	const char *at = text->at + strspn(text->at, "-#+ ");
	size_t width = strspn(at, DIGITS), precision = 0;
	at += width;
	if (strncmp(at, ".*s", 3) == 0)
		at += 2;
	else if (strncmp(at, "*pb", 3) == 0 || strncmp(at, "*ph", 3) == 0)
		at++;
	else if (*at == '.')
		at += 1 + (precision = strspn(at + 1, DIGITS));
	size_t size = strspn(at, "hlLzZ");
	at += size;
	bool is_known = *at && strchr(size ? "diouxX" : "diouxXcsp%", *at);
	if (!is_known || width > 3 || precision > 3 || size > 2 || at - text->at > 12)
		return false;
	text->at = at + 1;
	return true;
}

// From after the opening quote.
static bool take_string(struct vetting *text, bool is_format)
{
	for (char byte; (byte = *text->at) >= ' ' || byte == '\t' || byte == '\n';) {
		text->at++;
		if (byte == '"' && !take(text, "\""))
			return true;
		if (byte == '\\' && (!*text->at || !strchr("ntr\"", *text->at++)))
			return false;
		if (byte == '%' && is_format && !take_conversion(text))
			return false;
	}
	return false;
}

static const struct tep_format_field *take_field(struct vetting *text)
{
	char name[128];
	size_t length = take_run(text, WORD);
	if (text->is_constant || length >= sizeof(name))
		return nullptr;
	*(char *)mempcpy(name, text->at - length, length) = '\0';
	return tep_find_any_field(text->event, name);
}

static bool take_dynamic_field(struct vetting *text)
{
	const struct tep_format_field *field = take(text, "(") ? take_field(text) : nullptr;
	return field && field->flags & TEP_FIELD_IS_DYNAMIC && field->size == 4 && take(text, ")");
}

static bool take_member(struct vetting *text)
{
	const struct tep_format_field *field = take_field(text);
	return field && (!take(text, "[") ||
			 (field->elementsize <= 8 && take_number(text, 0, RS_MOST_PRINTED_ITEMS) &&
			  take(text, "]")));
}

// An array, and how many of its items to print.
static bool take_items(struct vetting *text)
{
	if (!take(text, "(") ||
	    !(take(text, "__get_dynamic_array") ? take_dynamic_field(text)
						: take(text, "REC->") && take_field(text)) ||
	    !take(text, ","))
		return false;
	if (!take(text, "REC->"))
		return take_number(text, 0, RS_MOST_PRINTED_ITEMS);
	const struct tep_format_field *field = take_field(text);
	struct rs_length_fields *lengths = text->lengths;
	if (!field || lengths->count == RS_COUNT_OF(lengths->items))
		return false;
	lengths->items[lengths->count].offset = field->offset;
	lengths->items[lengths->count++].size = field->size;
	return true;
}

static bool take_bytes(struct vetting *text)
{
	struct vetting whole = *text;
	if (take(&whole, "(") && take(&whole, "__get_dynamic_array") &&
	    take_dynamic_field(&whole) && take(&whole, ",") &&
	    take(&whole, "__get_dynamic_array_len") && take_dynamic_field(&whole)) {
		*text = whole;
		return take(text, ")");
	}
	return take_items(text) && take(text, ")");
}

static bool take_expression(struct vetting *text);

// A string, or the null pointer that ends some lists. libtraceevent leaks on the likes of -1.
static bool take_label(struct vetting *text)
{
	if (take(text, "\""))
		return take_string(text, false);
	const char *start = text->at;
	return take_expression(text) && strcspn(start, "-~!") >= (size_t)(text->at - start);
}

// The rest of a call that names values: { 1, "one" }, { 2, "two" }).
static bool take_names(struct vetting *text)
{
	unsigned operands = text->operands;
	text->is_constant = true;
	while (take(text, ",")) {
		text->operands = operands;
		if (!take(text, "{"))
			return false;
		if (take(text, "}"))
			break;
		if (!take_expression(text) || !take(text, ",") || !take_label(text) ||
		    !take(text, "}"))
			return false;
	}
	text->is_constant = false;
	return take(text, ")");
}

// Not sizeof(): libtraceevent 1.7.1 reads freed memory when it parses one.
static bool take_call(struct vetting *text)
{
	static const char *const getters[] = {
		"__get_str",
		"__get_rel_str",
		"__get_bitmask",
		"__get_rel_bitmask",
		"__get_cpumask",
		"__get_rel_cpumask",
		"__get_dynamic_array",
		"__get_dynamic_array_len",
		"__get_rel_dynamic_array",
		"__get_rel_dynamic_array_len",
	};
	for (size_t i = 0; i < RS_COUNT_OF(getters); i++)
		if (take(text, getters[i]))
			return take_dynamic_field(text);
	if (take(text, "__print_hex") || take(text, "__print_hex_str"))
		return take_bytes(text);
	if (take(text, "__print_array"))
		return take_items(text) && take(text, ",") && take_number(text, 1, 8) &&
		       take(text, ")");
	if (take(text, "__builtin_expect"))
		return take(text, "(") && take_expression(text) && take(text, ",") &&
		       take_number(text, 0, 1) && take(text, ")");
	bool has_separator = take(text, "__print_flags");
	return (has_separator || take(text, "__print_symbolic")) && take(text, "(") &&
	       take_expression(text) &&
	       (!has_separator ||
		(take(text, ",") && take(text, "\"") && take_string(text, false))) &&
	       take_names(text);
}

// Moves only past a whole cast, from after its opening bracket.
static bool take_cast(struct vetting *text)
{
	struct vetting rest = *text;
	if (!take_type(&rest) || !take(&rest, ")") ||
	    !strspn(rest.at + strspn(rest.at, " "), WORD "(~!-"))
		return false;
	*text = rest;
	return true;
}

// After a unary operator, libtraceevent takes the ~ of -(u8)~1 and a * of -(u8 **)1 for binary
// ones, and then leaks.
static bool is_misread_cast(struct vetting text)
{
	bool is_cast = false;
	while (take(&text, "(")) {
		const char *type = text.at;
		if (!take_cast(&text))
			return false;
		if (memchr(type, '*', text.at - type))
			return true;
		is_cast = true;
	}
	return is_cast && (take(&text, "~") || take(&text, "!"));
}

static bool take_operand(struct vetting *text)
{
	if (++text->operands > MOST_OPERANDS)
		return false;
	if (take(text, "-") || take(text, "~") || take(text, "!"))
		return !take(text, "-") && !is_misread_cast(*text) && take_operand(text);
	if (take(text, "REC->") || take(text, "(REC)->"))
		return take_member(text);
	if (take(text, "("))
		return take_cast(text) ? take_operand(text)
				       : take_expression(text) && take(text, ")");
	if (take(text, "\""))
		return take_string(text, false);
	if (take(text, "'"))
		return *text->at >= ' ' && !strchr("\\'", *text->at++) && *text->at == '\'' &&
		       take(text, "'");
	struct vetting word = *text;
	if (take(&word, "REC") || !take_run(&word, WORD))
		return false;
	if (take(&word, "("))
		return !text->is_constant && take_call(text);
	return take_run(text, WORD);
}

static bool take_operator(struct vetting *text)
{
	static const char *const operators[] = { "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
						 "<",  ">",  "&",  "|",  "^",  "+",  "-",  "*" };
	for (size_t i = 0; i < RS_COUNT_OF(operators); i++)
		if (take(text, operators[i]))
			return true;
	return false;
}

// libtraceevent divides without looking, and takes a / 2 * 0 for a / (2 * 0).
static bool take_term(struct vetting *text)
{
	return take_operand(text) && (!(take(text, "/") || take(text, "%")) ||
				      (take_number(text, 1, INT64_MAX) && !take(text, "*")));
}

static bool take_expression(struct vetting *text)
{
	bool is_sound = ++text->depth < DEEPEST && take_term(text);
	while (is_sound && take_operator(text))
		is_sound = take_term(text);
	if (is_sound && take(text, "?"))
		is_sound = take_expression(text) && take(text, ":") && take_expression(text);
	text->depth--;
	return is_sound;
}

bool rs_vet_print_format(const char *start, struct tep_event *event, struct rs_length_fields *ret)
{
	struct vetting text = { start, event, ret };
	// This one event takes its format from the payload.
	if (event->flags & TEP_EVENT_FL_ISBPRINT || !take(&text, "print fmt: \"") ||
	    !take_string(&text, true))
		return false;
	while (take(&text, ",")) {
		text.operands = 0;
		if (!take_expression(&text))
			return false;
	}
	return !text.at[strspn(text.at, " \n")];
}
