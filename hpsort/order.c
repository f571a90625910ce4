#include "hpsort/order.h"

#include <string.h>

/* The original sorts this many references at a time, and no disk of its own holds more than the most. */
enum { ROUND = 992, MOST_IN_ROUNDS = 3248 * 64 };

/* A reference as one number: its subject's rank, whether it is a use, its place; and below these its marks.
 */
typedef uint64_t Entry;
enum { MARK_BITS = 10, PLACE_BITS = 30, GROUP_SHIFT = MARK_BITS + PLACE_BITS, MARKS = (1 << MARK_BITS) - 1 };

static int compare_names(const void *a, const void *b)
{
    const char *p = (*(const HpsortSymbol *const *)a)->name, *q = (*(const HpsortSymbol *const *)b)->name;
    for (; *p && *p == *q; p++)
        q++;
    return (*p & 077) - (*q & 077);
}

GPtrArray *order_symbols(const HpsortJob *job)
{
    GPtrArray *symbols = g_ptr_array_sized_new(job->symbol_count);
    for (size_t i = 0; i < job->symbol_count; i++)
        if (!g_ascii_isdigit(job->symbols[i].name[0]))
            g_ptr_array_add(symbols, (void *)&job->symbols[i]);
    g_ptr_array_sort(symbols, compare_names);
    return symbols;
}

static Entry pack(const HpsortReference *reference, uint32_t rank)
{
    const Entry group = rank << 1 | (reference->letter != 0);
    const Entry place = reference->place & ((1 << PLACE_BITS) - 1);
    return group << GROUP_SHIFT | place << MARK_BITS | reference->literal << 9 | reference->field << 8 |
           (uint8_t)reference->letter;
}

static HpsortReference unpack(Entry entry)
{
    return (HpsortReference){.subject = entry >> (GROUP_SHIFT + 1),
                             .place = entry >> MARK_BITS & ((1 << PLACE_BITS) - 1),
                             .letter = (char)entry,
                             .literal = entry >> 9 & 1,
                             .field = entry >> 8 & 1};
}

static Entry key(Entry entry)
{
    return entry | MARKS;
}

static int compare_entries(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    return (key(*(const Entry *)a) > key(*(const Entry *)b)) -
           (key(*(const Entry *)a) < key(*(const Entry *)b));
}

/* Dealing them out by subject is nearly enough, since they were met in the order of their places. */
static Entry *sorted_copy(const Entry *entries, size_t count, size_t groups)
{
    Entry *sorted = g_new0(Entry, count);
    g_autofree uint32_t *next = g_new0(uint32_t, groups + 1);
    for (size_t i = 0; i < count; i++)
        next[(entries[i] >> GROUP_SHIFT) + 1]++;
    for (size_t group = 1; group < groups; group++)
        next[group] += next[group - 1];
    for (size_t i = 0; i < count; i++)
        sorted[next[entries[i] >> GROUP_SHIFT]++] = entries[i];

    for (size_t group = 0, start = 0; group < groups; start = next[group++]) {
        size_t i = start + 1;
        while (i < next[group] && key(sorted[i - 1]) <= key(sorted[i]))
            i++;
        if (i < next[group])
            g_qsort_with_data(sorted + start, (int)(next[group] - start), sizeof(Entry), compare_entries,
                              NULL);
    }
    return sorted;
}

/* Floyd's way: down to a leaf by the greater children, then back up. */
static void replace_top(Entry *heap, size_t size, Entry entry)
{
    size_t at = 0;
    for (size_t child = 1; child < size; child = 2 * at + 1) {
        child += child + 1 < size && heap[child] <= key(heap[child + 1]);
        heap[at] = heap[child];
        at = child;
    }
    for (; at > 0 && heap[(at - 1) / 2] <= key(entry); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

/* Heapsort is not stable, so where one line uses a symbol in two ways, only the original's own procedure
 * gives the original's order: keep the least ROUND entries from `least` up in a heap, then sort that. */
static void heapsort_round(Entry *heap, const Entry *entries, size_t count, Entry least)
{
    memset(heap, 0377, ROUND * sizeof *heap);
    for (size_t i = 0; i < count; i++)
        if (key(entries[i]) >= least && entries[i] <= key(heap[0]))
            replace_top(heap, ROUND, entries[i]);
    for (size_t size = ROUND - 1; size > 0; size--) {
        const Entry last = heap[size];
        heap[size] = heap[0];
        replace_top(heap, size, last);
    }
}

static bool has_visible_tie(const Entry *sorted, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (sorted[i] != sorted[i - 1] && key(sorted[i]) == key(sorted[i - 1]))
            return true;
    return false;
}

static void append(GArray *references, const Entry *entries, size_t count)
{
    const unsigned first = references->len;
    g_array_set_size(references, first + count);
    for (size_t i = 0; i < count; i++)
        g_array_index(references, HpsortReference, first + i) = unpack(entries[i]);
}

/* A round begins after the last line of the one before, so repeats on that line are not shown. */
static void append_in_rounds(GArray *references, const Entry *entries, const Entry *sorted, size_t count)
{
    Entry heap[ROUND];
    for (size_t start = 0, next; start < count; start = next) {
        const size_t taken = MIN(ROUND, count - start);
        for (next = start + taken; next < count && key(sorted[next]) == key(sorted[next - 1]);)
            next++;
        const bool tied = has_visible_tie(sorted + start, next - start);
        if (tied)
            heapsort_round(heap, entries, count, key(sorted[start]));
        append(references, tied ? heap : sorted + start, taken);
    }
}

GArray *order_references(const HpsortJob *job, const GPtrArray *symbols)
{
    g_autofree uint32_t *ranks = g_new0(uint32_t, HPSORT_FIRST_SYMBOL + job->symbol_count);
    ranks[HPSORT_WARNINGS] = HPSORT_WARNINGS;
    for (unsigned i = 0; i < symbols->len; i++)
        ranks[HPSORT_FIRST_SYMBOL + ((const HpsortSymbol *)symbols->pdata[i] - job->symbols)] =
            HPSORT_FIRST_SYMBOL + i;

    const size_t count = job->reference_count;
    g_autofree Entry *entries = g_new(Entry, count);
    for (size_t i = 0; i < count; i++)
        entries[i] = pack(&job->references[i], ranks[job->references[i].subject]);
    g_autofree Entry *sorted = sorted_copy(entries, count, 2 * (HPSORT_FIRST_SYMBOL + (size_t)symbols->len));

    GArray *references = g_array_sized_new(false, false, sizeof(HpsortReference), count);
    if (count <= MOST_IN_ROUNDS)
        append_in_rounds(references, entries, sorted, count);
    else
        append(references, sorted, count);
    return references;
}
