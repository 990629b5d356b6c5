#pragma once

#include <ringside/cpus.h>

// Reads a list of CPUs from sysfs.
RS_MUST_USE struct rs_error *rs_cpus_read(const char *folder, const char *file,
					  struct rs_cpus **ret);
