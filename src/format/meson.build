lib_sources += files(
  'record.c', 'repack.c', 'sample.c',
  'describe/attr.c', 'describe/header.c', 'describe/totals.c',
  'read/chunks.c', 'read/convert.c', 'read/deferred.c', 'read/events.c', 'read/features.c',
  'read/guard.c', 'read/header.c', 'read/input.c', 'read/mapping.c', 'read/open.c', 'read/pool.c',
  'read/preamble.c', 'read/reader.c', 'read/stream.c', 'read/swap.c',
  'trace/data.c', 'trace/printer.c', 'trace/simple.c', 'trace/vet.c',
  'write/batch.c', 'write/ends.c', 'write/features.c', 'write/output.c', 'write/writer.c',
)
