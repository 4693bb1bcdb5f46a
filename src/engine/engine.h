/* The table of functions that every engine fills in. The universe checks all arguments before it
 * calls one of them.
 *
 * On a finite grid an engine's cell (0, 0) is the grid's top-left cell. On any other it is the
 * plane's (0, 0). `load`, `save`, `reserve` and `shade` keep the universe's coordinates. */
#ifndef VIV_ENGINE_ENGINE_H
#define VIV_ENGINE_ENGINE_H

#include <vivace/states.h>

#include "base/error.h"
#include "jit/rule_code.h"
#include "rule/rule.h"

#include <limits.h>

/* An engine is started with this. The options have their defaults filled in. */
typedef struct viv_engine_setup {
    viv_compiled_rule rule;
    viv_grid grid;
    viv_universe_options options;
    /* The first generation is odd. If the rule alternates, the engine keeps count from there. */
    bool starts_odd;
    /* viv_backend_open makes this if it is NULL, so an engine shares it with those that it opens.
     */
    viv_rule_code *code;
} viv_engine_setup;

/* Gives the loops for even and odd generations. B3/S23 needs none, and gets NULL. */
static inline viv_status viv_find_loops(const viv_engine_setup *setup, viv_loop_form form,
                                        bool turned, const viv_loop *loops[2], viv_error *error) {
    loops[0] = loops[1] = NULL;
    return setup->rule.is_life
               ? VIV_OK
               : viv_rule_code_loops(setup->code, setup->rule.truths, form, turned, loops, error);
}

typedef struct viv_engine_table {
    viv_engine kind;
    const char *name;
    /* The engine itself runs these, with a bit for each viv_family and each viv_grid_kind. */
    unsigned families, grids;
    /* Optional. Tells whether it runs this rule of those families. */
    bool (*takes)(const viv_compiled_rule *rule);
    /* If the build left the engine out, this says why, and nothing below is set. */
    const char *missing;

    /* Each function gets the engine's state, which has this size and begins as zeros. */
    size_t state_bytes;
    /* Makes an empty grid, or refuses before it allocates. A GPU engine is started twice, since its
     * self-check comes first. After a failure only `close` is called. */
    viv_status (*start)(void *engine, const viv_engine_setup *setup, viv_error *error);
    void (*close)(void *engine);

    /* These three are for GPU engines. The first loads no driver, and is false if there is surely
     * no GPU. For VIV_ENGINE_AUTO, opening a GPU that is only software is VIV_ERR_UNSUPPORTED.
     * `open_gpu` also compiles the rule, once for both the self-check and the real grid. */
    bool (*may_have_gpu)(void);
    viv_status (*open_gpu)(void *engine, const viv_engine_setup *setup, viv_error *error);
    const char *(*gpu_name)(const void *engine);

    /* Optional. Gives the engine that this one has handed the cells to. */
    viv_engine (*current)(const void *engine);
    /* Optional. Says why it has passed over a GPU, or has the code VIV_OK. */
    const viv_error *(*notice)(const void *engine);
    /* Optional. Warns that cells are about to arrive, piece by piece, all over this area. */
    viv_status (*reserve)(void *engine, viv_rect area, viv_error *error);

    /* Advances by 1 to *generations and leaves the number there. It returns only when the work is
     * done, because the universe times each call to keep its deadlines. */
    viv_status (*step)(void *engine, uint64_t *generations, viv_error *error);
    /* An engine that cannot foresee its cost has this instead of `step`, and watches the cancel
     * token and the deadline itself. It advances by up to *generations and leaves the number there,
     * even on failure. That number may be 0, but the next call then goes on with the work. */
    viv_status (*step_until)(void *engine, uint64_t *generations, double deadline,
                             viv_error *error);
    /* Or it has this, which also stops soon after so much more `work`. */
    viv_status (*step_for)(void *engine, uint64_t *generations, uint64_t work, double deadline,
                           viv_error *error);
    /* With `step_for`, this gives the generations that the engine will gain next, all at once. */
    uint64_t (*next_gain)(const void *engine);
    /* Optional. Gives the memory that the engine holds now. */
    uint64_t (*bytes)(const void *engine);
    /* Optional. Gives the work of all stepping so far, in about nanoseconds of one AVX2 core. It
     * comes from counts alone, and is the same for any instruction set. Threads change only
     * HashLife's, and that slightly. */
    uint64_t (*work)(const void *engine);
    /* Optional. Gives a number that comes back when the cells of a torus or box do, a multiple of 8
     * generations later. Other cells seldom give the same number. */
    uint64_t (*fingerprint)(const void *engine);

    /* Optional. These move cells that are too spread out for bitmaps. `load` follows `start`.
     * `save` copies the cells in `area`, or all of them if that is NULL. */
    viv_status (*load)(void *engine, const viv_pattern *pattern, viv_error *error);
    viv_status (*save)(void *engine, const viv_rect *area, const viv_header *header,
                       viv_pattern **pattern, viv_error *error);
    /* Optional. Frees whatever the engine could work out again. */
    void (*drop_caches)(void *engine);

    /* These touch only `part`, which is not empty and lies inside both the bitmap and the grid. */
    viv_status (*read)(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error);
    viv_status (*blit)(void *engine, const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode,
                       viv_error *error);

    /* An engine for more than two states has these. Its `read` and `blit` are then optional. That
     * `read` gives the live cells, and that `blit` is `blit_states` with states 0 and 1. */
    viv_status (*read_states)(void *engine, viv_states *states, viv_rect part, viv_error *error);
    viv_status (*blit_states)(void *engine, const viv_states *states, viv_rect part,
                              viv_blit_mode mode, viv_error *error);

    /* On the plane, this gives an area that holds all cells but those in state 0, without looking
     * at any. It is optional for an engine that has `save`. */
    viv_rect (*loose_bounds)(const void *engine);
    /* This is optional on a torus or box, where the universe can read all cells instead. */
    viv_status (*measure)(void *engine, viv_measure *measure, viv_error *error);
    /* Optional. `shade` is viv_universe_shade for a level above 0, with the pixels at zero. */
    viv_status (*shade)(void *engine, viv_shading *shading, viv_error *error);
    viv_status (*texture)(void *engine, viv_texture *texture, viv_error *error);
} viv_engine_table;

extern const viv_engine_table viv_auto_engine, viv_bounded_auto_engine, viv_dense_engine,
    viv_sparse_engine, viv_hash_engine, viv_gl_engine, viv_cuda_engine;

/* With the help of joined/, every engine runs every grid but the plane. Larger than Life gets
 * no such help, since a margin of one cell is too thin for it. */
static inline bool viv_engine_runs(const viv_engine_table *table, const viv_compiled_rule *rule,
                                   viv_grid_kind grid) {
    unsigned needed = grid == VIV_GRID_PLANE || rule->family == VIV_FAMILY_LARGER_THAN_LIFE
                          ? 1U << grid
                          : UINT_MAX;
    return (table->families >> rule->family & 1) != 0 && (table->grids & needed) != 0 &&
           (table->takes == NULL || table->takes(rule));
}

/* After a failure on a GPU its cells are unknown. The engine keeps that failure, and answers
 * every later call with this. */
static inline viv_status viv_check_fault(const viv_error *fault, viv_error *error) {
    return fault->code == VIV_OK
               ? VIV_OK
               : VIV_FAIL(error, VIV_ERR_DEVICE, "the cells are lost: %s", fault->message);
}

/* A backend is an open engine. Its state is NULL once it is closed. */
typedef struct viv_backend {
    const viv_engine_table *table;
    void *engine;
    viv_rule_code *own_code;
} viv_backend;

/* Opens and starts an engine that runs the rule on the grid. */
viv_status viv_backend_open(viv_backend *backend, const viv_engine_table *table,
                            const viv_engine_setup *setup, viv_error *error);
void viv_backend_close(viv_backend *backend);
/* Advances by exactly `generations`. */
viv_status viv_backend_step(const viv_backend *backend, uint64_t generations, viv_error *error);

/* Opens the engine that the options name. A load or a reserve must follow, even with no cells. */
viv_status viv_backend_choose(viv_backend *backend, const viv_engine_setup *setup,
                              viv_error *error);

#endif
