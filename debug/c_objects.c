#include "debug/c_expression.h"

const SymbolsType *c_type(const Scope *scope, unsigned number)
{
    return &g_array_index(scope->debugger->code->symbols->types, SymbolsType, number);
}

bool c_is_scalar(const SymbolsType *type)
{
    return type->kind != SYMBOLS_VOID && type->kind != SYMBOLS_ARRAY && type->kind != SYMBOLS_STRUCT;
}

Value c_object(Scope *scope, unsigned type, unsigned address)
{
    const Pdp8 *machine = scope->debugger->machine;
    Value value = {
        .kind = VALUE_OBJECT, .address = address, .type = *c_type(scope, type), .type_number = type};
    const unsigned bits = value.type.size == 2 ? 24 : 12;
    scope->reads_machine = true;
    value.number = c_is_scalar(&value.type) ? pdp8_read(machine, address) : address & WORD;
    if (c_is_scalar(&value.type) && bits == 24)
        value.number |= pdp8_read(machine, address_after(address, 1)) << 12;
    if ((value.type.kind == SYMBOLS_SIGNED || value.type.kind == SYMBOLS_CHAR) && value.number >> (bits - 1))
        value.number -= 1 << bits;
    return value;
}

/* An outer frame's pointer has since been changed, but history knows what it was. */
static unsigned frame_base(const Scope *scope, unsigned frame_pointer)
{
    const Debugger *d = scope->debugger;
    if (!scope->call_time)
        return pdp8_read(d->machine, frame_pointer);
    Snapshot *present = history_leave(d->history);
    history_seek(d->history, scope->call_time);
    unsigned base = pdp8_read(d->machine, frame_pointer);
    history_return(d->history, present);
    return base;
}

Value c_variable(Scope *scope, const SymbolsVariable *variable)
{
    unsigned base = variable->frame_pointer ? frame_base(scope, variable->frame_pointer) : 0;
    return c_object(scope, variable->type, address_after(variable->address, (int)base));
}

static int by_innermost(const void *a, const void *b)
{
    const SymbolsVariable *const *one = a, *const *other = b;
    return (int)(*other)->first_line - (int)(*one)->first_line;
}

GPtrArray *c_variables(const Scope *scope, bool locals, bool globals)
{
    const CodeMap *code = scope->debugger->code;
    const AsmWord *here = &code->at[scope->address].source;
    GPtrArray *found = g_ptr_array_new();
    FOR_EACH (SymbolsVariable, v, code->symbols->variables) {
        bool in_block = v->file == here->file && v->first_line <= here->line && here->line <= v->last_line;
        if (v->last_line ? locals && in_block : globals)
            g_ptr_array_add(found, v);
    }
    g_ptr_array_sort(found, by_innermost);
    return found;
}

static void clear_part(void *part)
{
    g_free(((CPart *)part)->name);
}

static void add_part(Scope *scope, GArray *parts, char *name, unsigned type, unsigned address)
{
    CPart part = {.value = c_object(scope, type, address)};
    part.name = name;
    g_array_append_val(parts, part);
}

GArray *c_parts(Scope *scope, const Value *value)
{
    const SymbolsType *type = &value->type;
    GArray *parts = g_array_new(false, false, sizeof(CPart));
    g_array_set_clear_func(parts, clear_part);
    if (type->kind == SYMBOLS_STRUCT) {
        FOR_EACH (const SymbolsMember, member, scope->debugger->code->symbols->members)
            if (member->parent == value->type_number)
                add_part(scope, parts, g_strconcat(".", member->name, NULL), member->type,
                         address_after(value->address, (int)member->offset));
    } else if (type->kind == SYMBOLS_ARRAY) {
        const unsigned size = MAX(1, c_type(scope, type->target)->size);
        for (unsigned i = 0; i < type->size / size; i++)
            add_part(scope, parts, g_strdup_printf("[%u]", i), type->target,
                     address_after(value->address, (int)(i * size)));
    } else if (type->kind == SYMBOLS_POINTER && value->number &&
               c_type(scope, type->target)->kind != SYMBOLS_VOID) {
        add_part(scope, parts, g_strdup("*"), type->target, type->field << 12 | (value->number & WORD));
    }
    return parts;
}
