/* Functions, with their lines of C as comments. */
#include "cc/output/writer.h"
#include "cc/preprocess/lex.h"
#include "isa/mnemonics.h"

enum { QUOTED_COLUMNS = 70, LONGEST_KEPT_LOOP = 16, ROOM_FOR_POOL = 3 };

/* Appends the name of a part of an operate instruction if `bits` has all of it, and returns the bits that are
 * left. */
static int spell_part(char *text, int bits, int part)
{
    if ((bits & part) != part)
        return bits;
    if (*text)
        g_strlcat(text, " ", ISA_OPERATE_TEXT_SIZE);
    g_strlcat(text, isa_mnemonic_of(SPELLING_PAGE8, part)->name[SPELLING_PAGE8], ISA_OPERATE_TEXT_SIZE);
    const int shared = isa_operate_group(bits) == 1 ? ISA_OPR : ISA_OPR | OPR_GROUP_2 | OPR_REVERSE;
    return bits & ~(part & ~shared);
}

/* The parts are named in the order in which they act, the link's before the accumulator's. */
static void write_operate(CcWriter *w, int bits)
{
    static const int group_1[] = {ISA_CLA, ISA_STL, ISA_CLL, ISA_CML, ISA_CIA, ISA_CMA,
                                  ISA_IAC, ISA_RTL, ISA_RTR, ISA_RAL, ISA_RAR, ISA_BSW};
    static const int group_2[] = {ISA_SPA, ISA_SMA, ISA_SNA, ISA_SZA, ISA_SZL, ISA_SNL, ISA_CLA};
    char text[ISA_OPERATE_TEXT_SIZE] = "";
    if (isa_operate_group(bits) == 2) {
        for (size_t i = 0; i < G_N_ELEMENTS(group_2); i++)
            bits = spell_part(text, bits, group_2[i]);
    } else if (isa_operate_group(bits) == 1 && bits != ISA_NOP) {
        for (size_t i = 0; i < G_N_ELEMENTS(group_1); i++)
            bits = spell_part(text, bits, group_1[i]);
    } else {
        isa_spell_operate(SPELLING_PAGE8, bits, text);
    }
    g_assert(*text);
    cc_write_line(w, text, NULL);
}

/* The text of an #asm, with C's names replaced by their labels or values. */
static char *substitute_names(CcWriter *w, const CcNode *block)
{
    GString *text = cc_text(w->c);
    const char *at = block->token->text;
    CC_EACH (CcNode, name, block->c_names) {
        if (name->text_offset < 0)
            continue;
        const char *start = block->token->text + name->text_offset;
        g_string_append_len(text, at, start - at);
        if (name->symbol)
            g_string_append(text, name->symbol->label);
        else
            g_string_append_printf(text, "0%o", (int)name->value & WORD_MASK);
        at = start;
        while (cc_is_name_character(*at))
            at++;
    }
    return g_string_append(text, at)->str;
}

void cc_write_assembly(CcWriter *w, const CcNode *block)
{
    cc_write_label(w, NULL);
    w->origin = (CcOrigin){block->token->file, block->token->line, .starts_statement = true};
    char *line = substitute_names(w, block);
    while (*line) {
        char *end = strchr(line, '\n');
        *end = '\0';
        cc_write_text(w, line);
        w->origin.line++;
        line = end + 1;
    }
}

static void quote_source(CcWriter *w, const CcToken *token)
{
    if (w->quoted.file == token->file && w->quoted.line == token->line)
        return;
    w->quoted = (CcOrigin){token->file, .line = token->line};
    const CcLine line = cc_line_of(token);
    const int indent = MIN((int)strspn(line.start, " \t"), line.length);
    const int length = MIN(line.length - indent, QUOTED_COLUMNS);
    char *comment = cc_format(w->c, "* %u: %.*s", token->line, length, line.start + indent);
    for (char *at = comment; *at; at++)
        if (!g_ascii_isprint(*at))
            *at = ' ';
    cc_write_text(w, g_strchomp(comment));
}

static void begin_statement(CcWriter *w, const CcFunction *function, const CcToken *token)
{
    if (function->symbol->artificial)
        return;
    quote_source(w, token);
    w->origin = (CcOrigin){token->file, token->line, .starts_statement = true};
}

static const char *spell_label(CcWriter *w, int label)
{
    return cc_format(w->c, "C:%d", label);
}

static void write_extended(CcWriter *w, const CcInstruction *instruction)
{
    cc_write_line(w, "DI", cc_format(w->c, "0%o", instruction->bits));
    cc_write_line(w, "DC", cc_spell_word(w, NULL, instruction->operand.value));
}

static void write_instruction(CcWriter *w, const CcFunction *function, const CcInstruction *instruction)
{
    switch (instruction->opcode) {
    case CC_OP_OPERATE:
        write_operate(w, instruction->bits);
        break;
    case CC_OP_EAE:
        write_extended(w, instruction);
        break;
    case CC_OP_JMP:
        cc_write_line(w, "JMP", spell_label(w, instruction->label));
        break;
    case CC_OP_CALL:
        cc_write_call(w, instruction->operand.symbol);
        break;
    case CC_OP_CDF:
        cc_write_line(w, "CDF", cc_format(w->c, "%d", instruction->bits));
        break;
    case CC_OP_SELECT:
        cc_write_select(w, instruction->operand.symbol);
        break;
    case CC_OP_RET:
        cc_write_line(w, "RET", function->symbol->label);
        break;
    case CC_OP_ASM:
        cc_write_assembly(w, instruction->block);
        if (instruction->clears_ac)
            cc_write_line(w, "CLA", NULL);
        break;
    default:
        cc_write_reference(w, instruction->opcode, instruction->operand);
    }
}

/* The words of a short loop that begins at this label and calls nothing; or 0. */
static int short_loop_at(const CcInstruction *label, const CcInstruction *end)
{
    int words = 0;
    int loop_words = 0;
    for (const CcInstruction *at = label; at < end && words < LONGEST_KEPT_LOOP; at++) {
        if (at->opcode == CC_OP_CALL || at->opcode == CC_OP_ASM)
            break;
        words += at->opcode != CC_OP_LABEL;
        if (at->opcode == CC_OP_JMP && at->label == label->label)
            loop_words = words;
    }
    return loop_words;
}

/* No page may end within an instruction of the EAE, nor between two skips and their words. A ROOM can have no
 * label, so it comes before any that the instruction has. */
static void keep_together(CcWriter *w, const CcInstruction *instruction, const CcInstruction *end)
{
    /* A page's end in a short loop would add a jump to each iteration. */
    const int loop_words = instruction->opcode == CC_OP_LABEL ? short_loop_at(instruction, end) : 0;
    if (loop_words > 0)
        cc_write_line(w, "ROOM", cc_format(w->c, "%d", loop_words + ROOM_FOR_POOL));
    while (instruction < end && instruction->opcode == CC_OP_LABEL)
        instruction++;
    if (instruction + 1 >= end)
        return;
    if (instruction->opcode == CC_OP_EAE)
        cc_write_line(w, "ROOM", "3");
    else if (cc_may_skip(instruction) && cc_may_skip(instruction + 1))
        cc_write_line(w, "ROOM", "8");
}

/* The debugger is to stop after the SUB, not at it. */
static void write_entry(CcWriter *w, const CcFunction *function)
{
    cc_write_text(w, "");
    begin_statement(w, function, function->symbol->token);
    cc_write_label(w, function->symbol->label);
    w->origin.starts_statement = false;
    cc_write_line(w, "SUB", NULL);
}

/* The function that starts the program is not called, and does not return: it follows the start-up code. */
void cc_write_function(CcWriter *w, const CcFunction *function)
{
    const bool is_called = function->index > 0;
    w->field = function->field;
    w->origin = (CcOrigin){0};
    if (is_called)
        write_entry(w, function);

    const CcToken *statement = function->symbol->token;
    const CcInstruction *end = cc_instruction_at(function->lowered, function->lowered->len - 1) + 1;
    FOR_EACH (CcInstruction, instruction, function->lowered) {
        if (!w->label)
            keep_together(w, instruction, end);
        if (instruction->opcode == CC_OP_LABEL) {
            cc_write_label(w, spell_label(w, instruction->label));
        } else if (is_called || instruction->opcode != CC_OP_RET) {
            if (instruction->statement != statement)
                begin_statement(w, function, instruction->statement);
            statement = instruction->statement;
            write_instruction(w, function, instruction);
        }
    }

    /* Across fields, neither a reader nor PAGE8's checker can see that `exit` does not return. */
    if (!is_called && w->layout->fields > 1)
        cc_write_line(w, "HLT", NULL);
    cc_write_label(w, NULL);
}
