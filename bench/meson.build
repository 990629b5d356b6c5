foreach path : run_command(glob, 'programs', '*.c', check: true).stdout().split()
  executable(import('fs').stem(path), path,
    dependencies: [ringside_static_dep, dependency('threads')], build_by_default: false)
endforeach
