examples = []
foreach path : run_command(glob, '.', '*.c', check: true).stdout().split()
  examples += executable(import('fs').stem(path), path,
    dependencies: [ringside_dep, dependency('threads')], build_by_default: false)
endforeach
