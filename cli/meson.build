os8_sources = files(
  'os8.c', 'suggest.c',
  'engine.c', 'keys.c', 'port.c', 'screen.c', 'terminal.c', 'tty.c',
  'session.c', 'line_editor.c', 'memories.c', 'program.c',
  'cc.c',
  'build.c', 'disk.c', 'disk_files.c', 'disk_list.c',
  'run.c',
  'panel.c', 'panel_monitor.c', 'panel_view.c',
  'debug.c', 'debug_adapter.c', 'debug_console.c', 'debug_target.c',
  'boot.c', 'boot_prompt.c', 'drives.c',
)
os8_dependencies = [
  debug,
  emu,
  glib,
  monitor,
  panel,
  dependency('readline', include_type: 'system'),
]

page8_sources = files(
  'heap.c', 'page8.c', 'suggest.c',
  'page8_map.c', 'page8_map_svg.c',
  'page8_outputs.c',
)
page8_dependencies = [
  monitor,
  symbols,
  toolchain,
]
