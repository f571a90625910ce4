/* Suggestions for what was mistyped on a command line. */
#pragma once

/* If an argument is a long option that `help` does not mention, says on standard error which one it is near.
 */
void suggest_option(char *const *argv, const char *help);
