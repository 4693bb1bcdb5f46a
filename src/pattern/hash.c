/* A pattern's hash is the sum of X^x Y^y over its cells, modulo a prime, where (x, y) counts from
 * the corner of its bounding box. So it does not depend on how the cells are cut into nodes, and a
 * node's own sum serves wherever the node lies. Each further bit plane is weighted by a power of Z.
 */
#include <vivace/algebra.h>

#include "base/error.h"
#include "base/table.h"
#include "pattern/tree.h"

#define PRIME ((UINT64_C(1) << 61) - 1)
#define X UINT64_C(0x1e3779b97f4a7c15)
#define Y UINT64_C(0x1f58476d1ce4e5b9)
#define Z UINT64_C(0x14d049bb133111eb)

static uint64_t reduce(viv_u128 value) {
    uint64_t folded = (uint64_t)(value & PRIME) + (uint64_t)(value >> 61);
    folded = (folded & PRIME) + (folded >> 61);
    return folded >= PRIME ? folded - PRIME : folded;
}

static uint64_t multiply(uint64_t a, uint64_t b) {
    return reduce((viv_u128)a * b);
}

typedef struct hasher {
    uint64_t of_column[VIV_TILE_SIDE];                   /* X^i */
    uint64_t across[VIV_TOP_LEVEL], down[VIV_TOP_LEVEL]; /* X^(2^i) and Y^(2^i) */
    viv_table sums;
    const viv_cancel *cancel;
} hasher;

static uint64_t sum_of_tile(const hasher *state, const viv_leaf *tile) {
    uint64_t sum = 0;
    for (int y = VIV_TILE_SIDE - 1; y >= 0; y--) {
        viv_u128 row = (viv_u128)sum * Y;
        for (uint64_t cells = tile->rows[y]; cells != 0; cells &= cells - 1) {
            row += state->of_column[__builtin_ctzll(cells)];
        }
        sum = reduce(row);
    }
    return sum;
}

static viv_status sum_of(hasher *state, const viv_node *node, uint64_t *sum, viv_error *error) {
    uint64_t key = (uintptr_t)node;
    *sum = 0;
    if (node == NULL || viv_table_find(&state->sums, &key, 1, sum, sizeof *sum)) {
        return VIV_OK;
    }
    VIV_TRY(viv_check_cancel(state->cancel, error));
    if (node->level == VIV_TILE_LEVEL) {
        *sum = sum_of_tile(state, (const viv_leaf *)node);
    }
    for (int quadrant = 0; quadrant < 4 && node->level > VIV_TILE_LEVEL; quadrant++) {
        uint64_t part = 0;
        VIV_TRY(sum_of(state, ((const viv_branch *)node)->children[quadrant], &part, error));
        part = quadrant & 1 ? multiply(part, state->across[node->level - 1]) : part;
        part = quadrant & 2 ? multiply(part, state->down[node->level - 1]) : part;
        *sum = reduce((viv_u128)*sum + part);
    }
    return node->references > 1 ? viv_table_add(&state->sums, &key, 1, sum, error) : VIV_OK;
}

/* Gives the exponent that moves a node's first cell from `inside` to `wanted`. By Fermat's little
 * theorem, X^(PRIME - 1 - n) undoes X^n. */
static uint64_t exponent_of_move(uint64_t inside, int64_t wanted) {
    return PRIME - 1 - inside % (PRIME - 1) + (uint64_t)wanted % (PRIME - 1);
}

static uint64_t place_sum(const hasher *state, uint64_t sum, viv_tree tree, viv_rect extent) {
    viv_rect bounds = viv_tree_bounds(tree);
    uint64_t right = exponent_of_move(tree.root->left, bounds.x - extent.x);
    uint64_t down = exponent_of_move(tree.root->top, bounds.y - extent.y);
    for (int i = 0; i < 64; i++) {
        sum = right >> i & 1 ? multiply(sum, state->across[i]) : sum;
        sum = down >> i & 1 ? multiply(sum, state->down[i]) : sum;
    }
    return sum;
}

viv_status viv_pattern_hash(uint64_t *hash, const viv_pattern *pattern, const viv_limits *limits,
                            viv_error *error) {
    const viv_tree *planes = viv_pattern_tree(pattern);
    viv_limits resolved = viv_limits_resolve(limits);
    viv_account account = viv_account_of(&resolved);
    hasher state = {{1}, {X}, {Y}, viv_table_of(1, sizeof *hash, &account), resolved.cancel};
    for (int i = 1; i < 64; i++) {
        state.of_column[i] = multiply(state.of_column[i - 1], X);
        state.across[i] = multiply(state.across[i - 1], state.across[i - 1]);
        state.down[i] = multiply(state.down[i - 1], state.down[i - 1]);
    }
    viv_status status = VIV_OK;
    *hash = 0;
    for (int plane = viv_planes_in_use(planes) - 1; plane >= 0 && status == VIV_OK; plane--) {
        uint64_t sum = 0;
        status = sum_of(&state, planes[plane].root, &sum, error);
        sum = sum != 0 ? place_sum(&state, sum, planes[plane], viv_planes_extent(planes)) : 0;
        *hash = reduce((viv_u128)*hash * Z + sum);
    }
    viv_table_free(&state.sums);
    return status;
}
