os8_sources = files(
  'os8.c', 'commands.c', 'process.c', 'products.c', 'program_file.c', 'suggest.c', 'cc.c', 'convert.c', 'lsp.c',
  'gcc_options.c', 'trash.c',
  'boot/backlog.c', 'boot/boot.c', 'boot/drives.c', 'boot/bootstrap.c', 'boot/prompt.c',
  'debug/console.c', 'debug/target.c',
  'disk/build.c', 'disk/check.c', 'disk/disk.c', 'disk/files.c', 'disk/images.c', 'disk/list.c',
  'info/info.c',
  'panel/assembly.c', 'panel/capture.c', 'panel/monitor.c', 'panel/panel.c', 'panel/view.c',
  'serial/console.c', 'serial/drives.c', 'serial/log.c', 'serial/options.c', 'serial/send.c', 'serial/serve.c',
  'serial/undo.c',
  'session/adapter.c', 'session/debug.c', 'session/editor.c', 'session/remembered_lines.c', 'session/run.c',
  'session/session.c',
  'terminal/absent.c', 'terminal/engine.c', 'terminal/host_io.c', 'terminal/keys.c', 'terminal/line.c',
  'terminal/line_editor.c', 'terminal/options.c', 'terminal/port.c', 'terminal/rehearsal.c', 'terminal/screen.c',
  'terminal/capitals.c', 'terminal/pacer.c', 'terminal/picture.c', 'terminal/remarks.c',
  'terminal/telnet.c', 'terminal/terminal.c', 'terminal/tty.c', 'terminal/typing.c',
)
os8_dependencies = [
  debug,
  emu,
  glib,
  lsp,
  monitor,
  panel,
  rpc,
  serial,
  toolchain,
  dependency('libpng', include_type: 'system'),
  compiler.find_library('readline'), # whose pkg-config file would ask for more than POSIX
]

# Each of the programs page8 and pal8 has these, and a main.c of its own.
assembler_sources = files(
  'assembler/command.c', 'assembler/outputs.c',
  'process.c', 'products.c', 'suggest.c',
)
assembler_dependencies = [
  monitor,
  toolchain,
]
