/* What follows a run: saying where it has stopped, obeying a breakpoint's commands, and judging the stop. */
#pragma once

#include "debug/control/run.h"
#include "debug/shell/command.h"

/* Whether this is a script with a limit, in which a run that goes astray is a failure. */
bool shell_is_strict(const Shell *shell);

/* A command that has run the machine ends with this. If a breakpoint's commands say to continue, the run goes
 * on to `goal`. */
bool shell_conclude_run(Shell *shell, DebugGoal goal, GError **error);
bool shell_run_for(Shell *shell, DebugGoal goal, GError **error); /* runs on, and concludes the run */

/* Runs a call that has just been begun. It fails unless that returns, or a breakpoint stops it. */
bool shell_complete_call(Shell *shell, unsigned routine, GError **error);
