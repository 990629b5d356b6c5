// Loads a large library on first use, so that programs that never need it do not pay for it.
//
//	#define CAPSTONE_CALLS(X) X(cs_open) X(cs_close)
//	struct capstone { CAPSTONE_CALLS(RS_DYNLIB_FIELD) } calls;
//	RS_TRY(rs_dynlib_load("libcapstone.so.4", "libcapstone4",
//			      RS_DYNLIB_NAMES(CAPSTONE_CALLS), &calls));
#pragma once

#include <ringside/base.h>

#define RS_DYNLIB_FIELD(function) typeof(function) *(function);
#define RS_DYNLIB_NAME(function) #function,
#define RS_DYNLIB_NAMES(list) ((const char *const[]){ list(RS_DYNLIB_NAME) nullptr })

// Fills `calls` with one pointer per name. The library stays loaded. `package` is for the remedy.
RS_MUST_USE struct rs_error *rs_dynlib_load(const char *soname, const char *package,
					    const char *const *names, void *calls);
