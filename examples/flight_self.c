// A service that records itself, and asks for a snapshot when a request was slow or on SIGUSR1.
#include <ringside/flight.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>

enum { REQUESTS = 200, RARE_REQUEST = 150, SLOW_MS = 40 };

// A signal handler can reach nothing but a global.
static struct rs_flight *flight;

static void on_signal(int)
{
	rs_flight_trigger(flight, "SIGUSR1"); // NOLINT(bugprone-signal-handler): it is safe here.
}

static void on_snapshot(void *, const char *path, const struct rs_error *error)
{
	puts(error ? rs_error_message(error) : path);
}

static double now_ms(clockid_t clock)
{
	struct timespec now;
	clock_gettime(clock, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

[[gnu::noinline]] static void handle_request(int number)
{
	double end = now_ms(CLOCK_THREAD_CPUTIME_ID) + (number == RARE_REQUEST ? 50 : 1);
	while (now_ms(CLOCK_THREAD_CPUTIME_ID) < end)
		for (volatile int step = 0; step < 10000; step++)
			continue;
}

static struct rs_error *serve(void)
{
	struct rs_flight_opts opts = { .size = sizeof(opts),
				       .folder = "snapshots",
				       .on_snapshot = on_snapshot };
	RS_TRY(rs_flight_open(&opts, &flight));
	RS_TRY(rs_flight_start(flight));
	signal(SIGUSR1, on_signal);

	for (int number = 0; number < REQUESTS; number++) {
		double began = now_ms(CLOCK_MONOTONIC);
		handle_request(number);
		if (now_ms(CLOCK_MONOTONIC) - began > SLOW_MS)
			rs_flight_trigger(flight, "a slow request");
	}
	return rs_flight_finish(flight, nullptr);
}

int main(void)
{
	RS_AUTO(rs_error) *error = serve();
	signal(SIGUSR1, SIG_IGN);
	rs_flight_close(flight);
	if (error)
		fprintf(stderr, "%s\n", rs_error_message(error));
	return error != nullptr;
}
