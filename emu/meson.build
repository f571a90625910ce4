emu_sources = files(
  'machine.c', 'run.c', 'core.c', 'events.c', 'idle.c', 'spin.c', 'bus.c',
  'cpu.c', 'operate.c', 'eae.c', 'km8e.c',
  'interpreter.c', 'translator.c', 'trace.c', 'accumulator.c', 'emit_x86_64.c',
  'kl8e.c', 'pc8e.c', 'le8.c', 'dk8e.c',
  'media.c', 'bootstrap.c', 'rk8e.c', 'rx8e.c', 'tu56.c', 'tc08.c', 'td8e.c')

emu = declare_dependency(
  link_with: static_library('emu', emu_sources, include_directories: root),
  include_directories: root)
