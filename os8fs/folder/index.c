#include "os8fs/folder/index.h"

#include <dirent.h>
#include <string.h>

#include "base/hostfile.h"
#include "base/path.h"
#include "base/system.h"
#include "base/text.h"

/* An index lasts this many times as long as it took to make. */
enum { LIFE_PER_COST = 10 };

static bool is_file(const FolderIndex *index, const char *spelling)
{
    g_autofree char *path = path_in(index->path, spelling);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static void add_item(FolderIndex *index, const struct dirent *item)
{
    if (item->d_name[0] == '.')
        return;
    if (!system_is_surely_regular(item) && !is_file(index, item->d_name))
        return;
    FolderIndexEntry entry = {0};
    if (!name_parse(item->d_name, &entry.name, NULL) || g_str_has_suffix(item->d_name, ".")) {
        g_ptr_array_add(index->unnameable, g_strdup(item->d_name));
        return;
    }
    g_strlcpy(entry.spelling.text, item->d_name, sizeof entry.spelling.text);
    g_array_append_val(index->entries, entry);
}

/* Of names that differ only in case, the one nearest to lower case comes first. */
static int compare_entries(const void *first, const void *second)
{
    const FolderIndexEntry *a = first;
    const FolderIndexEntry *b = second;
    const int order = name_compare(&a->name, &b->name);
    return order ? order : strcmp(b->spelling.text, a->spelling.text);
}

/* Keeps one entry for each name. The other spellings count as files that OS/8 cannot name. */
static void merge_clashes(FolderIndex *index)
{
    FolderIndexEntry *entries = (FolderIndexEntry *)index->entries->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < index->entries->len; i++) {
        if (kept > 0 && name_equal(&entries[kept - 1].name, &entries[i].name)) {
            entries[kept - 1].clashes++;
            entries[kept - 1].clashing = entries[i].spelling;
            g_ptr_array_add(index->unnameable, g_strdup(entries[i].spelling.text));
        } else {
            entries[kept++] = entries[i];
        }
    }
    g_array_set_size(index->entries, kept);
}

bool index_scan(FolderIndex *index, GError **error)
{
    if (index->entries)
        return true;
    const int64_t start = g_get_monotonic_time();
    stat(index->path, &index->seen);
    DIR *stream = opendir(index->path); /* GDir does not give an entry's type, which saves a stat of each */
    if (!stream)
        return error_set_errno(error, index->path);
    index->entries = g_array_new(FALSE, FALSE, sizeof(FolderIndexEntry));
    index->unnameable = g_ptr_array_new_with_free_func(g_free);
    for (const struct dirent *item = readdir(stream); item; item = readdir(stream))
        add_item(index, item);
    closedir(stream);
    g_array_sort(index->entries, compare_entries);
    merge_clashes(index);
    g_ptr_array_sort(index->unnameable, path_compare_indirect);
    index->expiry = start + LIFE_PER_COST * (g_get_monotonic_time() - start);
    return true;
}

void index_forget(FolderIndex *index)
{
    g_clear_pointer(&index->entries, g_array_unref);
    g_clear_pointer(&index->unnameable_by_name, g_hash_table_unref);
    g_clear_pointer(&index->unnameable, g_ptr_array_unref);
}

void index_expire(FolderIndex *index)
{
    struct stat now;
    const bool has_changed = stat(index->path, &now) != 0 || !hostfile_is_unchanged(&index->seen, &now);
    if (has_changed || g_get_monotonic_time() >= index->expiry)
        index_forget(index);
}

/* The entry of that name, or NULL. Either way `position` is where it belongs. */
static FolderIndexEntry *search(const FolderIndex *index, const Os8Name *name, unsigned *position)
{
    FolderIndexEntry *entries = (FolderIndexEntry *)index->entries->data;
    unsigned low = 0;
    unsigned high = index->entries->len;
    while (low < high) {
        const unsigned middle = (low + high) / 2;
        if (name_compare(&entries[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *position = low;
    if (low == index->entries->len || !name_equal(&entries[low].name, name))
        return NULL;
    return &entries[low];
}

/* Whether the host still has what the entry says; or, with none, has the name in neither of the usual cases.
 */
static bool is_current(const FolderIndex *index, const Os8Name *name, const FolderIndexEntry *entry)
{
    if (!entry)
        return !is_file(index, name_host(name).text) && !is_file(index, name_text(name).text);
    if (entry->clashes > 0 && !is_file(index, entry->clashing.text))
        return false;
    return is_file(index, entry->spelling.text);
}

const FolderIndexEntry *index_find(FolderIndex *index, const Os8Name *name)
{
    unsigned position;
    if (!name_is_plain(name))
        return NULL;
    if (index->entries && !is_current(index, name, search(index, name, &position)))
        index_forget(index);
    if (!index_scan(index, NULL))
        return NULL;
    return search(index, name, &position);
}

const FolderIndexEntry *index_recall(FolderIndex *index, const Os8Name *name)
{
    unsigned position;
    const FolderIndexEntry *entry = index->entries ? search(index, name, &position) : NULL;
    return entry ? entry : index_find(index, name);
}

unsigned index_range(const FolderIndex *index, const Os8Name *pattern, unsigned *end)
{
    NameText prefix = name_text(pattern);
    prefix.text[strcspn(prefix.text, "*?.")] = 0;
    if (prefix.text[0] == 0) {
        *end = index->entries->len;
        return 0;
    }
    const Os8Name lowest = name_of(prefix.text);
    unsigned first;
    search(index, &lowest, &first);
    for (*end = first; *end < index->entries->len; ++*end) {
        const NameText name = name_text(&g_array_index(index->entries, FolderIndexEntry, *end).name);
        if (!g_str_has_prefix(name.text, prefix.text))
            break;
    }
    return first;
}

static const char *match_unnameable(const FolderIndex *index, const char *pattern)
{
    GHashTableIter iterator;
    void *capitals;
    void *name;
    g_hash_table_iter_init(&iterator, index->unnameable_by_name);
    while (g_hash_table_iter_next(&iterator, &capitals, &name))
        if (text_matches_wildcards(capitals, pattern))
            return name;
    return NULL;
}

const char *index_find_unnameable(FolderIndex *index, const char *text)
{
    if (!index_scan(index, NULL))
        return NULL;
    if (!index->unnameable_by_name) {
        index->unnameable_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (unsigned i = 0; i < index->unnameable->len; i++) {
            char *name = index->unnameable->pdata[i];
            g_hash_table_insert(index->unnameable_by_name, g_ascii_strup(name, path_extension(name) - name),
                                name);
            g_hash_table_insert(index->unnameable_by_name, g_ascii_strup(name, -1), name);
        }
    }
    g_autofree char *capitals = g_ascii_strup(text, -1);
    if (strchr(text, '_') && strpbrk(text, "*?"))
        return match_unnameable(index, capitals);
    return g_hash_table_lookup(index->unnameable_by_name, capitals);
}

void index_add(FolderIndex *index, const Os8Name *name)
{
    unsigned position;
    const FolderIndexEntry entry = {.name = *name, .spelling = name_host(name)};
    if (index->entries && !search(index, name, &position))
        g_array_insert_val(index->entries, position, entry);
    stat(index->path, &index->seen);
}

void index_remove(FolderIndex *index, const Os8Name *name)
{
    unsigned position;
    if (index->entries && search(index, name, &position))
        g_array_remove_index(index->entries, position);
    stat(index->path, &index->seen);
}
