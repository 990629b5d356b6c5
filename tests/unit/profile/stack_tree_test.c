#include "base/sort.h"
#include "profile/model/tree.h"
#include "unit/check.h"

enum { STACKS = 3000, DEEPEST = 12 };

struct stack {
	char frames[DEEPEST + 1]; // Letters, so that strcmp() gives the depth-first order.
	uint32_t node;
};

static void spell(const struct rs_stack_tree *tree, uint32_t node, char *into)
{
	size_t depth = 0;
	for (uint32_t at = node; at != RS_NONE; at = tree->nodes.items[at].parent)
		require(++depth <= DEEPEST);
	into[depth] = '\0';
	for (uint32_t at = node; at != RS_NONE; at = tree->nodes.items[at].parent)
		into[--depth] = (char)tree->nodes.items[at].frame;
}

static void check_tree(uint64_t seed, size_t count, unsigned letters)
{
	struct rs_stack_tree tree = {};
	struct stack stacks[STACKS] = {};
	for (struct stack *stack = stacks; stack < stacks + count; stack++) {
		stack->node = RS_NONE;
		for (size_t at = 0, depth = next_random(&seed) % DEEPEST + 1; at < depth; at++) {
			stack->frames[at] = (char)('a' + next_random(&seed) % letters);
			stack->node =
				rs_stack_tree_child(&tree, stack->node, (uint8_t)stack->frames[at]);
			require(stack->node != RS_NONE);
		}
	}
	RS_AUTO_FREE uint32_t *numbers = rs_stack_tree_sort(&tree);
	require(numbers);
	char before[DEEPEST + 1] = "", text[DEEPEST + 1];
	for (size_t i = 0; i < count; i++) {
		spell(&tree, numbers[stacks[i].node], text);
		assert_string_equal(text, stacks[i].frames);
	}
	for (uint32_t node = 0; node < tree.nodes.count; node++) {
		spell(&tree, node, text);
		assert_true(strcmp(before, text) < 0);
		memcpy(before, text, sizeof(text));
	}
	rs_stack_tree_free(&tree);
}

TEST(a_sorted_tree_has_each_stack_once_and_in_order)
{
	for (size_t count = 0; count < 40; count++)
		check_tree(count, count, count % 4 + 1);
	check_tree(1, STACKS, 2);
	check_tree(2, STACKS, 26);
}

struct pair {
	uint64_t key, tie;
};

static uint64_t key_of(const void *pair)
{
	return ((const struct pair *)pair)->key;
}

static int order_pairs(const void *first, const void *second)
{
	const struct pair *a = first;
	const struct pair *b = second;
	return a->key != b->key ? RS_COMPARE(a->key, b->key) : RS_COMPARE(a->tie, b->tie);
}

TEST(sorting_by_key_agrees_with_qsort)
{
	const uint64_t masks[] = { 0, 7, UINT64_MAX, 0xf00000000000000f, 0xffe00400 };
	uint64_t seed = 1;
	for (size_t round = 0; round < 40; round++) {
		struct pair ours[1000], theirs[1000];
		size_t count = round ? next_random(&seed) % RS_COUNT_OF(ours) : 0;
		for (size_t i = 0; i < count; i++) {
			ours[i].key = next_random(&seed) & masks[round % RS_COUNT_OF(masks)];
			ours[i].tie = next_random(&seed);
			theirs[i] = ours[i];
		}
		rs_sort(ours, count, sizeof(*ours), key_of, order_pairs);
		qsort(theirs, count, sizeof(*theirs), order_pairs);
		assert_memory_equal(ours, theirs, count * sizeof(*ours));
	}
}

RUN_TESTS(cmocka_unit_test(a_sorted_tree_has_each_stack_once_and_in_order),
	  cmocka_unit_test(sorting_by_key_agrees_with_qsort))
