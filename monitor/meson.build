monitor_sources = files(
  'core/resident.c',
  'console/console.c', 'console/history.c', 'console/keyboard.c', 'console/typing.c',
  'devices/blocks.c', 'devices/devices.c', 'devices/files.c', 'devices/mount.c', 'devices/streams.c',
  'devices/teletype.c',
  'decoder/dec_programs.c', 'decoder/host_names.c', 'decoder/parser.c', 'decoder/prompt.c', 'decoder/tables.c',
  'guest/error_scanner.c', 'guest/guest.c', 'guest/handler.c', 'guest/loader.c', 'guest/request.c',
 'guest/stray.c', 'guest/usr.c',
  'guest/usr_call.c', 'guest/usr_files.c',
  'batch/batch.c',
  'programs/absldr.c', 'programs/batch.c', 'programs/c.c', 'programs/ccl.c', 'programs/files.c',
  'programs/page8.c', 'programs/page8_help.c', 'programs/pal8.c', 'programs/pal8_help.c',
  'programs/runner.c', 'programs/sources.c', 'programs/user_error.c',
  'shell/arguments.c', 'shell/ccl.c', 'shell/completion.c', 'shell/lookup.c', 'shell/shell.c',
  'commands/compile.c', 'commands/debug.c', 'commands/directory.c', 'commands/edit.c', 'commands/keyboard_monitor.c', 'commands/odt.c',
  'commands/save.c', 'commands/selection.c', 'commands/system.c', 'commands/table.c', 'commands/teco.c',
  'commands/transfer.c', 'commands/volumes.c',
  'debugging.c', 'monitor.c',
)
monitor_dependencies = [cc, emu, os8fs, toolchain, glib]

monitor = declare_dependency(
  link_with: static_library('monitor', monitor_sources, dependencies: monitor_dependencies),
  dependencies: monitor_dependencies,
  include_directories: root)
