lib_sources += files(
  'apply.c', 'change.c', 'describe.c', 'history.c', 'model.c', 'replay.c', 'space.c', 'view.c',
)
