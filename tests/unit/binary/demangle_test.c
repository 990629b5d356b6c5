#include <ringside/binary.h>

#include "../check.h"
#include "base/buf.h"

static void check(const char *mangled, enum rs_name_style style, const char *expected)
{
	RS_AUTO_FREE char *plain = rs_demangle(mangled, style);
	assert_string_equal(plain, expected);
}

TEST(names_are_short_unless_asked)
{
	check("_ZNK2ns3BoxIiE3getEPKc", RS_NAME_SHORT, "ns::Box<int>::get");
	check("_ZNK2ns3BoxIiE3getEPKc", RS_NAME_FULL, "ns::Box<int>::get(char const*) const");
	check("_Znwm@plt", RS_NAME_SHORT, "operator new@plt");
	check("_ZN4core3fmt5write17h0123456789abcdefE", RS_NAME_SHORT, "core::fmt::write");
	check("_ZN4core3fmt5write17h0123456789abcdefE.llvm.42", RS_NAME_SHORT, "core::fmt::write");
	check("_ZN4core3fmt5write17h0123456789abcdefE", RS_NAME_FULL,
	      "core::fmt::write::h0123456789abcdef");
	check("_RNvNtCs1234_7mycrate3foo3bar", RS_NAME_SHORT, "mycrate::foo::bar");
}

TEST(other_names_are_copied)
{
	static const char *const names[] = { "", "_", "main", "_Z", "_Zzz@plt", "_Read", "py::f" };
	for (size_t i = 0; i < RS_COUNT_OF(names); i++)
		check(names[i], RS_NAME_FULL, names[i]);
}

TEST(very_long_names_are_demangled)
{
	RS_AUTO_BUF mangled = {};
	RS_AUTO_BUF plain = {};
	rs_buf_text(&mangled, "_Z1fI");
	rs_buf_text(&plain, "f<");
	for (int i = 0; i < 400; i++) {
		rs_buf_printf(&mangled, "100T%099d", i);
		rs_buf_printf(&plain, "%sT%099d", i ? ", " : "", i);
	}
	rs_buf_text(&mangled, "Evv");
	rs_buf_text(&plain, ">");
	check(rs_buf_string(&mangled), RS_NAME_SHORT, rs_buf_string(&plain));
}

TEST(a_name_that_doubles_at_each_step_stays_mangled)
{
	RS_AUTO_BUF mangled = {};
	rs_buf_text(&mangled, "_Z1f1pIiiE");
	for (const char *step = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXY"; *step; step++)
		rs_buf_printf(&mangled, "S_IS%c_S%c_E", *step, *step);
	const char *name = rs_buf_string(&mangled);
	check(name, RS_NAME_SHORT, "f");
	check(name, RS_NAME_FULL, name);
}

RUN_TESTS(cmocka_unit_test(names_are_short_unless_asked), cmocka_unit_test(other_names_are_copied),
	  cmocka_unit_test(very_long_names_are_demangled),
	  cmocka_unit_test(a_name_that_doubles_at_each_step_stays_mangled))
