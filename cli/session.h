/* The native monitor joined to the terminal: what `os8` and `os8 run` share. */
#pragma once

#include "cli/terminal.h"
#include "monitor/monitor.h"

typedef struct {
    /* From the command line. */
    GStrv mounts, lines;
    gboolean scratch;
    EngineOptions engine;
    Pdp8Limit limit;

    Terminal *terminal;
    Monitor *monitor;
} Session;

#define SESSION_INIT                                                                                         \
    {                                                                                                        \
        .limit = PDP8_NO_LIMIT                                                                               \
    }

void session_clear(Session *session);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)

void session_add_options(Session *session, GOptionContext *context);
/* Makes the monitor and mounts the devices. Returns 0, or the exit status after saying what is wrong. */
int session_open(Session *session);
/* Ends the console's last line. Returns `status`, or a failure if the console could not be written. */
int session_finish(Session *session, int status);

/* The key that the terminal will give next, if it has come; or -1. */
int session_next_key(const Session *session);

/* A PROGRAM of the command line, of whatever kind. A failure has been reported. */
bool program_load(CoreImage *image, const char *path);
