#include "asm/source.h"

#include <string.h>

#include "asm/characters.h"
#include "os8fs/text.h"

enum { EDIT_MARK = 001, CONTROL_C = 003, RUBOUT = 0177, LINES_A_PAGE = 999, OPERAND_REACH = 10 };

/* label = ["." | "$"] name [","] */
static const char *split_label(Line *line, Names *names)
{
    const char *start = line->text + (line->text[0] == '.' || line->text[0] == '$');
    const char *name_end = after_name(start);
    const char *end = after_part(name_end);
    line->label = names_intern(names, start, end - start);
    line->label_end = end - line->text;
    line->odd_label = end != name_end || end == start;
    return end + (*end == ',');
}

void source_split(Line *line, Names *names)
{
    const char *p = line->text;
    line->label = line->operation = NULL;
    line->label_end = line->operation_start = line->operation_end = 0;
    line->odd_label = false;
    line->kind = LINE_COMMENT;
    if (*p == '*' || *p == '/' || ends_statement(*p))
        return;
    if (*p != ' ')
        p = split_label(line, names);
    p = after_blanks(p);
    if (ends_statement(*p)) {
        line->kind = line->label ? LINE_LABEL_ALONE : LINE_COMMENT;
        return;
    }
    const char *end = after_field(p);
    line->kind = LINE_STATEMENT;
    line->operation = names_intern(names, p, end - p);
    line->operation_start = p - line->text;
    line->operation_end = end - line->text;
}

const char *source_operand(const Line *line, bool required)
{
    const char *start = line->text + line->operation_end;
    const char *field = after_blanks(start);
    return required || field - start <= OPERAND_REACH ? field : start + OPERAND_REACH;
}

static size_t count_of(GBytes *text, char wanted)
{
    size_t size, count = 0;
    const char *p = g_bytes_get_data(text, &size);
    for (; size >= 64; p += 64, size -= 64) { /* a fixed length, so that the compiler uses vectors */
        uint8_t found = 0;
        for (unsigned i = 0; i < 64; i++)
            found += p[i] == wanted;
        count += found;
    }
    while (size--)
        count += *p++ == wanted;
    return count;
}

size_t source_count_lines(GBytes *text)
{
    return count_of(text, '\n') + count_of(text, '\r') + 1;
}

size_t source_count_columns(GBytes *text)
{
    return g_bytes_get_size(text) + (TAB_COLUMNS - 1) * count_of(text, '\t');
}

static void turn_page(Line *line, bool zero_filled)
{
    line->page++;
    line->page_line = 1;
    line->zero_filled = zero_filled;
}

/* Copies a line to `out`, acting on its control characters. Returns where the next begins. */
static const char *copy_line(Line *line, char *out, const char *p, const char *end)
{
    size_t length = 0;
    while (p < end) {
        const uint8_t c = *p++;
        if (G_LIKELY(c >= ' ' && c < RUBOUT)) {
            out[length++] = (char)c;
        } else if (c > RUBOUT) {
            const bool is_space = p < end && memcmp(p - 1, NO_BREAK_SPACE, 2) == 0;
            out[length++] = is_space ? ' ' : (char)c;
            p += is_space;
        } else if (c == '\t') {
            memset(out + length, ' ', TAB_COLUMNS);
            length += TAB_COLUMNS - length % TAB_COLUMNS;
        } else if (c == '\n' || c == '\r') {
            p += c == '\r' && p < end && *p == '\n';
            break;
        } else if (c == '\f') {
            turn_page(line, false);
        } else if (c == EDIT_MARK) {
            line->edit_marks++;
        } else if (c != '\0' && c != CONTROL_C && c != RUBOUT) {
            out[length++] = ']';
            line->has_control = true;
        }
    }
    out[length] = '\n';
    line->text = out;
    line->length = length;
    return p;
}

SourceFile *source_read(GBytes *text, unsigned index, unsigned number, Names *names)
{
    size_t size;
    const char *p = g_bytes_get_data(text, &size);
    const char *end = size ? p + size : p;
    SourceFile *file = g_new0(SourceFile, 1);
    file->number = number;
    file->lines = g_new(Line, source_count_lines(text));
    file->text = g_malloc0(source_count_columns(text) + 2);

    Line line = {.file = index, .page = 1};
    for (char *out = file->text; p < end && !names_are_too_many(names); out += line.length + 1) {
        line.number++;
        line.edit_marks = 0;
        line.has_control = false;
        if (++line.page_line > LINES_A_PAGE)
            turn_page(&line, true);
        p = copy_line(&line, out, p, end);
        if (p == end && line.length == 0 && p[-1] != '\n' && p[-1] != '\r')
            break; /* a last form feed is no line */
        source_split(&line, names);
        file->lines[file->count++] = line;
    }
    return file;
}

void source_free(SourceFile *file)
{
    g_free(file->text);
    g_free(file->lines);
    g_free(file);
}
