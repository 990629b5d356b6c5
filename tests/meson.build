cmocka = dependency('cmocka', required: false, disabler: true)
unit_tests = []
foreach name : [
  'base/containers', 'base/text', 'binary/demangle', 'binary/files', 'binary/jit_names',
  'binary/kernel_names', 'binary/ranges', 'event/counting', 'event/syntax', 'export/diff',
  'export/formats', 'export/report', 'format/codec', 'format/reader', 'format/writer',
  'process/processes', 'profile/disassembler', 'profile/stack_tree', 'record/aux_trace',
  'record/ring_sizing', 'record/thread_layout', 'ring/rings', 'stack/unwinder', 'unwind/steps',
]
  unit_tests += executable(import('fs').name(name) + '_test', f'unit/@name@_test.c',
    include_directories: private_headers,
    dependencies: [ringside_static_dep, cmocka, lib_deps], build_by_default: false)
endforeach
staged_profile = executable('staged_profile', 'programs/staged_profile.c',
  dependencies: ringside_dep, build_by_default: false)
alias_target('test-programs', staged_profile, unit_tests + examples + bench_programs)
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  subdir('fuzz')
endif
