/* x86-64 code for the System V calling convention. Traces use only registers that a callee may change:
 *   eax AC    ecx X    edx the PC, between traces    rsi the slots    rdi the machine
 *   r8 fuel   r9d the link, as bit 12                r10d the data field, as an address    r11d spare */
#include "emu/emit.h"

#if EMIT_SUPPORTED

#include <string.h>

#define CPU(member) offsetof(Pdp8, state.cpu.member)
#define PUT(text) put(c, text, sizeof(text) - 1)
#define PUT32(text, value) (PUT(text), put32(c, value))

enum { EAX, ECX, EDX };
enum { LEAVE_SLOT = -1 };

static void put(Code *c, const void *bytes, size_t size)
{
    memcpy(c->bytes + c->size, bytes, size);
    c->size += size;
}

static void put8(Code *c, uint8_t byte)
{
    put(c, &byte, 1);
}

static void put32(Code *c, uint32_t value)
{
    put(c, &value, 4);
}

/* The end of an instruction with [rdi + offset]. */
static void member(Code *c, unsigned reg, size_t offset)
{
    put8(c, (offset < 128 ? 0x47 : 0x87) | reg << 3);
    put(c, &offset, offset < 128 ? 1 : 4);
}

static void word(Code *c, unsigned reg, unsigned operand)
{
    if (operand == AT_X) {
        put8(c, 0x84 | reg << 3);
        PUT32("\x4f", offsetof(Pdp8, state.core)); /* [rdi + 2 * rcx + core] */
    } else {
        member(c, reg, operand == AT_MQ ? CPU(mq) : offsetof(Pdp8, state.core) + 2 * (size_t)operand);
    }
}

#define MEMBER(text, reg, offset) (PUT(text), member(c, reg, offset))
#define WORD_AT(text, reg, operand) (PUT(text), word(c, reg, operand))

/* clang-format off */
size_t emit_runtime(Code *c)
{
    PUT("\x51\x4c\x8b\x01\x49\x89\xd3");                          /* push rcx; mov r8, [rcx]; mov r11, rdx */
    MEMBER("\x0f\xb6", EDX, CPU(ifield));   PUT("\xc1\xe2\x0c");  /* movzx edx; shl edx, 12 */
    MEMBER("\x66\x0b", EDX, CPU(pc));                             /* or dx */
    MEMBER("\x0f\xb7", EAX, CPU(ac));                             /* movzx eax */
    MEMBER("\x44\x0f\xb6", 1, CPU(link));   PUT("\x41\xc1\xe1\x0c"); /* movzx r9d; shl r9d, 12 */
    MEMBER("\x44\x0f\xb6", 2, CPU(dfield)); PUT("\x41\xc1\xe2\x0c"); /* movzx r10d; shl r10d, 12 */
    PUT("\x41\xff\xe3");                                          /* jmp r11 */
    size_t leave = c->size;
    MEMBER("\x66\x89", EAX, CPU(ac));                             /* mov ax */
    PUT("\x41\x0f\xba\xe1\x0c"); MEMBER("\x0f\x92", 0, CPU(link));   /* bt r9d, 12; setc */
    PUT("\x41\xc1\xea\x0c");     MEMBER("\x44\x88", 2, CPU(dfield)); /* shr r10d, 12; mov r10b */
    PUT("\x59\x4c\x89\x01\x89\xd0\xc3");                          /* pop rcx; mov [rcx], r8; mov eax, edx; ret */
    return leave;
}

void emit_set_ac(Code *c, unsigned value)       { PUT32("\xb8", value); }                /* mov eax */
void emit_load_ac(Code *c, unsigned operand)    { WORD_AT("\x0f\xb7", EAX, operand); }   /* movzx eax */
void emit_add(Code *c, unsigned operand)        { WORD_AT("\x66\x03", EAX, operand); }   /* add ax */
void emit_and(Code *c, unsigned operand)        { WORD_AT("\x66\x23", EAX, operand); }   /* and ax */
void emit_or(Code *c, unsigned operand)         { WORD_AT("\x66\x0b", EAX, operand); }   /* or ax */
void emit_add_constant(Code *c, unsigned value) { PUT32("\x05", value); }                /* add eax */
void emit_xor_constant(Code *c, unsigned value) { PUT32("\x35", value); }                /* xor eax */
void emit_mask_ac(Code *c)                      { PUT32("\x25", WORD); }                 /* and eax */
void emit_or_data_field(Code *c) { PUT("\x44\x89\xd1\xc1\xe9\x09\x09\xc8"); } /* eax |= r10d >> 9 */
void emit_set_link(Code *c, bool link)          { PUT32("\x41\xb9", link * LINK); }      /* mov r9d */
void emit_flip_link(Code *c)                    { PUT32("\x41\x81\xf1", LINK); }         /* xor r9d */
void emit_carry_to_link(Code *c)                { PUT("\x41\x31\xc1"); }                 /* xor r9d, eax */
void emit_shift_in_link(Code *c)  { PUT("\x41\x0f\xba\xe1\x0c\x11\xc0"); }    /* bt r9d, 12; adc eax, eax */
void emit_merge_link(Code *c) { PUT32("\x41\x81\xe1", LINK); PUT("\x44\x09\xc8"); } /* and r9d; or eax, r9d */
void emit_store_ac(Code *c, unsigned operand)   { WORD_AT("\x66\x89", EAX, operand); }   /* mov ax */
void emit_increment_x(Code *c)     { PUT32("\xff\xc1\x81\xe1", WORD); }                  /* inc ecx; and ecx */
void emit_store_x(Code *c, unsigned address)    { WORD_AT("\x66\x89", ECX, address); }   /* mov cx */
void emit_add_data_field(Code *c)               { PUT("\x44\x09\xd1"); }                 /* or ecx, r10d */
void emit_set_data_field(Code *c, unsigned field) { PUT32("\x41\xba", field); }          /* mov r10d */
void emit_data_field_from_x(Code *c) { PUT32("\x83\xe1\x38\x44\x69\xd1", 01000); } /* and ecx; imul r10d, ecx */
void emit_test_ac(Code *c, unsigned bits)       { PUT32("\xa9", bits); }                 /* test eax */
void emit_test_link(Code *c)                    { PUT32("\x41\xf7\xc1", LINK); }         /* test r9d */
void emit_compare_pc(Code *c, unsigned address) { PUT32("\x81\xfa", address); }          /* cmp edx */
void emit_return_pc(Code *c)       { PUT("\xff\x66"); put8(c, 8 * LEAVE_SLOT & 0xff); }  /* jmp [rsi - 8] */
/* clang-format on */

void emit_swap_mq(Code *c)
{
    WORD_AT("\x0f\xb7", ECX, AT_MQ); /* movzx ecx */
    emit_store_ac(c, AT_MQ);
    PUT("\x89\xc8"); /* mov eax, ecx */
}

void emit_rotate_right(Code *c, unsigned width, unsigned places)
{
    PUT("\x89\xc1\xc1\xe1"); /* mov ecx, eax; shl ecx */
    put8(c, width - places);
    PUT("\xc1\xe8"); /* shr eax */
    put8(c, places);
    PUT("\x09\xc8"); /* or eax, ecx */
}

void emit_store_constant(Code *c, unsigned operand, unsigned value)
{
    WORD_AT("\x66\xc7", 0, operand); /* mov word */
    put(c, &value, 2);
}

void emit_set_flag(Code *c, size_t offset_in_machine, bool value)
{
    MEMBER("\xc6", 0, offset_in_machine); /* mov byte */
    put8(c, value);
}

void emit_and_flag(Code *c, size_t offset_in_machine, size_t other)
{
    MEMBER("\x0f\xb6", ECX, other);         /* movzx ecx */
    MEMBER("\x20", ECX, offset_in_machine); /* and cl */
}

void emit_load_x(Code *c, unsigned address, bool incremented)
{
    WORD_AT("\x0f\xb7", ECX, address); /* movzx ecx */
    if (incremented)
        emit_increment_x(c);
}

void emit_add_field(Code *c, unsigned field)
{
    if (field)
        PUT32("\x81\xc9", field); /* or ecx */
}

void emit_increment(Code *c, unsigned operand)
{
    WORD_AT("\x0f\xb7", EDX, operand); /* movzx edx */
    PUT32("\xff\xc2\x81\xe2", WORD);   /* inc edx; and edx */
    WORD_AT("\x66\x89", EDX, operand); /* mov dx */
}

void emit_test_flag(Code *c, size_t offset_in_machine)
{
    MEMBER("\x80", 7, offset_in_machine); /* cmp byte, 0 */
    put8(c, 0);
}

void emit_test_marks(Code *c, unsigned bits)
{
    PUT32("\xf6\x84\x0f", offsetof(Pdp8, marks)); /* test byte [rdi + rcx + marks] */
    put8(c, bits);
}

void emit_compare_x(Code *c, unsigned bits, unsigned value)
{
    if (bits == WORD) {
        PUT32("\x81\xf9", value); /* cmp ecx */
        return;
    }
    PUT32("\x8d\x91", -value);          /* lea edx, [rcx - value] */
    PUT32("\xf7\xc2", ~(WORD & ~bits)); /* test edx */
}

size_t emit_branch(Code *c, bool if_zero)
{
    put8(c, 0x0f);
    put8(c, if_zero ? 0x84 : 0x85); /* jz or jnz */
    put32(c, 0);
    return c->size;
}

size_t emit_take_fuel(Code *c)
{
    PUT32("\x49\x81\xe8", 0); /* sub r8 */
    PUT32("\x0f\x88", 0);     /* js */
    return c->size;
}

void emit_fix_fuel(Code *c, size_t take, int32_t fuel)
{
    memcpy(c->bytes + take - 10, &fuel, 4);
}

void emit_land(Code *c, size_t branch)
{
    uint32_t distance = c->size - branch;
    memcpy(c->bytes + branch - 4, &distance, 4);
}

void emit_refund(Code *c, int32_t fuel)
{
    if (fuel)
        PUT32("\x49\x81\xc0", fuel); /* add r8 */
}

void emit_loop(Code *c, size_t offset)
{
    put8(c, 0xe9); /* jmp */
    put32(c, offset - c->size - 4);
}

void emit_jump(Code *c, unsigned address)
{
    PUT32("\xba", address);         /* mov edx */
    PUT32("\xff\xa6", 8 * address); /* jmp [rsi + slot] */
}

void emit_jump_to_x(Code *c, unsigned field)
{
    PUT32("\x8d\x91", field);         /* lea edx, [rcx + field] */
    PUT32("\xff\xa4\xce", 8 * field); /* jmp [rsi + 8 * rcx + slot] */
}

void emit_jump_by_x(Code *c, unsigned address, unsigned first_slot)
{
    PUT32("\xba", address);                /* mov edx */
    PUT32("\xff\xa4\xce", 8 * first_slot); /* jmp [rsi + 8 * rcx + slot] */
}

void emit_return(Code *c, uint32_t result)
{
    PUT32("\xba", result); /* mov edx */
    emit_return_pc(c);
}

#endif
