lib_sources += files(
  'catalog.c', 'cgroup.c', 'child.c', 'count.c', 'cpus.c', 'event.c', 'generic.c', 'list.c',
  'machine.c', 'open.c', 'parse.c', 'pmu.c', 'probes.c', 'refusal.c', 'resolve.c', 'terms.c',
  'threads.c', 'tracefs.c', 'uprobe.c',
)
