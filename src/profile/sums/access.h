// Puts the fields of a sampled load or store into words. Each takes an index into the accesses.
#pragma once

#include "profile/sums/keys.h"

rs_describer rs_access_level, rs_access_snoop, rs_access_tlb, rs_access_locked, rs_access_blocked;
rs_describer rs_access_address, rs_access_cache_line, rs_access_weight;
