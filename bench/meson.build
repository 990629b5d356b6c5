bench_programs = []
foreach name : [
  'ring_read', 'symbolize',
]
  bench_programs += executable(name, f'programs/@name@.c',
    dependencies: [ringside_static_dep, dependency('threads')], build_by_default: false)
endforeach
