#include "profile/model/tally.h"

#include <string.h>

#include "base/error.h"
#include "binary/prefetch.h"
#include "profile/pipeline/pipeline.h"

enum { SITE_CACHE_SIZE = 1 << 14, LONGEST_REPEATED = 64 };
// Each takes a thread. Where there are more, naming them afterwards keeps all cores busy anyway.
enum { MOST_PREFETCHED = 24 };

struct cached_site {
	uint64_t ip, layout;
	uint32_t flags;
	uint32_t site_plus_one;
};

struct path_step {
	struct rs_step step;
	uint32_t node;
};

// A sample whose chain came ready-made, with all else that its node depends on.
struct given_stack {
	uint64_t ip;
	uint32_t event, misc;
	uint32_t node;
	uint32_t count; // 0 if there is none.
	uint64_t words[LONGEST_REPEATED];
};

// A sample is mostly like the one before it: the same thread, and the same outer frames.
struct rs_tally_memo {
	struct rs_thread_key thread_key;
	uint32_t thread;
	struct rs_event_route route;
	uint32_t label; // For `thread` and `route` with no other keys; or RS_NONE.
	struct rs_tally_sum *sum;
	struct rs_map sums; // By label and node.

	uint64_t layout, kernel_layout;
	RS_VEC(struct path_step) path; // The last stack from its root, up to any JIT code.
	struct given_stack last;
	struct cached_site sites[SITE_CACHE_SIZE];
};

// Loads now, while the workers read on, what naming would else make them all wait for.
static void prepare_names(const struct rs_tally *tally, const struct rs_recording *input,
			  const struct rs_site *site)
{
	// A stream's own names come at its end.
	if (input->opts->threads == 1 || !input->header->can_rewind ||
	    tally->binaries.count > MOST_PREFETCHED)
		return;
	if (input->opts->detail != RS_DETAIL_FUNCTIONS && !site->kernel &&
	    rs_pipeline_width(input) > 1)
		rs_binary_prefetch_source(site->binary);
	else
		rs_binary_prefetch(site->binary);
}

static bool hold_binary(struct rs_tally *tally, struct rs_recording *input,
			const struct rs_site *site)
{
	struct rs_map_entry *entry = rs_map_insert(&tally->binaries, (uintptr_t)site->binary);
	if (entry && !entry->pointer) {
		entry->pointer = rs_binary_ref(site->binary);
		prepare_names(tally, input, site);
	}
	return entry;
}

// RS_NONE without memory, as below. Clears *is_lasting if the answer depends on the time.
static inline uint32_t find_site(struct rs_tally *tally, struct rs_worker *worker,
				 struct rs_step step, bool *is_lasting)
{
	uint64_t layout = rs_worker_layout(worker, step);
	struct cached_site *cached =
		&tally->memo->sites[rs_hash_word(step.ip ^ layout << 40) % SITE_CACHE_SIZE];
	if (cached->ip == step.ip && cached->layout == layout && cached->flags == step.flags &&
	    cached->site_plus_one)
		return cached->site_plus_one - 1;

	struct rs_site site = rs_worker_locate(worker, step);
	// Below this detail, all that is outside the mappings is one frame.
	if (!site.binary && worker->input->opts->detail < RS_DETAIL_ADDRESSES)
		site.address = 0;
	size_t known = tally->sites.list.count;
	uint32_t index = rs_sites_add(&tally->sites, &site);
	if (index == known && site.binary && !hold_binary(tally, worker->input, &site))
		return RS_NONE;
	if (rs_site_is_jit(&site))
		*is_lasting = false;
	else
		*cached = (struct cached_site){ step.ip, layout, (uint32_t)step.flags, index + 1 };
	return index;
}

// How many of the outermost steps are those of the last stack.
static size_t count_shared(const struct rs_tally_memo *memo, const struct rs_worker *worker)
{
	const struct rs_step *root = &worker->steps.items[worker->steps.count - 1];
	size_t most = RS_MIN(memo->path.count, worker->steps.count);
	size_t shared = 0;
	for (const struct path_step *last = memo->path.items; shared < most; last++, root--) {
		if (root->ip != last->step.ip || root->flags != last->step.flags)
			break;
		shared++;
	}
	return shared;
}

static uint32_t walk_to_node(struct rs_tally *tally, struct rs_worker *worker)
{
	struct rs_tally_memo *memo = tally->memo;
	if (!rs_worker_unwind(worker))
		return RS_NONE;
	size_t shared = count_shared(memo, worker);
	size_t left = worker->steps.count - shared;
	memo->path.count = shared;
	if (!rs_vec_reserve(&memo->path, left))
		return RS_NONE;
	uint32_t node = shared ? memo->path.items[shared - 1].node : RS_NONE;
	for (bool is_lasting = true; left--;) {
		struct rs_step step = worker->steps.items[left];
		uint32_t site = find_site(tally, worker, step, &is_lasting);
		node = site == RS_NONE ? RS_NONE : rs_stack_tree_child(&tally->tree, node, site);
		if (node == RS_NONE)
			break;
		if (is_lasting)
			memo->path.items[memo->path.count++] = (struct path_step){ step, node };
	}
	return node;
}

static bool is_given(const struct rs_sample *sample)
{
	return sample->chain_count && sample->chain_count <= LONGEST_REPEATED &&
	       !(sample->fields & (PERF_SAMPLE_STACK_USER | PERF_SAMPLE_BRANCH_STACK));
}

// A tracepoint in a loop gives the very same chain again and again.
static uint32_t find_node(struct rs_tally *tally, struct rs_worker *worker)
{
	struct rs_tally_memo *memo = tally->memo;
	struct given_stack *last = &memo->last;
	const struct rs_task *task = worker->task;
	if (memo->layout != task->layout || memo->kernel_layout != task->kernel_layout) {
		memo->layout = task->layout;
		memo->kernel_layout = task->kernel_layout;
		memo->path.count = last->count = 0;
	}
	const struct rs_sample *sample = worker->sample;
	if (!is_given(sample))
		return walk_to_node(tally, worker);
	size_t size = sample->chain_count * sizeof(*sample->chain);
	if (last->ip == sample->ip && last->count == sample->chain_count &&
	    last->event == sample->event && last->misc == sample->misc &&
	    memcmp(last->words, sample->chain, size) == 0)
		return last->node;
	last->node = walk_to_node(tally, worker);
	bool has_jit_code = memo->path.count < worker->steps.count;
	last->count = has_jit_code ? 0 : sample->chain_count;
	last->ip = sample->ip;
	last->event = sample->event;
	last->misc = sample->misc;
	memcpy(last->words, sample->chain, size);
	return last->node;
}

static bool find_thread(struct rs_tally *tally, const struct rs_task *task,
			const struct rs_sample *sample)
{
	struct rs_tally_memo *memo = tally->memo;
	struct rs_thread_key *key = &memo->thread_key;
	if (memo->thread == RS_NONE || key->pid != sample->pid || key->tid != sample->tid ||
	    memcmp(key->comm, task->comm, sizeof(key->comm)) != 0) {
		key->pid = sample->pid;
		key->tid = sample->tid;
		memcpy(key->comm, task->comm, sizeof(key->comm));
		memo->thread = rs_intern_add(&tally->threads, key, sizeof(*key));
		memo->label = RS_NONE;
	}
	return memo->thread != RS_NONE;
}

static struct rs_label label_sample(const struct rs_tally *tally, const struct rs_sample *sample)
{
	const struct rs_profile_opts *opts = tally->opts;
	struct rs_label label = {
		.slice_ns = opts->slice_ns ? sample->time - sample->time % opts->slice_ns : 0,
		.cgroup_id = opts->flags & RS_PROFILE_BY_CGROUP ? sample->cgroup : 0,
		.branch = { RS_NONE, RS_NONE },
		.route = tally->routes[sample->event],
		.thread = tally->memo->thread,
		.cpu = opts->flags & RS_PROFILE_BY_CPU ? (uint32_t)sample->cpu : RS_NONE,
		.payload = opts->flags & RS_PROFILE_BY_PAYLOAD ? tally->payloads.last : RS_NONE,
		.has_access =
			(opts->flags & RS_PROFILE_BY_ACCESS) && (sample->fields & RS_ACCESS_FIELDS),
	};
	if (label.has_access)
		label.access = (struct rs_profile_access){ sample->addr, sample->data_src,
							   rs_sample_latency(sample) };
	return label;
}

static uint32_t find_label(struct rs_tally *tally, const struct rs_sample *sample)
{
	struct rs_tally_memo *memo = tally->memo;
	struct rs_event_route route = tally->routes[sample->event];
	bool has_keys = tally->opts->slice_ns ||
			(tally->opts->flags & ~(RS_PROFILE_SAMPLES | RS_PROFILE_BY_PAYLOAD));
	if (has_keys || memo->label == RS_NONE || memo->route.event != route.event ||
	    memo->route.state != route.state) {
		struct rs_label label = label_sample(tally, sample);
		memo->label = rs_intern_add(&tally->labels, &label, sizeof(label));
		memo->route = route;
	}
	return memo->label;
}

static struct rs_tally_sum *find_sum(struct rs_tally *tally, uint32_t label, uint32_t node)
{
	struct rs_map_entry *entry =
		rs_map_insert(&tally->memo->sums, (uint64_t)label << 32 | node);
	if (!entry || !rs_vec_reserve(&tally->sums, 1))
		return nullptr;
	if (!entry->value) {
		tally->sums.items[tally->sums.count++] = (struct rs_tally_sum){ label, node };
		entry->value = tally->sums.count;
	}
	return &tally->sums.items[entry->value - 1];
}

static inline bool add(struct rs_tally *tally, uint32_t label, uint32_t node, uint64_t period)
{
	struct rs_tally_sum *sum = tally->memo->sum;
	if (!sum || sum->label != label || sum->node != node)
		sum = tally->memo->sum = find_sum(tally, label, node);
	if (!sum)
		return false;
	sum->count++;
	sum->period += period;
	return true;
}

static bool add_branches(struct rs_tally *tally, struct rs_worker *worker,
			 const struct rs_sample *sample, uint32_t node)
{
	struct rs_label label = label_sample(tally, sample);
	bool is_lasting;
	for (uint32_t i = 0; i < sample->branch_count; i++) {
		const struct perf_branch_entry *entry = &sample->branches[i];
		label.branch = (struct rs_profile_branch){
			find_site(tally, worker, rs_worker_guess_step(worker, entry->from),
				  &is_lasting),
			find_site(tally, worker, rs_worker_guess_step(worker, entry->to),
				  &is_lasting),
			entry->cycles,
			entry->mispred,
			entry->predicted,
			entry->in_tx,
			entry->abort,
		};
		uint32_t index = rs_intern_add(&tally->labels, &label, sizeof(label));
		if (label.branch.from == RS_NONE || label.branch.to == RS_NONE ||
		    index == RS_NONE || !add(tally, index, node, 1))
			return false;
	}
	return true;
}

static bool start(struct rs_tally *tally)
{
	tally->memo = calloc(1, sizeof(*tally->memo));
	if (tally->memo)
		tally->memo->thread = tally->memo->label = RS_NONE;
	return tally->memo;
}

static struct rs_error *find_payload(struct rs_tally *tally, struct rs_worker *worker,
				     const struct rs_sample *sample)
{
	uint32_t before = tally->payloads.last;
	RS_TRY(rs_payloads_note(&tally->payloads, worker, sample));
	if (tally->payloads.last != before)
		tally->memo->label = RS_NONE;
	return nullptr;
}

static struct rs_error *take_sample(struct rs_worker *worker, const struct rs_sample *sample)
{
	struct rs_tally *tally = worker->state;
	RS_TRY_ALLOC((tally->memo || start(tally)) && find_thread(tally, worker->task, sample));
	if (tally->opts->flags & RS_PROFILE_BY_PAYLOAD)
		RS_TRY(find_payload(tally, worker, sample));
	uint32_t node = find_node(tally, worker);
	uint32_t label = find_label(tally, sample);
	RS_TRY_ALLOC(node != RS_NONE && label != RS_NONE);
	RS_TRY_ALLOC(tally->opts->flags & RS_PROFILE_BY_BRANCH
			     ? add_branches(tally, worker, sample, node)
			     : add(tally, label, node, sample->period));
	if (sample->time < RS_PERF_OFF_CPU_TIME) {
		tally->first_time = RS_MIN(tally->first_time, sample->time);
		tally->last_time = RS_MAX(tally->last_time, sample->time);
	}
	if (tally->opts->flags & RS_PROFILE_SAMPLES)
		RS_TRY_ALLOC(rs_vec_push(
			&tally->samples,
			(struct rs_tally_sample){ sample->time, sample->period, label, node }));
	return nullptr;
}

static struct rs_error *count_bystander(struct rs_worker *worker, const struct rs_sample *sample)
{
	struct rs_tally *tally = worker->state;
	uint32_t event = tally->routes[sample->event].event;
	while (tally->bystanders.count <= event)
		RS_TRY_ALLOC(rs_vec_push(&tally->bystanders, (struct rs_tally_sum){}));
	bool by_branch = tally->opts->flags & RS_PROFILE_BY_BRANCH;
	tally->bystanders.items[event].count += by_branch ? sample->branch_count : 1;
	tally->bystanders.items[event].period += by_branch ? sample->branch_count : sample->period;
	return nullptr;
}

const struct rs_consumer rs_tally_consumer = { .sample = take_sample,
					       .bystander = count_bystander };

static void drop_memo(struct rs_tally *tally)
{
	if (!tally->memo)
		return;
	rs_map_free(&tally->memo->sums);
	rs_vec_free(&tally->memo->path);
	free(RS_MOVE(tally->memo));
}

// As in perf's report, a thread's first name also covers the samples taken before it had one.
static void name_early_threads(struct rs_tally *tally, struct rs_recording *input)
{
	RS_VEC_EACH (key, &tally->threads.keys) {
		struct rs_thread_key *thread = (struct rs_thread_key *)key->bytes;
		char placeholder[RS_COMM_SIZE];
		snprintf(placeholder, sizeof(placeholder), ":%d", thread->tid);
		if (strcmp(thread->comm, placeholder) == 0)
			rs_processes_first_name(input->processes, thread->pid, thread->tid,
						thread->comm);
	}
}

struct rs_error *rs_tally_seal(struct rs_tally *tally, struct rs_recording *input)
{
	drop_memo(tally);
	name_early_threads(tally, input);
	rs_payloads_seal(&tally->payloads);
	rs_stack_tree_seal(&tally->tree);
	RS_VEC_EACH (key, &tally->labels.keys) {
		uint64_t id = ((const struct rs_label *)key->bytes)->cgroup_id;
		if (!id || rs_map_find(&tally->cgroups, id))
			continue;
		const char *path = rs_recording_cgroup(input, id);
		struct rs_map_entry *entry = rs_map_insert(&tally->cgroups, id);
		RS_TRY_ALLOC(entry);
		entry->pointer = rs_arena_strdup(&tally->arena, path ? path : "[unknown]");
		RS_TRY_ALLOC(entry->pointer);
	}
	return nullptr;
}

void rs_tally_free(struct rs_tally *tally)
{
	drop_memo(tally);
	rs_sites_free(&tally->sites);
	RS_MAP_EACH (entry, &tally->binaries)
		rs_binary_unref(entry->pointer);
	rs_map_free(&tally->binaries);
	rs_stack_tree_free(&tally->tree);
	rs_intern_free(&tally->threads);
	rs_intern_free(&tally->labels);
	rs_map_free(&tally->cgroups);
	rs_payloads_free(&tally->payloads);
	rs_arena_free(&tally->arena);
	rs_vec_free(&tally->sums);
	rs_vec_free(&tally->samples);
	rs_vec_free(&tally->bystanders);
}
