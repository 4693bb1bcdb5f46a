/* Crawlers from the Life Lexicon, Johnston and Greene's book, and Mitchell Riley's hunt of 2025.
 * This only labels finds; it has no part in finding or ranking them. */
#include "base/number.h"
#include "search/crawlers/score.h"

#include <stdlib.h>
#include <string.h>

#define NAMED(name) name, "variant of the " name

static const struct {
    int major, minor, period;
    const char *reagents[2], *name;
    const char *kin; /* for the same motion on other reagents */
} KNOWN[] = {
    {17, 0, 45, {"blinker"}, NAMED("17c/45 crawler (Caterpillar)")},
    {31, 0, 240, {"block"}, NAMED("31c/240 crawler (Centipede)")},
    {23, 5, 79, {"glider"}, NAMED("(23,5)c/79 climber (Waterbear)")},
    {13, 1, 31, {"glider"}, NAMED("(13,1)c/31 climber")},
    {27, 1, 72, {"glider"}, NAMED("(27,1)c/72 climber")},
    {34, 7, 156, {"glider"}, NAMED("(34,7)c/156 climber")},
    {24, 14, 110, {"beehive", "block"}, NAMED("find by Mitchell Riley")},
    {33, 9, 141, {"block", "block"}, NAMED("find by Mitchell Riley")},
    {10, 3, 135, {"beehive"}, NAMED("find by Mitchell Riley")},
    {32, 10, 110, {"honey-farm"}, NAMED("find by Mitchell Riley")},
    {32, 10, 110, {"blinker", "honey-farm"}, NAMED("find by Mitchell Riley")},
};

static bool is_of_kind(const viv_scenario *scenario, int index, const char *kind) {
    const viv_variants *variants = &scenario->hunt->variants;
    if (index >= scenario->count || kind == NULL) {
        return index >= scenario->count && kind == NULL;
    }
    uint32_t reagent = variants->at[scenario->reagents[index].piece.variant].reagent;
    return strcmp(variants->kinds[reagent], kind) == 0;
}

static bool has_reagents(const viv_scenario *scenario, const char *const kinds[2]) {
    return (is_of_kind(scenario, 0, kinds[0]) && is_of_kind(scenario, 1, kinds[1])) ||
           (is_of_kind(scenario, 0, kinds[1]) && is_of_kind(scenario, 1, kinds[0]));
}

const char *viv_known_crawler(const viv_scenario *scenario, const viv_reaction *reaction) {
    int64_t major = viv_max(abs(reaction->dx), abs(reaction->dy));
    int64_t minor = viv_min(abs(reaction->dx), abs(reaction->dy));
    const char *label = NULL;
    for (size_t i = 0; i < sizeof KNOWN / sizeof *KNOWN; i++) {
        if (KNOWN[i].period == reaction->period && KNOWN[i].major == major &&
            KNOWN[i].minor == minor && reaction->transform == VIV_IDENTITY) {
            if (has_reagents(scenario, KNOWN[i].reagents)) {
                return KNOWN[i].name;
            }
            label = KNOWN[i].kin;
        }
    }
    return label;
}
