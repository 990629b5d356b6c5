bench_programs = []
foreach path : run_command(glob, 'programs', '*.c', check: true).stdout().split()
  bench_programs += executable(import('fs').stem(path), path,
    dependencies: [ringside_static_dep, dependency('threads')], build_by_default: false)
endforeach
