project('ringside', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['warning_level=2', 'optimization=2', 'debug=true'])

cc = meson.get_compiler('c')
if cc.version().version_compare(cc.get_id() == 'clang' ? '<22' : '<16')
  error('ringside needs GCC 16 or Clang 22, and found @0@ @1@.'.format(cc.get_id(), cc.version()),
    'Name one in CC, and run `make clean`.')
endif
# Structs are hashed and written whole. GCC zeroes their padding and unions only on request.
if cc.get_id() == 'gcc'
  add_project_arguments('-fzero-init-padding-bits=all', language: 'c')
endif
# Debian's Meson does not know this standard as a c_std.
add_project_arguments(
  '-std=gnu23', '-D_GNU_SOURCE', '-Wshadow', '-Wvla', '-Wformat=2', '-Wno-format-nonliteral',
  '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wno-missing-field-initializers',
  '-fno-semantic-interposition', '-fno-strict-aliasing',
  language: 'c')

# Not every GCC asks for one, and a profile of ringside needs it as much as any other.
add_project_link_arguments('-Wl,--build-id', language: 'c')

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
  c_args: ['-DRS_VERSION="@0@"'.format(meson.project_version()),
    '--embed-dir=' + embed_dir],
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
