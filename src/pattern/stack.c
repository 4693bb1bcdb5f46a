#include "pattern/stack.h"

#include "base/error.h"
#include "base/table.h"

#include <stdlib.h>

void viv_stack_of(viv_stack *stack, const viv_tree *planes, int count, viv_i128 x, viv_i128 y,
                  int level, viv_window_parents *parents) {
    stack->count = count;
    for (int plane = 0; plane < count; plane++) {
        stack->planes[plane] = viv_window_of_tree(planes[plane], x, y, level, &parents[plane]);
    }
}

void viv_stack_quadrant(viv_stack *inner, const viv_stack *stack, int quadrant) {
    inner->count = stack->count;
    for (int plane = 0; plane < stack->count; plane++) {
        inner->planes[plane] = viv_window_quadrant(&stack->planes[plane], quadrant);
    }
}

bool viv_stack_key(const viv_stack *stack, uint64_t *key) {
    bool any = false;
    for (int plane = 0; plane < stack->count; plane++, key += 4) {
        any |= viv_window_key(&stack->planes[plane], key);
    }
    return any;
}

/* From the highest plane down, this keeps the cells that have each bit, if any do. */
static unsigned top_code_of_tile(const viv_stack *stack) {
    uint64_t best[VIV_TILE_SIDE];
    unsigned code = 0;
    memset(best, 0xff, sizeof best);
    for (int plane = stack->count - 1; plane >= 0; plane--) {
        uint64_t rows[VIV_TILE_SIDE];
        uint64_t any = 0;
        viv_window_read(&stack->planes[plane], rows);
        for (int y = 0; y < VIV_TILE_SIDE; y++) {
            rows[y] &= best[y];
            any |= rows[y];
        }
        if (any != 0) {
            code |= 1U << plane;
            memcpy(best, rows, sizeof best);
        }
    }
    return code;
}

static viv_status raise_top_code(const viv_stack *stack, viv_table *seen, unsigned *code,
                                 viv_error *error) {
    uint64_t key[VIV_STACK_KEY_WORDS];
    if (!viv_stack_key(stack, key) || viv_table_lookup(seen, key, seen->key_words) != NULL) {
        return VIV_OK;
    }
    if (stack->planes[0].level == VIV_TILE_LEVEL) {
        *code = (unsigned)viv_max(*code, top_code_of_tile(stack));
        return VIV_OK;
    }
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        viv_stack inner;
        viv_stack_quadrant(&inner, stack, quadrant);
        VIV_TRY(raise_top_code(&inner, seen, code, error));
    }
    return viv_table_add(seen, key, seen->key_words, key, error);
}

viv_status viv_find_top_code(const viv_tree planes[VIV_MOST_PLANES], unsigned *code,
                             viv_error *error) {
    int count = viv_planes_in_use(planes);
    viv_window_parents *parents = malloc((size_t)count * sizeof *parents);
    if (parents == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    viv_rect extent = viv_planes_extent(planes);
    viv_stack stack;
    viv_stack_of(&stack, planes, count, extent.x, extent.y, VIV_TOP_LEVEL - 1, parents);
    viv_table seen = viv_table_of(4 * (size_t)count, 0, NULL);
    *code = 0;
    viv_status status = raise_top_code(&stack, &seen, code, error);
    viv_table_free(&seen);
    free(parents);
    return status;
}
