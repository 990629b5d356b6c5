lib_sources += files(
  'arena.c', 'buf.c', 'distance.c', 'dynlib.c', 'error.c', 'escape.c', 'file.c', 'hash.c',
  'intern.c', 'map.c', 'opts.c', 'quantity.c', 'sort.c', 'thread.c', 'vec.c', 'version.c',
)
