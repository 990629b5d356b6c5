#include "record/loss.h"

#include "base/error.h"
#include "record/rates.h"

static struct rs_overlap_id look_up(const struct rs_recorder *recorder, uint64_t id)
{
	struct rs_overlap_id sum = {};
	rs_overlap_add_up(&recorder->tracker.overlap, id, &sum);
	RS_VEC_EACH (lane, &recorder->lanes)
		rs_overlap_add_up(&lane->worker.overlap, id, &sum);
	return sum;
}

// Maps each thread that has redundant descriptors to the id of the one that was opened last.
static struct rs_error *find_heirs(const struct rs_recorder *recorder, struct rs_map *heirs)
{
	struct rs_event *event;
	for (size_t index = 0; (event = rs_event_list_at(recorder->run.plan.list, index));
	     index++) {
		size_t count;
		const struct rs_descriptor *descriptors = rs_event_descriptors(event, &count);
		for (size_t i = 0; i < count; i++) {
			if (!look_up(recorder, descriptors[i].id).is_redundant)
				continue;
			struct rs_map_entry *heir = rs_map_insert(heirs, descriptors[i].tid);
			RS_TRY_ALLOC(heir);
			heir->value = RS_MAX(heir->value, descriptors[i].id);
		}
	}
	return nullptr;
}

struct standing {
	bool is_redundant;
	bool is_unproven; // Its thread was born while attaching, and too little was kept to tell.
};

// Threads are all opened in one order, so an heir to one descriptor has those before it. It lacks
// the later ones only if it was born between two openings, and these then speak alone.
static struct standing standing_of(const struct rs_target *target, const struct rs_map *heirs,
				   const struct rs_descriptor *descriptor, uint64_t seen)
{
	const struct rs_map_entry *heir = rs_map_find(heirs, descriptor->tid);
	if (heir && descriptor->id <= heir->value)
		return (struct standing){ .is_redundant = true };
	if (seen > 1)
		return (struct standing){};
	return (struct standing){ heir, target->may_overlap &&
						!rs_target_listed_first(target, descriptor->tid) };
}

struct losses {
	uint64_t samples, tracking, margin;
};

// The kernel's figure also counts what threads reported twice, and tracking records where they
// share the rings. So this works out how many samples there were, and takes off those kept.
static struct rs_error *count_attached(const struct rs_recorder *recorder,
				       const struct rs_map *heirs, struct rs_event *event,
				       struct losses *ret)
{
	uint64_t records = 0, kept = 0, value = 0, lost = 0, margin = 0;
	size_t count;
	const struct rs_descriptor *descriptors = rs_event_descriptors(event, &count);
	for (size_t i = 0; i < count; i++) {
		struct rs_overlap_id known = look_up(recorder, descriptors[i].id);
		kept += known.kept;
		struct rs_count reading;
		RS_TRY(rs_event_read(event, i, &reading));
		struct standing standing =
			standing_of(&recorder->run.target, heirs, &descriptors[i], known.seen);
		if (reading.lost && standing.is_unproven)
			margin += known.seen + reading.lost;
		if (standing.is_redundant)
			continue;
		records += known.seen + reading.lost;
		value += reading.value;
		lost += reading.lost;
	}
	uint64_t period = rs_fixed_period(rs_event_attr(event));
	bool is_mixed = event == recorder->run.plan.tracking && period;
	uint64_t samples = is_mixed ? RS_MIN(records, value / period) : records;
	// With a period that varies, nothing tells lost samples from lost mappings.
	if (event == recorder->run.plan.tracking && !period)
		margin = RS_MAX(margin, lost);
	*ret = lost ? (struct losses){ samples - RS_MIN(samples, kept), records - samples, margin }
		    : (struct losses){ .margin = margin };
	return nullptr;
}

static struct rs_error *count_losses(const struct rs_recorder *recorder, const struct rs_map *heirs,
				     size_t index, struct losses *ret)
{
	const struct rs_run *run = &recorder->run;
	struct rs_event *event = rs_event_list_at(run->plan.list, index);
	struct rs_count total;
	RS_TRY(rs_event_read(event, RS_ALL_DESCRIPTORS, &total));
	bool is_channel = index < run->plan.channels.count;
	if (is_channel && total.lost && run->checks_overlap)
		return count_attached(recorder, heirs, event, ret);
	*ret = is_channel ? (struct losses){ .samples = total.lost }
			  : (struct losses){ .tracking = total.lost };
	return nullptr;
}

static struct rs_error *store_loss(struct rs_recorder *recorder, uint32_t type,
				   const struct rs_event *event, struct rs_lost_record lost,
				   uint64_t time)
{
	size_t count;
	const struct rs_descriptor *descriptors = rs_event_descriptors(event, &count);
	lost.id = count ? descriptors->id : 0;
	struct rs_record record = {
		.type = type,
		.trailer = { .pid = -1, .tid = -1, .time = time, .id = lost.id },
		.lost = lost
	};
	return lost.count ? rs_tracker_store(&recorder->tracker, &record) : nullptr;
}

// A LOST record comes only with the next record that fits, so the last loss is in the events'
// counters alone. Before Linux 6.0 there are none, and the records' word must do.
struct rs_error *rs_loss_settle(struct rs_recorder *recorder, struct rs_file_account *figures,
				uint64_t *margin)
{
	const struct rs_plan *plan = &recorder->run.plan;
	figures->lost_tracking = plan->shares_rings ? 0 : recorder->tracker.lost;
	if (!(plan->side_attr->read_format & PERF_FORMAT_LOST))
		return nullptr;
	uint64_t time = RS_MAX(figures->last_time, recorder->tracker.newest_time);
	uint64_t announced = figures->lost;
	figures->lost = figures->lost_tracking = 0;
	[[gnu::cleanup(rs_map_free)]] struct rs_map heirs = {};
	if (recorder->run.target.may_overlap)
		RS_TRY(find_heirs(recorder, &heirs));
	struct rs_event *event;
	for (size_t i = 0; (event = rs_event_list_at(plan->list, i)); i++) {
		struct losses losses;
		RS_TRY(count_losses(recorder, &heirs, i, &losses));
		figures->lost += losses.samples;
		figures->lost_tracking += losses.tracking;
		*margin += losses.margin;
		// These are totals since the start, which only the first file may claim.
		if (!recorder->has_switched)
			RS_TRY(store_loss(recorder, PERF_RECORD_LOST_SAMPLES, event,
					  (struct rs_lost_record){ .count = losses.samples },
					  time));
	}
	figures->lost -= RS_MIN(figures->lost, recorder->switched.figures.lost);
	struct rs_lost_record rest = { .count = figures->lost - RS_MIN(announced, figures->lost) };
	return store_loss(recorder, PERF_RECORD_LOST, plan->channels.items[0].event, rest, time);
}

// Each thread's timer starts with a whole period, so one that ends sooner is never sampled.
struct rs_error *rs_loss_find_unsampled(const struct rs_recorder *recorder,
					struct rs_recorder_account *account)
{
	const struct rs_run *run = &recorder->run;
	const struct rs_channel *channel = run->plan.channels.items;
	if (run->plan.channels.count > 1 || !rs_is_timer(channel->attr) || !run->target.inherits ||
	    run->target.may_overlap || run->plan.has_backward || account->throttled ||
	    rs_event_terms(channel->event)->has_levels)
		return nullptr;
	struct rs_count total;
	RS_TRY(rs_event_read(channel->event, RS_ALL_DESCRIPTORS, &total));
	uint64_t period = rs_fixed_period(channel->attr);
	account->sampled_ns = (account->samples + account->lost) * period;
	uint64_t explained = account->sampled_ns + account->unseen_kernel_ns;
	account->unsampled_ns = RS_MIN(total.value - RS_MIN(total.value, explained),
				       recorder->tracker.exits * period);
	return nullptr;
}
