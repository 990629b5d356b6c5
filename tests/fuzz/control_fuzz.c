// Both kinds of control message: lines for `record --control`, and packets for `flight`.
#include "fuzz.h"
#include "recording/control.h"
// Its parser is private. A pair of sockets with no address stands for the connection.
#include "serve/control.c" // NOLINT(bugprone-suspicious-include)

// The linker puts this in place of the recorder.
struct rs_error *take_reason(struct rs_flight *flight,
			     const char *reason) __asm__("__wrap_rs_flight_request");
struct rs_error *take_reason(struct rs_flight *, const char *reason)
{
	return rs_error_invalid("asked for: %s", reason);
}

static void as_packet(const uint8_t *bytes, size_t size)
{
	static int pair[2] = { -1, -1 };
	if (pair[0] < 0 && socketpair(AF_UNIX, SOCK_SEQPACKET, 0, pair) != 0)
		abort();
	if (send(pair[0], bytes, size, MSG_DONTWAIT) < 0)
		return;
	RS_AUTO(rs_error) *outcome = take_request(&(struct rs_control){}, pair[1]);
	answer((void *)(intptr_t)dup(pair[1]), nullptr, outcome);
	char packet[LARGEST_PACKET];
	receive_packet(pair[0], 0, packet);
	if (!after(packet, "error "))
		abort(); // Every request is answered.
}

static void as_lines(const uint8_t *bytes, size_t size)
{
	AUTO_CONTROL control = NO_CONTROL;
	control.fd = open(fuzz_file(bytes, size).path, O_RDONLY | O_CLOEXEC);
	while (control.fd >= 0)
		fuzz_touch(control_read(&control));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	as_packet(bytes, size);
	as_lines(bytes, RS_MIN(size, 512));
	return 0;
}
