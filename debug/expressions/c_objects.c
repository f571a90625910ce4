#include "debug/expressions/c_objects.h"

#include "debug/debuggee/frames.h"

const ProgramType *expr_c_type(const ExprScope *scope, unsigned number)
{
    return program_type(scope->debuggee->code->program, number);
}

const ProgramFunction *expr_c_function(const Program *program, const char *name)
{
    FOR_EACH (const ProgramFunction, function, program->functions)
        if (g_str_equal(function->name, name))
            return function;
    return NULL;
}

bool expr_c_is_scalar(const ProgramType *type)
{
    return type->kind != PROGRAM_TYPE_VOID && type->kind != PROGRAM_TYPE_ARRAY &&
           type->kind != PROGRAM_TYPE_STRUCT;
}

bool expr_c_is_far_pointer(const ProgramType *type)
{
    return type->kind == PROGRAM_TYPE_POINTER && type->size == 2;
}

ExprCell expr_c_cell(const ExprValue *scalar)
{
    const ProgramType *type = &scalar->type;
    const unsigned whole_bits = CLAMP(type->size, 1, EXPR_LARGEST_CELL) * WORD_BITS;
    return (ExprCell){.in_any_field = true,
                      .is_far_pointer = expr_c_is_far_pointer(type),
                      .bits = type->width ? type->width : whole_bits,
                      .shift = type->shift,
                      .is_signed = type->kind == PROGRAM_TYPE_SIGNED || type->kind == PROGRAM_TYPE_CHAR,
                      .frame = scalar->frame};
}

static ExprValue read_object(const ExprScope *scope, unsigned type, unsigned address, unsigned frame)
{
    ExprValue value = {.kind = EXPR_C_OBJECT,
                       .number = address & WORD_MASK,
                       .address = address,
                       .type = *expr_c_type(scope, type),
                       .type_number = type,
                       .frame = frame};
    if (expr_c_is_scalar(&value.type)) {
        const ExprCell cell = expr_c_cell(&value);
        value.number = expr_cell_read(scope->debuggee, &cell, address);
    }
    return value;
}

static bool is_local(const ProgramVariable *variable)
{
    return variable->last_line != 0;
}

/* In a recursion, an outer frame's fixed words have been used again since its call. */
unsigned expr_c_frame_of(const ExprScope *scope, const ProgramVariable *variable)
{
    if (!is_local(variable) || variable->frame_pointer || scope->frame == 0)
        return 0;
    if (scope->frame >= frames_count(scope->debuggee))
        return 0;
    return frames_get(scope->debuggee, scope->frame)->reentered ? scope->frame : 0;
}

ExprValue expr_c_value_of(const ExprScope *scope, const ProgramVariable *variable)
{
    unsigned address = variable->address;
    if (variable->frame_pointer) {
        /* An outer frame's pointer has changed since its call. */
        const Pdp8Word *core = frames_core(scope->debuggee, scope->frame);
        address = address_after(address, core[variable->frame_pointer]);
    }
    return read_object(scope, variable->type, address, expr_c_frame_of(scope, variable));
}

/* The symbol file has an enumerator as an integer of no size, whose address is its value. */
bool expr_c_is_enumerator(const ExprScope *scope, const ProgramVariable *variable)
{
    const ProgramType *type = expr_c_type(scope, variable->type);
    return type->kind == PROGRAM_TYPE_SIGNED && type->size == 0;
}

static bool is_wanted(const ExprScope *scope, const ProgramVariable *variable, unsigned kinds)
{
    if (!(kinds & EXPR_C_ENUMERATORS) && expr_c_is_enumerator(scope, variable))
        return false;
    if (!is_local(variable))
        return kinds & EXPR_C_GLOBALS;
    const ProgramWord *here = &scope->debuggee->code->at[scope->address].source;
    const bool in_block = variable->file == here->file && variable->first_line <= here->line &&
                          here->line <= variable->last_line;
    return (kinds & EXPR_C_LOCALS) && in_block;
}

static int innermost_first(const void *a, const void *b, void *this_file)
{
    const ProgramVariable *one = *(ProgramVariable *const *)a;
    const ProgramVariable *other = *(ProgramVariable *const *)b;
    if (one->first_line != other->first_line)
        return (int)other->first_line - (int)one->first_line;
    if (one->file == other->file)
        return 0;
    if (one->file == GPOINTER_TO_UINT(this_file))
        return -1;
    return other->file == GPOINTER_TO_UINT(this_file) ? 1 : 0;
}

GPtrArray *expr_c_variables(const ExprScope *scope, unsigned kinds)
{
    const CodeMap *code = scope->debuggee->code;
    GPtrArray *found = g_ptr_array_new();
    FOR_EACH (ProgramVariable, variable, code->program->variables)
        if (is_wanted(scope, variable, kinds))
            g_ptr_array_add(found, variable);
    g_ptr_array_sort_with_data(found, innermost_first,
                               GUINT_TO_POINTER(code->at[scope->address].source.file));
    return found;
}

static void clear_part(void *element)
{
    ExprCPart *part = element;
    g_free(part->name);
}

static ExprValue read_part(const ExprScope *scope, const ExprValue *whole, unsigned type, unsigned offset)
{
    return read_object(scope, type, address_after(whole->address, (int)offset), whole->frame);
}

static void add_members(GArray *parts, const ExprScope *scope, const ExprValue *whole)
{
    FOR_EACH (const ProgramMember, member, scope->debuggee->code->program->members)
        if (member->parent == whole->type_number) {
            const ExprCPart part = {g_strdup(member->name),
                                    read_part(scope, whole, member->type, member->offset)};
            g_array_append_val(parts, part);
        }
}

static void add_elements(GArray *parts, const ExprScope *scope, const ExprValue *array)
{
    const unsigned element = array->type.target;
    const unsigned size = MAX(1, expr_c_type(scope, element)->size);
    for (unsigned i = 0; i < array->type.size / size; i++) {
        const ExprCPart part = {g_strdup_printf("[%u]", i), read_part(scope, array, element, i * size)};
        g_array_append_val(parts, part);
    }
}

unsigned expr_c_target(const ExprValue *pointer)
{
    return address_in_field(pointer->type.field, 0) | (pointer->number & ADDRESS_MASK);
}

static void add_target(GArray *parts, const ExprScope *scope, const ExprValue *pointer)
{
    if (pointer->number == 0 || expr_c_type(scope, pointer->type.target)->kind == PROGRAM_TYPE_VOID)
        return;
    const unsigned address = expr_c_target(pointer);
    const ExprCPart part = {g_strdup("*"), read_object(scope, pointer->type.target, address, 0)};
    g_array_append_val(parts, part);
}

GArray *expr_c_parts(const ExprScope *scope, const ExprValue *value)
{
    GArray *parts = g_array_new(false, false, sizeof(ExprCPart));
    g_array_set_clear_func(parts, clear_part);
    if (value->type.kind == PROGRAM_TYPE_STRUCT)
        add_members(parts, scope, value);
    else if (value->type.kind == PROGRAM_TYPE_ARRAY)
        add_elements(parts, scope, value);
    else if (value->type.kind == PROGRAM_TYPE_POINTER)
        add_target(parts, scope, value);
    return parts;
}
