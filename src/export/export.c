// The table of formats.
#include "base/common.h"
#include "base/error.h"
#include "base/opts.h"
#include "export/formats.h"
#include "export/html.h"
#include "export/svg.h"
#include "profile/sums/events.h"

static const struct format {
	struct rs_export_info info;
	struct rs_error *(*write)(const struct rs_export_job *job);
} formats[] = {
	[RS_EXPORT_FOLDED] = { { "folded", 0, RS_DETAIL_INLINES }, rs_export_folded },
	[RS_EXPORT_SVG] = { { "svg", 0, RS_DETAIL_INLINES }, rs_export_svg },
	[RS_EXPORT_HTML] = { { "html", RS_PROFILE_SAMPLES, RS_DETAIL_LINES,
			       .holds_all_events = true },
			     rs_export_html },
	[RS_EXPORT_PPROF] = { { "pprof", RS_PROFILE_BY_CGROUP, RS_DETAIL_LINES, .is_binary = true,
				.holds_all_events = true },
			      rs_export_pprof },
	[RS_EXPORT_FIREFOX] = { { "firefox", RS_PROFILE_SAMPLES, RS_DETAIL_LINES },
				rs_export_firefox },
	[RS_EXPORT_SPEEDSCOPE] = { { "speedscope", RS_PROFILE_SAMPLES, RS_DETAIL_INLINES },
				   rs_export_speedscope },
	[RS_EXPORT_PERFETTO] = { { "perfetto", RS_PROFILE_SAMPLES, RS_DETAIL_INLINES,
				   .is_binary = true },
				 rs_export_perfetto },
};

const struct rs_export_info *rs_export_describe(uint32_t format)
{
	return format < RS_COUNT_OF(formats) ? &formats[format].info : nullptr;
}

struct rs_error *rs_export(const struct rs_profile *profile, const struct rs_export_opts *opts,
			   FILE *out)
{
	struct rs_export_opts ours;
	RS_TRY(rs_opts_import(&ours, opts));
	const struct rs_export_info *info = rs_export_describe(ours.format);
	if (!info)
		return rs_error_invalid("there is no export format number %u", ours.format);
	if (ours.baseline && ours.format != RS_EXPORT_SVG)
		return rs_error_invalid("the %s format cannot show a baseline", info->name);
	if ((ours.flags & RS_EXPORT_SOURCE) && ours.format != RS_EXPORT_HTML)
		return rs_error_invalid("the %s format cannot hold source text", info->name);
	if ((info->profile_flags & RS_PROFILE_SAMPLES) && profile->sum_count &&
	    !profile->sample_count)
		return rs_error_invalid("the %s format needs RS_PROFILE_SAMPLES", info->name);

	struct rs_export_job job = {
		.profile = profile,
		.baseline = ours.baseline,
		.event =
			rs_events_choose(profile, info->holds_all_events ? nullptr : ours.listener),
		.opts = &ours,
		.out = out,
	};
	if (job.baseline && profile->event_count)
		RS_TRY(rs_events_match(&profile->events[job.event], job.baseline,
				       &job.baseline_event));
	return formats[ours.format].write(&job);
}
