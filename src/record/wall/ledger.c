#include "record/wall/ledger.h"

#include "base/error.h"

enum {
	SAMPLES_PER_CPU = 1000, // A second's, before short waits are sampled.
	LEAST_BUDGET = 4000,
	FINEST_GRAIN = 32 * RS_NS_PER_US,
	WINDOW = 128 * RS_NS_PER_MS,
	MOST_COARSENING = 8,
	// While stack copies are being dropped, short waits add up for one that has its copy.
	MOST_DEFERRED = 250 * RS_NS_PER_MS,
	DELAY_READ_EVERY = 10 * RS_NS_PER_MS,
	PEEK_AFTER = 5 * RS_NS_PER_MS,
	PEEK_SHARE = 20, // Peeks get at most this part of the time.
	// Events on whole CPUs see a thread switch for a while after its exit.
	EXIT_LASTS = RS_NS_PER_S,
};

enum phase {
	BLOCKED = RS_WAIT_BLOCKED,
	RUNNABLE = RS_WAIT_RUNNABLE,
	RUNNING,
	READY, // Running or runnable: its next turn tells.
	EXITED,
};

struct thread {
	int32_t pid, tid;
	enum phase phase;
	uint64_t since;
	bool was_peeked;
	uint64_t taken_over_at;       // By another thread's exec; or 0.
	uint64_t owed[RS_WAIT_KINDS]; // The time of short waits that no sample has yet carried.

	// No record tells when a thread is woken, but the scheduler sums its waits for a CPU. What
	// preemptions leave of that sum followed its wake-ups.
	uint64_t run_delay, run_delay_read_at;
	int64_t unplaced_delay;
	struct rs_wait_stacks stacks;
};

struct rs_error *rs_ledger_init(struct rs_ledger *ledger, struct rs_worker *worker,
				const struct rs_switches *switches)
{
	const struct rs_target *target = &worker->run->target;
	ledger->follows_births = target->inherits || target->kind == RS_TARGET_CPUS;
	ledger->budget = RS_MAX(SAMPLES_PER_CPU * rs_cpus_count(target->cpus), LEAST_BUDGET);
	return rs_stack_finder_init(&ledger->finder, worker, switches);
}

static void free_thread(struct thread *thread)
{
	if (thread)
		rs_wait_stacks_free(&thread->stacks);
	free(thread);
}

void rs_ledger_free(struct rs_ledger *ledger)
{
	RS_MAP_EACH (entry, &ledger->threads)
		free_thread(entry->pointer);
	rs_map_free(&ledger->threads);
	rs_stack_finder_free(&ledger->finder);
}

static struct thread *find_thread(struct rs_ledger *ledger, int32_t pid, int32_t tid)
{
	struct thread *thread = rs_map_pointer(&ledger->threads, (uint64_t)tid);
	if (thread)
		return thread;
	thread = malloc(sizeof(*thread));
	struct rs_map_entry *entry =
		thread ? rs_map_insert(&ledger->threads, (uint64_t)tid) : nullptr;
	if (!entry) {
		free(thread);
		return nullptr;
	}
	*thread = (struct thread){ pid, tid, RUNNING };
	return entry->pointer = thread;
}

static void read_run_delay(struct thread *thread, uint64_t now)
{
	uint64_t total;
	if (!rs_read_run_delay(thread->pid, thread->tid, &total) || total < thread->run_delay)
		return;
	if (thread->run_delay_read_at)
		thread->unplaced_delay += (int64_t)(total - thread->run_delay);
	else
		thread->unplaced_delay = 0;
	thread->run_delay = total;
	thread->run_delay_read_at = now;
}

struct rs_error *rs_ledger_adopt(struct rs_ledger *ledger, int32_t tid, uint64_t time)
{
	struct rs_thread_status status;
	if (!rs_read_thread_status(tid, &status))
		return nullptr;
	struct thread *thread = find_thread(ledger, status.pid, tid);
	RS_TRY_ALLOC(thread);
	// A command's events begin with its exec, so it runs then.
	if (ledger->finder.worker->run->target.kind != RS_TARGET_CHILD)
		thread->phase = status.is_blocked ? BLOCKED : READY;
	thread->since = time;
	read_run_delay(thread, time);
	ledger->needs_tending = true;
	return nullptr;
}

static struct rs_sample sample_of(const struct rs_ledger *ledger, const struct thread *thread,
				  uint64_t end, uint64_t length)
{
	uint64_t earliest = RS_MAX(ledger->earliest, ledger->finder.worker->run->forgotten);
	return (struct rs_sample){ .pid = thread->pid,
				   .tid = thread->tid,
				   .time = RS_MAX(end, earliest),
				   .period = length,
				   .cpu = -1 };
}

static struct rs_error *store(struct rs_ledger *ledger, enum rs_wait_kind kind,
			      struct rs_sample *wait, const struct rs_wait_stack *stack)
{
	*(kind == RS_WAIT_BLOCKED ? &ledger->blocked_ns : &ledger->runnable_ns) += wait->period;
	ledger->stackless_ns += stack->is_missing ? wait->period : 0;
	return rs_wait_store(ledger->finder.worker, kind, wait, stack);
}

// Each short wait is chosen with a chance in proportion to its length, and stands for those passed
// over. So stacks get their true shares, and the thread's sum stays exact.
static struct rs_error *charge(struct rs_ledger *ledger, struct thread *thread,
			       enum rs_wait_kind kind, uint64_t end, uint64_t length)
{
	if (!length || ledger->is_paused)
		return nullptr;
	struct rs_sample wait = sample_of(ledger, thread, end, length);
	bool is_short = length < ledger->grain;
	bool has_sample = rs_wait_stacks_has_sample(&thread->stacks);
	uint64_t weight = length;
	// A thread's first gives a stack to what it still owes at the end.
	bool is_first =
		!thread->stacks.has_brief || (thread->stacks.brief.is_missing && has_sample);
	if (is_short && !is_first) {
		thread->owed[kind] += length;
		bool awaits_sample = !has_sample && ledger->finder.switches->stack_attr;
		if (thread->owed[kind] < ledger->grain + (awaits_sample ? MOST_DEFERRED : 0))
			return nullptr;
		weight = thread->owed[kind] - thread->owed[kind] % ledger->grain;
		thread->owed[kind] -= weight;
	}
	const struct rs_wait_stack *stack;
	RS_TRY(rs_wait_stacks_find(&ledger->finder, &thread->stacks, &wait, &stack));
	if (is_short)
		RS_TRY(rs_wait_stacks_keep_brief(&ledger->finder, &thread->stacks, &wait, stack));
	ledger->window_samples++;
	wait.period = weight;
	return store(ledger, kind, &wait, stack);
}

static struct rs_error *pay_owed(struct rs_ledger *ledger, struct thread *thread, uint64_t time)
{
	for (unsigned kind = 0; kind < RS_WAIT_KINDS; kind++) {
		struct rs_sample wait = sample_of(ledger, thread, time, thread->owed[kind]);
		thread->owed[kind] = 0;
		if (wait.period)
			RS_TRY(store(
				ledger, kind, &wait,
				rs_wait_stacks_brief(&ledger->finder, &thread->stacks, &wait)));
	}
	return nullptr;
}

// Takes the preemptions among these turns from the unplaced delay, and counts the wake-ups.
static size_t look_ahead(struct thread *thread, const struct rs_turn *turn,
			 const struct rs_turn *end)
{
	enum phase phase = thread->phase;
	uint64_t since = thread->since;
	size_t wakings = 0;
	for (; turn < end; turn++) {
		if (turn->kind == RS_TURN_IN) {
			wakings += phase == BLOCKED;
			if ((phase == RUNNABLE || phase == READY) && turn->time > since)
				thread->unplaced_delay -= (int64_t)(turn->time - since);
			phase = RUNNING;
		} else if (turn->kind == RS_TURN_BLOCKED || turn->kind == RS_TURN_PREEMPTED) {
			phase = turn->kind == RS_TURN_BLOCKED ? BLOCKED : RUNNABLE;
			since = turn->time;
		}
	}
	return wakings;
}

static struct rs_error *come_in(struct rs_ledger *ledger, struct thread *thread, uint64_t time,
				size_t *wakings)
{
	uint64_t length = time - RS_MIN(thread->since, time);
	uint64_t delay = length;
	if (thread->stacks.peeked_at > time)
		thread->stacks.peeked_at = 0;
	if (thread->phase == BLOCKED) {
		uint64_t share = (uint64_t)RS_MAX(thread->unplaced_delay, 0) / RS_MAX(*wakings, 1);
		delay = RS_MIN(share, length);
		thread->unplaced_delay -= (int64_t)delay;
		--*wakings;
		RS_TRY(charge(ledger, thread, RS_WAIT_BLOCKED, time - delay, length - delay));
	}
	if (thread->phase != RUNNING)
		RS_TRY(charge(ledger, thread, RS_WAIT_RUNNABLE, time, delay));
	thread->phase = RUNNING;
	thread->was_peeked = false;
	rs_wait_stacks_clear(&thread->stacks);
	return nullptr;
}

// A thread with events of its own beside inherited ones reports each turn twice, to no effect.
static struct rs_error *take_turn(struct rs_ledger *ledger, struct thread *thread,
				  const struct rs_turn *turn, size_t *wakings)
{
	if (thread->phase == EXITED || turn->kind == RS_TURN_EXECUTED)
		return nullptr;
	if (turn->kind == RS_TURN_IN)
		return come_in(ledger, thread, turn->time, wakings);
	if (turn->kind == RS_TURN_STACK || turn->kind == RS_TURN_PLACE) {
		rs_wait_stacks_note(&ledger->finder, &thread->stacks, turn);
		return nullptr;
	}
	thread->since = turn->time;
	if (turn->kind != RS_TURN_EXITED) {
		thread->stacks.peeked_at = 0;
		thread->was_peeked = false;
		thread->phase = turn->kind == RS_TURN_BLOCKED ? BLOCKED : RUNNABLE;
		return nullptr;
	}
	thread->phase = EXITED;
	// Just before, while its mappings hold.
	return pay_owed(ledger, thread, turn->time - 1);
}

static void be_born(struct thread *thread, const struct rs_turn *turn)
{
	rs_wait_stacks_free(&thread->stacks);
	*thread = (struct thread){ turn->pid, turn->tid, RUNNABLE, turn->time,
				   .run_delay_read_at = 1 };
}

// A thread that calls exec takes the number of its process's first thread, which exits.
static void take_over(struct rs_ledger *ledger, struct thread *first, const struct rs_turn *turn)
{
	rs_wait_stacks_free(&first->stacks);
	*first = (struct thread){ turn->pid, turn->tid, RUNNING, turn->time,
				  .taken_over_at = turn->time };
	ledger->needs_tending = true;
}

// No record tells that the caller's own number is gone.
static bool has_lost_number(const struct rs_ledger *ledger, const struct thread *thread)
{
	const struct thread *first = rs_map_pointer(&ledger->threads, (uint64_t)thread->pid);
	return first && first != thread && thread->since < first->taken_over_at;
}

static struct rs_error *take_life(struct rs_ledger *ledger, const struct rs_turn *turn,
				  const struct rs_turn *end, uint64_t horizon)
{
	if (turn->kind == RS_TURN_BORN && !ledger->follows_births)
		return nullptr;
	struct thread *thread = find_thread(ledger, turn->pid, turn->tid);
	RS_TRY_ALLOC(thread);
	if (turn->kind == RS_TURN_BORN)
		be_born(thread, turn++);
	else if (turn->kind == RS_TURN_EXECUTED && thread->phase == EXITED)
		take_over(ledger, thread, turn++);
	size_t wakings = look_ahead(thread, turn, end);
	if (wakings && horizon >= thread->run_delay_read_at + DELAY_READ_EVERY)
		read_run_delay(thread, horizon);
	for (; turn < end; turn++)
		RS_TRY(take_turn(ledger, thread, turn, &wakings));
	RS_TRY(rs_wait_stacks_unwind(&ledger->finder, &thread->stacks));
	ledger->needs_tending |=
		thread->phase == EXITED ||
		(thread->phase == BLOCKED && rs_wait_stacks_want_peek(&thread->stacks));
	return nullptr;
}

static void adjust_grain(struct rs_ledger *ledger, uint64_t now)
{
	uint64_t elapsed = now - ledger->window_start;
	if (elapsed < WINDOW && ledger->window_samples < ledger->budget * WINDOW / RS_NS_PER_S)
		return;
	uint64_t allowed = ledger->budget * RS_MIN(elapsed, RS_NS_PER_S) / RS_NS_PER_S + 1;
	if (ledger->window_samples > allowed) {
		uint64_t factor = RS_MIN(ledger->window_samples / allowed + 1, MOST_COARSENING);
		ledger->grain = RS_MIN(RS_MAX(ledger->grain * factor, FINEST_GRAIN), RS_NS_PER_S);
	} else if (ledger->window_samples < allowed / 3) {
		ledger->grain = ledger->grain / 2 < FINEST_GRAIN ? 0 : ledger->grain / 2;
	}
	ledger->window_start = now;
	ledger->window_samples = 0;
}

struct rs_error *rs_ledger_advance(struct rs_ledger *ledger, uint64_t horizon)
{
	const struct rs_switches *switches = ledger->finder.switches;
	const struct rs_turn *turns = switches->turns.items;
	for (size_t first = 0, end = 0; first < switches->turns.count; first = end) {
		while (++end < switches->turns.count && turns[end].tid == turns[first].tid &&
		       turns[end].kind != RS_TURN_BORN && turns[end].kind != RS_TURN_EXECUTED)
			continue;
		RS_TRY(take_life(ledger, turns + first, turns + end, horizon));
	}
	ledger->settled = RS_MAX(ledger->settled, horizon);
	adjust_grain(ledger, ledger->settled);
	return nullptr;
}

void rs_ledger_recheck(struct rs_ledger *ledger)
{
	RS_MAP_EACH (entry, &ledger->threads) {
		struct thread *thread = entry->pointer;
		struct rs_thread_status status;
		if (!rs_read_thread_status(thread->tid, &status))
			thread->phase = EXITED;
		else if (status.is_blocked == (thread->phase == BLOCKED))
			continue;
		else
			thread->phase = status.is_blocked ? BLOCKED : READY;
		thread->since = ledger->settled;
		thread->was_peeked = false;
		rs_wait_stacks_clear(&thread->stacks);
	}
	ledger->needs_tending = true;
}

static struct rs_error *tend_thread(struct rs_ledger *ledger, struct thread *thread, bool is_urgent)
{
	if (thread->phase != BLOCKED || thread->was_peeked ||
	    !rs_wait_stacks_want_peek(&thread->stacks))
		return nullptr;
	// A stack that outran its copy is worth the try: one peek serves all later waits there.
	is_urgent |= rs_wait_stacks_has_sample(&thread->stacks);
	if (!is_urgent && thread->since + PEEK_AFTER > ledger->settled) {
		ledger->needs_tending = true;
		return nullptr;
	}
	thread->was_peeked = true;
	return rs_wait_stacks_peek(&ledger->finder, &thread->stacks,
				   sample_of(ledger, thread, ledger->settled, 0));
}

struct rs_error *rs_ledger_tend(struct rs_ledger *ledger, bool is_urgent)
{
	uint64_t began = rs_clock_ns(CLOCK_MONOTONIC);
	if (!ledger->needs_tending || (!is_urgent && began < ledger->next_tending))
		return nullptr;
	ledger->needs_tending = false;
	uint64_t cpu_before = rs_clock_ns(CLOCK_THREAD_CPUTIME_ID);
	RS_AUTO_VEC RS_VEC(struct thread *) ended = {};
	RS_MAP_EACH (entry, &ledger->threads) {
		struct thread *thread = entry->pointer;
		if (has_lost_number(ledger, thread))
			thread->phase = EXITED;
		RS_TRY(tend_thread(ledger, thread, is_urgent));
		if (thread->phase == EXITED && thread->since + EXIT_LASTS < ledger->settled)
			RS_TRY_ALLOC(rs_vec_push(&ended, thread));
		else
			ledger->needs_tending |= thread->phase == EXITED;
	}
	RS_VEC_EACH (thread, &ended) {
		rs_map_remove(&ledger->threads, (uint64_t)(*thread)->tid);
		free_thread(*thread);
	}
	ledger->next_tending =
		began + (rs_clock_ns(CLOCK_THREAD_CPUTIME_ID) - cpu_before) * PEEK_SHARE;
	return nullptr;
}

struct rs_error *rs_ledger_cut(struct rs_ledger *ledger)
{
	uint64_t now = ledger->settled;
	RS_MAP_EACH (entry, &ledger->threads) {
		struct thread *thread = entry->pointer;
		RS_TRY(pay_owed(ledger, thread, now));
		if (thread->phase > READY || thread->since >= now)
			continue;
		struct rs_sample wait = sample_of(ledger, thread, now, now - thread->since);
		thread->since = now;
		if (thread->phase == RUNNABLE)
			thread->unplaced_delay -= (int64_t)wait.period;
		if (thread->phase >= RUNNING || ledger->is_paused)
			continue;
		const struct rs_wait_stack *stack;
		RS_TRY(rs_wait_stacks_find(&ledger->finder, &thread->stacks, &wait, &stack));
		RS_TRY(store(ledger, (enum rs_wait_kind)thread->phase, &wait, stack));
	}
	return nullptr;
}
