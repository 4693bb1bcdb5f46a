#include "engine/ltl/plan.h"

#include "base/error.h"
#include "base/number.h"
#include "pattern/states.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_LINE = 3,
    /* Filling a layer of sums down the rows costs about as much as this many terms. */
    TERMS_A_LAYER = 4,
    ROWS_A_RANGE = 6
};

/* Weights, for x from -range to range, and y from -range - 1 to range. */
typedef struct matrix {
    int range;
    int16_t *weights;
} matrix;

static int16_t *weight_at(matrix in, int x, int y) {
    return in.weights + (ptrdiff_t)(y + in.range + 1) * (2 * in.range + 1) + x + in.range;
}

static size_t size_of(matrix in) {
    return (size_t)(2 * in.range + 1) * (size_t)(2 * in.range + 2);
}

static void fill_weights(matrix whole, matrix change, const viv_ltl_rule *rule) {
    const int range = rule->range;
    for (int y = -range; y <= range; y++) {
        for (int x = -range; x <= range; x++) {
            int16_t weight = (int16_t)viv_ltl_weight(rule, x, y);
            *weight_at(whole, x, y) = *weight_at(change, x, y) = weight;
            *weight_at(change, x, y - 1) = (int16_t)(*weight_at(change, x, y - 1) - weight);
        }
    }
}

typedef struct extremes {
    int64_t least, most, cells;
} extremes;

/* Gives the bounds of the weighted sum, if each cell counts for `low` to `high`. */
static extremes extremes_of(matrix in, int low, int high) {
    int64_t positive = 0;
    int64_t negative = 0;
    int64_t cells = 0;
    for (size_t i = 0; i < size_of(in); i++) {
        positive += viv_max(in.weights[i], 0);
        negative += viv_min(in.weights[i], 0);
        cells += in.weights[i] != 0;
    }
    return (extremes){positive * low + negative * high, positive * high + negative * low, cells};
}

static int bytes_for(int64_t most) {
    return most <= UINT8_MAX ? 1 : most <= UINT16_MAX ? 2 : 4;
}

/* Gives the directions in which a shape has long lines. */
static unsigned directions_of(const viv_ltl_rule *rule) {
    const unsigned right = 1U << VIV_LTL_RIGHT;
    const unsigned falling = 1U << VIV_LTL_DOWN_RIGHT;
    const unsigned diagonals = falling | 1U << VIV_LTL_DOWN_LEFT;
    return rule->has_state_weights      ? 0
           : rule->shape == 'g'         ? 1U << VIV_LTL_DOWN
           : strchr("nx", rule->shape)  ? diagonals
           : strchr("bd", rule->shape)  ? falling
           : strchr("ha3", rule->shape) ? right | falling
           : rule->shape == '*'         ? right | diagonals
                                        : right;
}

static void lay_out(viv_ltl_plan *plan) {
    const int range = plan->rule.range;
    plan->band = VIV_LTL_TILE;
    const int columns = plan->is_for_squares ? 1 : VIV_LTL_CHUNK_TILES;
    while (plan->band < columns * VIV_LTL_TILE && plan->band < ROWS_A_RANGE * range) {
        plan->band *= 2;
    }
    plan->left = range + 1;
    plan->top = range + 2;
    plan->spare_columns = (int)viv_divide_up(2 * range + 2, VIV_LTL_TILE);
    /* An odd number of cache lines spreads a column over all of the cache's sets. */
    plan->stride =
        (ptrdiff_t)((columns + plan->spare_columns) * plan->sum_bytes | 1) * VIV_LTL_TILE;
    /* Running sums start from the two spare rows before each layer. */
    const ptrdiff_t layer_bytes = (2 + plan->top + plan->band + range) * plan->stride;
    ptrdiff_t end = 0;
    for (viv_ltl_layer layer = 0; layer < VIV_LTL_LAYERS; layer++) {
        plan->starts[layer] = end + 2 * plan->stride;
        end += plan->layers >> layer & 1 ? layer_bytes : 0;
    }
    plan->scratch_bytes = (size_t)(end + plan->stride);
}

static int32_t offset_of(const viv_ltl_plan *plan, viv_ltl_layer layer, int x, int y) {
    return (int32_t)(plan->starts[layer] + (y + plan->top) * plan->stride +
                     (ptrdiff_t)(x + plan->left) * plan->sum_bytes);
}

static int length_from(matrix in, int x, int y, viv_ltl_layer direction) {
    const int weight = *weight_at(in, x, y);
    int length = 0;
    for (; abs(x) <= in.range && y <= in.range && *weight_at(in, x, y) == weight; length++) {
        x += viv_ltl_step_x(direction);
        y += direction != VIV_LTL_RIGHT;
    }
    return length;
}

/* Takes the longest line of equal weights that starts at this cell out of the matrix. */
static viv_ltl_line take_line(const viv_ltl_plan *plan, matrix from, int x, int y) {
    viv_ltl_layer best = VIV_LTL_CELLS;
    int longest = 1;
    for (viv_ltl_layer each = VIV_LTL_RIGHT; each < VIV_LTL_LAYERS; each++) {
        int length = plan->layers >> each & 1 ? length_from(from, x, y, each) : 0;
        if (length >= SHORTEST_LINE && length > longest) {
            best = each;
            longest = length;
        }
    }
    const int dx = viv_ltl_step_x(best);
    const int dy = best > VIV_LTL_RIGHT;
    const viv_ltl_line line = {
        offset_of(plan, best, x + (longest - 1) * dx, y + (longest - 1) * dy),
        offset_of(plan, best, x - dx, y - dy), *weight_at(from, x, y)};
    for (int i = 0; i < longest; i++) {
        *weight_at(from, x + i * dx, y + i * dy) = 0;
    }
    return line;
}

static viv_status split_into_lines(const viv_ltl_plan *plan, matrix from, viv_ltl_lines *lines,
                                   viv_error *error) {
    for (int y = -from.range - 1; y <= from.range; y++) {
        for (int x = -from.range; x <= from.range; x++) {
            if (*weight_at(from, x, y) != 0) {
                VIV_TRY(VIV_APPEND(lines, take_line(plan, from, x, y), error));
            }
        }
    }
    return VIV_OK;
}

/* Adds the lines' terms that have this weight, or for 0 those with neither 1 nor -1. */
static viv_status add_terms(viv_ltl_plan *plan, const viv_ltl_lines *lines, int weight,
                            viv_error *error) {
    for (size_t i = 0; i < lines->count; i++) {
        const viv_ltl_line line = lines->at[i];
        const viv_ltl_term ends[2] = {{line.last, line.weight}, {line.before, -line.weight}};
        for (int end = 0; end <= (line.last != line.before); end++) {
            if ((abs(line.weight) == 1 ? ends[end].weight : 0) == weight) {
                VIV_TRY(VIV_APPEND(&plan->change, ends[end], error));
            }
        }
    }
    return VIV_OK;
}

static viv_status plan_change(viv_ltl_plan *plan, matrix change, viv_error *error) {
    viv_ltl_lines lines = {0};
    viv_status status = split_into_lines(plan, change, &lines, error);
    status = status == VIV_OK ? add_terms(plan, &lines, 1, error) : status;
    plan->added = plan->change.count;
    status = status == VIV_OK ? add_terms(plan, &lines, -1, error) : status;
    plan->subtracted = plan->change.count - plan->added;
    status = status == VIV_OK ? add_terms(plan, &lines, 0, error) : status;
    VIV_FREE_LIST(&lines);
    return status;
}

/* The engine holds and counts the cells that differ from the background. */
static void plan_tests(viv_ltl_plan *plan, extremes counts) {
    const viv_ltl_rule *rule = &plan->rule;
    for (int parity = 0; parity < 2; parity++) {
        const bool before = rule->backgrounds[parity];
        for (int state = 0; state < 2; state++) {
            const viv_ltl_counts *given = &rule->counts[state != before];
            viv_ltl_test *test = &plan->tests[parity][state];
            test->is_inverted = rule->backgrounds[!parity];
            for (int i = 0; i < given->count; i++) {
                const viv_ltl_interval at = given->at[i];
                int64_t first = before ? rule->uniform[1] - at.last : at.first - rule->uniform[0];
                int64_t last = before ? rule->uniform[1] - at.first : at.last - rule->uniform[0];
                first = viv_max(first, counts.least);
                last = viv_min(last, counts.most);
                if (first <= last) {
                    test->counts.at[test->counts.count++] =
                        (viv_ltl_interval){(int32_t)first, (int32_t)last};
                }
            }
        }
    }
}

static viv_status plan_sums(viv_ltl_plan *plan, matrix whole, matrix change, viv_error *error) {
    const viv_ltl_rule *rule = &plan->rule;
    int low = 0;
    int high = 0;
    for (int state = 1; state < rule->states; state++) {
        low = (int)viv_min(low, rule->state_weights[state] - rule->state_weights[0]);
        high = (int)viv_max(high, rule->state_weights[state] - rule->state_weights[0]);
    }
    fill_weights(whole, change, rule);
    const extremes counts = extremes_of(whole, low, high);
    const extremes changes = extremes_of(change, low, high);
    plan_tests(plan, counts);

    /* Sums can be narrower than counts if a change, and a line, always fit them with a sign. */
    plan->count_bytes = bytes_for(counts.most - counts.least);
    const int64_t largest = viv_max(viv_max(changes.most, -changes.least), 2 * rule->range + 1);
    plan->sum_bytes =
        (int)viv_clamp(bytes_for(2 * largest + 1), plan->count_bytes / 2, plan->count_bytes);

    const unsigned directions = directions_of(rule);
    const int64_t slow_layers = (int64_t)viv_count_bits(directions >> VIV_LTL_DOWN);
    const bool is_small = changes.cells <= slow_layers * (TERMS_A_LAYER + 4);
    /* A square is nothing but rows. */
    plan->layers = (is_small ? 0 : directions) | (rule->shape != 'm' ? 1U << VIV_LTL_CELLS : 0);
    lay_out(plan);
    VIV_TRY(split_into_lines(plan, whole, &plan->whole, error));
    return plan_change(plan, change, error);
}

viv_status viv_ltl_make_plan(viv_ltl_plan *plan, const viv_compiled_rule *rule, bool is_for_squares,
                             viv_error *error) {
    viv_ltl_expand(rule->source, &plan->rule);
    plan->is_for_squares = is_for_squares;
    plan->planes = viv_count_planes(rule->source);
    plan->alternates = plan->rule.backgrounds[0] != plan->rule.backgrounds[1];
    matrix whole = {plan->rule.range};
    whole.weights = calloc(2 * size_of(whole), sizeof *whole.weights);
    if (whole.weights == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    viv_status status =
        plan_sums(plan, whole, (matrix){whole.range, whole.weights + size_of(whole)}, error);
    free(whole.weights);
    return status;
}

void viv_ltl_free_plan(viv_ltl_plan *plan) {
    VIV_FREE_LIST(&plan->whole);
    VIV_FREE_LIST(&plan->change);
}
