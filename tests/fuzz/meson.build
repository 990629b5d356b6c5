shared = static_library('fuzz', 'fuzz.c', include_directories: [public_headers, private_headers],
  build_by_default: false)
foreach path : run_command(glob, '.', '*_fuzz.c', check: true).stdout().split()
  name = import('fs').stem(path)
  executable(name, path, name == 'control_fuzz' ? files('../../cli/recording/control.c',
      '../../cli/values.c') : [],
    include_directories: [private_headers, include_directories('../../cli')],
    dependencies: [ringside_static_dep, lib_deps], link_whole: shared,
    link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=open64,--wrap=openat64,--wrap=rs_flight_request'],
    build_by_default: false)
endforeach
