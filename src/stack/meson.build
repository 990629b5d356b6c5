lib_sources += files(
  'callers.c', 'live.c', 'neighbours.c', 'sequels.c', 'shallows.c', 'unwinder.c',
)
