// The process has run on since the sample, so one look at its stack proves nothing. Each look that
// joins the sample's last frame is a sighting, and rs_callers decides when there are enough.
#include "stack/live.h"

#include <sys/uio.h>

#include "unwind/guess.h"

constexpr uint32_t MIN_VOTES = 12;
constexpr uint64_t MIN_WATCH = 20 * RS_NS_PER_MS;
constexpr uint64_t MAX_WATCH = 150 * RS_NS_PER_MS;
constexpr uint64_t FIRST_PAUSE = 150 * RS_NS_PER_US;
constexpr uint64_t MAX_PAUSE = 10 * RS_NS_PER_MS;
constexpr uint64_t SEQUEL_SIGHTING_GAP = 4 * RS_NS_PER_MS;
// Fewer do not show whether a thread stays deep.
constexpr uint64_t TELLING_SAMPLES = 32;
constexpr uint64_t STUDIED_SAMPLES = 8;
constexpr int MAX_MISSES = 6;
constexpr int REST_PER_WATCH = 2;
// A program that starts may need a second watch right after the first.
constexpr uint64_t SAVED_REST = REST_PER_WATCH * MAX_WATCH;
constexpr int COMPARED_BYTES = 1024;
constexpr uint64_t LARGEST_COPY = 64 * RS_KIB;
constexpr int MAX_WINDOWS = 512;
// A frame's saved registers lie within this distance of each other.
constexpr int SAVE_AREA = 1024;

bool rs_read_process(int32_t tid, uint64_t address, size_t size, void *into)
{
	struct iovec ours = { into, size }, theirs = { (void *)address, size };
	return process_vm_readv(tid, &ours, 1, &theirs, 1, 0) == (ssize_t)size;
}

// Whole reads are promised only by element, so each page has its own.
static struct rs_memory read_window(struct rs_live *live, int32_t tid, uint64_t address)
{
	uint64_t start = address & -(uint64_t)RS_LIVE_PAGE;
	struct iovec ours = { live->window, sizeof(live->window) }, theirs[RS_LIVE_WINDOW_PAGES];
	for (size_t i = 0; i < RS_LIVE_WINDOW_PAGES; i++)
		theirs[i] = (struct iovec){ (void *)(start + i * RS_LIVE_PAGE), RS_LIVE_PAGE };
	ssize_t size = process_vm_readv(tid, &ours, 1, theirs, RS_LIVE_WINDOW_PAGES, 0);
	return (struct rs_memory){ live->window, start, RS_MAX(size, 0) };
}

// The kernel's copy stops at a page that was never touched. Reading one has the shared page of
// zeros put there, which takes no memory, and later copies then go on.
static void fill_hole(struct rs_live *live, const struct rs_cut *cut)
{
	const struct rs_memory *copy = cut->copy;
	uint64_t end = copy->start + copy->size;
	if (end % RS_LIVE_PAGE || copy->wanted - copy->start > LARGEST_COPY)
		return;
	for (uint64_t at = end; at < copy->wanted; at += sizeof(live->window))
		read_window(live, cut->tid, at);
}

// The join proves little for an interrupted frame, which has no return address to compare, or a
// large one, whose inner end outlasts it. Their caller must not be calling something else.
static bool fits_caller(const struct rs_cut *cut, const struct rs_trail *outer)
{
	struct rs_walker *walker = cut->occasion.walker;
	const struct rs_frame *frame = cut->frame;
	if (!frame->exact && frame->pc_slot && outer->sps[1] - outer->sps[0] < RS_LIVE_PAGE)
		return true;
	uint64_t inside = frame->registers[walker->arch->pc] - !frame->exact;
	return rs_may_have_called(walker, outer->words[1], rs_function_start(walker, inside));
}

static bool walk_live(struct rs_live *live, const struct rs_cut *cut, struct rs_trail *outer)
{
	struct rs_walker *walker = cut->occasion.walker;
	const struct rs_arch *arch = walker->arch;
	struct rs_frame frame = *cut->frame;
	bool has_join = !frame.exact && frame.pc_slot;
	struct rs_memory memory =
		read_window(live, cut->tid, has_join ? frame.pc_slot : frame.registers[arch->sp]);
	uint64_t pc;
	if (has_join && (!rs_memory_read(&memory, frame.pc_slot, &pc) ||
			 (pc & arch->code_mask) != frame.registers[arch->pc]))
		return false;

	for (int i = 0; i < MAX_WINDOWS && memory.size; i++) {
		enum rs_step end = rs_walk(walker, &frame, &memory, outer);
		if (end != RS_STEP_NEEDS_MEMORY)
			return end == RS_STEP_FIRST_FRAME && outer->count > 1 &&
			       fits_caller(cut, outer);
		uint64_t start = RS_MAX(memory.wanted - SAVE_AREA, frame.registers[arch->sp]);
		if (start - memory.start < RS_LIVE_PAGE)
			return false;
		memory = read_window(live, cut->tid, start);
	}
	return false;
}

// A process that has not run since the last look shows nothing new, so the look keeps that time.
static uint64_t time_of_look(struct rs_live *live, int32_t pid)
{
	clockid_t clock;
	uint64_t ran = clock_getcpuclockid(pid, &clock) == 0 ? rs_clock_ns(clock) : 0;
	if (!ran || ran != live->cpu_time)
		live->looked = rs_clock_ns(CLOCK_MONOTONIC);
	live->cpu_time = ran;
	return live->looked;
}

enum bytes { UNKNOWN, INTACT, CHANGED };

static enum bytes compare_end_of_copy(struct rs_live *live, const struct rs_cut *cut)
{
	const struct rs_memory *copy = cut->copy;
	if (copy->size < COMPARED_BYTES)
		return UNKNOWN;
	uint64_t offset = copy->size - COMPARED_BYTES;
	if (!rs_read_process(cut->tid, copy->start + offset, COMPARED_BYTES, live->window))
		return UNKNOWN;
	return memcmp(live->window, copy->bytes + offset, COMPARED_BYTES) ? CHANGED : INTACT;
}

enum look { MOVED_ON, AGREES, CONTRADICTS };

// Frames that a neighbour lent are checked, and those further out are learnt.
static enum look look(struct rs_live *live, struct rs_callers *callers, const struct rs_cut *cut,
		      const struct rs_trail *trail)
{
	size_t join = cut->frames - 1, lent = trail->count - cut->frames;
	struct rs_trail outer = { live->words, live->sps, 1, RS_MAX_CHAIN };
	live->words[0] = cut->frame->exact ? cut->frame->registers[cut->occasion.walker->arch->pc]
					   : trail->words[join];
	live->sps[0] = trail->sps[join];
	if (!walk_live(live, cut, &outer))
		return MOVED_ON;
	live->wish.stack_top = outer.sps[outer.count - 1];
	if (outer.count <= lent ||
	    memcmp(outer.words + 1, trail->words + cut->frames, lent * sizeof(*outer.words)) != 0)
		return compare_end_of_copy(live, cut) == INTACT ? CONTRADICTS : MOVED_ON;
	struct rs_occasion now = cut->occasion;
	now.time = time_of_look(live, cut->pid);
	rs_callers_learn(
		callers, now,
		&(struct rs_trail){ outer.words + lent, outer.sps + lent, outer.count - lent },
		RS_HEARSAY);
	struct rs_sighting *seen = rs_callers_find(callers, now, trail);
	if (seen)
		seen->batch = live->batch;
	return AGREES;
}

static enum look look_once_a_batch(struct rs_live *live, struct rs_callers *callers,
				   const struct rs_cut *cut, const struct rs_trail *trail)
{
	const struct rs_sighting *seen = rs_callers_find(callers, cut->occasion, trail);
	if (seen && seen->batch == live->batch && seen->until >= cut->occasion.time)
		return AGREES;
	return look(live, callers, cut, trail);
}

// Pauses grow, so that they keep step with no loop in the process.
static enum rs_verdict watch(struct rs_live *live, struct rs_callers *callers,
			     const struct rs_cut *cut, struct rs_standard standard,
			     struct rs_trail *trail)
{
	enum rs_verdict verdict = RS_CALLERS_TOO_NEW;
	uint64_t began = rs_clock_ns(CLOCK_MONOTONIC), now = began;
	if (began < live->next_watch)
		return verdict;
	int misses = 0;
	for (uint64_t pause = FIRST_PAUSE;
	     verdict == RS_CALLERS_TOO_NEW && now - began < MAX_WATCH && misses < MAX_MISSES;
	     pause = (pause + pause / 3) % MAX_PAUSE + 1) {
		nanosleep(&(struct timespec){ .tv_nsec = (long)pause }, nullptr);
		enum look outcome = look(live, callers, cut, trail);
		misses = outcome == AGREES ? 0 : misses + 1;
		if (outcome == AGREES)
			verdict = rs_callers_continue(callers, cut->occasion, standard, trail);
		else if (outcome == CONTRADICTS)
			verdict = RS_CALLERS_UNSURE;
		now = rs_clock_ns(CLOCK_MONOTONIC);
	}
	live->next_watch = RS_MAX(live->next_watch + SAVED_REST, began) - SAVED_REST +
			   (1 + REST_PER_WATCH) * (now - began);
	return verdict;
}

static uint64_t dead_below(const struct rs_cut *cut, struct rs_reach behind)
{
	const struct rs_aftermath *after = cut->after;
	if (cut->is_untimed)
		return UINT64_MAX;
	if (!after->reach_ahead)
		return behind.highest_sp;
	struct rs_reach ahead = after->reach_ahead(after->context, cut->tid);
	return RS_MAX(behind.samples, ahead.samples) < TELLING_SAMPLES
		       ? UINT64_MAX
		       : RS_MAX(behind.highest_sp, ahead.highest_sp);
}

static struct rs_standard standard_for(struct rs_live *live, const struct rs_cut *cut)
{
	struct rs_reach behind =
		rs_shallows_follow(&live->shallows, cut->occasion.thread, cut->occasion.time);
	return (struct rs_standard){ MIN_VOTES, MIN_WATCH, .needs_earlier = true,
				     .dead_below = dead_below(cut, behind),
				     .lacks_leaves = behind.samples < STUDIED_SAMPLES };
}

static bool follow_sightings(struct rs_live *live, struct rs_callers *callers,
			     const struct rs_cut *cut, struct rs_trail *trail)
{
	fill_hole(live, cut);
	struct rs_trail longer = *trail;
	bool is_lent = rs_neighbours_extend(&live->neighbours, cut->occasion, &longer);
	enum look outcome = look_once_a_batch(live, callers, cut, &longer);
	if (outcome == CONTRADICTS) {
		rs_neighbours_doubt(&live->neighbours, cut->occasion);
		live->wish.is_wanted = true;
		return false;
	}
	struct rs_standard standard = standard_for(live, cut);
	enum rs_verdict verdict = rs_callers_continue(callers, cut->occasion, standard, &longer);
	if (verdict != RS_CALLERS_SURE) {
		enum bytes end = compare_end_of_copy(live, cut);
		standard.needs_earlier = end == CHANGED;
		standard.trusts_recursion = !is_lent && outcome == AGREES && end == INTACT;
		verdict = rs_callers_continue(callers, cut->occasion, standard, &longer);
	}
	live->wish.is_wanted = verdict != RS_CALLERS_SURE;
	// A thread that sequels serve has many deep samples, and a pause would let them pile up.
	if (verdict == RS_CALLERS_TOO_NEW && outcome == AGREES &&
	    !rs_sequels_trust(&live->sequels, cut->occasion.thread))
		verdict = watch(live, callers, cut, standard, &longer);
	if (verdict != RS_CALLERS_SURE)
		return false;
	// Frames that come and go were lent under the neighbour's callers, and under no others.
	if (is_lent && trail->sps[cut->frames - 1] <= standard.dead_below &&
	    !rs_neighbours_agree(&live->neighbours, cut->occasion, &longer)) {
		live->wish.is_wanted = true;
		return false;
	}
	*trail = longer;
	return true;
}

// Sightings cost a lookup for each outer frame, so sequels give them only now and then.
static bool is_time_for_sighting(struct rs_live *live, struct rs_occasion occasion)
{
	uint64_t *last = &live->sighted[occasion.thread % RS_COUNT_OF(live->sighted)];
	if (occasion.time - *last < SEQUEL_SIGHTING_GAP)
		return false;
	*last = occasion.time;
	return true;
}

// Whether the stack would be whole without a sequel.
static bool is_known_anyway(struct rs_live *live, struct rs_callers *callers,
			    const struct rs_cut *cut, struct rs_trail trail)
{
	rs_neighbours_extend(&live->neighbours, cut->occasion, &trail);
	return rs_callers_continue(callers, cut->occasion, standard_for(live, cut), &trail) ==
	       RS_CALLERS_SURE;
}

static bool follow_sequel(struct rs_live *live, struct rs_callers *callers,
			  const struct rs_cut *cut, struct rs_trail *trail)
{
	bool takes_stock = cut->after->sequel.size && is_time_for_sighting(live, cut->occasion);
	if (takes_stock)
		live->wish.is_wanted = !is_known_anyway(live, callers, cut, *trail);
	struct rs_trail longer = *trail;
	enum rs_sequel_verdict verdict = rs_sequels_continue(&live->sequels, cut, &longer);
	size_t join = cut->frames - 1;
	if (verdict == RS_SEQUEL_UNPROVEN || (verdict == RS_SEQUEL_SURE && takes_stock))
		rs_callers_learn(callers, cut->occasion,
				 &(struct rs_trail){ longer.words + join, longer.sps + join,
						     longer.count - join },
				 verdict == RS_SEQUEL_SURE ? RS_WITNESSED : RS_HEARSAY);
	if (verdict != RS_SEQUEL_SURE)
		return false;
	rs_neighbours_keep(&live->neighbours, cut->occasion, &longer);
	*trail = longer;
	return true;
}

bool rs_live_continue(struct rs_live *live, struct rs_callers *callers, const struct rs_cut *cut,
		      struct rs_trail *trail)
{
	live->wish = (struct rs_sequel_wish){};
	if (!follow_sequel(live, callers, cut, trail) &&
	    !follow_sightings(live, callers, cut, trail))
		return false;
	live->wish.stack_top = trail->sps[trail->count - 1];
	return true;
}

void rs_live_free(struct rs_live *live)
{
	if (live)
		rs_neighbours_free(&live->neighbours);
	free(live);
}
