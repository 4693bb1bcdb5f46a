#include "support/reference_states.h"

#include "support/reference.h"
#include "support/support.h"

#include <stdlib.h>

/* Bit n of a set stands for state n. */
#define STATE(n) (UINT32_C(1) << (n))
#define ODD_STATES UINT32_C(0x2aaaaaa)

enum {
    DEADLY = 6
};

typedef struct near_rule {
    int states;
    viv_marks marks;
    unsigned neighbours; /* their bits in a block */
    bool lives[VIV_RULE_BLOCKS];
} near_rule;

static near_rule near_rule_of(viv_rule rule) {
    static const unsigned neighbours[] = {
        [VIV_MOORE] = 0757, [VIV_HEXAGONAL] = 0653, [VIV_VON_NEUMANN] = 0252};
    near_rule near = {viv_rule_states(rule), viv_rule_marks(rule),
                      neighbours[viv_rule_neighbourhood(rule)]};
    /* Under B0, the cells are those that differ from a background that is always alive. */
    bool inverted = viv_rule_next_state(rule, 0);
    for (unsigned block = 0; block < VIV_RULE_BLOCKS; block++) {
        near.lives[block] = viv_rule_next_state(rule, inverted ? block ^ 0777 : block) != inverted;
    }
    return near;
}

static uint8_t after_death(uint8_t state) {
    return state == 5 ? 4 : state > 12 ? 0 : (uint8_t)(state + 1);
}

static bool has_one_state(uint32_t set) {
    return __builtin_popcount(set) == 1;
}

/* A cell born under Super may take the state of its live neighbours. */
static uint8_t inherited_state(uint32_t parents) {
    const uint32_t trailing = STATE(9) | STATE(11);
    const uint32_t trailless = ODD_STATES & ~(STATE(13) - 1);
    uint32_t but_3 = parents & ~STATE(3);
    uint32_t but_7 = parents & ~STATE(7);
    uint32_t sole = has_one_state(parents) ? parents & (trailing | trailless)
                    : has_one_state(but_3) ? but_3 & trailless
                                           : 0;
    sole = sole == 0 && has_one_state(but_7) ? but_7 & trailing : sole;
    if (sole != 0) {
        return (uint8_t)__builtin_ctz(sole);
    }
    return parents != 0 && (but_7 & ~trailless) == 0 ? 13 : 1;
}

/* These are Super's dead states that burn like fuses. */
static uint8_t after_waiting(uint8_t state, uint32_t around) {
    const uint32_t lit = ODD_STATES | STATE(14);
    switch (state) {
    case 14:
        return 0;
    case 16:
        return around & lit ? 14 : state;
    case 18:
        return around & STATE(22) ? 22 : state;
    case 20:
        return around & STATE(18) ? 18 : state;
    case 22:
        return around & STATE(20) ? 20 : state;
    case 24:
        return around & (lit | STATE(18)) ? 18 : state;
    default:
        return state;
    }
}

static uint8_t next_marked_state(uint8_t state, bool lives, uint32_t around) {
    if (around & STATE(DEADLY)) {
        if (state == 7 || state == 8 || state > 12) {
            return 0;
        }
        lives &= state % 2 == 0;
    }
    if (state % 2 == 1) {
        return lives ? state : after_death(state);
    }
    if (!lives || state == DEADLY) {
        return after_waiting(state, around);
    }
    return state == 4 || state == 8 ? (uint8_t)(state - 1) : inherited_state(around & ODD_STATES);
}

static uint8_t next_near_state(const void *context, const uint8_t *cell, ptrdiff_t stride,
                               uint64_t generation) {
    const near_rule *rule = context;
    unsigned block = 0;
    uint32_t around = 0;
    for (int i = 0; i < 9; i++) {
        uint8_t state = cell[(i / 3 - 1) * stride + i % 3 - 1];
        block |= (unsigned)(rule->marks ? state % 2 : state == 1) << i;
        around |= rule->marks && rule->neighbours >> i & 1 ? STATE(state) : 0;
    }
    if (rule->marks) {
        return next_marked_state(*cell, rule->lives[block], around);
    }
    if (*cell <= 1 && rule->lives[block]) {
        return 1;
    }
    return (uint8_t)(*cell == 0 ? 0 : (*cell + 1) % rule->states);
}

static uint8_t *cell_at(const viv_states *cells, int64_t column, int64_t row) {
    return &cells->cells[(size_t)row * cells->stride + (size_t)column];
}

void reference_step_states(viv_states *cells, const reference_rule *rule, viv_grid grid,
                           uint64_t start, uint64_t generations) {
    near_rule near = near_rule_of(rule->rule);
    reference_next_state *next = rule->next_state != NULL ? rule->next_state : next_near_state;
    const void *context = rule->next_state != NULL ? rule->context : &near;
    int64_t width = cells->area.width, height = cells->area.height;
    int64_t range = viv_rule_range(rule->rule);
    ptrdiff_t stride = (ptrdiff_t)(width + 2 * range);
    uint8_t *bordered = calloc((size_t)stride, (size_t)(height + 2 * range));
    uint8_t *corner = bordered + range * stride + range;
    for (uint64_t done = 0; done < generations; done++) {
        for (int64_t y = -range; y < height + range; y++) {
            for (int64_t x = -range; x < width + range; x++) {
                viv_point from = {x, y};
                bool inside = x >= 0 && x < width && y >= 0 && y < height;
                if (inside || reference_cross_edge(grid, width, height, &from.x, &from.y)) {
                    corner[y * stride + x] = *cell_at(cells, from.x, from.y);
                }
            }
        }
        for (int64_t y = 0; y < height; y++) {
            for (int64_t x = 0; x < width; x++) {
                *cell_at(cells, x, y) =
                    next(context, &corner[y * stride + x], stride, start + done);
            }
        }
    }
    free(bordered);
}

static bool holds(viv_rect area, int64_t x, int64_t y) {
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

uint8_t reference_state(const viv_states *cells, int64_t x, int64_t y) {
    return holds(cells->area, x, y) ? *cell_at(cells, x - cells->area.x, y - cells->area.y) : 0;
}

void reference_blit_states(viv_states *target, const viv_states *source, viv_blit_mode mode) {
    viv_rect area = source->area;
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        for (int64_t x = area.x; x < area.x + area.width; x++) {
            uint8_t state = reference_state(source, x, y);
            if (holds(target->area, x, y) && (state != 0 || mode == VIV_BLIT_SET)) {
                *cell_at(target, x - target->area.x, y - target->area.y) =
                    mode == VIV_BLIT_CLEAR ? 0 : state;
            }
        }
    }
}

viv_bitmap reference_live_cells(const viv_states *cells, viv_rule rule) {
    viv_rect area = cells->area;
    viv_bitmap live = dead_bitmap(area);
    bool has_marks = viv_rule_marks(rule) != VIV_NO_MARKS;
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        for (int64_t x = area.x; x < area.x + area.width; x++) {
            uint8_t state = reference_state(cells, x, y);
            viv_bitmap_set(&live, x, y, has_marks ? state % 2 == 1 : state != 0);
        }
    }
    return live;
}
