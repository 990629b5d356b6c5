protoc_c = find_program('protoc-c')
foreach schema : ['pprof', 'perfetto']
  lib_sources += custom_target(input: schema + '.proto',
    output: [schema + '.pb-c.c', schema + '.pb-c.h'],
    command: [protoc_c, '--proto_path=@CURRENT_SOURCE_DIR@', '--c_out=@OUTDIR@', '@INPUT@'])
endforeach
lib_deps += dependency('libprotobuf-c')
