lib_sources += files(
  'binary.c', 'debuginfod.c', 'demangle.c', 'functions.c', 'identify.c', 'locate.c', 'prefetch.c', 'ranges.c',
  'registry.c', 'source.c', 'stored_read.c', 'stored_write.c', 'timeline.c',
  'dwarf/dwarf.c', 'dwarf/entry.c', 'dwarf/file.c', 'dwarf/lines.c', 'dwarf/scopes.c',
  'dwarf/unit.c',
  'elf/bounds.c', 'elf/file.c', 'elf/frames.c', 'elf/image.c', 'elf/plt.c', 'elf/section.c',
  'elf/symbols.c',
  'jit/jit.c', 'jit/jitdump.c', 'jit/perf_map.c',
  'kernel/cache.c', 'kernel/kallsyms.c', 'kernel/kernel.c', 'kernel/running.c',
)
