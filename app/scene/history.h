/* A stack of patterns that forgets its oldest when it grows too large. */
#ifndef VIV_SCENE_HISTORY_H
#define VIV_SCENE_HISTORY_H

#include <vivace/vivace.h>

enum {
    HISTORY_LONGEST = 1024
};

typedef struct history {
    uint64_t most_bytes; /* the newest pattern is kept whatever its size */
    uint64_t bytes;
    int first, count;
    struct {
        viv_pattern *pattern, *companion;
        uint64_t bytes;
    } entries[HISTORY_LONGEST];
} history;

/* Takes both over. The companion may be NULL; it shares its cells with others, and is not counted.
 */
void history_push(history *stack, viv_pattern *pattern, viv_pattern *companion);
/* NULL if there is none. */
const viv_pattern *history_newest(const history *stack);
/* Frees the newest, and hands its companion over. */
viv_pattern *history_pop(history *stack);
void history_clear(history *stack);

#endif
