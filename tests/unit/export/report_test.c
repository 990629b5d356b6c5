#include <ringside/report.h>

#include "base/common.h"
#include "made_profile.h"

enum { DEEPEST = 12 };

static void expect_report(const struct made_profile *made, const char *columns, uint64_t flags,
			  struct rs_report_opts opts, const char *expected)
{
	struct rs_table_opts table_opts = { sizeof(table_opts), columns, flags };
	RS_AUTO(rs_table) *table = nullptr;
	assert_ok(rs_table_make(&made->profile, &table_opts, &table));
	opts.size = sizeof(opts);
	size_t size;
	RS_AUTO_FREE char *text = CAPTURE(out, &size, rs_report_write(table, &opts, out));
	assert_string_equal(text, expected);
}

static void check_row(const struct rs_table *table, const struct rs_row *row,
		      const struct made_profile *made, char stacks[][DEEPEST + 1])
{
	const char *comm = rs_table_cell(table, row, 0)->text;
	char letter = rs_table_cell(table, row, 1)->text[0];
	uint64_t self = 0, total = 0;
	for (size_t i = 0; i < made->profile.sum_count; i++) {
		if (strcmp(made->threads[made->sums[i].thread].comm, comm) != 0)
			continue;
		self += stacks[i][strlen(stacks[i]) - 1] == letter ? made->sums[i].period : 0;
		total += strchr(stacks[i], letter) ? made->sums[i].period : 0;
	}
	assert_int_equal(row->self.period, self);
	assert_int_equal(row->total.period, total);
	for (uint64_t flags = 0; flags <= RS_TREE_CALLEE_FIRST; flags++) {
		RS_AUTO(rs_tree) *tree = nullptr;
		struct rs_tree_opts opts = { sizeof(opts), flags };
		assert_ok(rs_tree_make(table, row, &opts, &tree));
		assert_int_equal(tree->nodes[0].total.period, total);
		for (const struct rs_tree_node *node = tree->nodes;
		     node < tree->nodes + tree->node_count; node++)
			for (uint32_t other = node->next_sibling; other != RS_NONE;
			     other = tree->nodes[other].next_sibling) {
				assert_int_not_equal(tree->nodes[other].frame, node->frame);
				assert_true(tree->nodes[other].total.period <= node->total.period);
			}
	}
}

TEST(rows_and_trees_match_a_direct_count_of_recursive_stacks)
{
	for (uint64_t round = 0, seed = 7; round < 20; round++) {
		RS_AUTO_FREE struct made_profile *made = make_profile();
		char stacks[200][DEEPEST + 1] = {};
		for (size_t i = 0; i < RS_COUNT_OF(stacks); i++) {
			for (size_t depth = 1 + next_random(&seed) % DEEPEST; depth-- > 0;)
				stacks[i][depth] = (char)('a' + next_random(&seed) % (2 + round));
			add_samples(made, (uint32_t)(i * 3 / RS_COUNT_OF(stacks)), stacks[i],
				    1 + next_random(&seed) % 9);
		}
		struct rs_table_opts opts = { sizeof(opts), "comm,sym",
					      RS_TABLE_TOTALS | RS_TABLE_TREES };
		RS_AUTO(rs_table) *table = nullptr;
		assert_ok(rs_table_make(&made->profile, &opts, &table));
		uint64_t all = 0;
		for (size_t i = 0; i < table->row_count; i++) {
			check_row(table, &table->rows[i], made, stacks);
			assert_true(!i ||
				    table->rows[i].self.period <= table->rows[i - 1].self.period);
			all += table->rows[i].self.period;
		}
		assert_int_equal(all, made->event.period);
	}
}

static struct made_profile *make_small_profile(void)
{
	struct made_profile *made = make_profile();
	add_samples(made, 0, "mabc", 5);
	add_samples(made, 0, "madc", 3);
	add_samples(made, 0, "maI", 2);
	return made;
}

TEST(inlined_code_is_its_hosts_self_and_has_a_total_of_its_own)
{
	RS_AUTO_FREE struct made_profile *made = make_small_profile();
	expect_report(made, "overhead_children,overhead,sample,comm,sym", 0,
		      (struct rs_report_opts){ .least_percent = 20, .rows = 5 },
		      "# Total Lost Samples: 0\n#\n"
		      "# Samples: 10  of event 'cpu-clock'\n"
		      "# Event count (approx.): 100\n#\n"
		      "# Children      Self       Samples  Command  Symbol\n"
		      "# ........  ........  ............  .......  ......\n#\n"
		      "    80.00%    80.00%             8  one      [.] c\n"
		      "   100.00%    20.00%             2  one      [.] a\n"
		      "   100.00%     0.00%             0  one      [.] m\n"
		      "    50.00%     0.00%             0  one      [.] b\n"
		      "    30.00%     0.00%             0  one      [.] d\n"
		      "#\n# 1 more row, with 0.00% of the self cost.\n\n");
}

TEST(graphs_have_perfs_shapes)
{
	RS_AUTO_FREE struct made_profile *made = make_small_profile();
	struct rs_report_opts opts = { .flags = RS_REPORT_ROWS_ONLY,
				       .rows = 1,
				       .graph.style = RS_GRAPH_TREE };
	expect_report(made, "overhead_children,sym", RS_TABLE_TREES | RS_TABLE_BY_TOTAL, opts,
		      "   100.00%  [.] a\n"
		      "            |\n"
		      "            |--80.00%--a\n"
		      "            |          |\n"
		      "            |          |--50.00%--b\n"
		      "            |          |          c\n"
		      "            |          |\n"
		      "            |           --30.00%--d\n"
		      "            |                     c\n"
		      "            |\n"
		      "             --20.00%--m\n"
		      "                       a\n"
		      "                       i (inlined)\n\n");
	opts.graph = (struct rs_graph_opts){ 40, RS_TREE_CALLEE_FIRST, RS_GRAPH_FRACTAL };
	expect_report(made, "overhead,sym", RS_TABLE_TREES, opts,
		      "    80.00%  [.] c\n"
		      "            |\n"
		      "            ---c\n"
		      "               |\n"
		      "                --62.50%--b\n"
		      "                          a\n"
		      "                          m\n\n");
	opts.graph = (struct rs_graph_opts){ .style = RS_GRAPH_FOLDED, .value = RS_GRAPH_COUNT };
	expect_report(made, "overhead,comm", RS_TABLE_TREES, opts,
		      "   100.00%  one\n5 m;a;b;c\n3 m;a;d;c\n2 m;a;i (inlined)\n");
	opts.graph = (struct rs_graph_opts){ .style = RS_GRAPH_FLAT, .limit = 1 };
	expect_report(made, "overhead,comm", RS_TABLE_TREES, opts,
		      "   100.00%  one\n           50.00%\n                m\n                a\n"
		      "                b\n                c\n\n");
}

TEST(a_tree_of_one_thread_can_start_at_its_row)
{
	RS_AUTO_FREE struct made_profile *made = make_profile();
	add_samples(made, 0, "mabca", 5);
	add_samples(made, 0, "ma", 2);
	add_samples(made, 1, "z", 9);
	struct rs_table_opts table_opts = { sizeof(table_opts), "sym",
					    RS_TABLE_TOTALS | RS_TABLE_TREES,
					    &made->threads[0].tid };
	RS_AUTO(rs_table) *table = nullptr;
	assert_ok(rs_table_make(&made->profile, &table_opts, &table));
	struct rs_report_opts opts = { sizeof(opts), RS_REPORT_ROWS_ONLY, .rows = 1,
				       .graph = { 0, RS_TREE_FROM_ROW, RS_GRAPH_FOLDED,
						  RS_GRAPH_COUNT } };
	size_t size;
	RS_AUTO_FREE char *text = CAPTURE(out, &size, rs_report_write(table, &opts, out));
	assert_string_equal(text, "  [.] a\n5 a;b;c;a\n2 a\n");
}

TEST(wall_time_tells_the_three_states_apart)
{
	RS_AUTO_FREE struct made_profile *made = make_profile();
	made->event.wall = true;
	add_samples(made, 0, "a", 10000000);
	add_samples(made, 0, "a", 30000000)->state = RS_STATE_RUNNABLE;
	add_samples(made, 0, "a", 60000000)->state = RS_STATE_BLOCKED;
	expect_report(made, "overhead,state,sym", 0, (struct rs_report_opts){ .separator = "," },
		      "# Total Lost Samples: 0\n#\n"
		      "# Samples: 100000000  of event 'cpu-clock'\n"
		      "# Event count (approx.): 1000000000\n"
		      "# Wall time: 0.100 s running (10.0%), 0.300 s waiting for a CPU (30.0%), "
		      "0.600 s blocked (60.0%)\n#\n"
		      "# Overhead,State,Symbol\n"
		      "60.00%,blocked,[.] a\n30.00%,runnable,[.] a\n10.00%,running,[.] a\n\n");
}

TEST(a_wide_row_is_cut_between_characters)
{
	RS_AUTO_FREE struct made_profile *made = make_profile();
	made->threads[0].comm = "\u00e9\u00e9\u00e9\u00e9\u00e9";
	add_samples(made, 0, "a", 1);
	struct rs_report_opts opts = { .flags = RS_REPORT_ROWS_ONLY, .width = 7 };
	expect_report(made, "comm", 0, opts, "  \u00e9\u00e9\u00e9\u00e9\u00e9\n");
	opts.width = 6;
	expect_report(made, "comm", 0, opts, "  \u00e9\u00e9\u00e9\u2026\n");
}

RUN_TESTS(cmocka_unit_test(rows_and_trees_match_a_direct_count_of_recursive_stacks),
	  cmocka_unit_test(inlined_code_is_its_hosts_self_and_has_a_total_of_its_own),
	  cmocka_unit_test(graphs_have_perfs_shapes),
	  cmocka_unit_test(a_tree_of_one_thread_can_start_at_its_row),
	  cmocka_unit_test(wall_time_tells_the_three_states_apart),
	  cmocka_unit_test(a_wide_row_is_cut_between_characters))
