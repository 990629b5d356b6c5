shared = static_library('fuzz', 'fuzz.c', include_directories: [public_headers, private_headers],
  build_by_default: false)
foreach name : [
  'cfi_expression', 'chains', 'control', 'elf', 'event_text', 'jitdump', 'kallsyms', 'perf_map',
  'private', 'reader', 'report', 'script', 'tracepoint',
]
  executable(f'@name@_fuzz', f'@name@_fuzz.c',
    name == 'control' ? files('../../cli/recording/control.c', '../../cli/values.c') : [],
    include_directories: [private_headers, include_directories('../../cli')],
    dependencies: [ringside_static_dep, lib_deps], link_whole: shared,
    link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=open64,--wrap=openat64,--wrap=rs_flight_request'],
    build_by_default: false)
endforeach
