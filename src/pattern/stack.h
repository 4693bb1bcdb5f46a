/* A stack is a window on each bit plane of a pattern, all on the same square. */
#ifndef VIV_PATTERN_STACK_H
#define VIV_PATTERN_STACK_H

#include "pattern/window.h"

enum {
    VIV_STACK_KEY_WORDS = 4 * VIV_MOST_PLANES
};

typedef struct viv_stack {
    int count;
    viv_window planes[VIV_MOST_PLANES];
} viv_stack;

/* There must be parents for each of the `count` planes. */
void viv_stack_of(viv_stack *stack, const viv_tree *planes, int count, viv_i128 x, viv_i128 y,
                  int level, viv_window_parents *parents);
void viv_stack_quadrant(viv_stack *inner, const viv_stack *stack, int quadrant);
/* Fills four words of a hash table's key for each plane. Returns false if no plane shows a cell. */
bool viv_stack_key(const viv_stack *stack, uint64_t *key);

/* Finds the highest code of any cell. */
viv_status viv_find_top_code(const viv_tree planes[VIV_MOST_PLANES], unsigned *code,
                             viv_error *error);

#endif
