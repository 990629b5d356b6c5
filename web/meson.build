# web/NAME becomes NAME.inc: `static const unsigned char page[] = {` #include "NAME.inc" `};`.
embed = generator(find_program('../tools/embed'),
  arguments: '@INPUT@', output: '@PLAINNAME@.inc', capture: true)
foreach asset : run_command('sh', '-c', 'ls *.js *.css *.html 2>/dev/null; true', check: true).stdout().split()
  lib_sources += embed.process(files(asset))
endforeach
