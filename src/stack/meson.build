lib_sources += files(
  'callers.c', 'live.c', 'neighbours.c', 'unwinder.c',
)
