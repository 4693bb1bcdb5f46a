/* The files of the sparse engine share this state. tile.h explains the method.
 *
 * Tiles hold only the generations at which a round starts. For the present one, up to 7 later, a
 * tile is stepped again whenever its cells are wanted. So single steps wake nothing. */
#ifndef VIV_ENGINE_SPARSE_SPARSE_H
#define VIV_ENGINE_SPARSE_SPARSE_H

#include "base/pool.h"
#include "engine/engine.h"
#include "engine/sparse/map.h"

typedef struct viv_sparse {
    viv_universe_options options;
    viv_encoding encoding;
    uint64_t tile_work;
    viv_rule_code *code;
    const viv_sparse_kernel *kernel;
    viv_pool *pool; /* NULL until a round is large enough to share */
    viv_tile_map map;
    viv_round present; /* from the tiles to the present generation */
    uint64_t rounds, work;
    size_t steps_since_scan; /* in tiles */
    bool skipping;           /* the last scan could skip ahead */
} viv_sparse;

enum {
    /* With fewer tiles for each thread, a round ends sooner than threads can reach a barrier. */
    VIV_LEAST_SHARED_TILES = 384
};

/* These are in rounds.c. */
viv_status viv_sparse_step(void *engine, uint64_t *generations, viv_error *error);
/* Gives the work of an awake tile that takes no short cut in a round. */
uint64_t viv_sparse_tile_work(const viv_compiled_rule *rule);
/* Gives that as a multiple of the work under B3/S23. */
double viv_sparse_work_beside_life(const viv_compiled_rule *rule);
/* Brings the tiles to the present generation, as an edit needs. */
viv_status viv_sparse_catch_up(viv_sparse *sparse, viv_error *error);

/* These are in skip.c. */
enum {
    VIV_CROSSING = 4 * VIV_CORE_SIDE /* the generations in which a glider crosses a tile */
};

/* If only ships are awake, advances by whole crossings for as long as they cannot meet anything,
 * and by no more than `generations`. Returns how far it went. */
uint64_t viv_sparse_skip_ahead(viv_sparse *sparse, uint64_t generations);

/* These are in cells.c. */
viv_status viv_sparse_read(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error);
viv_status viv_sparse_blit(void *engine, const viv_bitmap *bitmap, viv_rect part,
                           viv_blit_mode mode, viv_error *error);
viv_status viv_sparse_read_states(void *engine, viv_states *states, viv_rect part,
                                  viv_error *error);
viv_status viv_sparse_blit_states(void *engine, const viv_states *states, viv_rect part,
                                  viv_blit_mode mode, viv_error *error);

/* These are in patterns.c. */
viv_status viv_sparse_load(void *engine, const viv_pattern *pattern, viv_error *error);
viv_status viv_sparse_save(void *engine, const viv_rect *area, const viv_header *header,
                           viv_pattern **pattern, viv_error *error);

/* These are in measure.c. */
viv_status viv_sparse_measure(void *engine, viv_measure *measure, viv_error *error);
/* Gives the live cells of a tile's core at the present generation. They may lie in `scratch`. */
const uint64_t *viv_sparse_rows(const viv_sparse *sparse, const viv_tile *tile, viv_core *scratch);
/* This is the same for each plane. */
void viv_sparse_planes(const viv_sparse *sparse, const viv_tile *tile, viv_core *scratch,
                       const uint64_t **planes);
/* The summary of an awake tile may be out of date. */
viv_core_summary viv_sparse_summary(const viv_sparse *sparse, viv_tile *tile);
/* Gives the bounding box of the live cells that a tile's summary describes. */
viv_rect viv_summary_bounds(const viv_sparse *sparse, const viv_tile *tile,
                            viv_core_summary summary);

/* This is in shade.c. */
viv_status viv_sparse_shade(void *engine, viv_shading *shading, viv_error *error);

#endif
