#include "report/changes.h"

#include <inttypes.h>
#include <ringside/text.h>

static double growth(const struct rs_change *change)
{
	return (double)change->after.period - (double)change->before.period;
}

double growth_of_total(const struct rs_diff *diff, const struct rs_change *change)
{
	uint64_t total = diff->total->before.period;
	return total ? 100 * growth(change) / (double)total : 0;
}

static void write_row(const struct rs_diff *diff, const struct rs_change *change, bool is_time)
{
	double scale = is_time ? 1e-6 : 1;
	printf("%c %14.*f  %14.*f  %+14.*f  ", change->significant ? '*' : ' ', is_time,
	       scale * (double)change->before.period, is_time, scale * (double)change->after.period,
	       is_time, scale * growth(change));
	if (change->before.period)
		printf("%+9.1f%%", 100 * growth(change) / (double)change->before.period);
	else
		printf("%10s", "new");
	printf("  %+8.2f%%  ", growth_of_total(diff, change));
	rs_text_write(stdout, RS_SYNTAX_PLAIN, change->name);
	putchar('\n');
}

void write_changes(const struct rs_diff *diff, const struct rs_profile_event *event, size_t rows)
{
	bool is_time = event->unit == RS_UNIT_NANOSECONDS;
	size_t significant = 0;
	while (significant < diff->function_count && diff->functions[significant].significant)
		significant++;
	fputs("# Self cost in '", stdout);
	rs_text_write(stdout, RS_SYNTAX_PLAIN, event->wall ? "wall time" : event->name);
	printf("'%s, from %" PRIu64 " old and %" PRIu64 " new samples.\n", is_time ? ", in ms" : "",
	       diff->total->before.count, diff->total->after.count);
	printf("# %zu of %zu functions changed by more than noise and drift explain (*).\n#\n",
	       significant, diff->function_count);
	printf("# %14s  %14s  %14s  %10s  %9s  %s\n", "Old", "New", "Change", "Of itself", "Of all",
	       "Function");
	write_row(diff, diff->total, is_time);
	size_t shown = 0;
	for (; shown < diff->function_count && (shown < significant || shown < rows); shown++)
		write_row(diff, &diff->functions[shown], is_time);
	if (shown < diff->function_count)
		printf("#\n# %zu more with no significant change; --all shows them.\n",
		       diff->function_count - shown);
}

static void write_object(const struct rs_change *change)
{
	fputs("{\"name\":", stdout);
	rs_text_write(stdout, RS_SYNTAX_JSON, change->name);
	printf(",\"old\":%" PRIu64 ",\"new\":%" PRIu64 ",\"old_samples\":%" PRIu64
	       ",\"new_samples\":%" PRIu64 ",\"p_value\":%.3g,\"significant\":%s}",
	       change->before.period, change->after.period, change->before.count,
	       change->after.count, change->p_value, change->significant ? "true" : "false");
}

void write_changes_json(const struct rs_diff *diff, const struct rs_profile_event *event)
{
	fputs("{\"event\":", stdout);
	rs_text_write(stdout, RS_SYNTAX_JSON, event->name);
	printf(",\"unit\":\"%s\",\"total\":",
	       event->unit == RS_UNIT_NANOSECONDS ? "nanoseconds" : "count");
	write_object(diff->total);
	fputs(",\"functions\":[", stdout);
	for (size_t i = 0; i < diff->function_count; i++) {
		fputs(i ? ",\n" : "\n", stdout);
		write_object(&diff->functions[i]);
	}
	fputs("]}\n", stdout);
}
