#include <ringside/text.h>

#include "unit/check.h"

static void assert_escapes(enum rs_syntax syntax, const char *text, const char *expected)
{
	char *escaped = rs_text_escape(syntax, text);
	assert_string_equal(escaped, expected);
	free(escaped);

	size_t size;
	FILE *stream = open_memstream(&escaped, &size);
	rs_text_write(stream, syntax, text);
	fclose(stream);
	assert_string_equal(escaped, expected);
	free(escaped);
}

TEST(names_stay_text)
{
	assert_escapes(RS_SYNTAX_PLAIN, "a\033[2J\n\xc3\xa9", "a\\x1b[2J\\x0a\xc3\xa9");
	assert_escapes(RS_SYNTAX_PLAIN, "\xc2\x9b|\xc0\xaf|\xed\xa0\x80|\xe2\x82",
		       "\\xc2\\x9b|\\xc0\\xaf|\\xed\\xa0\\x80|\\xe2\\x82");
	assert_escapes(RS_SYNTAX_FOLDED, "a;b c", "a:b c");
	assert_escapes(RS_SYNTAX_XML, "<a b='\"'>&", "&lt;a b=&#39;&quot;&#39;&gt;&amp;");
	assert_escapes(RS_SYNTAX_JSON, "</\"\\\n\xff", "\"\\u003c/\\\"\\\\\\u000a\\\\xff\"");
}

TEST(quantities_read_as_typed)
{
	uint64_t value = 0;
	assert_ok(rs_parse_duration("1.5m", &value));
	assert_int_equal(value, 90000000000);
	assert_ok(rs_parse_duration("50 MS", &value));
	assert_int_equal(value, 50000000);
	assert_ok(rs_parse_size("0.5GiB", &value));
	assert_int_equal(value, 1 << 29);
	assert_ok(rs_parse_count("010", &value));
	assert_int_equal(value, 10);
	assert_fails(rs_parse_duration("30", &value), "not a length of time");
	assert_fails(rs_parse_duration("s", &value), "not a length of time");
	assert_fails(rs_parse_size("99999999999G", &value), "not a size");
	assert_fails(rs_parse_count("-1", &value), "not a whole number");
	assert_fails(rs_parse_count("18446744073709551616", &value), "too large");
}

TEST(a_swap_is_one_edit)
{
	assert_int_equal(rs_edit_distance("reprot", "report"), 1);
	assert_int_equal(rs_edit_distance("kitten", "sitting"), 3);
	assert_int_equal(rs_edit_distance("", "top"), 3);
}

RUN_TESTS(cmocka_unit_test(names_stay_text), cmocka_unit_test(quantities_read_as_typed),
	  cmocka_unit_test(a_swap_is_one_edit))
