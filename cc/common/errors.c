/* Reports errors and warnings, and leaves a stage that cannot go on. */
#include "cc/common/compiler.h"

enum { DEEPEST_NESTING = 400, MOST_WARNINGS = 200, MOST_ERRORS = 20 };

static void report(CcCompiler *c, const CcToken *at, DiagnosticSeverity severity, const char *message)
{
    Diagnostic *diagnostic = diagnostics_add(c->diagnostics, severity, "%s", message);
    if (at) {
        diagnostic_set_place(diagnostic, at->file->name, at->line);
        const CcLine line = cc_line_of(at);
        g_autofree char *text =
            g_strdup_printf("%.*s%s", line.length, line.start, line.is_continued ? "\\" : "");
        diagnostic_mark(diagnostic, text, text + (at->at - line.start), 1);
    } else {
        diagnostic_set_place(diagnostic, c->job->sources[0]->name, 0);
    }
}

static void report_error(CcCompiler *c, const CcToken *at, const char *message)
{
    c->errors++;
    c->last_error = c->diagnostics->len;
    if (c->errors > MOST_ERRORS) {
        report(c, NULL, DIAGNOSTIC_ERROR, "too many errors; the compiler stops here");
        cc_stop(c);
    }
    report(c, at, DIAGNOSTIC_ERROR, message);
}

void cc_warn(CcCompiler *c, const CcToken *at, const char *format, ...)
{
    const bool in_library = at && at->file->built_in; /* which the user cannot change */
    if (in_library || c->job->quiet || c->diagnostics->len >= MOST_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    report(c, at, c->job->warnings_are_errors ? DIAGNOSTIC_ERROR : DIAGNOSTIC_WARNING, message);
}

void cc_error(CcCompiler *c, const CcToken *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = cc_own(c, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    report_error(c, at, message);
}

void cc_fail(CcCompiler *c, const CcToken *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = cc_own(c, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    report_error(c, at, message);
    if (c->recovery)
        longjmp(*c->recovery, 1);
    cc_stop(c);
}

void cc_stop(CcCompiler *c)
{
    longjmp(c->stop, 1);
}

void cc_start_again_far(CcCompiler *c)
{
    g_assert(!c->far);
    c->needs_far = true;
    cc_stop(c);
}

void cc_retract_error(CcCompiler *c)
{
    g_assert(c->errors > 0);
    g_ptr_array_set_size(c->diagnostics, c->last_error);
    c->errors--;
}

void cc_enter(CcCompiler *c, const CcToken *at)
{
    c->nesting++;
    if (c->nesting > DEEPEST_NESTING)
        cc_fail(c, at, "this is nested too deeply");
}

void cc_leave(CcCompiler *c)
{
    g_assert(c->nesting > 0);
    c->nesting--;
}
