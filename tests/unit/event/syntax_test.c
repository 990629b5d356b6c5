// Event text, against a made-up sysfs for a hybrid CPU with two memory controllers.
#include <linux/hw_breakpoint.h>
#include <locale.h>
#include <sys/stat.h>

#include "event/event.h"
#include "events.h"

static const char *const files[][2] = {
	{ "cpu_core/type", "4" },
	{ "cpu_core/cpus", "0" },
	{ "cpu_core/format/event", "config:0-7,32-35" },
	{ "cpu_core/format/edge", "config:18" },
	{ "cpu_core/format/ldlat", "config1:0-15" },
	{ "cpu_core/events/mem-loads", "event=0xcd,ldlat=3" },
	{ "cpu_core/events/needy", "event=1,ldlat=?" },
	{ "cpu_atom/type", "10" },
	{ "cpu_atom/cpus", "1-3" },
	{ "uncore_imc_0/type", "20" },
	{ "uncore_imc_0/cpumask", "0" },
	{ "uncore_imc_0/events/reads", "config=4" },
	{ "uncore_imc_0/events/reads.scale", "6.25e-2" },
	{ "uncore_imc_0/events/reads.unit", "MiB" },
	{ "uncore_imc_1/type", "21" },
	{ "uncore_imc_1/cpumask", "0" },
	{ "uprobe/type", "8" },
	{ "uprobe/format/retprobe", "config:0" },
};

static struct rs_error *locate(const char *, const char *function, uint64_t *offset)
{
	*offset = strlen(function);
	return nullptr;
}

static struct rs_event_list *hybrid(const char *text)
{
	mkdir("pmus", 0700);
	for (size_t i = 0; i < RS_COUNT_OF(files); i++) {
		char path[96];
		snprintf(path, sizeof(path), "pmus/%s", files[i][0]);
		for (char *slash = path; (slash = strchr(slash, '/')); *slash++ = '/') {
			*slash = 0;
			mkdir(path, 0700);
		}
		FILE *file = fopen(path, "w");
		require(file);
		fprintf(file, "%s\n", files[i][1]);
		fclose(file);
	}
	struct rs_event_list *list = nullptr;
	const struct rs_event_list_opts opts = { sizeof(opts), nullptr, locate, "pmus" };
	assert_ok(rs_event_list_new(&opts, &list));
	assert_ok(rs_event_list_parse(list, text));
	return list;
}

static void expect(struct rs_event_list *list, size_t index, const char *name, uint32_t type,
		   uint64_t config)
{
	require(index < rs_event_list_count(list));
	assert_string_equal(rs_event_name(rs_event_list_at(list, index)), name);
	assert_int_equal(attr_at(list, index)->type, type);
	assert_int_equal(attr_at(list, index)->config, config);
}

TEST(generic_names)
{
	struct rs_event_list *list = nullptr;
	const struct rs_event_list_opts opts = { sizeof(opts), .pmu_folder = "none" };
	assert_ok(rs_event_list_new(&opts, &list));
	assert_ok(rs_event_list_parse(
		list, "branch-misses, cs ,LLC-store-misses,branch-load-misses,r1a8,cycles:upp"));
	expect(list, 0, "branch-misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES);
	expect(list, 1, "cs", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CONTEXT_SWITCHES);
	expect(list, 2, "LLC-store-misses", PERF_TYPE_HW_CACHE, 0x10102);
	expect(list, 3, "branch-load-misses", PERF_TYPE_HW_CACHE, 0x10005);
	expect(list, 4, "r1a8", PERF_TYPE_RAW, 0x1a8);
	const struct perf_event_attr *cycles = attr_at(list, 5);
	assert_true(cycles->exclude_kernel && !cycles->exclude_user && cycles->precise_ip == 2);
	rs_event_list_free(list);
}

TEST(generic_events_open_on_every_core_type)
{
	RS_AUTO(rs_event_list) *list = hybrid("instructions:u,r3c,cpu_atom/cycles/");
	expect(list, 0, "cpu_atom/instructions/u", PERF_TYPE_HARDWARE, 10ULL << 32 | 1);
	expect(list, 1, "cpu_core/instructions/u", PERF_TYPE_HARDWARE, 4ULL << 32 | 1);
	expect(list, 2, "cpu_atom/r3c/", 10, 0x3c);
	expect(list, 4, "cpu_atom/cycles/", PERF_TYPE_HARDWARE, 10ULL << 32);
	assert_int_equal(rs_cpus_count(rs_event_list_at(list, 0)->pmu_cpus), 3);
}

TEST(a_group_splits_by_core_type)
{
	RS_AUTO(rs_event_list) *list = hybrid("{cycles,instructions,cs}:k");
	expect(list, 1, "cpu_atom/instructions/", PERF_TYPE_HARDWARE, 10ULL << 32 | 1);
	const size_t leaders[] = { 0, 0, 2, 2, 4 };
	for (size_t i = 0; i < RS_COUNT_OF(leaders); i++) {
		assert_ptr_equal(rs_event_leader(rs_event_list_at(list, i)),
				 rs_event_list_at(list, leaders[i]));
		assert_true(attr_at(list, i)->exclude_user);
	}
}

TEST(fields_and_aliases)
{
	RS_AUTO(rs_event_list) *list = hybrid("cpu_core/event=0x5ab,edge,name='a,b/c'/,"
					      "cpu_core/ldlat=30,mem-loads/,reads,imc/config=7/");
	expect(list, 0, "a,b/c", 4, 0x5000400ab);
	expect(list, 1, "cpu_core/ldlat=30,mem-loads/", 4, 0xcd);
	assert_int_equal(attr_at(list, 1)->config1, 30);
	expect(list, 2, "uncore_imc_0/reads/", 20, 4);
	double scale;
	assert_string_equal(rs_event_unit(rs_event_list_at(list, 2), &scale), "MiB");
	assert_true(scale == 0.0625 && rs_event_list_at(list, 2)->system_wide);
	expect(list, 4, "uncore_imc_1/config=7/", 21, 7);
}

TEST(terms_breakpoints_and_uprobes)
{
	RS_AUTO(rs_event_list) *list = hybrid(
		"cs/freq=99,overwrite,call-graph=fp/,cs/period=7,no-overwrite/,mem:0x10/2:w:u,"
		"/bin/sh:ns::keep%return:u/name=out/,./pmus/uprobe/type:keep+2");
	const struct rs_event_terms *terms = rs_event_terms(rs_event_list_at(list, 0));
	assert_string_equal(terms->call_graph, "fp");
	assert_true(terms->has_rate && attr_at(list, 0)->freq && attr_at(list, 0)->write_backward);
	assert_true(attr_at(list, 1)->sample_period == 7 && !attr_at(list, 1)->write_backward);
	const struct perf_event_attr *watch = attr_at(list, 2);
	assert_true(watch->bp_addr == 16 && watch->bp_len == 2 && watch->exclude_kernel);
	assert_int_equal(watch->bp_type, HW_BREAKPOINT_W);
	expect(list, 3, "out", 8, 1);
	assert_int_equal(attr_at(list, 3)->probe_offset, strlen("ns::keep"));
	assert_int_equal(attr_at(list, 4)->probe_offset, strlen("keep") + 2);
}

TEST(bad_text_adds_nothing)
{
	static const char *const cases[][2] = {
		{ "", "missing" },
		{ "cs,", "missing" },
		{ "cs,{cs", "closing '}'" },
		{ "cs}", "unexpected" },
		{ "cs/period=1", "closing '/'" },
		{ "cs/period=0/", "period must be" },
		{ "cs/speed=1/", "unknown term" },
		{ "cs:z", "unknown modifier" },
		{ "cs:pppp", "precision" },
		{ "cpu_core/event=0x1000/", "at most 0xfff" },
		{ "cpu_core/needy/", "needs a value" },
		{ "mem:0x10:wx", "access" },
		{ "/no/such:main", "no file" },
		{ "iTLB-stores", "unknown event" },
	};
	RS_AUTO(rs_event_list) *list = hybrid("cs");
	for (size_t i = 0; i < RS_COUNT_OF(cases); i++) {
		assert_fails(rs_event_list_parse(list, cases[i][0]), cases[i][1]);
		assert_int_equal(rs_event_list_count(list), 1);
	}
	RS_AUTO(rs_error) *typo = rs_event_list_parse(list, "mem-laods");
	assert_string_equal(rs_error_remedy(typo), "did you mean 'cpu_core/mem-loads/'?");
}

TEST(random_text_parses_wholly_or_not_at_all)
{
	static const char *const pieces[] = { "cs", "cycles", "cpu_core", "mem:", "/",
					      "/",  ",",      ":u",       "{",    "}",
					      "'",  "=",      "1",        " ",    "name" };
	RS_AUTO(rs_event_list) *list = hybrid("cs");
	uint64_t seed = 1;
	for (int round = 0; round < 150; round++) {
		char text[80] = "", *end = text;
		for (int count = (int)(next_random(&seed) % 8); count >= 0; count--)
			end = stpcpy(end, pieces[next_random(&seed) % RS_COUNT_OF(pieces)]);
		size_t before = rs_event_list_count(list);
		RS_AUTO(rs_error) *error = rs_event_list_parse(list, text);
		assert_int_equal(rs_event_list_count(list) == before, error != nullptr);
	}
}

TEST(a_scale_is_read_whatever_the_locale)
{
	// NOLINTNEXTLINE(cert-env33-c): the command is constant.
	if (system("localedef -i de_DE -f ISO-8859-1 ./comma 2>/dev/null") != 0)
		skip_without("the locales package");
	setenv("LOCPATH", ".", 1);
	require(setlocale(LC_NUMERIC, "comma") && *localeconv()->decimal_point == ',');
	RS_AUTO(rs_event_list) *list = hybrid("reads");
	setlocale(LC_NUMERIC, "C");
	double scale;
	rs_event_unit(rs_event_list_at(list, 0), &scale);
	assert_true(scale == 0.0625);
}

RUN_TESTS(cmocka_unit_test(generic_names), cmocka_unit_test(generic_events_open_on_every_core_type),
	  cmocka_unit_test(a_group_splits_by_core_type), cmocka_unit_test(fields_and_aliases),
	  cmocka_unit_test(terms_breakpoints_and_uprobes), cmocka_unit_test(bad_text_adds_nothing),
	  cmocka_unit_test(random_text_parses_wholly_or_not_at_all),
	  cmocka_unit_test(a_scale_is_read_whatever_the_locale))
