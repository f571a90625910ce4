/* The assembler's hottest loop. GHashTable would need a folded, terminated copy of each name looked up. */
#include "asm/names.h"

#include "asm/characters.h"

enum { FIRST_SLOTS = 4096, BLOCK_SIZE = 64 << 10 };

void names_init(Names *names, unsigned most)
{
    *names = (Names){.slots = g_new0(Symbol *, FIRST_SLOTS),
                     .mask = FIRST_SLOTS - 1,
                     .most = most,
                     .blocks = g_ptr_array_new_with_free_func(g_free)};
}

void names_clear(Names *names)
{
    g_free(names->slots);
    g_ptr_array_unref(names->blocks);
}

Symbol *names_anonymous(Names *names, const char *text, size_t length)
{
    const size_t size = (sizeof(Symbol) + length + _Alignof(Symbol)) & -_Alignof(Symbol);
    if (size > names->free_size) {
        names->free_size = MAX(size, BLOCK_SIZE);
        names->free_space = g_malloc(names->free_size);
        g_ptr_array_add(names->blocks, names->free_space);
    }
    Symbol *symbol = (Symbol *)names->free_space;
    names->free_space += size;
    names->free_size -= size;

    *symbol = (Symbol){.length = length};
    for (size_t i = 0; i < length; i++)
        symbol->name[i] = folded(text[i]);
    symbol->name[length] = '\0';
    return symbol;
}

static void grow(Names *names)
{
    const uint32_t mask = names->mask * 4 + 3;
    Symbol **slots = g_new0(Symbol *, (size_t)mask + 1);
    for (uint32_t old = 0; old <= names->mask; old++) {
        if (!names->slots[old])
            continue;
        uint32_t i = names->slots[old]->hash & mask;
        while (slots[i])
            i = (i + 1) & mask;
        slots[i] = names->slots[old];
    }
    g_free(names->slots);
    names->slots = slots;
    names->mask = mask;
}

static bool spells(const Symbol *symbol, const char *text, size_t length)
{
    if (symbol->length != length)
        return false;
    for (size_t i = 0; i < length; i++)
        if (symbol->name[i] != text[i] && symbol->name[i] != folded(text[i]))
            return false;
    return true;
}

Symbol *names_intern(Names *names, const char *text, size_t length)
{
    uint32_t hash = 2166136261; /* FNV-1a, blind to the bit that tells the cases apart */
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (text[i] & ~040)) * 16777619;
    hash ^= hash >> 15;

    uint32_t i = hash & names->mask;
    for (; names->slots[i]; i = (i + 1) & names->mask)
        if (names->slots[i]->hash == hash && spells(names->slots[i], text, length))
            return names->slots[i];

    if (names->count == names->most)
        return names->surplus = names->surplus ? names->surplus : names_anonymous(names, text, length);
    Symbol *symbol = names->slots[i] = names_anonymous(names, text, length);
    symbol->hash = hash;
    if (++names->count > names->mask / 2)
        grow(names);
    return symbol;
}

void names_forget_meanings(Names *names)
{
    for (uint32_t i = 0; i <= names->mask; i++)
        if (names->slots[i])
            names->slots[i]->is = (Meaning){0};
}
