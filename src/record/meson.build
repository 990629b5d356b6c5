lib_sources += files(
  'aux_trace.c', 'backlog.c', 'chase.c', 'collector.c', 'file_sink.c', 'hits.c', 'keeping.c',
  'lane.c', 'layout.c', 'loss.c', 'ordering.c', 'outlook.c', 'overlap.c', 'plan.c', 'rates.c',
  'recorder.c', 'run.c', 'sizing.c', 'tally.c', 'target.c', 'tracker.c', 'worker.c',
  'flight/calls.c', 'flight/cpu_watch.c', 'flight/deaths.c', 'flight/entry_log.c',
  'flight/flight.c', 'flight/folder.c', 'flight/handover.c', 'flight/mend.c', 'flight/probes.c',
  'flight/schedule.c', 'flight/segment.c', 'flight/snapshot.c', 'flight/store.c', 'flight/take.c',
  'flight/trigger.c', 'flight/watch.c',
  'wall/channels.c', 'wall/ledger.c', 'wall/proc.c', 'wall/stacks.c', 'wall/switches.c',
  'wall/wall.c',
)
