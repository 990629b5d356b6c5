lib_sources += files(
  'filter.c', 'input.c', 'namer.c', 'time_ranges.c',
  'annotate/annotate.c', 'annotate/code.c', 'annotate/disassembler.c', 'annotate/find.c',
  'annotate/lines.c', 'annotate/source.c',
  'model/facts.c', 'model/frames.c', 'model/load.c', 'model/payloads.c', 'model/ranking.c',
  'model/select.c', 'model/sites.c', 'model/tally.c', 'model/totals.c', 'model/tree.c',
  'pack/chains.c', 'pack/pack.c',
  'pipeline/holdback.c', 'pipeline/indexer.c', 'pipeline/merger.c', 'pipeline/pipeline.c',
  'pipeline/worker.c',
  'sums/access.c', 'sums/diff.c', 'sums/events.c', 'sums/groups.c', 'sums/keys.c', 'sums/order.c',
  'sums/significance.c', 'sums/table.c', 'sums/tree.c',
)
