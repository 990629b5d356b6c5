#include <ringside/export.h>
#include <zlib.h>

#include "base/common.h"
#include "made_profile.h"

#define CONTAINER "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

TEST(folded_stacks_that_read_alike_share_a_line)
{
	RS_AUTO_FREE struct made_profile *made = make_profile();
	add_samples(made, 0, "ab", 1);
	add_samples(made, 0, "ba", 2);
	add_samples(made, 1, "ab", 4);
	add_samples(made, 2, "aB", 8);
	size_t size;
	RS_AUTO_FREE char *text = CAPTURE(out, &size, rs_export(&made->profile, nullptr, out));
	assert_string_equal(text, "one;a;b 90\none;b;a 20\ntwo;a;b 40\n");
}

TEST(pprof_labels_a_container_by_its_cgroup)
{
	RS_AUTO_FREE struct made_profile *made = make_profile();
	made->profile.cgroups = (const char *[]){ "/system.slice/docker-" CONTAINER ".scope" };
	made->profile.cgroup_count = 1;
	add_samples(made, 0, "a", 1)->cgroup = 0;
	struct rs_export_opts opts = { sizeof(opts), RS_EXPORT_PPROF };
	size_t size;
	RS_AUTO_FREE char *packed = CAPTURE(out, &size, rs_export(&made->profile, &opts, out));

	char plain[4096];
	z_stream gzip = { (Bytef *)packed, (uInt)size, .next_out = (Bytef *)plain,
			  .avail_out = sizeof(plain) };
	require(inflateInit2(&gzip, 15 + 16) == Z_OK);
	assert_int_equal(inflate(&gzip, Z_FINISH), Z_STREAM_END);
	inflateEnd(&gzip);
	// Two entries of the string table: the tag, the length and the text of each.
	static const char label[] = "\062\011container\062\100" CONTAINER;
	assert_non_null(memmem(plain, gzip.total_out, label, strlen(label)));
}

TEST(a_format_refuses_what_it_cannot_show)
{
	RS_AUTO_FREE struct made_profile *made = make_profile();
	add_samples(made, 0, "a", 1);
	struct rs_export_opts opts = { sizeof(opts), RS_EXPORT_FIREFOX };
	assert_fails(rs_export(&made->profile, &opts, stdout), "RS_PROFILE_SAMPLES");
	opts.baseline = &made->profile;
	assert_fails(rs_export(&made->profile, &opts, stdout), "baseline");
	opts.format = 99;
	assert_fails(rs_export(&made->profile, &opts, stdout), "no export format");
}

RUN_TESTS(cmocka_unit_test(folded_stacks_that_read_alike_share_a_line),
	  cmocka_unit_test(pprof_labels_a_container_by_its_cgroup),
	  cmocka_unit_test(a_format_refuses_what_it_cannot_show))
