/* Making a code map. A PDP-8 program does not say where its routines end. Their entries are the words that
 * SUB makes or a JMS names; each then owns the code that can be reached from it, and that the main program
 * cannot reach. */
#include "program/code_map.h"

static void place_words(CodeMap *code)
{
    for (unsigned address = 0; address < CORE_WORDS; address++)
        code->at[address].routine = CODE_UNKNOWN_ROUTINE;
    const GArray *words = code->program->words;
    const GArray *expansions = code->program->expansions;
    const ProgramExpansion *expansion = NULL;
    unsigned next = 0; /* of the expansions */
    for (unsigned i = 0; i < words->len; i++) {
        const ProgramWord *source = &g_array_index(words, ProgramWord, i);
        const bool is_expanded =
            next < expansions->len && g_array_index(expansions, ProgramExpansion, next).word == i;
        if (is_expanded) {
            expansion = &g_array_index(expansions, ProgramExpansion, next);
            next++;
        } else if (expansion && (source->first || source->line != source[-1].line)) {
            expansion = NULL;
        }
        g_assert(source->address < CORE_WORDS);
        CodeWord *word = &code->at[source->address];
        word->source = *source;
        word->known = true;
        word->expansion = program_word_is_written(source) ? expansion : NULL;
        word->starts_statement = source->first || is_expanded;
    }
}

/* Of two labels for a word the first counts, unless the other names a function of C. */
static void place_symbols(CodeMap *code)
{
    FOR_EACH (ProgramSymbol, symbol, code->program->symbols) {
        CodeWord *word = &code->at[address_in_field(symbol->field, symbol->value)];
        if (symbol->kind == PROGRAM_SYMBOL_ADDRESS && !word->label)
            word->label = symbol->name;
        if (!g_hash_table_contains(code->symbols, symbol->name))
            g_hash_table_insert(code->symbols, (char *)symbol->name, symbol);
    }
    FOR_EACH (const ProgramFunction, function, code->program->functions)
        code->at[function->entry].label = function->name;
}

/* Jumps. */

static unsigned value_at(const CodeMap *code, unsigned address)
{
    return code->at[address].source.value;
}

static bool is_call(const CodeMap *code, unsigned address)
{
    return code_is(code, address, PROGRAM_INSTRUCTION) && opcode_of(value_at(code, address)) == OP_JMS;
}

static bool is_cif(unsigned word)
{
    return isa_changes_field(word) && (word & IOT_SETS_INSTRUCTION_FIELD);
}

/* A CIF counts if it is one of the two words before the jump, and no other jump has used it. */
static unsigned field_of_jump(const CodeMap *code, unsigned address)
{
    const unsigned previous = value_at(code, address_after(address, -1));
    const unsigned before_that = value_at(code, address_after(address, -2));
    if (is_cif(previous))
        return isa_new_field(previous);
    if (is_cif(before_that) && !isa_is_jump(previous))
        return isa_new_field(before_that);
    return address_field(address);
}

int code_jump_target(const CodeMap *code, unsigned address)
{
    const unsigned word = value_at(code, address);
    const unsigned operand = isa_operand_address(address, word);
    unsigned location = operand & WORD_MASK;
    if (word & INDIRECT_BIT) {
        if (!code->at[operand].known || code->at[operand].entry)
            return -1;
        location = value_at(code, operand);
    }
    const unsigned target = address_in_field(field_of_jump(code, address), location);
    if (!code->at[target].known || target == CODE_INTERRUPT_ROUTINE)
        return -1;
    return (int)target;
}

/* Entries. */

/* SUB makes two words of one line: a JMP I through the next word, and that word, which has the label. */
static bool is_exit_of_sub(const CodeMap *code, unsigned address)
{
    const unsigned word = value_at(code, address);
    const unsigned next = address_after(address, 1);
    if (!code_is(code, address, PROGRAM_INSTRUCTION) || opcode_of(word) != OP_JMP || !(word & INDIRECT_BIT))
        return false;
    if (isa_operand_address(address, word) != next)
        return false;
    return code_is(code, next, PROGRAM_DATA) && !code->at[next].source.first && code->at[next].label;
}

/* A routine that nothing calls yet, as in an exercise: a label on an empty word, with code after it that
 * jumps back through that. */
static bool is_return_from_uncalled(const CodeMap *code, unsigned address)
{
    const unsigned word = value_at(code, address);
    if (!code_is(code, address, PROGRAM_INSTRUCTION) ||
        (word & (OPCODE_MASK | INDIRECT_BIT)) != (ISA_JMP | INDIRECT_BIT))
        return false;
    const unsigned entry = isa_operand_address(address, word);
    const unsigned body = address_after(entry, 1);
    if (!(word & CURRENT_PAGE_BIT) || entry >= address || !code->at[entry].label ||
        value_at(code, entry) != 0)
        return false;
    return code_is(code, body, PROGRAM_INSTRUCTION) && !code->at[body].label;
}

static void mark_entries(CodeMap *code)
{
    for (unsigned address = 0; address < CORE_WORDS; address++)
        if (is_exit_of_sub(code, address)) {
            code->at[address].exit = true;
            code->at[address_after(address, 1)].entry = true;
        }
    FOR_EACH (const ProgramFunction, function, code->program->functions)
        code->at[function->entry].entry = true;
    for (unsigned address = 0; address < CORE_WORDS; address++) {
        const int callee = is_call(code, address) ? code_jump_target(code, address) : -1;
        if (callee >= 0)
            code->at[callee].entry = true;
        if (is_return_from_uncalled(code, address))
            code->at[isa_operand_address(address, value_at(code, address))].entry = true;
    }
    /* An interrupt is a JMS 0, so code at 1 is its handler, unless the program starts there. */
    code->at[CODE_INTERRUPT_ROUTINE].entry = code->start > 1 && code_is_instruction(code, 1);
}

/* Goes down through core, to know at each word whether instructions follow it. A long table has escapes too,
 * so what follows an escape is whatever the next page begins with. */
static void mark_inline_data(CodeMap *code)
{
    bool code_follows = false;
    bool code_begins_next_page = false;
    for (int address = CORE_WORDS - 1; address >= 0; address--) {
        CodeWord *word = &code->at[address];
        const bool is_linkage = word->entry || word->exit;
        if (code_files_differ(code, address, address_after(address, 1)))
            code_follows = false;
        if (code_is(code, address, PROGRAM_DATA) && !word->entry)
            word->inline_data = code_follows;
        else if (code_is(code, address, PROGRAM_ESCAPE))
            code_follows = code_begins_next_page;
        else
            code_follows = code_is_instruction(code, address) && !is_linkage;
        if (address % PAGE_WORDS == 0)
            code_begins_next_page = code_follows;

        /* To the assembler an IOT that a program names with EQU is data. */
        if (word->inline_data && word->starts_statement && opcode_of(word->source.value) == OP_IOT)
            word->source.kind = PROGRAM_INSTRUCTION;
        if (!word->source.line || is_linkage || code_is_pooled(code, address))
            word->starts_statement = false;
        word->starts_line = word->starts_statement && word->source.first;
    }
}

/* Ownership. */

static bool may_run(const CodeMap *code, unsigned address)
{
    return code_is_instruction(code, address) || code->at[address].inline_data;
}

static void push(GArray *worklist, unsigned address)
{
    g_array_append_val(worklist, address);
}

static void push_successors(const CodeMap *code, unsigned address, GArray *worklist)
{
    const unsigned word = value_at(code, address);
    const bool is_instruction = code_is_instruction(code, address);
    if (is_instruction && opcode_of(word) == OP_JMP) {
        const int target = code_jump_target(code, address);
        if (target >= 0)
            push(worklist, target);
        return;
    }
    if (word != ISA_HLT)
        push(worklist, address_after(address, 1));
    if (is_instruction && isa_may_skip(word))
        push(worklist, address_after(address, 2));
}

static bool may_claim(const CodeMap *code, unsigned routine, unsigned address)
{
    const CodeWord *word = &code->at[address];
    if (word->reached || word->entry || !may_run(code, address))
        return false;
    if (word->routine != CODE_UNKNOWN_ROUTINE && word->routine != routine)
        return false;
    /* Routines with a head return through code in a library, which all of them share. */
    const bool has_head = routine != CODE_MAIN_ROUTINE && code->at[routine].head;
    return !has_head || !code_files_differ(code, routine, address);
}

/* Gives the routine all that can be reached from `from` and that no other has. */
static void claim_reachable(CodeMap *code, unsigned routine, unsigned from)
{
    g_autoptr(GArray) worklist = g_array_new(false, false, sizeof(unsigned));
    push(worklist, from);
    while (worklist->len) {
        const unsigned address = g_array_index(worklist, unsigned, worklist->len - 1);
        g_array_set_size(worklist, worklist->len - 1);
        if (!may_claim(code, routine, address))
            continue;
        code->at[address].routine = routine;
        code->at[address].reached = true;
        push_successors(code, address, worklist);
    }
}

/* The words around an entry are its routine's, even if other code can fall or jump into them. */
static void claim_prologue(CodeMap *code, unsigned entry)
{
    const unsigned body = address_after(entry, 1);
    CodeWord *before = &code->at[address_after(entry, -1)];
    code->at[entry].routine = entry;
    code->at[body].routine = entry;
    if (before->exit)
        before->routine = entry;
    if (entry == CODE_INTERRUPT_ROUTINE && opcode_of(value_at(code, body)) == OP_JMP) {
        const int handler = code_jump_target(code, body);
        if (handler >= 0)
            code->at[handler].routine = entry;
    }
}

/* Code that nothing reaches, but that a JMS has among its arguments, is a routine called in some other way.
 */
static void mark_heads(CodeMap *code)
{
    bool in_call = false;
    for (unsigned address = 0; address < CORE_WORDS; address++) {
        const bool continues_line = code_is(code, address, PROGRAM_DATA) && !code->at[address].source.first;
        if (!continues_line) {
            in_call = is_call(code, address);
            continue;
        }
        const unsigned target = address_in_field(address_field(address), value_at(code, address));
        CodeWord *word = &code->at[target];
        if (in_call && word->label && word->routine == CODE_UNKNOWN_ROUTINE &&
            code_is_instruction(code, target)) {
            word->head = true;
            word->routine = target;
        }
    }
}

/* Whether one of the routine's words can run on, or skip, to this one. */
static bool is_run_into(const CodeMap *code, unsigned routine, unsigned address)
{
    const unsigned previous = address_after(address, -1);
    if (!may_run(code, address) || code->at[previous].routine != routine)
        return false;
    const unsigned word = value_at(code, previous);
    const bool is_end = code_is_instruction(code, previous) && (opcode_of(word) == OP_JMP || word == ISA_HLT);
    return !is_end || isa_may_skip(value_at(code, address_after(address, -2)));
}

/* Instructions that only a computed jump or a second return reaches are taken to go with the code before them
 * in their field. Data and escapes do so only if that code runs into them. */
static void assign_unreached(CodeMap *code)
{
    unsigned routine = CODE_MAIN_ROUTINE;
    for (unsigned address = 0; address < CORE_WORDS; address++) {
        CodeWord *word = &code->at[address];
        if (address > 0 && address % FIELD_WORDS == 0)
            routine = CODE_UNKNOWN_ROUTINE;
        if (word->routine != CODE_UNKNOWN_ROUTINE)
            routine = word->routine;
        else if (code_is(code, address, PROGRAM_INSTRUCTION) || is_run_into(code, routine, address))
            word->routine = routine;
    }
}

static void find_routines(CodeMap *code)
{
    for (unsigned address = 0; address < CORE_WORDS; address++)
        if (code->at[address].entry)
            claim_prologue(code, address);
    claim_reachable(code, CODE_MAIN_ROUTINE, code->start);
    for (int address = CORE_WORDS - 1; address >= 0; address--)
        if (code->at[address].entry)
            claim_reachable(code, address, address_after(address, 1));
    mark_heads(code);
    for (unsigned address = 0; address < CORE_WORDS; address++)
        if (code->at[address].head)
            claim_reachable(code, address, address);
    assign_unreached(code);
}

static void free_lines(void *lines)
{
    if (lines)
        g_ptr_array_unref(lines);
}

CodeMap *code_map_new(Program *program, unsigned start)
{
    g_assert(start < CORE_WORDS);
    CodeMap *code = g_new0(CodeMap, 1);
    code->program = program ? program_ref(program) : program_new();
    code->start = start;
    const bool is_dec = !code_has_symbols(code) || code->program->language == PROGRAM_IN_PAL8;
    code->spelling = is_dec ? SPELLING_DEC : SPELLING_PAGE8;
    code->symbols = g_hash_table_new(g_str_hash, g_str_equal);
    code->lines = g_ptr_array_new_with_free_func(free_lines);
    g_ptr_array_set_size(code->lines, (int)code->program->files->len);
    place_words(code);
    place_symbols(code);
    mark_entries(code);
    mark_inline_data(code);
    find_routines(code);
    return code;
}

void code_map_free(CodeMap *code)
{
    program_unref(code->program);
    g_hash_table_unref(code->symbols);
    g_ptr_array_unref(code->lines);
    g_free(code);
}
