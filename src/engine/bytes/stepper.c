/* The stepper works out the pending cells of a generation, and only then changes any. So a step
 * that fails leaves the generation before it whole. */
#include "engine/bytes/bytes.h"
#include "engine/bytes/tiles.h"

enum {
    ROW_WORK = 20,
    /* A call returns after this much work, since a generation can come to cost far more. */
    CALL_WORK = 1 << 20,
    FEWEST_TO_SWEEP = 64
};

static viv_status start(void *engine, const viv_engine_setup *setup, viv_error *error) {
    viv_byte_tiles *tiles = engine;
    tiles->grid = setup->grid;
    if (setup->grid.kind != VIV_GRID_PLANE) {
        tiles->origin_x = viv_grid_area(setup->grid).x;
        tiles->origin_y = viv_grid_area(setup->grid).y;
    }
    tiles->limits = setup->options.limits;
    tiles->account = viv_account_of(&tiles->limits);
    tiles->by_corner = viv_table_of(2, sizeof(viv_byte_tile *), &tiles->account);
    tiles->changes.account = &tiles->account;
    return viv_transition_of(&tiles->transition, &setup->rule, error);
}

static void close_engine(void *engine) {
    viv_free_byte_tiles(engine);
}

static viv_status find_changes(viv_byte_tiles *tiles, viv_byte_tile *tile, viv_error *error) {
    VIV_TRY(VIV_RESERVE(&tiles->changes, VIV_TILE_SIDE, error));
    for (uint64_t rows = tile->pending_rows; rows != 0; rows &= rows - 1) {
        viv_row_change *change = &tiles->changes.at[tiles->changes.count];
        change->tile = tile;
        change->y = __builtin_ctzll(rows);
        const uint8_t *cells = viv_byte_row(tile, change->y);
        const uint64_t pending = tile->pending[change->y];
        memcpy(change->cells, cells, VIV_TILE_SIDE);
        change->changed =
            viv_next_states(&tiles->transition, cells, VIV_BYTE_STRIDE, pending, change->cells);
        tiles->work += ROW_WORK + viv_count_bits(pending) * tiles->transition.cell_work;
        if (change->changed != 0) {
            VIV_TRY(viv_prepare_change(tiles, change, error));
            tiles->changes.count++;
        }
    }
    return VIV_OK;
}

static viv_status step_once(viv_byte_tiles *tiles, viv_error *error) {
    tiles->changes.count = 0;
    for (viv_byte_tile *tile = tiles->first_awake; tile != NULL; tile = tile->next_awake) {
        VIV_TRY(find_changes(tiles, tile, error));
    }
    for (viv_byte_tile *tile = tiles->first_awake; tile != NULL; tile = tile->next_awake) {
        for (; tile->pending_rows != 0; tile->pending_rows &= tile->pending_rows - 1) {
            tile->pending[__builtin_ctzll(tile->pending_rows)] = 0;
        }
    }
    tiles->first_awake = NULL;
    for (size_t i = 0; i < tiles->changes.count; i++) {
        viv_apply_change(tiles, &tiles->changes.at[i]);
    }
    return VIV_OK;
}

static viv_status step(void *engine, uint64_t *generations, viv_error *error) {
    viv_byte_tiles *tiles = engine;
    const uint64_t last_work = tiles->work + CALL_WORK;
    for (uint64_t done = 0; done < *generations && tiles->first_awake != NULL; done++) {
        if (tiles->count > 2 * tiles->count_after_sweep + FEWEST_TO_SWEEP) {
            viv_sweep_byte_tiles(tiles);
        }
        viv_status status = step_once(tiles, error);
        if (status == VIV_ERR_MEMORY) {
            viv_sweep_byte_tiles(tiles);
            status = step_once(tiles, error);
        }
        /* A call that fails must not advance, so the next one reports the failure. */
        if (status != VIV_OK || tiles->work >= last_work) {
            *generations = done + (status == VIV_OK);
            return done == 0 ? status : VIV_OK;
        }
    }
    return VIV_OK;
}

static uint64_t bytes_held(const void *engine) {
    return ((const viv_byte_tiles *)engine)->account.used;
}

static uint64_t work(const void *engine) {
    return ((const viv_byte_tiles *)engine)->work;
}

#define STEPPER(engine_kind, engine_name)                                                          \
    {                                                                                              \
        .kind = (engine_kind), .name = (engine_name), .families = VIV_BYTE_FAMILIES,               \
        .grids = 1U << VIV_GRID_PLANE | 1U << VIV_GRID_TORUS | 1U << VIV_GRID_BOX,                 \
        .state_bytes = sizeof(viv_byte_tiles), .start = start, .close = close_engine,              \
        .step = step, .bytes = bytes_held, .work = work, .load = viv_byte_tiles_load,              \
        .save = viv_byte_tiles_save, .read_states = viv_byte_tiles_read,                           \
        .blit_states = viv_byte_tiles_blit, .measure = viv_byte_tiles_measure                      \
    }

const viv_engine_table viv_byte_dense_engine = STEPPER(VIV_ENGINE_DENSE, "dense");
const viv_engine_table viv_byte_sparse_engine = STEPPER(VIV_ENGINE_SPARSE, "sparse");
