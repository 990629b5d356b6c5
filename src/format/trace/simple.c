#include "format/trace/simple.h"

static const struct tep_format_field *field_of(const struct tep_event *event,
					       const struct tep_print_arg *argument)
{
	// Every system call's arguments have this cast, which changes nothing.
	if (argument->type == TEP_PRINT_TYPE &&
	    strcmp(argument->typecast.type, "unsigned long") == 0)
		argument = argument->typecast.item;
	const char *name = nullptr;
	if (argument && argument->type == TEP_PRINT_FIELD)
		name = argument->field.name;
	else if (argument && argument->type == TEP_PRINT_STRING)
		name = argument->string.string;
	return name ? tep_find_any_field((struct tep_event *)event, name) : nullptr;
}

static bool suits(const struct rs_simple_step *step)
{
	const struct tep_format_field *field = step->field;
	if (!field || field->flags & TEP_FIELD_IS_RELATIVE)
		return false;
	if (step->conversion == 's')
		return !step->width && field->flags & TEP_FIELD_IS_STRING &&
		       (!(field->flags & TEP_FIELD_IS_DYNAMIC) || field->size == 4);
	return !(field->flags & (TEP_FIELD_IS_ARRAY | TEP_FIELD_IS_DYNAMIC)) &&
	       (step->conversion != 'd' || !step->width) && field->size <= 8 &&
	       __builtin_popcount(field->size) == 1;
}

// Reads a conversion from after its '%', and returns what follows; NULL unless it is simple.
static const char *parse_conversion(const char *at, struct rs_simple_step *step)
{
	step->padding = *at == '0' ? '0' : ' ';
	at += *at == '0';
	for (int digits = 0; digits < 2 && *at >= '0' && *at <= '9'; digits++)
		step->width = step->width * 10 + (*at++ - '0');
	for (; *at == 'l' || *at == 'z'; at++)
		step->is_long = true;
	step->conversion = *at == 'i' ? 'd' : *at;
	return *at && strchr("duxs", step->conversion) ? at + 1 : nullptr;
}

static bool compile(struct rs_simple_format *format, const struct tep_event *event)
{
	const char *at = event->print_fmt.format;
	if (!at || strchr(at, '\\') || event->flags)
		return false;
	for (const struct tep_print_arg *argument = event->print_fmt.args;;
	     argument = argument->next) {
		struct rs_simple_step step = { .text = at, .text_size = strcspn(at, "%") };
		at += step.text_size;
		if (!*at)
			return rs_vec_push(&format->steps, step);
		if (!argument || !(at = parse_conversion(at + 1, &step)))
			return false;
		step.field = field_of(event, argument);
		if (!suits(&step) || !rs_vec_push(&format->steps, step))
			return false;
	}
}

void rs_simple_compile(struct rs_simple_format *format, const struct tep_event *event)
{
	if (!compile(format, event))
		rs_vec_free(&format->steps);
}

static uint64_t number_of(const struct tep_format_field *field, const uint8_t *payload)
{
	return tep_read_number(field->event->tep, payload + field->offset, field->size);
}

static void print_text(const struct tep_format_field *field, const uint8_t *payload, size_t size,
		       struct rs_buf *out)
{
	size_t start = field->offset, room = field->size ? (size_t)field->size : size;
	if (field->flags & TEP_FIELD_IS_DYNAMIC) {
		uint32_t place = number_of(field, payload);
		start = place & 0xffff;
		room = place >> 16;
	}
	if (start < size)
		rs_buf_add(out, payload + start,
			   strnlen((const char *)payload + start, RS_MIN(room, size - start)));
}

static void print_number(const struct rs_simple_step *step, uint64_t value, struct rs_buf *out)
{
	if (!step->is_long)
		value = step->conversion == 'd' ? (uint64_t)(int32_t)value : (uint32_t)value;
	if (step->conversion == 'd' && (int64_t)value < 0) {
		rs_buf_char(out, '-');
		value = -value;
	}
	(step->conversion == 'x' ? rs_buf_hex : rs_buf_decimal)(out, value, step->width,
								step->padding);
}

void rs_simple_print(const struct rs_simple_format *format, const uint8_t *payload, size_t size,
		     struct rs_buf *out)
{
	RS_VEC_EACH (step, &format->steps) {
		rs_buf_add(out, step->text, step->text_size);
		if (step->conversion == 's')
			print_text(step->field, payload, size, out);
		else if (step->field)
			print_number(step, number_of(step->field, payload), out);
	}
}
