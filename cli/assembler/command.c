#include "cli/assembler/command.h"

#include <stdio.h>
#include <string.h>

#include "cli/process.h"
#include "cli/suggest.h"
#include "monitor/monitor.h"
#include "toolchain/host_folders.h"

enum { STATUS_GO_ON = -1 };

static void print(void *context G_GNUC_UNUSED, const char *text)
{
    fputs(text, stdout);
}

static void note(void *context, const char *line)
{
    const Assembler *assembler = context;
    output_flush();
    fprintf(stderr, "%s: %s\n", assembler->name, line);
}

static int obey_decoder_line(const Assembler *assembler, const char *line)
{
    g_autoptr(GError) error = NULL;
    const MonitorHost host = {
        .print = print, .note = note, .diagnose = diagnose_on_stderr, .context = (void *)assembler};
    g_autoptr(Monitor) m = monitor_new(&host);
    if (!monitor_mount_defaults(m, ".", &error)) {
        note((void *)assembler, error->message);
        return STATUS_FAILED;
    }
    return monitor_run_native(m, assembler->front_end->name, line) ? STATUS_DONE : STATUS_FAILED;
}

static bool is_decoder_line(int argc, char **argv)
{
    if (argc != 2)
        return false;
    const char *line = argv[1];
    if (*line == '\0')
        return true;
    return strchr(line, '<') && !g_file_test(line, G_FILE_TEST_EXISTS);
}

/* The file of -M is optional, so it is known by its extension. "" if there is none. */
static const char *take_depfile(char **argv)
{
    const char *next = argv[optind];
    if (!next || !g_str_has_suffix(next, ".d"))
        return "";
    optind++;
    return next;
}

static int take_option(AssemblerRequest *request, int option, char **argv)
{
    const Assembler *assembler = request->assembler;
    Outputs *outputs = &request->outputs;
    g_autoptr(GError) error = NULL;
    switch (option) {
    case 'o':
        outputs->program = optarg;
        break;
    case 'l':
        outputs->listing = optarg;
        break;
    case 'x':
        outputs->cross_reference = optarg;
        break;
    case 'M':
        outputs->depfile = take_depfile(argv);
        break;
    case OPTION_MAP:
        outputs->map = optarg;
        break;
    case 'g':
        outputs->symbols = true;
        break;
    case OPTION_EXPAND:
        outputs->expand = true;
        break;
    case 'I':
        source_search_add_place(request->search, optarg);
        break;
    case 'D':
        g_ptr_array_add(request->definitions, optarg);
        break;
    case OPTION_DIALECT:
        request->dialect = optarg;
        break;
    case 'w':
        request->quiet = true;
        request->checks.quiet = true;
        outputs->quiet = true;
        break;
    case 'W':
        request->warnings_are_errors = true;
        request->checks.strict = true;
        break;
    case OPTION_NO_WARN:
        if (!check_disable(&request->checks, optarg, &error))
            return assembler_complain(request, error, STATUS_USAGE);
        break;
    case 'h':
        fputs(assembler->usage, stdout);
        return STATUS_DONE;
    case OPTION_VERSION:
        printf("%s %s\n", assembler->name, PAGE8_VERSION);
        return STATUS_DONE;
    default:
        suggest_option(argv, assembler->usage);
        fprintf(stderr, "Try '%s --help'.\n", assembler->name);
        return STATUS_USAGE;
    }
    return STATUS_GO_ON;
}

/* Returns STATUS_GO_ON if there are sources to assemble. */
static int take_options(AssemblerRequest *request, int argc, char **argv)
{
    const Assembler *assembler = request->assembler;
    for (;;) {
        const int option = getopt_long(argc, argv, assembler->short_options, assembler->long_options, NULL);
        if (option == -1)
            break;
        const int status = take_option(request, option, argv);
        if (status != STATUS_GO_ON)
            return status;
    }
    g_ptr_array_add(request->definitions, NULL);
    request->paths = argv + optind;
    if (optind < argc)
        return STATUS_GO_ON;
    fputs(assembler->usage, stderr);
    return STATUS_USAGE;
}

int assembler_main(const Assembler *assembler, int argc, char **argv)
{
    if (!process_begin(assembler->name, argv[0]))
        return STATUS_USAGE;
    if (is_decoder_line(argc, argv))
        return obey_decoder_line(assembler, argv[1]);

    g_autoptr(SourceSearch) search = host_search_new();
    g_autoptr(GPtrArray) definitions = g_ptr_array_new();
    AssemblerRequest request = {.assembler = assembler, .search = search, .definitions = definitions};
    const int status = take_options(&request, argc, argv);
    if (status != STATUS_GO_ON)
        return status;
    return assembler->assemble(&request);
}

int assembler_complain(const AssemblerRequest *request, const GError *error, int status)
{
    fprintf(stderr, "%s: %s\n", request->assembler->name, error->message);
    return status;
}

bool assembler_read_sources(const AssemblerRequest *request, GPtrArray *sources)
{
    for (char **path = request->paths; *path; path++) {
        g_autoptr(GError) error = NULL;
        const Source *source = front_end_read(request->assembler->front_end, request->search, *path, &error);
        if (!source) {
            assembler_complain(request, error, STATUS_FAILED);
            return false;
        }
        g_ptr_array_add(sources, (void *)source);
    }
    return true;
}

bool assembler_needs_words(const AssemblerRequest *request)
{
    return outputs_need_words(&request->outputs) || check_is_wanted(&request->checks);
}

bool assembler_check(const AssemblerRequest *request, const Program *program)
{
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    const bool passed = check_program(program, &request->checks, diagnostics);
    show_diagnostics(diagnostics);
    return passed;
}

int assembler_write(const AssemblerRequest *request, const Assembled *assembled)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Store) store = store_new(note, (void *)request->assembler);
    host_search_add_inputs(request->search, store);
    if (outputs_write(&request->outputs, assembled, store, &error))
        return STATUS_DONE;
    if (output_reader_left())
        return STATUS_FAILED;
    return assembler_complain(request, error, STATUS_FAILED);
}
