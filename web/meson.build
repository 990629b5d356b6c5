# Each template is bundled with its scripts and styles, and becomes NAME.inc: the inside of a C
# array initialiser. Python is Meson's own dependency; nothing here needs Node.
python = find_program('python3')
embed = generator(find_program('../tools/embed'),
  arguments: '@INPUT@', output: '@PLAINNAME@.inc', capture: true)
assets = files(run_command('find', '.', '-name', '*.js', '-o', '-name', '*.css',
  check: true).stdout().split())
foreach template : ['svg/graph.svg', 'page/viewer.html']
  lib_sources += embed.process(custom_target(
    input: ['bundle.py', template], output: import('fs').name(template), depend_files: assets,
    command: [python, '@INPUT@'], capture: true))
endforeach
