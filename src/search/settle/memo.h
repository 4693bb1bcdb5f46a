/* Remembering what src/analysis says about small clusters of cells. */
#ifndef VIV_SEARCH_SETTLE_MEMO_H
#define VIV_SEARCH_SETTLE_MEMO_H

#include "analysis/motion.h"
#include "base/table.h"
#include "pattern/bits.h"
#include "search/settle/field.h"
#include "search/settle/settle.h"

enum {
    VIV_COMMON_PERIOD = 64 /* longer ones are looked for only where there are signs of them */
};

typedef VIV_LIST(viv_object) viv_objects;

/* Appends the objects in `more`, each moved by `shift`. */
viv_status viv_objects_add(viv_objects *objects, const viv_object *more, size_t count,
                           viv_point shift, viv_error *error);

/* A cluster is a set of cells that are linked by hops of at most two. This says what one does when
 * it is left alone, with its bounding box at (0, 0). */
typedef struct viv_cluster {
    viv_motion motion; /* the period is 0 if it has none up to `longest` */
    uint64_t longest;
    viv_rect reach; /* the bounding box of all its phases, or else of its cells */
    /* For a ship that viv_memo_flight has passed: what it is a round later, how far the corner of
     * its bounding box has then moved, and the area that it crosses. */
    const struct viv_cluster *next;
    viv_point stride;
    viv_rect path;
    const viv_object *objects;
    size_t object_count;
    /* The cells that live in any phase, as a word for each row of `reach`; NULL if that is too
     * large. */
    const uint64_t *envelope;
    int width, height;
    uint64_t rows[];
} viv_cluster;

typedef struct viv_memo {
    viv_analysis_setup setup;
    viv_table forms,
        clusters; /* their values are pointers, so that forms and clusters never move */
    /* Small clusters that were looked up lately, by their rows packed into a word. */
    struct {
        uint64_t rows;
        const viv_cluster *cluster;
    } recent[256];
} viv_memo;

viv_memo viv_memo_of(viv_analysis_setup setup);
void viv_memo_free(viv_memo *memo);
bool viv_memo_is_full(const viv_memo *memo);
/* Frees all clusters if it is full. Pointers to clusters are good until then. */
void viv_memo_trim(viv_memo *memo);

/* Looks for a period up to `longest`. A longer one may be known from before, and must then be
 * ignored, or results would depend on what ran earlier. */
viv_status viv_memo_cluster(viv_memo *memo, const viv_bit_rows *shape, uint64_t longest,
                            const viv_cluster **cluster, viv_error *error);
/* Fills in the flight of a ship and of all that it becomes. It leaves `next` at NULL if one of
 * those is too large. */
viv_status viv_memo_flight(viv_memo *memo, const viv_cluster *ship, viv_error *error);
/* Appends the objects of periodic cells. */
viv_status viv_memo_split(viv_memo *memo, const viv_cells *cells, viv_motion motion,
                          viv_objects *objects, viv_error *error);

/* A cluster, and where the corner of its bounding box is. */
typedef struct viv_placed {
    const viv_cluster *cluster;
    viv_point at;
} viv_placed;

/* Takes two clusters that stay put. Returns false if they are always more than two cells apart. */
bool viv_placed_may_touch(viv_placed a, viv_placed b);
/* Takes two ships. Returns false if they will never affect each other. */
bool viv_placed_may_meet(viv_placed a, viv_placed b);
/* Whether the ship is past the rectangle for good. */
bool viv_placed_has_left(viv_placed ship, viv_rect ash);
/* Makes `a` the cluster of both, or NULL if they span more than `side`, which is at most 64. */
viv_status viv_memo_merge(viv_memo *memo, viv_placed *a, viv_placed b, int side, uint64_t longest,
                          viv_error *error);

/* Whether some cell of `a` is at most `distance` from one of `b` on both axes. */
static inline bool viv_rects_within(viv_rect a, viv_rect b, int64_t distance) {
    return (a.x < b.x + b.width + distance) & (b.x < a.x + a.width + distance) &
           (a.y < b.y + b.height + distance) & (b.y < a.y + a.height + distance);
}

static inline viv_rect viv_placed_reach(viv_placed placed) {
    return viv_rect_moved(placed.cluster->reach, placed.at);
}

#endif
