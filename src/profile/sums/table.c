// Sums a profile into rows. Sums are taken a context at a time, so that walking a stack finds each
// frame's row in an array, with no hashing.
#include "profile/sums/table.h"

#include "base/error.h"
#include "base/map.h"
#include "base/opts.h"
#include "profile/filter.h"
#include "profile/sums/groups.h"
#include "profile/sums/order.h"

// What a place is to the context being summed. Its stamps are indexes plus 1.
struct slot {
	uint32_t context_stamp, sum_stamp;
	uint32_t row;
};

struct builder {
	struct rs_table_state *state;
	const struct rs_profile *profile;
	bool has_totals, names_source;
	struct rs_buf text;
	struct rs_map known_cells[RS_MOST_COLUMNS]; // A key's value to its cell, plus 1.
	uint32_t *frame_places;                     // Plus 1; 0 until it is needed.
	uint32_t *sum_contexts;
	struct slot *slots; // By place.
	struct rs_groups groups;
	bool *is_listed;     // By function; NULL if all are.
	rs_path path, fresh; // Stacks.
};

static void free_builder(struct builder *builder)
{
	rs_buf_free(&builder->text);
	for (size_t i = 0; i < RS_MOST_COLUMNS; i++)
		rs_map_free(&builder->known_cells[i]);
	free(builder->frame_places);
	free(builder->sum_contexts);
	free(builder->slots);
	free(builder->is_listed);
	rs_groups_free(&builder->groups);
	rs_vec_free(&builder->path);
	rs_vec_free(&builder->fresh);
}

static struct rs_error *make_cell(struct builder *builder, size_t column, uint64_t value,
				  uint32_t *ret)
{
	struct rs_table_state *state = builder->state;
	struct rs_buf *text = &builder->text;
	text->size = 0;
	uint32_t marks = rs_key_describe(state->keys.items[column], text, builder->profile, value);
	rs_buf_add(text, (char[]){ '\0', (char)marks }, 2);
	RS_TRY(rs_buf_check(text));
	RS_TRY_ALLOC((*ret = rs_intern_add(&state->cell_texts, text->bytes, text->size)) !=
		     RS_INTERN_NONE);
	if (*ret == state->cells.count)
		RS_TRY_ALLOC(rs_vec_push(
			&state->cells,
			(struct rs_cell){ rs_intern_key(&state->cell_texts, *ret), marks }));
	return nullptr;
}

static struct rs_error *number_half(const struct builder *builder, struct rs_intern *halves,
				    const uint32_t *cells, uint32_t *ret)
{
	*ret = rs_intern_add(halves, cells, (builder->state->keys.count + 1) * sizeof(*cells));
	return *ret == RS_INTERN_NONE ? rs_error_no_memory() : nullptr;
}

static struct rs_error *find_context(struct builder *builder, const struct rs_profile_sum *sum,
				     uint32_t *ret)
{
	const struct rs_keys *keys = &builder->state->keys;
	uint32_t cells[RS_MOST_COLUMNS + 1];
	for (size_t i = 0; i < keys->count; i++) {
		cells[i] = 0;
		if (!keys->items[i]->describe || rs_key_names_code(keys->items[i]))
			continue;
		uint64_t value = rs_key_value(keys->items[i], sum);
		struct rs_map_entry *known = rs_map_insert(&builder->known_cells[i], value);
		RS_TRY_ALLOC(known);
		if (known->value)
			cells[i] = (uint32_t)known->value - 1;
		else
			RS_TRY(make_cell(builder, i, value, &cells[i]));
		known->value = cells[i] + 1;
	}
	cells[keys->count] = sum->event;
	return number_half(builder, &builder->state->contexts, cells, ret);
}

static struct rs_error *find_place(struct builder *builder, uint32_t frame)
{
	const struct rs_keys *keys = &builder->state->keys;
	uint32_t cells[RS_MOST_COLUMNS + 1] = {}, place;
	for (size_t i = 0; i < keys->count; i++)
		if (rs_key_names_code(keys->items[i]))
			RS_TRY(make_cell(builder, i, frame, &cells[i]));
	RS_TRY(number_half(builder, &builder->state->places, cells, &place));
	builder->frame_places[frame] = place + 1;
	return nullptr;
}

// Makes sure that `frame` has a place, and that the place has a row in the sum's context.
static struct rs_error *open_row(struct builder *builder, uint32_t sum, uint32_t frame)
{
	struct rs_table_state *state = builder->state;
	if (!builder->frame_places[frame])
		RS_TRY(find_place(builder, frame));
	uint32_t context = builder->sum_contexts[sum], place = builder->frame_places[frame] - 1;
	if (builder->slots[place].context_stamp == context + 1)
		return nullptr;
	struct rs_row row = { .event = builder->profile->sums[sum].event,
			      .id = (uint32_t)state->rows.count,
			      .frame = frame };
	RS_TRY_ALLOC(
		rs_vec_push(&state->rows, row) &&
		rs_vec_push(&state->sources, (struct rs_row_source){ context, place, RS_NONE }));
	builder->slots[place] = (struct slot){ .context_stamp = context + 1, .row = row.id };
	return nullptr;
}

// Counts the newest trail for a row.
static inline bool note_hit(struct rs_table_state *state, uint32_t row, uint32_t depth,
			    bool is_self)
{
	uint32_t *last = &state->sources.items[row].last_hit;
	uint32_t trail = (uint32_t)state->trails.count - 1;
	if (*last < state->hits.count) {
		struct rs_row_hit *hit = &state->hits.items[*last];
		if (hit->first + hit->count == trail && hit->depth == depth &&
		    hit->is_self == is_self) {
			hit->count++;
			return true;
		}
	}
	if (state->hits.count >= RS_NONE ||
	    !rs_vec_push(&state->hits, (struct rs_row_hit){ trail, 1, depth, *last, is_self }))
		return false;
	*last = (uint32_t)state->hits.count - 1;
	return true;
}

static bool has_row(const struct builder *builder, uint32_t frame)
{
	return !builder->is_listed || builder->is_listed[builder->profile->frames[frame].function];
}

static bool is_hidden(const struct builder *builder, uint32_t frame)
{
	const struct rs_profile *profile = builder->profile;
	return (builder->state->table.flags & RS_TABLE_NAMED_ONLY) &&
	       profile->functions[profile->frames[frame].function].kind == RS_FUNCTION_UNNAMED;
}

// Sets `path` to a stack's nodes, from the outermost. Sums are sorted by stack, and a parent comes
// before its children, so only the part that differs from the last stack is walked.
static bool follow(struct builder *builder, uint32_t stack)
{
	const struct rs_profile_stack *stacks = builder->profile->stacks;
	rs_path *path = &builder->path, *fresh = &builder->fresh;
	for (fresh->count = 0; stack != RS_NONE; stack = stacks[stack].parent) {
		while (path->count && path->items[path->count - 1] > stack)
			path->count--;
		if (path->count && path->items[path->count - 1] == stack)
			break;
		if (!is_hidden(builder, stacks[stack].frame) && !rs_vec_push(fresh, stack))
			return false;
	}
	if (stack == RS_NONE)
		path->count = 0;
	if (!rs_vec_reserve(path, fresh->count))
		return false;
	while (fresh->count)
		path->items[path->count++] = fresh->items[--fresh->count];
	return true;
}

static bool add_trail(struct builder *builder, struct rs_cost cost)
{
	rs_path *frames = &builder->state->trail_frames;
	struct rs_trail trail = { (uint32_t)frames->count, (uint32_t)builder->path.count, cost };
	if (frames->count + trail.length > UINT32_MAX || !rs_vec_reserve(frames, trail.length))
		return false;
	RS_VEC_EACH (stack, &builder->path)
		frames->items[frames->count++] = builder->profile->stacks[*stack].frame;
	return rs_vec_push(&builder->state->trails, trail);
}

// Counts a sum for every row on its stack; without totals, for its own row alone.
static struct rs_error *add_path(struct builder *builder, uint32_t sum, uint32_t own_place,
				 struct rs_cost cost)
{
	struct rs_table_state *state = builder->state;
	bool has_trees = state->table.flags & RS_TABLE_TREES;
	RS_TRY_ALLOC(follow(builder, builder->profile->sums[sum].stack) &&
		     (!has_trees || add_trail(builder, cost)));
	uint32_t context_stamp = builder->sum_contexts[sum] + 1;
	bool is_outward = state->table.flags & RS_TABLE_INNERMOST;
	for (uint32_t i = 0, length = (uint32_t)builder->path.count; i < length; i++) {
		uint32_t depth = is_outward ? length - 1 - i : i;
		uint32_t frame = builder->profile->stacks[builder->path.items[depth]].frame;
		if (!has_row(builder, frame))
			continue;
		const uint32_t *place = &builder->frame_places[frame];
		if (RS_UNLIKELY(!*place))
			RS_TRY(find_place(builder, frame));
		bool is_self = *place == own_place;
		if (!is_self && !builder->has_totals)
			continue;
		struct slot *slot = &builder->slots[*place - 1];
		if (RS_UNLIKELY(slot->context_stamp != context_stamp))
			RS_TRY(open_row(builder, sum, frame));
		if (slot->sum_stamp == sum + 1) // A recursive function counts once.
			continue;
		slot->sum_stamp = sum + 1;
		if (!is_self)
			rs_cost_add(&state->rows.items[slot->row].total, cost);
		RS_TRY_ALLOC(!has_trees || note_hit(state, slot->row, depth, is_self));
	}
	return nullptr;
}

static struct rs_cost weigh(const struct rs_table *table, const struct rs_profile_sum *sum)
{
	if (!(table->flags & RS_TABLE_ACCESS_WEIGHTS) || sum->access == RS_NONE)
		return (struct rs_cost){ sum->count, sum->period };
	// Stores often have no latency, and would otherwise vanish.
	uint64_t weight = RS_MAX(table->profile->accesses[sum->access].weight, 1);
	return (struct rs_cost){ sum->count, sum->count * weight };
}

static struct rs_error *add_sum(struct builder *builder, uint32_t sum)
{
	struct rs_table_state *state = builder->state;
	const struct rs_profile *profile = builder->profile;
	struct rs_cost cost = weigh(&state->table, &profile->sums[sum]);
	uint32_t leaf = profile->sums[sum].stack;
	uint32_t self = builder->names_source ? leaf : rs_stack_out_of_line(profile, leaf);
	uint32_t branch = profile->sums[sum].branch;
	// As in perf, a branch is where it went.
	uint32_t frame =
		branch == RS_NONE ? profile->stacks[self].frame : profile->branches[branch].to;
	if (is_hidden(builder, frame))
		return nullptr;
	if (!has_row(builder, frame))
		return builder->has_totals ? add_path(builder, sum, 0, cost) : nullptr;
	RS_TRY(open_row(builder, sum, frame));
	uint32_t place = builder->frame_places[frame];
	struct rs_row *row = &state->rows.items[builder->slots[place - 1].row];
	rs_cost_add(&row->self, cost);
	rs_cost_add(&row->total, cost);
	if (builder->has_totals || (state->table.flags & RS_TABLE_TREES))
		return add_path(builder, sum, place, cost);
	return nullptr;
}

static struct rs_error *list_functions(struct builder *builder, const struct rs_table_opts *opts)
{
	const struct rs_profile *profile = builder->profile;
	struct rs_filter_opts lists = { sizeof(lists), .dsos = opts->dsos,
					.symbols = opts->symbols };
	RS_AUTO(rs_filter) *filter = nullptr;
	RS_TRY(rs_filter_new(&lists, &filter));
	RS_TRY_ALLOC(builder->is_listed = calloc(profile->function_count + 1, sizeof(bool)));
	for (size_t i = 0; i < profile->function_count; i++) {
		const struct rs_profile_function *function = &profile->functions[i];
		struct rs_site site = { profile->binaries[function->binary].binary };
		struct rs_naming naming = { &(struct rs_named_frame){ function->name },
					    .count = 1 };
		builder->is_listed[i] = rs_filter_traits(filter, &site, &naming) & RS_SITE_MAY_LEAD;
	}
	return nullptr;
}

static struct rs_error *fill_rows(struct rs_table_state *state, const struct rs_table_opts *opts)
{
	const struct rs_profile *profile = state->table.profile;
	[[gnu::cleanup(free_builder)]] struct builder builder = { state, profile };
	for (size_t i = 0; i < state->keys.count; i++) {
		builder.has_totals |= (state->table.flags & RS_TABLE_TOTALS) &&
				      rs_key_names_code(state->keys.items[i]);
		builder.names_source |= state->keys.items[i]->scope == RS_SCOPE_SOURCE;
	}
	if (opts->dsos || opts->symbols)
		RS_TRY(list_functions(&builder, opts));
	RS_TRY_ALLOC(builder.frame_places = calloc(profile->frame_count + 1, sizeof(uint32_t)));
	RS_TRY_ALLOC(builder.slots = calloc(profile->frame_count + 1, sizeof(struct slot)));
	RS_TRY_ALLOC(builder.sum_contexts = calloc(profile->sum_count + 1, sizeof(uint32_t)));
	for (size_t i = 0; i < profile->sum_count; i++)
		RS_TRY(find_context(&builder, &profile->sums[i], &builder.sum_contexts[i]));
	RS_TRY(rs_groups_make(&builder.groups, builder.sum_contexts, sizeof(uint32_t),
			      profile->sum_count, state->contexts.keys.count));
	for (size_t i = 0; i < profile->sum_count; i++) {
		uint32_t sum = builder.groups.items[i];
		if (!opts->tid || profile->threads[profile->sums[sum].thread].tid == *opts->tid)
			RS_TRY(add_sum(&builder, sum));
	}
	return nullptr;
}

static void describe_columns(struct rs_table_state *state)
{
	bool has_total = false;
	for (size_t i = 0; i < state->keys.count; i++) {
		const struct rs_key *key = state->keys.items[i];
		state->columns[i] =
			(struct rs_column){ key->name, key->title,
					    key->describe ? RS_COLUMN_KEY : key->figure };
		has_total |= state->columns[i].kind == RS_COLUMN_TOTAL;
	}
	for (size_t i = 0; has_total && i < state->keys.count; i++)
		if (state->columns[i].kind == RS_COLUMN_SELF)
			state->columns[i].title = "Self";
	state->table.columns = state->columns;
	state->table.column_count = state->keys.count;
	state->table.flags |= has_total ? RS_TABLE_TOTALS : 0;
}

struct rs_error *rs_table_make(const struct rs_profile *profile, const struct rs_table_opts *opts,
			       struct rs_table **ret)
{
	struct rs_table_opts ours;
	RS_TRY(rs_opts_import(&ours, opts));
	struct rs_table_state *state = calloc(1, sizeof(*state));
	RS_TRY_ALLOC(state);
	RS_AUTO(rs_table) *table = &state->table;
	*table = (struct rs_table){ .profile = profile, .flags = ours.flags };
	RS_TRY(rs_keys_parse(ours.columns, &state->keys));
	describe_columns(state);
	RS_TRY(fill_rows(state, &ours));
	table->rows = state->rows.items;
	table->row_count = state->rows.count;
	RS_TRY(rs_table_sort(state, ours.order));
	*ret = RS_MOVE(table);
	return nullptr;
}

void rs_table_free(struct rs_table *table)
{
	struct rs_table_state *state = (struct rs_table_state *)table;
	if (!state)
		return;
	rs_intern_free(&state->cell_texts);
	rs_vec_free(&state->cells);
	rs_intern_free(&state->contexts);
	rs_intern_free(&state->places);
	rs_vec_free(&state->rows);
	rs_vec_free(&state->sources);
	rs_vec_free(&state->hits);
	rs_vec_free(&state->trails);
	rs_vec_free(&state->trail_frames);
	free(state);
}

const struct rs_cell *rs_table_cell(const struct rs_table *table, const struct rs_row *row,
				    size_t column)
{
	const struct rs_table_state *state = rs_table_state(table);
	const struct rs_row_source *source = &state->sources.items[row->id];
	const uint32_t *cells = rs_key_names_code(state->keys.items[column])
					? rs_intern_key(&state->places, source->place)
					: rs_intern_key(&state->contexts, source->context);
	return &state->cells.items[cells[column]];
}
