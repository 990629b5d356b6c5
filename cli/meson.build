# In the order of --help.
command_names = [
  'record', 'flight', 'snapshot', 'top', 'stat', 'report', 'script', 'annotate', 'diff', 'view',
  'export', 'pack', 'info', 'list', 'doctor',
]
cli_sources = files(
  'arguments.c', 'commands.c', 'console.c', 'help.c', 'values.c',
  'counting/rows.c', 'counting/run.c', 'counting/tally.c',
  'flying/announcer.c', 'flying/switching.c', 'flying/triggers.c',
  'info/summary.c',
  'output/annotation.c', 'output/file.c',
  'reading/heap.c', 'reading/preamble.c', 'reading/reading.c', 'reading/streams.c',
  'recording/account.c', 'recording/control.c', 'recording/options.c', 'recording/request.c',
  'recording/session.c',
  'report/changes.c', 'report/graph_option.c',
  'serving/listen.c',
  'terminal/annotation.c', 'terminal/browser.c', 'terminal/draw.c', 'terminal/keys.c',
  'terminal/outline.c', 'terminal/screen.c', 'terminal/threads.c',
  'viewing/browser.c',
)
listed = []
foreach name : command_names
  cli_sources += files(f'commands/@name@.c')
  listed += f'X(@name@)'
endforeach
configure_file(output: 'command_names.h', configuration: {'COMMAND_NAMES(X)': ' '.join(listed)})

cli_deps = [ringside_static_dep, dependency('ncursesw'), cc.find_library('m')]
commands = static_library('commands', cli_sources, dependencies: cli_deps)
cli_dep = declare_dependency(link_with: commands, dependencies: cli_deps,
  include_directories: '.')
cli_main = files('main.c')

if meson.can_run_host_binaries()
  manual = executable('manual-writer', 'manual/main.c', 'manual/man.c', 'manual/completion.c',
    dependencies: cli_dep)
  manuals = {
    'ringside.1': get_option('mandir') / 'man1',
    'ringside.bash': get_option('datadir') / 'bash-completion/completions',
    '_ringside': get_option('datadir') / 'zsh/vendor-completions',
    'ringside.fish': get_option('datadir') / 'fish/vendor_completions.d',
  }
  foreach name : command_names
    manuals += {f'ringside-@name@.1': get_option('mandir') / 'man1'}
  endforeach
  foreach name, folder : manuals
    custom_target(output: name, command: [manual, name], capture: true,
      install: true, install_dir: folder)
  endforeach
endif
