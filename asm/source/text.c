#include "asm/source/text.h"

#include "base/text.h"

enum { EDIT_MARK = 001, LINES_A_PAGE = 999 };

static bool ends_line(char c)
{
    return c == '\n' || c == '\r';
}

static void measure_character(AsmTextSize *size, char c)
{
    if (ends_line(c))
        size->lines++;
    size->columns += c == '\t' ? ASM_TAB_COLUMNS : 1;
}

static unsigned sum_of_bytes(Chunk counts)
{
    unsigned sum = 0;
    for (unsigned i = 0; i < CHUNK_SIZE; i++)
        sum += counts[i];
    return sum;
}

/* Each of a chunk's sixteen places has a count of one byte. A comparison gives -1 where it holds. */
static void measure_chunks(AsmTextSize *size, const char *p, size_t chunks)
{
    g_assert(chunks <= UINT8_MAX);
    Chunk ends = {0};
    Chunk tabs = {0};
    for (size_t i = 0; i < chunks; i++) {
        const Chunk chunk = chunk_at(p + i * CHUNK_SIZE);
        ends -= (Chunk)((chunk == '\n') | (chunk == '\r'));
        tabs -= (Chunk)(chunk == '\t');
    }
    size->lines += sum_of_bytes(ends);
    size->columns += chunks * CHUNK_SIZE + (ASM_TAB_COLUMNS - 1) * sum_of_bytes(tabs);
}

AsmTextSize asm_text_measure(GBytes *text)
{
    size_t length;
    const char *characters = g_bytes_get_data(text, &length);
    AsmTextSize size = {.lines = 1};
    size_t done = 0;
    while (length - done >= CHUNK_SIZE) {
        const size_t chunks = MIN((length - done) / CHUNK_SIZE, UINT8_MAX);
        measure_chunks(&size, characters + done, chunks);
        done += chunks * CHUNK_SIZE;
    }
    for (; done < length; done++)
        measure_character(&size, characters[done]);
    return size;
}

size_t asm_text_line_at(GBytes *text, size_t columns)
{
    size_t length;
    const char *characters = g_bytes_get_data(text, &length);
    AsmTextSize size = {.lines = 1};
    for (size_t i = 0; i < length && size.columns < columns; i++)
        measure_character(&size, characters[i]);
    return size.lines;
}

static void begin_source_page(AsmLine *line, bool zero_filled)
{
    line->page++;
    line->page_line = 1;
    line->zero_filled = zero_filled;
}

static Matches unprintables(Chunk c)
{
    return outside(c, ' ', '~');
}

/* Copies a line to `out`, acting on its control characters. Returns where the next begins. */
static const char *copy_line(AsmLine *line, char *out, const char *p, const char *end)
{
    size_t length = 0;
    for (;;) {
        const size_t run = copy_until(out + length, p, end - p, 0377, unprintables);
        length += run;
        p += run;
        if (p == end)
            break;
        const uint8_t c = *p++;
        if (c == '\t') {
            memset(out + length, ' ', ASM_TAB_COLUMNS);
            length += ASM_TAB_COLUMNS - length % ASM_TAB_COLUMNS;
        } else if (G_LIKELY(c == '\n')) {
            break;
        } else if (c == '\r') {
            if (p < end && *p == '\n')
                p++;
            break;
        } else if (p < end && memcmp(p - 1, NO_BREAK_SPACE, 2) == 0) {
            out[length++] = ' ';
            p++;
        } else if (c >= ' ' && c != ASCII_RUBOUT) {
            out[length++] = (char)c;
        } else if (c == '\f') {
            begin_source_page(line, false);
        } else if (c == EDIT_MARK) {
            line->edit_marks++;
        } else if (c != '\0' && c != CONTROL('C') && c != ASCII_RUBOUT) {
            out[length++] = ']';
            line->has_control = true;
        }
    }
    out[length] = '\n';
    line->text = out;
    line->length = length;
    return p;
}

/* Returns how many lines there are. */
static size_t copy_lines(AsmLine *lines, char *out, GBytes *text, unsigned file)
{
    size_t size;
    const char *p = g_bytes_get_data(text, &size);
    if (size == 0)
        return 0;
    const char *end = p + size;
    const AsmLine before_first = {.page = 1};
    const AsmLine *above = &before_first;
    size_t count = 0;
    while (p < end) {
        AsmLine *line = &lines[count++];
        *line = (AsmLine){
            .zero_filled = above->zero_filled,
            .file = file,
            .page_line = above->page_line + 1,
            .page = above->page,
            .number = above->number + 1,
        };
        if (line->page_line > LINES_A_PAGE)
            begin_source_page(line, true);
        p = copy_line(line, out, p, end);
        out += line->length + 1;
        above = line;
    }
    memset(out, '\n', CHUNK_SIZE);
    if (above->length == 0 && !ends_line(end[-1]))
        count--; /* a last form feed is no line */
    return count;
}

AsmLines asm_text_split(GBytes *text, AsmTextSize size, unsigned file, AsmNames *names)
{
    AsmLine *lines = ARENA_NEW(names->arena, AsmLine, size.lines);
    char *characters = arena_alloc(names->arena, size.columns + 1 + CHUNK_SIZE);
    const size_t count = copy_lines(lines, characters, text, file);
    g_assert(count <= size.lines);
    size_t done = 0;
    while (done < count) {
        asm_line_split(&lines[done++], names);
        if (names->surplus)
            break;
    }
    return (AsmLines){lines, lines + done};
}
