#include "record/wall/wall.h"

#include "base/error.h"
#include "record/wall/ledger.h"

// A wait is peeked at, and a thread's run delay is read, only if it lasts until a pass.
enum { PASS_MS = 25 };
// That a thread was woken is known only once it runs, so rounds stay open for this long.
enum { HINDSIGHT_NS = 200 * RS_NS_PER_MS };

struct rs_wall {
	struct rs_run *run;
	struct rs_poller *poller;
	int stop_fd;
	pthread_t thread;
	bool runs;
	char *cgroup;
	_Atomic uint64_t stored_round;

	pthread_mutex_t lock; // Guards the rest. Taken before the run's `storing`.
	struct rs_switches switches;
	struct rs_worker worker;
	struct rs_ledger ledger;
	uint64_t rechecked_loss;
	uint64_t open_round, open_round_horizon;
};

enum pass_kind { ROUTINE, THOROUGH, CUTTING };

static uint64_t now(const struct rs_wall *wall)
{
	return rs_clock_ns(wall->run->plan.side_attr->clockid);
}

static struct rs_error *watch_rings(struct rs_wall *wall)
{
	RS_TRY(rs_doorbell_open(&wall->stop_fd));
	RS_TRY(rs_poller_new(&wall->poller));
	for (size_t index = 0; index < rs_ring_set_count(wall->switches.rings); index++) {
		for (unsigned kind = 0; kind < RS_RING_KINDS; kind++) {
			struct rs_ring *ring = rs_ring_set_at(wall->switches.rings, index, kind);
			if (ring)
				RS_TRY(rs_poller_add_ring(wall->poller, ring));
		}
	}
	return rs_poller_add_fd(wall->poller, wall->stop_fd);
}

RS_DEFINE_AUTO(rs_wall, rs_wall_free)

struct rs_error *rs_wall_open(struct rs_run *run, const struct rs_recorder_opts *opts,
			      const struct rs_machine *machine, struct rs_wall **ret)
{
	RS_AUTO(rs_wall) *wall = malloc(sizeof(*wall));
	RS_TRY_ALLOC(wall);
	*wall = (struct rs_wall){ .run = run,
				  .stop_fd = -1,
				  .lock = PTHREAD_MUTEX_INITIALIZER,
				  .worker = { .run = run, .reads_rings = true } };
	if (opts->cgroup)
		RS_TRY_ALLOC(wall->cgroup = strdup(opts->cgroup));
	RS_TRY(rs_switches_open(&wall->switches, &run->plan, &run->target, opts, machine));
	RS_TRY(rs_ledger_init(&wall->ledger, &wall->worker, &wall->switches));
	wall->ledger.is_paused = opts->flags & RS_RECORDER_PAUSED;
	RS_TRY(watch_rings(wall));
	*ret = RS_MOVE(wall);
	return nullptr;
}

struct rs_error *rs_wall_enable(struct rs_wall *wall)
{
	const struct rs_target *target = &wall->run->target;
	// A thread born during the call can inherit the old state and yet miss the change.
	for (int i = 0; target->kind != RS_TARGET_CHILD && i <= target->may_overlap; i++)
		RS_TRY(rs_event_list_enable(wall->switches.list));
	uint64_t time = wall->ledger.window_start = now(wall);
	RS_AUTO(rs_threads) *present = nullptr;
	if (target->kind == RS_TARGET_CPUS) {
		RS_TRY(rs_threads_new(nullptr, 0, &present));
		RS_TRY(rs_add_threads_under(present, wall->cgroup));
	}
	const struct rs_threads *threads = present ? present : target->threads;
	for (size_t i = 0; i < rs_threads_count(threads); i++)
		RS_TRY(rs_ledger_adopt(&wall->ledger, rs_threads_at(threads, i), time));
	return nullptr;
}

static struct rs_error *store_waits(struct rs_wall *wall, uint64_t horizon, enum pass_kind kind)
{
	struct rs_run *run = wall->run;
	RS_READ_LOCKED(&run->storing);
	struct rs_file_account before = wall->worker.tally.figures;
	RS_TRY(rs_worker_begin_batch(&wall->worker));
	RS_TRY(rs_ledger_advance(&wall->ledger, horizon));
	rs_switches_release(&wall->switches);
	if (wall->switches.lost != wall->rechecked_loss)
		rs_ledger_recheck(&wall->ledger);
	wall->rechecked_loss = wall->switches.lost;
	RS_TRY(kind == CUTTING ? rs_ledger_cut(&wall->ledger)
			       : rs_ledger_tend(&wall->ledger, kind == THOROUGH));
	if (wall->worker.tally.figures.samples == before.samples)
		return nullptr;
	run->round_has_records = true;
	return rs_worker_end_batch(&wall->worker, &before);
}

static struct rs_error *make_pass(struct rs_wall *wall, enum pass_kind kind)
{
	struct rs_run *run = wall->run;
	uint64_t round = run->round;
	uint64_t horizon = now(wall);
	RS_TRY(rs_switches_read(&wall->switches, horizon));
	if (wall->switches.turns.count || wall->ledger.needs_tending || kind == CUTTING)
		rs_run_await_pass(run, rs_run_request_pass(run));
	RS_TRY(store_waits(wall, horizon, kind));
	if (horizon - wall->open_round_horizon < HINDSIGHT_NS)
		return nullptr;
	wall->ledger.earliest = wall->open_round_horizon;
	wall->stored_round = wall->open_round;
	wall->open_round = round;
	wall->open_round_horizon = horizon;
	return nullptr;
}

static struct rs_error *make_routine_pass(struct rs_wall *wall)
{
	RS_LOCKED(&wall->lock);
	return make_pass(wall, ROUTINE);
}

static struct rs_error *follow(struct rs_wall *wall)
{
	while (!wall->run->failed && !rs_poller_is_ready(wall->poller, wall->stop_fd)) {
		RS_TRY(make_routine_pass(wall));
		RS_TRY(rs_poller_wait(wall->poller, PASS_MS));
	}
	return nullptr;
}

static void *run_wall(void *argument)
{
	struct rs_wall *wall = argument;
	rs_take_priority();
	rs_run_fail(wall->run, follow(wall));
	return nullptr;
}

struct rs_error *rs_wall_start(struct rs_wall *wall, const struct rs_worker *sibling)
{
	RS_TRY(rs_worker_init(&wall->worker, wall->run, sibling));
	RS_TRY(rs_thread_start("rs-wall", run_wall, wall, &wall->thread));
	wall->runs = true;
	return nullptr;
}

struct rs_worker *rs_wall_worker(struct rs_wall *wall)
{
	return &wall->worker;
}

// Only the pass after a peek tells whether its thread kept still.
static struct rs_error *cut(struct rs_wall *wall)
{
	if (wall->run->failed)
		return nullptr;
	RS_TRY(make_pass(wall, THOROUGH));
	return make_pass(wall, CUTTING);
}

struct rs_error *rs_wall_sync(struct rs_wall *wall)
{
	if (!wall)
		return nullptr;
	RS_LOCKED(&wall->lock);
	return cut(wall);
}

struct rs_error *rs_wall_set_paused(struct rs_wall *wall, bool paused)
{
	if (!wall)
		return nullptr;
	RS_LOCKED(&wall->lock);
	RS_TRY(cut(wall));
	wall->ledger.is_paused = paused;
	return nullptr;
}

void rs_wall_stop(struct rs_wall *wall)
{
	if (!wall || !wall->runs)
		return;
	rs_doorbell_ring(wall->stop_fd);
	pthread_join(wall->thread, nullptr);
	wall->runs = false;
}

uint64_t rs_wall_stored_round(const struct rs_wall *wall)
{
	return wall ? wall->stored_round : UINT64_MAX;
}

void rs_wall_account(const struct rs_wall *wall, struct rs_recorder_account *account)
{
	if (!wall)
		return;
	account->blocked_ns = wall->ledger.blocked_ns;
	account->runnable_ns = wall->ledger.runnable_ns;
	account->stackless_wait_ns = wall->ledger.stackless_ns;
	account->lost_switches = wall->switches.lost;
}

void rs_wall_free(struct rs_wall *wall)
{
	if (!wall)
		return;
	rs_ledger_free(&wall->ledger);
	rs_worker_free(&wall->worker);
	rs_poller_free(wall->poller);
	rs_switches_free(&wall->switches);
	rs_drop_fd(&wall->stop_fd);
	free(wall->cgroup);
	free(wall);
}
