#include "search/settle/fleet.h"

#include "base/error.h"

enum {
    /* A ship's cells lie within 2 of its changes, and nothing else may within 4 more. */
    SHIP_MARGIN = 2,
    LONE_MARGIN = SHIP_MARGIN + 4,
    LARGEST_SHIP = 64 - 2 * LONE_MARGIN,
    /* Cells affect others from two away, and ash that repeats may reach one further. */
    CLEARANCE = 3,
    GLIDER_SIDE = 3,
    TIMES_FOR_A_LOOK = 3,
    TIMES_FOR_A_LONG_LOOK = 6,
    LONGEST_PERIOD = 1 << 14
};

static const viv_field_box ROOM = {2 * VIV_BLOCK, 2 * VIV_BLOCK, VIV_FIELD_SIDE - 2 * VIV_BLOCK,
                                   VIV_FIELD_SIDE - 2 * VIV_BLOCK};

static viv_field_box box_of(viv_placed ship) {
    return viv_field_box_of(
        (viv_rect){ship.at.x, ship.at.y, ship.cluster->width, ship.cluster->height});
}

static viv_field_box zone_of(viv_placed ship) {
    return viv_field_box_widened(viv_field_box_of(viv_rect_moved(ship.cluster->path, ship.at)),
                                 CLEARANCE);
}

static bool crosses_axis(const viv_fold *fold, viv_field_box box) {
    return ((box.left - fold->left) | (box.top - fold->top)) < 0;
}

static bool heads_for_axis(const viv_fold *fold, viv_placed ship) {
    return (fold->left == VIV_AXIS && ship.cluster->motion.dx < 0) ||
           (fold->top == VIV_AXIS && ship.cluster->motion.dy < 0);
}

static void flip(viv_soup_fleet *fleet, viv_placed ship) {
    viv_field_flip(fleet->field, ship.cluster->rows, ship.cluster->height, ship.at);
    viv_fold_reflect(&fleet->activity->fold, fleet->field, box_of(ship), VIV_BLOCK);
}

/* Larger regions are less often ships, and take longer to read. Near the middle they hardly ever
 * are. */
static bool is_worth_a_look(viv_field_box changes, uint64_t round) {
    const viv_field_box middle =
        viv_field_box_widened((viv_field_box){VIV_AXIS, VIV_AXIS, VIV_AXIS, VIV_AXIS}, 64);
    int width = changes.right - changes.left;
    int height = changes.bottom - changes.top;
    int side = width > height ? width : height;
    int largest = round % 4 != 0 ? 5 : round % 8 != 0 ? 8 : LARGEST_SHIP;
    return side <= largest && (side <= 8 || !viv_field_boxes_overlap(changes, middle));
}

/* Copies the cells around the changes, if nothing else is near. Gives their width, or else 0. */
static int read_lone_shape(const viv_field *field, viv_field_box changes, viv_bit_rows *shape,
                           viv_point *at) {
    const int gap = LONE_MARGIN - SHIP_MARGIN;
    viv_field_box zone = viv_field_box_widened(changes, LONE_MARGIN);
    int width = zone.right - zone.left;
    int height = zone.bottom - zone.top;
    uint64_t rows[64];
    uint64_t columns = 0;
    uint64_t live_rows = 0;
    for (int y = height - 1; y >= 0; y--) {
        rows[y] = viv_field_row(field, (uint64_t)zone.left, (uint64_t)zone.top + (uint64_t)y) &
                  viv_low_bits(width);
        columns |= rows[y];
        live_rows = 2 * live_rows + (rows[y] != 0);
    }
    uint64_t outer = ((columns | live_rows) & viv_low_bits(gap)) |
                     columns >> (unsigned)(width - gap) % 64 |
                     live_rows >> (unsigned)(height - gap) % 64;
    if (outer != 0 || columns == 0) {
        return 0;
    }
    int left = __builtin_ctzll(columns);
    int top = __builtin_ctzll(live_rows);
    shape->height = 64 - __builtin_clzll(live_rows) - top;
    for (int y = 0; y < shape->height; y++) {
        shape->rows[y] = rows[top + y] >> left;
    }
    *at = (viv_point){zone.left + left, zone.top + top};
    return 64 - __builtin_clzll(columns) - left;
}

/* Notes the shape, and gives the longest period that it is now worth looking for, or 0. */
static uint64_t note_shape(viv_soup_fleet *fleet, const viv_bit_rows *shape, uint64_t round) {
    uint64_t hash = 0;
    for (int y = 0; y < shape->height; y++) {
        hash = (hash + shape->rows[y]) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    viv_seen_shape *seen = &fleet->seen[hash % VIV_SHAPE_SLOTS];
    if (seen->times == 0 || seen->hash != hash >> 48) {
        *seen = (viv_seen_shape){(uint16_t)(hash >> 48), 0, (uint32_t)round};
    }
    seen->times = (uint16_t)viv_min(seen->times + 1, TIMES_FOR_A_LONG_LOOK);
    uint64_t longest = seen->times >= TIMES_FOR_A_LOOK ? VIV_COMMON_PERIOD : 0;
    uint64_t between = (round - seen->first_round) * VIV_ROUND / (TIMES_FOR_A_LONG_LOOK - 1);
    while (seen->times == TIMES_FOR_A_LONG_LOOK && longest < between && longest < LONGEST_PERIOD) {
        longest *= 2;
    }
    return longest;
}

static viv_status try_lifting(viv_soup_fleet *fleet, viv_field_box changes, uint64_t round,
                              bool *lifted, viv_error *error) {
    viv_bit_rows shape;
    viv_placed ship;
    int width = read_lone_shape(fleet->field, changes, &shape, &ship.at);
    if (width == 0) {
        return VIV_OK;
    }
    uint64_t longest = width <= GLIDER_SIDE && shape.height <= GLIDER_SIDE
                           ? VIV_COMMON_PERIOD
                           : note_shape(fleet, &shape, round);
    if (longest == 0) {
        return VIV_OK;
    }
    VIV_TRY(viv_memo_cluster(fleet->memo, &shape, longest, &ship.cluster, error));
    if (!viv_moves(ship.cluster->motion) || ship.cluster->motion.period > longest) {
        return VIV_OK;
    }
    VIV_TRY(viv_memo_flight(fleet->memo, ship.cluster, error));
    *lifted = ship.cluster->next != NULL && !crosses_axis(&fleet->activity->fold, zone_of(ship));
    for (size_t i = 0; i < fleet->count && *lifted; i++) {
        *lifted = !viv_placed_may_meet(ship, fleet->ships[i]);
    }
    if (*lifted) {
        fleet->ships[fleet->count++] = ship;
        flip(fleet, ship);
    }
    return VIV_OK;
}

viv_status viv_fleet_lift(viv_soup_fleet *fleet, uint64_t round, viv_error *error) {
    viv_activity *activity = fleet->activity;
    size_t most = viv_is_folded(&activity->fold) ? VIV_MOST_SHIPS
                                                 : sizeof fleet->ships / sizeof *fleet->ships;
    for (size_t i = activity->count; i-- > 0 && fleet->count < most;) {
        viv_field_box changes = activity->regions[i].changes;
        bool lifted = false;
        if (is_worth_a_look(changes, round) && viv_field_box_contains(ROOM, changes) &&
            !crosses_axis(&activity->fold, viv_field_box_widened(changes, LONE_MARGIN))) {
            VIV_TRY(try_lifting(fleet, changes, round, &lifted, error));
        }
        if (lifted) {
            activity->regions[i] = activity->regions[--activity->count];
        }
    }
    return VIV_OK;
}

static bool has_cells_in(const viv_field *field, viv_field_box box) {
    uint64_t cells = 0;
    for (int x = box.left; x < box.right; x += 64) {
        uint64_t columns = 0;
        for (int y = box.top; y < box.bottom; y++) {
            columns |= viv_field_row(field, (uint64_t)x, (uint64_t)y);
        }
        cells |= columns & viv_low_bits(box.right - x);
    }
    return cells != 0;
}

static bool may_meet_anything(const viv_soup_fleet *fleet, size_t regions, viv_field_box zone,
                              viv_field_box used) {
    bool meets = crosses_axis(&fleet->activity->fold, zone);
    for (size_t i = 0; i < regions; i++) {
        meets |= viv_field_boxes_overlap(viv_field_box_widened(zone, VIV_RING - CLEARANCE),
                                         fleet->activity->regions[i].area);
    }
    viv_field_box part = {(int)viv_max(zone.left, used.left), (int)viv_max(zone.top, used.top),
                          (int)viv_min(zone.right, used.right),
                          (int)viv_min(zone.bottom, used.bottom)};
    return meets || has_cells_in(fleet->field, part);
}

static viv_landing put_back(viv_soup_fleet *fleet, size_t index) {
    viv_placed ship = fleet->ships[index];
    if (!viv_field_box_contains(ROOM, box_of(ship))) {
        return VIV_NO_ROOM;
    }
    flip(fleet, ship);
    viv_activity_add(fleet->activity, box_of(ship));
    fleet->ships[index] = fleet->ships[--fleet->count];
    return VIV_SOME_PUT_BACK;
}

viv_landing viv_fleet_put_back(viv_soup_fleet *fleet, viv_field_box used) {
    viv_landing landing = VIV_NONE_PUT_BACK;
    size_t regions = fleet->activity->count;
    /* Most ships are far from everything. Listing the others first saves a branch for each. */
    uint16_t near[sizeof fleet->ships / sizeof *fleet->ships];
    size_t count = 0;
    for (size_t i = 0; i < fleet->count; i++) {
        viv_field_box zone = zone_of(fleet->ships[i]);
        near[count] = (uint16_t)i;
        count += viv_field_boxes_overlap(zone, used) | crosses_axis(&fleet->activity->fold, zone);
    }
    while (count-- > 0 && landing != VIV_NO_ROOM) {
        if (may_meet_anything(fleet, regions, zone_of(fleet->ships[near[count]]), used)) {
            landing = put_back(fleet, near[count]);
        }
    }
    return landing;
}

bool viv_fleet_has_left(const viv_soup_fleet *fleet, viv_rect ash) {
    for (const viv_placed *ship = fleet->ships; ship < fleet->ships + fleet->count; ship++) {
        if (!viv_placed_has_left(*ship, ash) || heads_for_axis(&fleet->activity->fold, *ship)) {
            return false;
        }
    }
    return true;
}

static viv_status add_image(viv_soup_fleet *fleet, viv_placed ship, viv_symmetry symmetry,
                            viv_error *error) {
    const viv_cluster *cluster = ship.cluster;
    viv_field_box box = viv_fold_image(&fleet->activity->fold, symmetry, box_of(ship));
    viv_placed *image = &fleet->ships[fleet->count++];
    viv_bit_rows shape;
    shape.height = cluster->height;
    for (int y = 0; y < shape.height; y++) {
        uint64_t row = cluster->rows[symmetry & VIV_FLIP_Y ? shape.height - 1 - y : y];
        shape.rows[y] =
            symmetry & VIV_FLIP_X ? viv_reverse_bits(row) >> (64 - cluster->width) : row;
    }
    image->at = (viv_point){box.left, box.top};
    VIV_TRY(viv_memo_cluster(fleet->memo, &shape, cluster->motion.period, &image->cluster, error));
    return viv_memo_flight(fleet->memo, image->cluster, error);
}

viv_status viv_fleet_unfold(viv_soup_fleet *fleet, viv_landing *landing, viv_error *error) {
    const viv_fold *fold = &fleet->activity->fold;
    *landing = VIV_NONE_PUT_BACK;
    for (size_t i = fleet->count; i-- > 0 && *landing != VIV_NO_ROOM;) {
        if (heads_for_axis(fold, fleet->ships[i]) || crosses_axis(fold, zone_of(fleet->ships[i]))) {
            *landing = put_back(fleet, i);
        }
    }
    viv_symmetry images[VIV_MOST_IMAGES];
    int image_count = viv_fold_images(fold, images);
    for (size_t i = 0, count = fleet->count; i < count; i++) {
        for (int k = 0; k < image_count; k++) {
            VIV_TRY(add_image(fleet, fleet->ships[i], images[k], error));
        }
    }
    return VIV_OK;
}
