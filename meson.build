project('ringside', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'optimization=2', 'debug=true'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE', '-Wshadow', '-Wvla', '-Wformat=2', '-Wno-format-nonliteral',
  '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wno-missing-field-initializers',
  '-fno-semantic-interposition', '-fno-strict-aliasing',
  language: 'c')

public_headers = include_directories('include')
private_headers = include_directories('src')

lib_deps = [
  dependency('threads'),
  dependency('libelf'),
  dependency('libdw'),
  dependency('libzstd'),
  dependency('liblzma'),
  dependency('zlib'),
  dependency('libdeflate'),
  dependency('libtraceevent'),
  cc.find_library('iberty', static: true),
  cc.find_library('m'),
]
# Only their headers are needed: these are inlined, or loaded on first use.
foreach name : ['libxxhash', 'libdebuginfod', 'capstone', 'libmicrohttpd']
  lib_deps += dependency(name).partial_dependency(compile_args: true, includes: true)
endforeach

lib_sources = []
foreach layer : [
  'base', 'event', 'ring', 'format', 'binary', 'process', 'unwind', 'stack', 'record', 'profile',
  'export', 'serve',
]
  subdir('src' / layer)
endforeach
subdir('web')

libringside = both_libraries('ringside', lib_sources,
  c_args: '-DRS_VERSION="@0@"'.format(meson.project_version()),
  include_directories: [public_headers, private_headers],
  dependencies: lib_deps,
  gnu_symbol_visibility: 'hidden',
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'src/ringside.map',
  link_depends: 'src/ringside.map',
  version: meson.project_version(),
  install: true)
ringside_dep = declare_dependency(
  link_with: libringside.get_shared_lib(), include_directories: public_headers)
ringside_static_dep = declare_dependency(
  link_with: libringside.get_static_lib(), include_directories: public_headers)

meson.override_dependency('ringside',
  get_option('default_library') == 'static' ? ringside_static_dep : ringside_dep)

install_subdir('include/ringside', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  name: 'ringside',
  description: 'Profiling with perf_event rings and perf.data',
  libraries: ['-L${libdir}', '-lringside'],
  libraries_private: ['-ldw', '-lelf', '-ltraceevent', '-lprotobuf-c', '-liberty', '-ldeflate',
    '-lzstd', '-llzma', '-lz', '-lm', '-pthread'])

if not meson.is_subproject()
  subdir('cli')
  executable('ringside', cli_main, dependencies: cli_dep, install: true)
  subdir('examples')
  subdir('bench')
  subdir('tests')
endif
