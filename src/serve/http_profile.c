// /debug/pprof/profile: the history, with what a back end needs and without what it must not see.
#include <ringside/export.h>

#include "base/error.h"
#include "base/file.h"
#include "base/intern.h"
#include "base/vec.h"
#include "serve/http_pages.h"

// The profile's own tables are read-only, so `profile` points to these in their place.
struct served {
	struct rs_profile profile;
	struct rs_profile_frame *frames;
	struct rs_profile_sum *sums;
	struct rs_intern paths;
	RS_VEC(const char *) cgroups;
};

static void served_free(struct served *served)
{
	free(served->frames);
	free(served->sums);
	rs_intern_free(&served->paths);
	rs_vec_free(&served->cgroups);
}

// Those in the kernel and in generated code would give away their random placement.
static struct rs_error *hide_addresses(struct served *served)
{
	struct rs_profile *profile = &served->profile;
	RS_TRY_ALLOC(served->frames = calloc(profile->frame_count + 1, sizeof(*served->frames)));
	for (size_t i = 0; i < profile->frame_count; i++) {
		served->frames[i] = profile->frames[i];
		served->frames[i].address = 0;
	}
	profile->frames = served->frames;
	return nullptr;
}

// Lines are "NUMBER:CONTROLLERS:PATH". As for -G, the unified hierarchy counts unless one of
// version 1 has claimed perf events.
static const char *choose_cgroup(char *lines)
{
	const char *chosen = nullptr;
	for (char *path; (path = strsep(&lines, "\n"));) {
		strsep(&path, ":");
		const char *controllers = strsep(&path, ":");
		if (path && (strstr(controllers, "perf_event") || (!chosen && !*controllers)))
			chosen = path;
	}
	return chosen;
}

// RS_NONE if the process has ended.
static struct rs_error *find_cgroup(struct served *served, int32_t pid, uint32_t *ret)
{
	RS_AUTO_BUF text = {};
	RS_AUTO(rs_error) *gone = rs_read_file(&text, "/proc/%d/cgroup", pid);
	rs_buf_char(&text, '\0');
	RS_TRY(rs_buf_check(&text));
	const char *path = gone ? nullptr : choose_cgroup(text.bytes);
	*ret = path ? rs_intern_add_text(&served->paths, path) : RS_NONE;
	RS_TRY_ALLOC(!path || *ret != RS_INTERN_NONE);
	return nullptr;
}

static struct rs_error *add_cgroups(struct served *served)
{
	struct rs_profile *profile = &served->profile;
	RS_TRY_ALLOC(served->sums = calloc(profile->sum_count + 1, sizeof(*served->sums)));
	int32_t known_pid = 0;
	uint32_t cgroup = RS_NONE;
	for (size_t i = 0; i < profile->sum_count; i++) {
		int32_t pid = profile->threads[profile->sums[i].thread].pid;
		if (pid != known_pid)
			RS_TRY(find_cgroup(served, pid, &cgroup));
		known_pid = pid;
		served->sums[i] = profile->sums[i];
		served->sums[i].cgroup = cgroup;
	}
	RS_VEC_EACH (path, &served->paths.keys)
		RS_TRY_ALLOC(rs_vec_push(&served->cgroups, (const char *)path->bytes));
	profile->sums = served->sums;
	profile->cgroups = served->cgroups.items;
	profile->cgroup_count = served->cgroups.count;
	return nullptr;
}

struct rs_error *rs_http_write_profile(struct rs_flight *flight, uint64_t ns, enum rs_detail detail,
				       FILE *out)
{
	struct rs_export_opts export = { .size = sizeof(export),
					 .format = RS_EXPORT_PPROF,
					 .unix_start_ns = rs_clock_ns(CLOCK_REALTIME) - ns };
	// One thread, so as to take no more than a core from the programs being watched.
	struct rs_analysis_opts analysis = { .size = sizeof(analysis),
					     .threads = 1,
					     .detail = detail };
	struct rs_profile_opts opts = { .size = sizeof(opts), .analysis = &analysis };
	RS_AUTO(rs_profile) *loaded = nullptr;
	RS_TRY(rs_flight_profile(flight, ns, &opts, &loaded));

	[[gnu::cleanup(served_free)]] struct served served = { *loaded };
	// Back ends divide by the duration, so it includes the time without samples.
	served.profile.end_ns = served.profile.start_ns + ns;
	RS_TRY(hide_addresses(&served));
	RS_TRY(add_cgroups(&served));
	return rs_export(&served.profile, &export, out);
}
