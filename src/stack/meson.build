lib_sources += files(
  'callers.c', 'live.c', 'neighbours.c', 'sequels.c', 'unwinder.c',
)
