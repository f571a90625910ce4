debug_sources = files(
  'error.c', 'fall_through.c',
  'history/history.c', 'history/log.c', 'history/recorder.c', 'history/snapshots.c', 'history/steps.c',
  'debuggee/calls.c', 'debuggee/counters.c', 'debuggee/frames.c', 'debuggee/registers.c', 'debuggee/sources.c',
  'debuggee/transcript.c',
  'expressions/c_calls.c', 'expressions/c_objects.c', 'expressions/c_types.c', 'expressions/expression.c',
  'expressions/floating.c', 'expressions/format.c', 'expressions/formula.c', 'expressions/instruction.c',
  'expressions/lvalues.c', 'expressions/parse_c.c', 'expressions/parse_page8.c', 'expressions/parser.c',
  'expressions/places.c', 'expressions/strings.c', 'expressions/text.c', 'expressions/value.c',
  'control/breakpoints.c', 'control/call.c', 'control/debugger.c', 'control/guards.c', 'control/reverse.c',
  'control/run.c', 'control/stop.c',
  'report/coverage.c', 'report/devices.c', 'report/profile.c', 'report/report.c',
  'shell/cases.c', 'shell/command.c', 'shell/evaluate.c', 'shell/script.c', 'shell/shell.c', 'shell/stops.c',
  'shell/commands/assert.c', 'shell/commands/call.c', 'shell/commands/console.c', 'shell/commands/find.c',
  'shell/commands/breakpoints.c', 'shell/commands/examine.c', 'shell/commands/info.c',
  'shell/commands/running.c', 'shell/commands/source.c', 'shell/commands/stack.c', 'shell/commands/trace.c',
  'shell/commands/scripts.c', 'shell/commands/values.c',
  'dap/breakpoints.c', 'dap/code.c', 'dap/dap.c', 'dap/messages.c', 'dap/requests.c', 'dap/session.c',
  'dap/variables.c',
)

debug_needs = [builtin, emu, program, rpc]
debug = declare_dependency(
  link_with: static_library('debug', debug_sources, dependencies: debug_needs, include_directories: root),
  dependencies: debug_needs,
  include_directories: root)
