// The closing account: what a recording holds, and a remedy for each thing that it lacks.
#pragma once

#include <ringside/recorder.h>

void account_print(const struct rs_recorder_account *account, const char *output);
