command_names = []
listed = []
foreach path : run_command(glob, 'commands', '*.c', check: true).stdout().split()
  command_names += import('fs').stem(path)
  listed += 'X(@0@)'.format(command_names[-1])
endforeach
configure_file(output: 'command_names.h', configuration: {'COMMAND_NAMES(X)': ' '.join(listed)})

cli_deps = [ringside_static_dep, dependency('ncursesw'), cc.find_library('m')]
commands = static_library('commands',
  run_command('sh', '-c', 'find . -name "*.c" ! -path ./main.c ! -path "./manual/*"', check: true).stdout().split(),
  dependencies: cli_deps)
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
