examples = []
foreach name : [
  'count', 'flight_self', 'mapping_hooks', 'profile_self', 'read_file', 'sample',
]
  examples += executable(name, f'@name@.c',
    dependencies: [ringside_dep, dependency('threads')], build_by_default: false)
endforeach
