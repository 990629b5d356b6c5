/** The control socket of a flight recorder, in its folder. Only its owner, or root, can use it. */
#pragma once

#include <ringside/flight.h>

RS_BEGIN_DECLS

struct rs_control;

/** Serves on a thread of its own. It fails if another recorder serves that folder. */
RS_API RS_MUST_USE struct rs_error *rs_control_open(const char *folder, struct rs_flight *flight,
						    struct rs_control **ret);
/** Call it before rs_flight_finish(), which answers the requests that still wait. */
RS_API void rs_control_close(struct rs_control *control);
RS_DEFINE_AUTO(rs_control, rs_control_close)

/** Asks the folder's recorder for a snapshot, and waits. The caller frees *path. */
RS_API RS_MUST_USE struct rs_error *rs_control_snapshot(const char *folder, const char *reason,
							char **path);

RS_END_DECLS
