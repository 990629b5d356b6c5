cmocka = dependency('cmocka', required: false, disabler: true)
unit_tests = []
foreach name : [

]
  unit_tests += executable(f'@name@_test', f'unit/@name@_test.c',
    include_directories: private_headers,
    dependencies: [ringside_static_dep, cmocka, lib_deps], build_by_default: false)
endforeach
alias_target('test-programs', unit_tests + examples + bench_programs)
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  subdir('fuzz')
endif
