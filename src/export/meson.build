lib_sources += files(
  'export.c', 'firefox.c', 'folded.c', 'html.c', 'lanes.c', 'perfetto.c', 'pprof.c',
  'speedscope.c', 'svg.c',
  'html/tables.c', 'html/tracks.c',
  'report/graph.c', 'report/group.c', 'report/json.c', 'report/report.c', 'report/text.c',
  'script/fields.c', 'script/hardware.c', 'script/json.c', 'script/places.c', 'script/records.c',
  'script/script.c', 'script/text.c',
  'svg/flame.c',
)

protoc_c = find_program('protoc-c')
foreach schema : ['pprof', 'perfetto']
  lib_sources += custom_target(input: schema + '.proto',
    output: [schema + '.pb-c.c', schema + '.pb-c.h'],
    command: [protoc_c, '--proto_path=@CURRENT_SOURCE_DIR@', '--c_out=@OUTDIR@', '@INPUT@'])
endforeach
lib_deps += dependency('libprotobuf-c')
