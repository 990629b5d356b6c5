// Numbers distinct sites. A zeroed table is empty.
#pragma once

#include <ringside/profile.h>

#include "base/intern.h"
#include "profile/namer.h"

struct rs_sites {
	RS_VEC(struct rs_site) list;
	struct rs_intern groups;          // Of all that tells sites apart but the address.
	RS_VEC(struct rs_map) by_address; // For each group: indexes, plus one.
};

// The site's index in `list`; RS_NONE without memory. Sites in JIT code are the same at all the
// times when one function had their address.
RS_MUST_USE uint32_t rs_sites_add(struct rs_sites *sites, const struct rs_site *site);
// Ends the growth of `list`, and frees the rest.
void rs_sites_seal(struct rs_sites *sites);
void rs_sites_free(struct rs_sites *sites);

struct rs_site_names {
	struct rs_naming *namings; // One for each site.
	uint8_t *traits;           // The same.
	struct rs_namer *namers;   // They own the text.
	size_t namer_count;
};

struct rs_filter;

// Names every site, on all threads.
RS_MUST_USE struct rs_error *rs_sites_name(const struct rs_sites *sites,
					   const struct rs_analysis_opts *opts,
					   const struct rs_filter *filter,
					   struct rs_site_names *into);
void rs_site_names_free(struct rs_site_names *names);
