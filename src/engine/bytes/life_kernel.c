/* The course of the live cells under LifeHistory, where there is no state 6. Compiled once for each
 * instruction set. The tiles are folded as engine/hash/fold.h says, so the first half of the lines
 * hold their middles. */
#include "engine/bytes/leaves.h"
#include "engine/hash/fold.h"

viv_life_course VIV_FOR_THIS_CPU(viv_follow_life);
void VIV_FOR_THIS_CPU(viv_follow_life)(const viv_hash_tile *tiles, int count, int generations,
                                       viv_hash_leaf *const *courses) {
    line live[LINES + 1];
    line ever[LINES];
    line always[LINES];
    live[LINES] = (line){0};
    for (int first = 0; first < count; first += GROUP) {
        for (int place = 0; place < GROUP; place++) {
            load_tile(live, place, &tiles[first + place < count ? first + place : first]);
        }
        memcpy(ever, live, LINES / 2 * sizeof *live);
        memcpy(always, live, LINES / 2 * sizeof *live);
        for (int left = generations - 1; left >= 0; left--) {
            step_life_lines(live, LINES / 2 + left);
            for (int i = 0; i < LINES / 2; i++) {
                for (int w = 0; w < LINE_WORDS; w++) {
                    ever[i].words[w] |= live[i].words[w];
                    always[i].words[w] &= live[i].words[w];
                }
            }
        }
        for (int place = 0; place < GROUP && first + place < count; place++) {
            store_middle(live, place, &courses[first + place][VIV_LIVE_AT_END]);
            store_middle(ever, place, &courses[first + place][VIV_EVER_LIVE]);
            store_middle(always, place, &courses[first + place][VIV_ALWAYS_LIVE]);
        }
    }
}
