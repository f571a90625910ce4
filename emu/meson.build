emu_sources = files(
  'machine.c', 'core.c', 'events.c', 'idle.c', 'bus.c',
  'cpu.c', 'operate.c', 'eae.c', 'km8e.c',
  'kl8e.c', 'pc8e.c', 'le8.c', 'dk8e.c')

emu = declare_dependency(
  link_with: static_library('emu', emu_sources, include_directories: root),
  include_directories: root)
