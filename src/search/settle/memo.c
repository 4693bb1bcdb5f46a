#include "search/settle/memo.h"

#include "analysis/split.h"
#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDEST_ENVELOPE = 60,   /* so that a row widened by two on each side fits a word */
    MOST_CLUSTERS = 1 << 15 /* about 16 MB */
};

viv_status viv_objects_add(viv_objects *objects, const viv_object *more, size_t count,
                           viv_point shift, viv_error *error) {
    VIV_TRY(VIV_RESERVE(objects, count, error));
    for (size_t i = 0; i < count; i++) {
        objects->at[objects->count++] =
            (viv_object){more[i].form, viv_rect_moved(more[i].box, shift)};
    }
    return VIV_OK;
}

viv_memo viv_memo_of(viv_analysis_setup setup) {
    return (viv_memo){setup, viv_table_of(0, sizeof(viv_form *), NULL),
                      viv_table_of(0, sizeof(viv_cluster *), NULL)};
}

static void forget_clusters(viv_memo *memo) {
    viv_cluster **cluster = NULL;
    for (size_t cursor = 0; (cluster = viv_table_next(&memo->clusters, &cursor)) != NULL;) {
        free(*cluster);
    }
    viv_table_free(&memo->clusters);
    memset(memo->recent, 0, sizeof memo->recent);
}

static void free_form(viv_form *form) {
    free(form->apgcode);
    viv_cells_free(&form->cells);
    free(form);
}

void viv_memo_free(viv_memo *memo) {
    forget_clusters(memo);
    viv_form **form = NULL;
    for (size_t cursor = 0; (form = viv_table_next(&memo->forms, &cursor)) != NULL;) {
        free_form(*form);
    }
    viv_table_free(&memo->forms);
}

bool viv_memo_is_full(const viv_memo *memo) {
    const uint64_t bytes_a_cluster = 1024;
    return memo->clusters.count > MOST_CLUSTERS ||
           memo->clusters.count > memo->setup.limits.memory / bytes_a_cluster;
}

void viv_memo_trim(viv_memo *memo) {
    if (viv_memo_is_full(memo)) {
        forget_clusters(memo);
    }
}

typedef struct listing {
    viv_memo *memo;
    viv_objects *objects;
    uint64_t period; /* of the body being split */
} listing;

/* The new form takes over the cells. Their coordinates are its key. */
static viv_status add_form(const listing *list, viv_cells *cells, const viv_form **added,
                           viv_error *error) {
    viv_memo *memo = list->memo;
    VIV_LOCAL_CELLS(envelope);
    viv_motion motion;
    VIV_TRY(viv_find_motion(&memo->setup, cells, list->period, &motion, &envelope, error));
    viv_form *form = malloc(sizeof *form);
    if (form == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    *form = (viv_form){.motion = motion,
                       .reach = viv_cells_bounds(&envelope),
                       .footprint = envelope.count,
                       .number = memo->forms.count};
    viv_status status = viv_apgcode(&memo->setup, cells, motion, &form->apgcode, error);
    if (status == VIV_OK) {
        status = viv_table_add(&memo->forms, (const uint64_t *)cells->at, 2 * cells->count, &form,
                               error);
    }
    if (status != VIV_OK) {
        free_form(form);
        return status;
    }
    viv_cells_swap(&form->cells, cells);
    *added = form;
    return VIV_OK;
}

static viv_status list_object(void *context, const viv_cells *cells, viv_error *error) {
    const listing *list = context;
    viv_object object = {.box = viv_cells_bounds(cells)};
    VIV_LOCAL_CELLS(at_origin);
    VIV_TRY(viv_cells_add_all(&at_origin, cells, (viv_point){-object.box.x, -object.box.y}, error));
    if (!viv_table_find(&list->memo->forms, (const uint64_t *)at_origin.at, 2 * at_origin.count,
                        &object.form, sizeof(viv_form *))) {
        VIV_TRY(add_form(list, &at_origin, &object.form, error));
    }
    return VIV_APPEND(list->objects, object, error);
}

viv_status viv_memo_split(viv_memo *memo, const viv_cells *cells, viv_motion motion,
                          viv_objects *objects, viv_error *error) {
    listing list = {memo, objects, motion.period};
    return viv_each_object(&memo->setup, cells, motion, list_object, &list, error);
}

static viv_status list_cells(const uint64_t *rows, int height, viv_cells *cells, viv_error *error) {
    for (int y = 0; y < height; y++) {
        for (uint64_t bits = rows[y]; bits != 0; bits &= bits - 1) {
            VIV_TRY(viv_cells_add(cells, (viv_point){__builtin_ctzll(bits), y}, error));
        }
    }
    return VIV_OK;
}

static viv_status analyse_rows(viv_memo *memo, const viv_bit_rows *shape, viv_cluster *facts,
                               viv_bit_rows *outline, viv_objects *objects, viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    VIV_LOCAL_CELLS(envelope);
    VIV_TRY(list_cells(shape->rows, shape->height, &cells, error));
    /* Over a long look that finds no period, the envelope would take most of the time. */
    VIV_TRY(viv_find_motion(&memo->setup, &cells, facts->longest, &facts->motion, NULL, error));
    facts->reach = viv_cells_bounds(&cells);
    facts->width = (int)facts->reach.width;
    if (facts->motion.period == 0) {
        return VIV_OK;
    }
    VIV_TRY(
        viv_find_motion(&memo->setup, &cells, facts->longest, &facts->motion, &envelope, error));
    facts->reach = viv_cells_bounds(&envelope);
    if (facts->reach.width <= WIDEST_ENVELOPE && facts->reach.height <= 64) {
        outline->height = (int)facts->reach.height;
        for (const viv_point *cell = envelope.at; cell < envelope.at + envelope.count; cell++) {
            outline->rows[cell->y - facts->reach.y] |= UINT64_C(1) << (cell->x - facts->reach.x);
        }
    }
    return viv_memo_split(memo, &cells, facts->motion, objects, error);
}

/* One allocation holds the cluster, its rows, its envelope and its objects. The rows are its key.
 */
static viv_status add_cluster(viv_memo *memo, const viv_bit_rows *shape, uint64_t longest,
                              const viv_cluster **cluster, viv_objects *objects, viv_error *error) {
    viv_cluster facts = {.longest = longest, .height = shape->height};
    viv_bit_rows outline = {.height = 0};
    VIV_TRY(analyse_rows(memo, shape, &facts, &outline, objects, error));
    size_t height = (size_t)shape->height;
    size_t words = height + (size_t)outline.height;
    viv_cluster *added =
        malloc(sizeof facts + words * sizeof(uint64_t) + objects->count * sizeof(viv_object));
    if (added == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    viv_object *kept = (viv_object *)(added->rows + words);
    *added = facts;
    added->envelope = outline.height > 0 ? added->rows + height : NULL;
    added->objects = kept;
    added->object_count = objects->count;
    memcpy(added->rows, shape->rows, height * sizeof(uint64_t));
    memcpy(added->rows + height, outline.rows, (size_t)outline.height * sizeof(uint64_t));
    for (size_t i = 0; i < objects->count; i++) {
        kept[i] = objects->at[i];
    }
    viv_cluster **known = viv_table_lookup(&memo->clusters, shape->rows, height);
    if (known != NULL) {
        free(*known);
        *cluster = *known = added;
        return VIV_OK;
    }
    viv_status status = viv_table_add(&memo->clusters, shape->rows, height, &added, error);
    if (status != VIV_OK) {
        free(added);
        return status;
    }
    *cluster = added;
    return VIV_OK;
}

static viv_status find_cluster(viv_memo *memo, const viv_bit_rows *shape, uint64_t longest,
                               const viv_cluster **cluster, viv_error *error) {
    if (viv_table_find(&memo->clusters, shape->rows, (size_t)shape->height, cluster,
                       sizeof(viv_cluster *)) &&
        ((*cluster)->motion.period != 0 || (*cluster)->longest >= longest)) {
        return VIV_OK;
    }
    viv_objects objects = {0};
    viv_status status = add_cluster(memo, shape, longest, cluster, &objects, error);
    VIV_FREE_LIST(&objects);
    return status;
}

viv_status viv_memo_cluster(viv_memo *memo, const viv_bit_rows *shape, uint64_t longest,
                            const viv_cluster **cluster, viv_error *error) {
    uint64_t packed = 0;
    uint64_t columns = 0;
    for (int y = 0; y < 4; y++) {
        uint64_t row = shape->rows[y < shape->height ? y : 0];
        packed |= (y < shape->height ? row : 0) << 16 * y;
        columns |= row;
    }
    if (shape->height > 4 || columns >> 16 != 0) {
        return find_cluster(memo, shape, longest, cluster, error);
    }
    size_t slot = packed * UINT64_C(0x9e3779b97f4a7c15) >> 56;
    if (memo->recent[slot].rows == packed) {
        *cluster = memo->recent[slot].cluster;
        return VIV_OK;
    }
    VIV_TRY(find_cluster(memo, shape, longest, cluster, error));
    if ((*cluster)->motion.period != 0) { /* another may be replaced after a longer look */
        memo->recent[slot].rows = packed;
        memo->recent[slot].cluster = *cluster;
    }
    return VIV_OK;
}

/* Gives the ship a round later, or NULL if it then spans more than 64. */
static viv_status fly(viv_memo *memo, const viv_cluster *ship, viv_placed *later,
                      viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    VIV_LOCAL_CELLS(before);
    VIV_TRY(list_cells(ship->rows, ship->height, &cells, error));
    for (int generation = 0; generation < VIV_ROUND; generation++) {
        viv_cells_swap(&cells, &before);
        VIV_TRY(viv_cells_step(&cells, &before, memo->setup.rule, error));
    }
    viv_rect bounds = viv_cells_bounds(&cells);
    *later = (viv_placed){NULL, viv_corner_of(bounds)};
    if (bounds.width > 64 || bounds.height > 64) {
        return VIV_OK;
    }
    viv_bit_rows shape = {.height = (int)bounds.height};
    viv_cells_draw(&(viv_bitmap){bounds, 1, shape.rows}, &cells, true);
    return viv_memo_cluster(memo, &shape, ship->motion.period, &later->cluster, error);
}

viv_status viv_memo_flight(viv_memo *memo, const viv_cluster *ship, viv_error *error) {
    if (ship->next != NULL) {
        return VIV_OK;
    }
    viv_status status = VIV_OK;
    viv_cluster *phase = (viv_cluster *)ship;
    while (phase != NULL && phase->next == NULL) {
        viv_placed later = {0};
        status = fly(memo, phase, &later, error);
        phase->next = status == VIV_OK ? later.cluster : NULL;
        if (phase->next != NULL) {
            phase->stride = later.at;
            phase->path = viv_rect_join(phase->reach, viv_placed_reach(later));
        }
        phase = (viv_cluster *)phase->next;
    }
    /* A flight that does not come round is undone. */
    for (viv_cluster *left = phase == NULL ? (viv_cluster *)ship : NULL; left != NULL;) {
        viv_cluster *next = (viv_cluster *)left->next;
        left->next = NULL;
        left = next;
    }
    return status;
}

/* Narrows [*from, *until] to the times at which a gap that closes at `speed` is shut. */
static void shut_gap(double gap, double speed, double *from, double *until) {
    if (speed > 0) {
        *from = fmax(*from, gap / speed);
    } else if (speed < 0) {
        *until = fmin(*until, gap / speed);
    } else if (gap > 0) {
        *until = -1;
    }
}

static double speed_of(int64_t distance, viv_motion motion) {
    return (double)distance / (double)motion.period;
}

/* Ships can affect each other from two cells apart. A ship jumps a period at a time, so it strays
 * from steady flight by up to one jump. */
bool viv_placed_may_meet(viv_placed a, viv_placed b) {
    viv_rect p = viv_placed_reach(a);
    viv_rect q = viv_placed_reach(b);
    double x_slack = 2.0 + fabs((double)a.cluster->motion.dx) + fabs((double)b.cluster->motion.dx);
    double y_slack = 2.0 + fabs((double)a.cluster->motion.dy) + fabs((double)b.cluster->motion.dy);
    double x_speed = speed_of(a.cluster->motion.dx, a.cluster->motion) -
                     speed_of(b.cluster->motion.dx, b.cluster->motion);
    double y_speed = speed_of(a.cluster->motion.dy, a.cluster->motion) -
                     speed_of(b.cluster->motion.dy, b.cluster->motion);
    double from = 0;
    double until = INFINITY;
    shut_gap((double)(q.x - (p.x + p.width - 1)) - x_slack, x_speed, &from, &until);
    shut_gap((double)(p.x - (q.x + q.width - 1)) - x_slack, -x_speed, &from, &until);
    shut_gap((double)(q.y - (p.y + p.height - 1)) - y_slack, y_speed, &from, &until);
    shut_gap((double)(p.y - (q.y + q.height - 1)) - y_slack, -y_speed, &from, &until);
    return from <= until * (1 + 1e-12); /* rounding must not clear a graze that is far away */
}

bool viv_placed_has_left(viv_placed ship, viv_rect ash) {
    viv_rect reach = viv_rect_widened(viv_placed_reach(ship), 2);
    viv_motion motion = ship.cluster->motion;
    return (motion.dx >= 0 && reach.x >= ash.x + ash.width) ||
           (motion.dx <= 0 && reach.x + reach.width <= ash.x) ||
           (motion.dy >= 0 && reach.y >= ash.y + ash.height) ||
           (motion.dy <= 0 && reach.y + reach.height <= ash.y);
}

bool viv_placed_may_touch(viv_placed a, viv_placed b) {
    viv_rect p = viv_placed_reach(a);
    viv_rect q = viv_placed_reach(b);
    if (!viv_rects_within(p, q, 2) || a.cluster->envelope == NULL || b.cluster->envelope == NULL) {
        return viv_rects_within(p, q, 2);
    }
    if (q.x < p.x) {
        return viv_placed_may_touch(b, a);
    }
    uint64_t shared = 0;
    for (int64_t y = 0; y < p.height; y++) {
        uint64_t near = viv_within_two(a.cluster->envelope[y]) >> (q.x - p.x);
        int64_t row = p.y + y - q.y;
        for (int64_t k = viv_max(row - 2, 0); k <= viv_min(row + 2, q.height - 1); k++) {
            shared |= near & b.cluster->envelope[k];
        }
    }
    return shared != 0;
}

viv_status viv_memo_merge(viv_memo *memo, viv_placed *a, viv_placed b, int side, uint64_t longest,
                          viv_error *error) {
    viv_rect both = viv_rect_join(viv_placed_reach(*a), viv_placed_reach(b));
    if (both.width > side || both.height > side) {
        a->cluster = NULL;
        return VIV_OK;
    }
    viv_point at = {viv_min(a->at.x, b.at.x), viv_min(a->at.y, b.at.y)};
    viv_bit_rows shape = {0};
    const viv_placed parts[] = {*a, b};
    for (const viv_placed *part = parts; part < parts + 2; part++) {
        int top = (int)(part->at.y - at.y);
        for (int y = 0; y < part->cluster->height; y++) {
            shape.rows[top + y] |= part->cluster->rows[y] << (part->at.x - at.x);
        }
        shape.height = (int)viv_max(shape.height, top + part->cluster->height);
    }
    a->at = at;
    return viv_memo_cluster(memo, &shape, longest, &a->cluster, error);
}
