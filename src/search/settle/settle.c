/* A pattern is run on the field until it seems to have settled. That is then proved: each cluster
 * is periodic alone, no two can touch, and the ships are past them all. Where the proof fails, the
 * pattern is run again on the sparse engine, by src/analysis. */
#include "search/settle/settle.h"

#include "analysis/watch.h"
#include "base/budget.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "pattern/bits.h"
#include "search/settle/ships.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_START = VIV_FIELD_SIDE - 8 * VIV_BLOCK,
    /* The settler looks for ships and cycles once in this many rounds. */
    LOOK_ROUNDS = 4,
    THOROUGH_ROUNDS = 8 * LOOK_ROUNDS,
    CHECKPOINT_ROUNDS = 32 * LOOK_ROUNDS,
    MOST_CLUSTERS = 4096,
    SMALL_SIDE = 10 /* of a cluster that may pass a fence */
};

struct viv_settler {
    viv_block block; /* holds the field */
    viv_field *field;
    viv_field_round *round;
    viv_cpu cpu;
    bool field_is_empty;
    viv_memo memo;
    viv_lifted_ships lifted;
    viv_objects objects;
    size_t cluster_count;
    viv_placed clusters[MOST_CLUSTERS];
};

static viv_status check_rule(viv_rule rule, viv_error *error) {
    const char *fault = NULL;
    if (viv_rule_states(rule) > 2 || viv_rule_range(rule) > 1) {
        fault = "has more than two states, or sees past the eight neighbours";
    } else if (viv_rule_next_state(rule, 0)) {
        fault = "has B0, so that empty space comes alive";
    } else if (!viv_rule_has_symmetry(rule, VIV_ROTATE_90) ||
               !viv_rule_has_symmetry(rule, VIV_FLIP_X)) {
        fault = "is not isotropic on the square grid";
    }
    char text[VIV_RULE_TEXT_SIZE];
    return fault == NULL ? VIV_OK
                         : VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                                    "soups cannot be counted under %.100s, which %s",
                                    viv_rule_text(rule, (viv_grid){0}, text), fault);
}

viv_status viv_settler_new(viv_settler **settler, const viv_worker_options *options,
                           viv_error *error) {
    return viv_settler_for_rule(settler, viv_rule_life(), options, error);
}

viv_status viv_settler_for_rule(viv_settler **settler, viv_rule rule,
                                const viv_worker_options *options, viv_error *error) {
    VIV_TRY(check_rule(rule, error));
#define ROUND_OF(cpu, suffix) [cpu] = viv_field_round_##suffix,
    static viv_field_round *const rounds[VIV_CPU_COUNT] = {VIV_EACH_CPU(ROUND_OF)};
    viv_cpu cpu = options != NULL ? options->cpu : VIV_CPU_AUTO;
    VIV_TRY(viv_cpu_resolve(&cpu, error));
    viv_block block;
    VIV_TRY(viv_block_new(&block, sizeof(viv_field), error));
    viv_settler *made = calloc(1, sizeof *made);
    if (made == NULL) {
        viv_block_free(&block);
        return VIV_FAIL_MEMORY(error);
    }
    made->block = block;
    made->field = block.start;
    made->round = rounds[cpu];
    made->cpu = cpu;
    made->memo = viv_memo_of(
        (viv_analysis_setup){rule, viv_limits_resolve(options != NULL ? &options->limits : NULL)});
    *settler = made;
    return VIV_OK;
}

void viv_settler_free(viv_settler *settler) {
    if (settler != NULL) {
        viv_block_free(&settler->block);
        viv_memo_free(&settler->memo);
        VIV_FREE_LIST(&settler->objects);
        free(settler);
    }
}

/* Centres the cells within `bounds` on the field, and says where its corner is on the plane. */
static viv_point load(viv_settler *settler, const viv_bitmap *cells, viv_rect bounds) {
    viv_field *field = settler->field;
    viv_field_clear(field, !settler->field_is_empty);
    settler->field_is_empty = false;
    settler->lifted.count = 0;
    viv_point corner = {(VIV_FIELD_SIDE - bounds.width) / 2, (VIV_FIELD_SIDE - bounds.height) / 2};
    for (int64_t top = 0; top < bounds.height; top += VIV_BLOCK) {
        for (int64_t left = 0; left < bounds.width; left += 64) {
            uint64_t rows[VIV_BLOCK] = {0};
            uint64_t any = 0;
            int height = (int)viv_min(bounds.height - top, VIV_BLOCK);
            for (int y = 0; y < height; y++) {
                viv_bits_copy(&rows[y], 0, viv_bitmap_row(cells, bounds.y + top + y),
                              bounds.x + left - cells->area.x, viv_min(bounds.width - left, 64),
                              VIV_BLIT_SET);
                any |= rows[y];
            }
            if (any != 0) {
                viv_point at = {corner.x + left, corner.y + top};
                int first = __builtin_ctzll(any);
                viv_field_flip(field, rows, height, at);
                viv_field_wake(field, (viv_rect){at.x + first, at.y,
                                                 64 - __builtin_clzll(any) - first, height});
            }
        }
    }
    return (viv_point){bounds.x - corner.x, bounds.y - corner.y};
}

/* Whether a large cluster has changed outside the fence in the last round. */
static bool has_crossed(const viv_field *field, viv_rect fence) {
    for (size_t i = 0; i < field->window_count; i++) {
        const viv_field_window *window = &field->windows[i];
        int64_t left = (int64_t)window->column * VIV_BLOCK;
        uint64_t fenced = viv_low_bits(viv_clamp(fence.x + fence.width - left, 0, 63)) &
                          ~viv_low_bits(viv_clamp(fence.x - left, 0, 63));
        for (int64_t row = 1; row <= VIV_CORE_BLOCKS; row++) {
            viv_point corner = {left, (window->row + row) * VIV_BLOCK};
            bool is_beside = corner.y + VIV_BLOCK > fence.y && corner.y < fence.y + fence.height;
            uint64_t outside = window->changes[row] & ~(is_beside ? fenced : 0);
            viv_point cell;
            viv_bit_rows shape;
            if (outside != 0 && viv_field_find(field, corner, outside, &cell) &&
                !viv_field_cluster(field, cell, SMALL_SIDE, &shape, &corner)) {
                return true;
            }
        }
    }
    return false;
}

/* Steps until the ships have left and the rest is asleep or seems to cycle. A cycle is suspected
 * when a round makes the same changes as the round at the last checkpoint did. */
static viv_status run(viv_settler *settler, uint64_t limit, const viv_rect *fence,
                      viv_remains *remains, bool *seems_settled, viv_error *error) {
    viv_field *field = settler->field;
    uint64_t checkpoint = 0;
    for (uint64_t round = 1; round <= limit / VIV_ROUND && !*seems_settled; round++) {
        if (!viv_ships_advance(&settler->lifted, field) || viv_field_is_awake_at_edge(field)) {
            break;
        }
        settler->round(field);
        remains->generation = round * VIV_ROUND;
        if (fence != NULL && has_crossed(field, *fence)) {
            remains->has_spread = true;
            break;
        }
        bool cycles = field->awake_lines.rows == 0;
        if (round % LOOK_ROUNDS == 0 && !viv_field_is_awake_at_edge(field)) {
            VIV_TRY(viv_ships_lift(&settler->lifted, field, &settler->memo,
                                   round % THOROUGH_ROUNDS == 0, error));
            uint64_t signature = viv_field_signature(field);
            cycles |= signature == checkpoint;
            checkpoint = round % CHECKPOINT_ROUNDS == 0 ? signature : checkpoint;
            VIV_TRY(viv_check_cancel(settler->memo.setup.limits.cancel, error));
        }
        *seems_settled = cycles && viv_ships_have_left(&settler->lifted, viv_field_used(field));
    }
    return VIV_OK;
}

static bool stays_put(const viv_cluster *cluster) {
    return cluster != NULL && cluster->motion.period != 0 && !viv_moves(cluster->motion);
}

/* Takes the cells off the field in clusters, as long as each stays put when it is alone. */
static viv_status take_clusters(viv_settler *settler, bool *proved, viv_error *error) {
    viv_field *field = settler->field;
    viv_rect used = viv_field_used(field);
    settler->cluster_count = 0;
    *proved = false;
    for (int64_t y = used.y; y < used.y + used.height; y += VIV_BLOCK) {
        for (int64_t x = used.x; x < used.x + used.width; x += 64) {
            for (viv_point cell; viv_field_find(field, (viv_point){x, y}, ~UINT64_C(0), &cell);) {
                viv_bit_rows shape;
                viv_placed *placed = &settler->clusters[settler->cluster_count];
                if (settler->cluster_count++ == MOST_CLUSTERS ||
                    !viv_field_cluster(field, cell, 64, &shape, &placed->at)) {
                    return VIV_OK;
                }
                VIV_TRY(viv_memo_cluster(&settler->memo, &shape, &placed->cluster, error));
                if (!stays_put(placed->cluster)) {
                    return VIV_OK;
                }
                viv_field_flip(field, shape.rows, shape.height, placed->at);
            }
        }
    }
    settler->field_is_empty = true;
    *proved = true;
    return VIV_OK;
}

/* Two still clusters cannot affect each other, but an oscillator may come closer to a cluster in
 * its other phases. Such a pair is merged into one cluster, which must stay put too. */
static viv_status merge_near_oscillators(viv_settler *settler, bool *proved, viv_error *error) {
    viv_placed *clusters = settler->clusters;
    for (size_t i = 0; i < settler->cluster_count && *proved; i++) {
        if (clusters[i].cluster->motion.period == 1) {
            continue;
        }
        viv_rect reach = viv_placed_reach(clusters[i]);
        for (size_t k = 0; k < settler->cluster_count; k++) {
            if (viv_rects_within(reach, viv_placed_reach(clusters[k]), 2) && k != i &&
                viv_placed_may_touch(clusters[i], clusters[k])) {
                size_t low = i < k ? i : k;
                size_t high = i < k ? k : i;
                VIV_TRY(viv_memo_merge(&settler->memo, &clusters[low], clusters[high], 64, error));
                *proved = stays_put(clusters[low].cluster);
                clusters[high] = clusters[--settler->cluster_count];
                i = low - 1; /* the merged cluster is looked at next */
                break;
            }
        }
    }
    return VIV_OK;
}

static viv_status list_objects(viv_settler *settler, viv_placed placed, viv_point origin,
                               viv_error *error) {
    viv_point at = {origin.x + placed.at.x, origin.y + placed.at.y};
    return viv_objects_add(&settler->objects, placed.cluster->objects, placed.cluster->object_count,
                           at, error);
}

static viv_status settle_on_field(viv_settler *settler, const viv_bitmap *cells, viv_rect bounds,
                                  uint64_t limit, const viv_rect *fence, viv_remains *remains,
                                  viv_error *error) {
    viv_point origin = load(settler, cells, bounds);
    viv_rect on_field =
        viv_rect_moved(fence != NULL ? *fence : bounds, (viv_point){-origin.x, -origin.y});
    bool proved = false;
    VIV_TRY(run(settler, limit, fence != NULL ? &on_field : NULL, remains, &proved, error));
    if (proved) {
        VIV_TRY(take_clusters(settler, &proved, error));
        VIV_TRY(merge_near_oscillators(settler, &proved, error));
    }
    bool asleep = settler->field->awake_lines.rows == 0;
    for (size_t i = 0; i < settler->cluster_count && proved; i++) {
        proved =
            asleep || viv_ships_have_left(&settler->lifted, viv_placed_reach(settler->clusters[i]));
        VIV_TRY(list_objects(settler, settler->clusters[i], origin, error));
    }
    for (size_t i = 0; i < settler->lifted.count && proved; i++) {
        VIV_TRY(list_objects(settler, settler->lifted.at[i].placed, origin, error));
    }
    remains->settled = proved;
    return VIV_OK;
}

static viv_status list_remains(viv_settler *settler, const viv_watch *watch, viv_remains *remains,
                               viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    *remains =
        (viv_remains){.settled = watch->outcome == VIV_RECURS || watch->outcome == VIV_IS_ASH,
                      .generation = watch->ash_generation};
    remains->grows = watch->outcome == VIV_EMITS ||
                     (!remains->settled && viv_watch_trend(watch) == VIV_TREND_LINEAR);
    if (watch->outcome == VIV_RECURS) {
        const viv_recurrence *found = &watch->recurrence;
        remains->generation = viv_generation_of(found->in_cycle);
        VIV_TRY(viv_cells_of_pattern(&cells, found->in_cycle, &settler->memo.setup.limits, error));
        return viv_memo_split(&settler->memo, &cells, found->motion, &settler->objects, error);
    }
    for (size_t i = 0; i < watch->ash.count && remains->settled; i++) {
        viv_bodies one = {.at = &watch->ash.at[i], .count = 1};
        cells.count = 0;
        VIV_TRY(viv_bodies_cells(&one, 0, &cells, error));
        VIV_TRY(viv_memo_split(&settler->memo, &cells, one.at->cycle->motion, &settler->objects,
                               error));
    }
    return VIV_OK;
}

static viv_status settle_on_plane(viv_settler *settler, const viv_bitmap *cells, uint64_t limit,
                                  viv_remains *remains, viv_error *error) {
    VIV_LOCAL_PATTERN(start);
    VIV_LOCAL_UNIVERSE(universe);
    viv_universe_options options = {.engine = VIV_ENGINE_SPARSE,
                                    .cpu = settler->cpu,
                                    .threads = 1,
                                    .limits = settler->memo.setup.limits};
    settler->objects.count = 0;
    viv_header header = {.rule = settler->memo.setup.rule};
    VIV_TRY(viv_pattern_from_bitmap(&start, cells, &header, error));
    VIV_TRY(viv_universe_from_pattern(&universe, start, &options, error));
    viv_watch watch;
    viv_status status =
        viv_watch_universe(&watch, universe, &(viv_analysis_options){.generations = limit}, error);
    status = status == VIV_OK ? list_remains(settler, &watch, remains, error) : status;
    viv_watch_free(&watch);
    return status;
}

viv_status viv_settle(viv_settler *settler, const viv_bitmap *cells, uint64_t generations,
                      viv_remains *remains, viv_error *error) {
    return viv_settle_within(settler, cells, generations, NULL, remains, error);
}

viv_status viv_settle_within(viv_settler *settler, const viv_bitmap *cells, uint64_t generations,
                             const viv_rect *fence, viv_remains *remains, viv_error *error) {
    viv_rect bounds = viv_bitmap_bounds(cells);
    *remains = (viv_remains){0};
    settler->objects.count = 0;
    viv_memo_trim(&settler->memo);
    if (viv_rule_equal(settler->memo.setup.rule, viv_rule_life()) &&
        bounds.width <= LARGEST_START && bounds.height <= LARGEST_START) {
        VIV_TRY(settle_on_field(settler, cells, bounds, generations, fence, remains, error));
    }
    if (!remains->settled && !remains->has_spread) {
        VIV_TRY(settle_on_plane(settler, cells, generations, remains, error));
    }
    remains->objects = settler->objects.at;
    remains->count = settler->objects.count;
    remains->lifespan = remains->generation;
    for (size_t i = 0; i < remains->count; i++) {
        remains->population += remains->objects[i].form->cells.count;
    }
    return VIV_OK;
}

viv_status viv_settle_soups(viv_settler *settler, const viv_soup_batch *batch, viv_error *error) {
    for (uint64_t index = 0; index < batch->count; index++) {
        viv_bitmap cells;
        viv_remains remains;
        VIV_TRY(batch->make(batch->context, index, &cells, error));
        VIV_TRY(viv_settle(settler, &cells, batch->generations, &remains, error));
        VIV_TRY(batch->take(batch->context, index, &cells, &remains, error));
    }
    return VIV_OK;
}
