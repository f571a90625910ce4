/* Requests about scopes, their variables, and expressions. */
#include "debug/dap/requests.h"
#include "debug/expressions/c_objects.h"
#include "debug/expressions/expression.h"
#include "debug/expressions/format.h"

typedef struct {
    char *name;
    ExprValue value;
    ExprLvalue lvalue;
} Variable;

/* Containers, and their variables. */

static unsigned new_reference(Dap *dap, DapContainer container)
{
    g_array_append_val(dap->containers, container);
    return dap->containers->len;
}

static void clear_variable(void *element)
{
    Variable *variable = element;
    g_free(variable->name);
}

static void add_variable(GArray *variables, const char *name, ExprValue value)
{
    const Variable variable = {g_strdup(name), value, expr_lvalue_of(&value)};
    g_array_append_val(variables, variable);
}

static void add_c_variables(GArray *variables, const ExprScope *scope, unsigned kinds)
{
    g_autoptr(GPtrArray) found = expr_c_variables(scope, kinds);
    for (unsigned i = 0; i < found->len; i++) {
        const ProgramVariable *variable = found->pdata[i];
        if (!variable->optimised_out)
            add_variable(variables, variable->name, expr_c_value_of(scope, variable));
    }
}

static void add_labelled_data(GArray *variables, const Debuggee *debuggee)
{
    const CodeMap *code = debuggee->code;
    FOR_EACH (const ProgramSymbol, symbol, code->program->symbols) {
        const unsigned address = expr_value_of_symbol(symbol).address;
        const bool is_data = !code_is_instruction(code, address) && !code->at[address].entry;
        const bool is_librarys_own = symbol->name[0] == ':';
        if (symbol->kind != PROGRAM_SYMBOL_ADDRESS || !is_data || is_librarys_own)
            continue;
        const ExprValue contents = {
            .kind = EXPR_WORD, .number = pdp8_read(debuggee->machine, address), .address = address};
        add_variable(variables, symbol->name, contents);
    }
}

static void add_registers(GArray *variables, const Pdp8 *machine)
{
    for (DebugRegister r = 0; r < DEBUG_REGISTER_COUNT; r++) {
        const Variable variable = {.name = g_strdup(debug_register_name(r)),
                                   .value = {.kind = EXPR_WORD, .number = debug_register_read(machine, r)},
                                   .lvalue = {.reg = r}};
        g_array_append_val(variables, variable);
    }
}

static void add_parts(GArray *variables, const ExprScope *scope, const ExprValue *object)
{
    g_autoptr(GArray) parts = expr_c_parts(scope, object);
    FOR_EACH (const ExprCPart, part, parts)
        add_variable(variables, part->name, part->value);
}

/* The variables of the request's container, and their scope. If its reference means nothing there are none,
 * and the scope is the innermost. */
static GArray *variables_of_request(Dap *dap, const json_t *arguments, ExprScope *scope)
{
    GArray *variables = g_array_new(false, false, sizeof(Variable));
    g_array_set_clear_func(variables, clear_variable);
    const json_int_t index = rpc_get_integer(arguments, "variablesReference") - 1;
    if (index < 0 || index >= dap->containers->len) {
        *scope = expr_scope_of_frame(&dap->debugger->debuggee, 0);
        return variables;
    }
    const DapContainer *container = &g_array_index(dap->containers, DapContainer, index);
    *scope = container->scope;
    switch (container->kind) {
    case DAP_LOCALS:
        add_c_variables(variables, scope, EXPR_C_LOCALS);
        break;
    case DAP_GLOBALS:
        add_c_variables(variables, scope, EXPR_C_GLOBALS);
        break;
    case DAP_LABELS:
        add_labelled_data(variables, scope->debuggee);
        break;
    case DAP_REGISTERS:
        add_registers(variables, scope->debuggee->machine);
        break;
    case DAP_OBJECT:
        add_parts(variables, scope, &container->object);
        break;
    }
    return variables;
}

static const Variable *find_variable(const GArray *variables, const char *name)
{
    FOR_EACH (const Variable, variable, variables)
        if (g_str_equal(variable->name, name))
            return variable;
    return NULL;
}

/* A value that has parts gets a reference, by which the editor can ask for them. */
static json_t *describe_value(Dap *dap, const ExprScope *scope, const ExprValue *value, const char *text_key)
{
    g_autofree char *text = expr_format(scope, value);
    g_autoptr(GArray) parts = expr_c_parts(scope, value);
    unsigned reference = 0;
    if (parts->len)
        reference = new_reference(dap, (DapContainer){DAP_OBJECT, *scope, *value});
    json_t *object = json_pack("{so si}", text_key, rpc_text(text), "variablesReference", reference);
    if (value->type.name)
        json_object_set_new(object, "type", rpc_text(value->type.name));
    return object;
}

/* Finding the outer frames takes a replay, which cannot be made while the program runs. */
static ExprScope scope_of_request(Dap *dap, const json_t *arguments)
{
    const json_int_t id = rpc_get_integer(arguments, "frameId");
    const unsigned frame = dap->running || id < 1 ? 0 : id - 1;
    return expr_scope_of_frame(&dap->debugger->debuggee, frame);
}

/* The requests. */

static void add_scope(Dap *dap, json_t *list, const char *name, DapContainerKind kind, ExprScope scope)
{
    const unsigned reference = new_reference(dap, (DapContainer){.kind = kind, .scope = scope});
    json_array_append_new(
        list, json_pack("{ss si sb}", "name", name, "variablesReference", reference, "expensive", false));
}

json_t *dap_scopes(Dap *dap, const json_t *arguments, GError **error G_GNUC_UNUSED)
{
    const ExprScope scope = scope_of_request(dap, arguments);
    json_t *list = json_array();
    if (code_is_compiled(scope.debuggee->code)) {
        add_scope(dap, list, "Locals", DAP_LOCALS, scope);
        add_scope(dap, list, "Globals", DAP_GLOBALS, scope);
    } else {
        add_scope(dap, list, "Data", DAP_LABELS, scope);
    }
    add_scope(dap, list, "Registers", DAP_REGISTERS, scope);
    return json_pack("{so}", "scopes", list);
}

json_t *dap_variables(Dap *dap, const json_t *arguments, GError **error G_GNUC_UNUSED)
{
    ExprScope scope;
    g_autoptr(GArray) variables = variables_of_request(dap, arguments, &scope);
    json_t *list = json_array();
    FOR_EACH (const Variable, variable, variables) {
        json_t *object = describe_value(dap, &scope, &variable->value, "value");
        json_object_set_new(object, "name", rpc_text(variable->name));
        json_array_append_new(list, object);
    }
    return json_pack("{so}", "variables", list);
}

static bool can_be_set(const ExprValue *value)
{
    if (value->frame) /* its words exist only in the past */
        return false;
    return value->kind != EXPR_C_OBJECT || expr_c_is_scalar(&value->type);
}

json_t *dap_set_variable(Dap *dap, const json_t *arguments, GError **error)
{
    const char *name = rpc_get_string(arguments, "name");
    ExprScope scope;
    g_autoptr(GArray) before = variables_of_request(dap, arguments, &scope);
    const Variable *variable = find_variable(before, name);
    if (!variable || !can_be_set(&variable->value)) {
        debug_fail(error, "only a word, a number or a pointer can be set");
        return NULL;
    }
    ExprValue value;
    if (!expr_evaluate(&scope, rpc_get_string(arguments, "value"), &value, error))
        return NULL;
    if (!debugger_assign(dap->debugger, &variable->lvalue, &value, error))
        return NULL;
    /* It is read again, since the value may not have fitted. */
    g_autoptr(GArray) after = variables_of_request(dap, arguments, &scope);
    return describe_value(dap, &scope, &find_variable(after, name)->value, "value");
}

/* The request names a variable of a container, or else gives an expression. */
static bool find_watched_words(Dap *dap, const json_t *arguments, unsigned *address, unsigned *size)
{
    const char *name = rpc_get_string(arguments, "name");
    ExprScope scope;
    g_autoptr(GArray) variables = variables_of_request(dap, arguments, &scope);
    const Variable *variable = find_variable(variables, name);
    if (!variable) {
        scope = scope_of_request(dap, arguments);
        return expr_address(&scope, name, address, size, NULL);
    }
    *address = variable->lvalue.address;
    *size = MAX(1, variable->lvalue.size);
    return variable->lvalue.reg == DEBUG_NO_REGISTER;
}

json_t *dap_data_breakpoint_info(Dap *dap, const json_t *arguments, GError **error G_GNUC_UNUSED)
{
    unsigned address;
    unsigned size;
    if (!find_watched_words(dap, arguments, &address, &size))
        return json_pack("{sn ss}", "dataId", "description", "only words of core can be watched");
    return json_pack("{so ss s[sss]}", "dataId", json_sprintf("%05o,+%u", address, size), "description",
                     rpc_get_string(arguments, "name"), "accessTypes", "write", "read", "readWrite");
}

static json_t *plain_result(const char *text)
{
    return json_pack("{so si}", "result", rpc_text(text), "variablesReference", 0);
}

/* The result is what the command prints. */
static json_t *execute_command(Dap *dap, const char *line, GError **error)
{
    const unsigned loads = dap->debugger->program_loads;
    g_autoptr(GString) output = g_string_new(NULL);
    dap->captured = output;
    dap->running = true;
    const bool executed = shell_execute(dap->shell, line, error);
    dap->running = false;
    dap->captured = NULL;
    if (loads != dap->debugger->program_loads)
        g_array_set_size(dap->containers, 0); /* their types are gone */
    if (!executed) {
        dap_send_output(dap, "console", output->str); /* since a failure has no result */
        return NULL;
    }
    return plain_result(g_strchomp(output->str));
}

/* A line in the console goes to a running program; otherwise it is an expression, or else a command. */
json_t *dap_evaluate(Dap *dap, const json_t *arguments, GError **error)
{
    const char *text = rpc_get_string(arguments, "expression");
    const bool from_console = g_str_equal(rpc_get_string(arguments, "context"), "repl");
    if (from_console && dap->running) {
        dap->host.type(dap->host.context, text);
        dap->host.type(dap->host.context, "\n");
        dap->asked_for_keys = false;
        return plain_result("");
    }
    const ExprScope scope = scope_of_request(dap, arguments);
    ExprValue value;
    if (expr_evaluate(&scope, text, &value, from_console ? NULL : error))
        return describe_value(dap, &scope, &value, "result");
    if (!from_console)
        return NULL;
    if (json_object_get(arguments, "frameId"))
        dap->debugger->selected_frame = scope.frame;
    g_autofree char *rest = NULL;
    const bool may_be_call = g_strcmp0(shell_identify(dap->shell, text, &rest), "") == 0 && *rest == '(';
    g_autofree char *line = g_strconcat(may_be_call ? "print " : "", text, NULL);
    return execute_command(dap, line, error);
}
