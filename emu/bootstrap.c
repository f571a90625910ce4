/* The bootstraps that DEC's handbooks have the operator toggle in. What they read relies on their very
 * addresses, so they cannot be improved. */
#include "emu/bus.h"

typedef struct {
    uint16_t origin, start, length;
    uint16_t words[34];
} Bootstrap;

static const Bootstrap rk8e = {00030, 00030, 2, {06743, 05031}};

static const Bootstrap tc08 = {
    07613, 07613, 9, {06774, 01222, 06766, 06771, 05216, 01223, 05215, 00600, 00220}};

static const Bootstrap td8e = {07300, 07300, 27, {01312, 04312, 04312, 06773, 05303, 06777, 03726,
                                                  02326, 05303, 05732, 02000, 01300, 06774, 06771,
                                                  05315, 06776, 00331, 01327, 07640, 05315, 02321,
                                                  05712, 07354, 07756, 07747, 00077, 07400}};

static const Bootstrap rx8e = {00024, 00033, 30, {07126, 01060, 06751, 07201, 04053, 04053, 07104, 06755,
                                                  05054, 06754, 07450, 07610, 05046, 01060, 07041, 01061,
                                                  03060, 05024, 06751, 04053, 03002, 02050, 05047, 00000,
                                                  06753, 05033, 06752, 05453, 07024, 06030}};

static const Bootstrap rx28 = {
    00020, 00033, 34, {01061, 01046, 00060, 03061, 07327, 01061, 06751, 07201, 04053, 04053, 07104, 06755,
                       05054, 06754, 07450, 05020, 01061, 06751, 01061, 00046, 01032, 03060, 00360, 04053,
                       03002, 02050, 05047, 00000, 06753, 05033, 06752, 05453, 00420, 00020}};

enum { TC08_WORD_COUNT = 07754, TC08_ADDRESS = 07755 };

static const Bootstrap *bootstrap_for(const Pdp8 *m, Pdp8Drive drive)
{
    if (drive == PDP8_RX0)
        return m->state.storage.has_rx28 ? &rx28 : &rx8e;
    return drive == PDP8_TD0 ? &td8e : drive == PDP8_DT0 ? &tc08 : &rk8e;
}

void pdp8_boot(Pdp8 *m, Pdp8Drive drive)
{
    const Bootstrap *bootstrap = bootstrap_for(m, drive);
    pdp8_clear(m);
    for (unsigned i = 0; i < bootstrap->length; i++)
        pdp8_write(m, bootstrap->origin + i, bootstrap->words[i]);
    if (bootstrap == &tc08) {
        pdp8_write(m, TC08_WORD_COUNT, 07577);
        pdp8_write(m, TC08_ADDRESS, 07577);
    }
    pdp8_start_at(m, bootstrap->start);
}
