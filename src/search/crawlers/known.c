/* Crawlers from the Life Lexicon, Johnston and Greene's book, and Mitchell Riley's hunt of 2025.
 * This only labels finds; it has no part in finding or ranking them. */
#include "base/number.h"
#include "search/crawlers/score.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    int major, minor, period;
    const char *reagents, *name;
} KNOWN[] = {
    {17, 0, 45, "blinker", "17c/45 pi crawler (Caterpillar)"},
    {31, 0, 240, "block", "31c/240 Herschel crawler (Centipede)"},
    {23, 5, 79, "glider", "(23,5)c/79 Herschel climber (Waterbear)"},
    {13, 1, 31, "glider", "(13,1)c/31 B-heptomino climber"},
    {27, 1, 72, "glider", "(27,1)c/72 Herschel climber"},
    {34, 7, 156, "glider", "(34,7)c/156 Herschel climber"},
    {24, 14, 110, "beehive + block", "found by Mitchell Riley"},
    {33, 9, 141, "block + block", "found by Mitchell Riley"},
    {10, 3, 135, "beehive", "found by Mitchell Riley"},
    {32, 10, 110, "honey-farm", "found by Mitchell Riley"},
    {32, 10, 110, "blinker + honey-farm", "found by Mitchell Riley"},
};

const char *viv_known_crawler(const viv_find *find) {
    const viv_reaction *reaction = &find->reaction;
    int64_t major = viv_max(abs(reaction->dx), abs(reaction->dy));
    int64_t minor = viv_min(abs(reaction->dx), abs(reaction->dy));
    for (size_t i = 0; i < sizeof KNOWN / sizeof *KNOWN; i++) {
        if (KNOWN[i].period == reaction->period && KNOWN[i].major == major &&
            KNOWN[i].minor == minor && reaction->transform == VIV_IDENTITY &&
            strcmp(KNOWN[i].reagents, find->reagents) == 0) {
            return KNOWN[i].name;
        }
    }
    return NULL;
}
