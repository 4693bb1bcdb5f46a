#include "search/settle/soup.h"

#include "base/error.h"

#include <string.h>

enum {
    BUSY_LANES = VIV_MOST_SOUP_LANES / 4
};

static const viv_field_box FIELD_ROOM = {VIV_BLOCK, VIV_BLOCK, VIV_FIELD_SIDE - VIV_BLOCK,
                                         VIV_FIELD_SIDE - VIV_BLOCK};
/* A ship that flies along an axis can be lifted only once the soup is unfolded. That is done when
 * anything leaves this box. */
static const viv_field_box FOLDED_ROOM = {128, 128, VIV_FIELD_SIDE - 128, VIV_FIELD_SIDE - 128};
/* The rounds from each checkpoint to its next, which are powers of two. */
static const uint64_t CHECKPOINT_ROUNDS[VIV_CHECKPOINTS] = {16, 128, 1024};

static void add_piece(void *context, viv_rect piece) {
    viv_activity *activity = context;
    viv_field_box box = viv_field_box_of(piece);
    box.left = (int)viv_max(box.left, activity->fold.left);
    box.top = (int)viv_max(box.top, activity->fold.top);
    if (box.left < box.right && box.top < box.bottom) {
        viv_activity_add(activity, box);
    }
}

void viv_soup_start(viv_soup_run *run, viv_memo *memo, const viv_bitmap *cells, unsigned symmetries,
                    uint64_t generations) {
    viv_rect bounds = viv_bitmap_bounds(cells);
    run->is_busy = false;
    if (bounds.width > VIV_LARGEST_START || bounds.height > VIV_LARGEST_START) {
        run->state = VIV_SOUP_NEEDS_THE_PLANE;
        return;
    }
    if (run->has_cells) {
        memset(&run->field, 0, sizeof run->field);
    }
    viv_point corner = {VIV_AXIS - bounds.width / 2, VIV_AXIS - bounds.height / 2};
    run->state = VIV_SOUP_RUNS;
    run->has_cells = true;
    run->margin = VIV_LIKELY_MARGIN;
    run->used = viv_field_box_of((viv_rect){corner.x, corner.y, bounds.width, bounds.height});
    run->started_small = viv_lanes_of(run->used) < BUSY_LANES;
    run->round = run->last_stepped = run->last_signature = run->cycle = run->calm_since =
        run->calm_until = 0;
    run->last_round = generations / VIV_ROUND;
    memset(run->checkpoints, 0, sizeof run->checkpoints);
    run->activity.fold = viv_fold_for(symmetries, run->used);
    run->activity.count = 0;
    run->fleet.field = &run->field;
    run->fleet.activity = &run->activity;
    run->fleet.memo = memo;
    run->fleet.count = 0;
    memset(run->fleet.seen, 0, sizeof run->fleet.seen);
    run->origin = viv_field_load(&run->field, cells, bounds, corner, add_piece, &run->activity);
}

/* Fills in the rest of a symmetric soup, which then goes on as any other. */
static viv_status unfold(viv_soup_run *run, viv_error *error) {
    viv_activity *activity = &run->activity;
    viv_landing landing = VIV_NONE_PUT_BACK;
    VIV_TRY(viv_fleet_unfold(&run->fleet, &landing, error));
    viv_symmetry images[VIV_MOST_IMAGES];
    int image_count = viv_fold_images(&activity->fold, images);
    for (size_t i = 0, count = activity->count; i < count; i++) {
        viv_field_box changes = activity->regions[i].changes;
        run->used = viv_field_box_join(run->used, changes);
        for (int k = 0; k < image_count; k++) {
            viv_activity_add(activity, viv_fold_image(&activity->fold, images[k], changes));
        }
    }
    viv_field_box kept = run->used;
    kept.left = (int)viv_max(kept.left, activity->fold.left);
    kept.top = (int)viv_max(kept.top, activity->fold.top);
    viv_fold_reflect(&activity->fold, &run->field, kept, VIV_AXIS);
    for (int k = 0; k < image_count; k++) {
        run->used = viv_field_box_join(run->used, viv_fold_image(&activity->fold, images[k], kept));
    }
    activity->fold = viv_fold_for(0, run->used);
    run->state = landing == VIV_NO_ROOM ? VIV_SOUP_NEEDS_THE_PLANE : run->state;
    return VIV_OK;
}

/* Adds the areas to what is used, and gives up if they do not fit the field or the streams. */
static void check_areas(viv_soup_run *run) {
    const viv_activity *activity = &run->activity;
    viv_field_box used = run->used;
    int lanes = 0;
    for (size_t i = 0; i < activity->count; i++) {
        used = viv_field_box_join(used, activity->regions[i].area);
        lanes += viv_lanes_of(activity->regions[i].area);
    }
    run->used = used;
    run->is_busy = run->started_small && lanes > BUSY_LANES;
    if (lanes > VIV_MOST_SOUP_LANES && run->started_small) {
        run->state = VIV_SOUP_IS_TOO_BUSY;
    } else if (lanes > VIV_MOST_SOUP_LANES || !viv_field_box_contains(FIELD_ROOM, used)) {
        run->state = VIV_SOUP_NEEDS_THE_PLANE;
    }
}

/* Ships that are put back make new areas, which other ships may then be near. */
static void put_ships_back(viv_soup_run *run) {
    for (check_areas(run); run->state == VIV_SOUP_RUNS; check_areas(run)) {
        viv_landing landing = viv_fleet_put_back(&run->fleet, run->used);
        if (landing != VIV_SOME_PUT_BACK) {
            run->state = landing == VIV_NO_ROOM ? VIV_SOUP_NEEDS_THE_PLANE : run->state;
            return;
        }
        /* The field may look as it did before, once the ship is gone, but it was not calm. */
        run->cycle = run->calm_until = 0;
        memset(run->checkpoints, 0, sizeof run->checkpoints);
        viv_activity_merge(&run->activity, run->margin);
    }
}

viv_status viv_soup_plan(viv_soup_run *run, viv_error *error) {
    viv_activity *activity = &run->activity;
    if (run->state == VIV_SOUP_RUNS && viv_is_folded(&activity->fold) &&
        !viv_field_box_contains(FOLDED_ROOM, run->used)) {
        VIV_TRY(unfold(run, error));
    }
    while (run->state == VIV_SOUP_RUNS) {
        viv_activity_merge(activity, run->margin);
        VIV_TRY(viv_fleet_lift(&run->fleet, run->round, error));
        put_ships_back(run);
        if (run->state != VIV_SOUP_RUNS) {
            break;
        }
        if ((activity->count == 0 || run->cycle != 0) &&
            viv_fleet_has_left(&run->fleet, viv_rect_of(run->used))) {
            run->state = VIV_SOUP_SEEMS_SETTLED;
        } else if (run->round >= run->last_round) {
            run->state = VIV_SOUP_NEEDS_THE_PLANE;
        } else if (activity->count > 0) {
            break;
        } else {
            viv_fleet_advance(&run->fleet);
            run->round++;
        }
    }
    return VIV_OK;
}

static void look_for_cycle(viv_soup_run *run) {
    uint64_t signature = run->activity.signature + 3 * run->last_signature;
    run->last_signature = run->activity.signature;
    run->cycle = 0;
    for (int i = VIV_CHECKPOINTS - 1; i >= 0; i--) {
        uint64_t since = ((run->round - 1) & (CHECKPOINT_ROUNDS[i] - 1)) + 1;
        run->cycle = signature == run->checkpoints[i] ? since : run->cycle;
        run->checkpoints[i] = since == CHECKPOINT_ROUNDS[i] ? signature : run->checkpoints[i];
    }
    if (run->cycle != 0) {
        uint64_t start = run->round - run->cycle;
        run->calm_since = start > run->calm_until ? start : run->calm_since;
        run->calm_until = run->round;
    }
}

void viv_soup_finish_round(viv_soup_run *run, const viv_stream_kernel *kernel,
                           const viv_stream_pair *streams, size_t first_band, size_t end_band) {
    viv_activity *activity = &run->activity;
    if ((streams->overflows >> streams->bands[first_band].soup & 1) != 0) {
        run->margin = VIV_SAFE_MARGIN;
        return;
    }
    size_t count = activity->count;
    activity->count = 0;
    activity->signature = 0;
    kernel->take(streams, first_band, end_band, activity);
    /* The new changes have not touched the areas. */
    for (size_t i = 0; i < count && viv_is_folded(&activity->fold); i++) {
        viv_fold_reflect(&activity->fold, &run->field, activity->regions[i].area, VIV_BLOCK);
    }
    viv_fleet_advance(&run->fleet);
    run->margin = VIV_LIKELY_MARGIN;
    run->last_stepped = ++run->round;
    look_for_cycle(run);
}

viv_status viv_soup_prove(viv_soup_run *run, viv_ash *ash, viv_remains *remains, viv_error *error) {
    bool asleep = run->activity.count == 0;
    bool proved = false;
    VIV_TRY(viv_is_folded(&run->activity.fold) ? unfold(run, error) : VIV_OK);
    viv_rect used = viv_rect_of(run->used);
    viv_field_summarise(&run->field, used);
    VIV_TRY(
        viv_ash_take(ash, &run->field, used, asleep ? 2 : run->cycle * VIV_ROUND, &proved, error));
    run->has_cells = !proved;
    for (size_t i = 0; i < ash->count && proved; i++) {
        proved = asleep || viv_fleet_has_left(&run->fleet, viv_placed_reach(ash->clusters[i]));
        VIV_TRY(viv_ash_list(ash, ash->clusters[i], run->origin, error));
    }
    for (size_t i = 0; i < run->fleet.count && proved; i++) {
        VIV_TRY(viv_ash_list(ash, run->fleet.ships[i], run->origin, error));
    }
    *remains =
        (viv_remains){.settled = proved,
                      .generation = run->round * VIV_ROUND,
                      .lifespan = (asleep ? run->last_stepped : run->calm_since) * VIV_ROUND};
    return VIV_OK;
}
