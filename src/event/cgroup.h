#pragma once

#include <ringside/base.h>

// Opens a cgroup's folder, given as a path or as a name under the mount that perf events use.
RS_MUST_USE struct rs_error *rs_cgroup_open(const char *name, int *ret);
