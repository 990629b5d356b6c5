# Each template is bundled with its scripts and styles, for #embed.
# Python is Meson's own dependency; nothing here needs Node.
python = find_program('python3')
assets = files(
  'page/actions.js', 'page/activity.js', 'page/branches.js', 'page/columns.js',
  'page/controls.js', 'page/details.js', 'page/flame.js', 'page/function_table.js',
  'page/layout.css', 'page/lists.css', 'page/main.js', 'page/model.js', 'page/palette.js',
  'page/recording.js', 'page/selection.js', 'page/source_listing.js', 'page/surface.js',
  'page/theme.css', 'page/timeline.js', 'page/timeline_drawing.js', 'page/tree.js',
  'page/view.js', 'page/widgets.js',
  'shared/dom.js', 'shared/format.js', 'shared/search.js',
  'svg/graph.css', 'svg/graph.js',
)
# Ninja knows that a source embeds these only by their paths from the build's root.
embed_dir = meson.current_build_dir().replace(meson.global_build_root(), '.')
foreach template : ['svg/graph.svg', 'page/viewer.html']
  lib_sources += custom_target(
    input: ['bundle.py', template], output: import('fs').name(template), depend_files: assets,
    command: [python, '@INPUT@'], capture: true)
endforeach
