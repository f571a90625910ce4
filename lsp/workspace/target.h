/* How one program is built: what a command line would say. */
#pragma once

#include "lsp/workspace/files.h"
#include "pal8/job.h"
#include "program/check/check.h"

#define LSP_PROJECT_FILE "pdp8.project"

typedef struct {
    char *key; /* equal for equal targets */
    const FrontEnd *language;
    GPtrArray *sources; /* of LspFile; there is at least one */
    bool is_guessed;    /* no project file names it, so it may be only a part of a program */

    GStrv folders;     /* -I, as absolute paths. None of these two is NULL */
    GStrv definitions; /* -D */
    CheckOptions checks;
    Pal8Dialect dialect;
    Pal8Switches switches;
    bool names_dialect;
    bool far;
    bool eae;
} LspTarget;

LspTarget *lsp_target_of_file(LspFile *source);
LspTarget *lsp_target_ref(LspTarget *target);
void lsp_target_unref(LspTarget *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LspTarget, lsp_target_unref)

/* A project file has a command on each line. Gives an array of LspTarget, and an error for each faulty line.
 * The sources that it names in vain are added to `consulted`. */
GPtrArray *lsp_read_project(LspFiles *files, const LspFile *project, LspInputs *consulted,
                            Diagnostics *errors);
