/* The neighbourhoods of Larger than Life. Hexagonal ones leave out the north-east and south-west.
 */
#include "rule/larger_than_life.h"

#include <stdlib.h>

static bool has_weights(const viv_ltl_rule *rule) {
    return rule->shape == 'w' || rule->shape == '@';
}

static bool is_neighbour(char shape, int range, int x, int y) {
    switch (shape) {
    case 'n':
        return abs(x) + abs(y) <= range;
    case 'c':
        return x * x + y * y <= range * range + range;
    case '2':
        return x * x + y * y <= range * range;
    case '+':
        return x == 0 || y == 0;
    case 'x':
        return abs(x) == abs(y);
    case '*':
        return x == 0 || y == 0 || abs(x) == abs(y);
    case '#':
        return abs(x) == 1 || abs(y) == 1;
    case 'b':
        return (x + y) % 2 != 0;
    case 'd':
        return (x + y) % 2 == 0;
    case 'h':
        return abs(x - y) <= range;
    case 'a':
        return x == 0 || y == 0 || x == y;
    case '3':
        return (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0);
    default:
        return true;
    }
}

int viv_ltl_weight(const viv_ltl_rule *rule, int x, int y) {
    const int range = rule->range;
    const bool is_middle = x == 0 && y == 0;
    if (has_weights(rule)) {
        return rule->weights[(y + range) * (2 * range + 1) + x + range];
    }
    if (rule->shape == 'g') {
        /* The middle cell has its weight even under M0, and M1 counts it once more. */
        return (range + 1 - abs(x)) * (range + 1 - abs(y)) + is_middle;
    }
    return is_middle || is_neighbour(rule->shape, range, x, y);
}

void viv_ltl_add_up_weights(const viv_ltl_rule *rule, int32_t *positive, int32_t *negative) {
    int32_t above = 0;
    int32_t below = 0;
    for (int y = -rule->range; y <= rule->range; y++) {
        for (int x = -rule->range; x <= rule->range; x++) {
            const int weight = viv_ltl_weight(rule, x, y);
            above += weight > 0 ? weight : 0;
            below += weight < 0 ? weight : 0;
        }
    }
    *positive = above;
    *negative = below;
}

static bool has_symmetry(const viv_ltl_rule *rule, unsigned symmetry) {
    /* The rim of a named shape shows every symmetry that it lacks. */
    const int step = has_weights(rule) ? 1 : rule->range;
    for (int y = -rule->range; y <= rule->range; y += step) {
        for (int x = -rule->range; x <= rule->range; x += step) {
            const bool swaps = (symmetry & VIV_SWAP_XY) != 0;
            const int to_x = (swaps ? y : x) * (symmetry & VIV_FLIP_X ? -1 : 1);
            const int to_y = (swaps ? x : y) * (symmetry & VIV_FLIP_Y ? -1 : 1);
            if (viv_ltl_weight(rule, x, y) != viv_ltl_weight(rule, to_x, to_y)) {
                return false;
            }
        }
    }
    return true;
}

unsigned viv_ltl_symmetries(const viv_ltl_rule *rule) {
    unsigned symmetries = 0;
    for (unsigned symmetry = 0; symmetry < VIV_SYMMETRY_COUNT; symmetry++) {
        symmetries |= (unsigned)has_symmetry(rule, symmetry) << symmetry;
    }
    return symmetries;
}
