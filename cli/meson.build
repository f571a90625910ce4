os8_sources = files(
  'os8.c',
  'engine.c', 'keys.c', 'port.c', 'screen.c', 'terminal.c', 'tty.c',
  'session.c', 'line_editor.c', 'program.c',
  'run.c',
)
os8_dependencies = [
  emu,
  glib,
  monitor,
  dependency('readline', include_type: 'system'),
]

page8_sources = files(
  'page8.c',
  'page8_map.c', 'page8_map_svg.c',
  'page8_outputs.c',
)
page8_dependencies = [
  monitor,
  toolchain,
]
