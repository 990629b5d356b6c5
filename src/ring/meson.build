lib_sources += files(
  'aux.c', 'counter.c', 'poller.c', 'ring.c', 'set.c', 'snapshot.c',
)
