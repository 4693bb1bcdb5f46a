/* An engine around another, which refills the margin between steps and hides it from all else. */
#include "engine/joined/joined.h"

#include "engine/joined/margin.h"

#include <stdlib.h>

/* This is the work of reading, copying and writing a cell of the margin. */
static const double MARGIN_CELL_WORK = 0.15;
/* A refill that moves no cell counts too, or `auto` would see no need to jump over still lifes. */
static const uint64_t REFILL_WORK = 100;

typedef struct joined {
    viv_engine_table table; /* has the optional functions that the inner engine has */
    viv_margin margin;
    uint64_t good_for; /* generations until the next refill */
    uint64_t refills;
} joined;

static const viv_backend *inner_of(const void *engine) {
    return &((const joined *)engine)->margin.inner;
}

static void close_engine(void *engine) {
    viv_backend_close(&((joined *)engine)->margin.inner);
}

/* Cuts `generations` to those that the margin is good for. */
static viv_status prepare_step(joined *self, uint64_t *generations, viv_error *error) {
    if (self->good_for == 0) {
        VIV_TRY(viv_margin_refill(&self->margin, &self->good_for, error));
        self->refills++;
    }
    *generations = *generations < self->good_for ? *generations : self->good_for;
    return VIV_OK;
}

static viv_status step(void *engine, uint64_t *generations, viv_error *error) {
    joined *self = engine;
    const viv_backend *inner = inner_of(self);
    VIV_TRY(prepare_step(self, generations, error));
    VIV_TRY(inner->table->step(inner->engine, generations, error));
    self->good_for -= *generations;
    return VIV_OK;
}

static uint64_t work(const void *engine) {
    const joined *self = engine;
    const viv_backend *inner = inner_of(self);
    return inner->table->work(inner->engine) + self->refills * REFILL_WORK +
           (uint64_t)(self->margin.cells_moved * MARGIN_CELL_WORK);
}

static viv_status step_for(void *engine, uint64_t *generations, uint64_t most_work, double deadline,
                           viv_error *error) {
    joined *self = engine;
    const viv_backend *inner = inner_of(self);
    const uint64_t asked = *generations;
    const uint64_t work_before = work(self);
    for (*generations = 0; *generations < asked;) {
        uint64_t wanted = asked - *generations;
        VIV_TRY(prepare_step(self, &wanted, error));
        uint64_t done = wanted;
        viv_status status =
            inner->table->step_for(inner->engine, &done, most_work, deadline, error);
        self->good_for -= done;
        *generations += done;
        if (status != VIV_OK || done < wanted || work(self) - work_before >= most_work ||
            (deadline != VIV_NO_DEADLINE && viv_now() >= deadline)) {
            return status;
        }
    }
    return VIV_OK;
}

/* An engine for the plane takes the whole of a bitmap, so one that reaches past the grid is cut. */
static bool must_cut(const joined *self, const viv_bitmap *bitmap, viv_rect part) {
    return self->margin.on_plane && !viv_rect_contains(part, bitmap->area);
}

static viv_status read_cells(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error) {
    const joined *self = engine;
    if (!must_cut(self, bitmap, part)) {
        return viv_margin_read(&self->margin, bitmap, part, error);
    }
    viv_bitmap cut;
    VIV_TRY(viv_bitmap_new(&cut, part, error));
    viv_status status = viv_margin_read(&self->margin, &cut, part, error);
    viv_bitmap_blit(bitmap, &cut, VIV_BLIT_SET);
    viv_bitmap_free(&cut);
    return status;
}

static viv_status blit(void *engine, const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode,
                       viv_error *error) {
    joined *self = engine;
    self->good_for = 0;
    if (!must_cut(self, bitmap, part)) {
        return viv_margin_blit(&self->margin, bitmap, part, mode, error);
    }
    viv_bitmap cut;
    VIV_TRY(viv_bitmap_new(&cut, part, error));
    viv_bitmap_blit(&cut, bitmap, VIV_BLIT_SET);
    viv_status status = viv_margin_blit(&self->margin, &cut, part, mode, error);
    viv_bitmap_free(&cut);
    return status;
}

static viv_status read_states(void *engine, viv_states *states, viv_rect part, viv_error *error) {
    return viv_margin_read_states(&((const joined *)engine)->margin, states, part, error);
}

static viv_status blit_states(void *engine, const viv_states *states, viv_rect part,
                              viv_blit_mode mode, viv_error *error) {
    joined *self = engine;
    self->good_for = 0;
    return viv_margin_blit_states(&self->margin, states, part, mode, error);
}

static viv_status hide_margin(joined *self, viv_error *error) {
    if (self->margin.is_empty) {
        return VIV_OK;
    }
    self->good_for = 0;
    return viv_margin_clear(&self->margin, error);
}

static viv_status measure(void *engine, viv_measure *measure, viv_error *error) {
    VIV_TRY(hide_margin(engine, error));
    return viv_margin_measure(&((joined *)engine)->margin, measure, error);
}

static viv_status shade(void *engine, viv_shading *shading, viv_error *error) {
    VIV_TRY(hide_margin(engine, error));
    return inner_of(engine)->table->shade(inner_of(engine)->engine, shading, error);
}

static viv_status save(void *engine, const viv_rect *area, const viv_header *header,
                       viv_pattern **pattern, viv_error *error) {
    viv_rect grid = viv_grid_area(((joined *)engine)->margin.grid);
    viv_rect kept = area != NULL ? viv_rect_intersect(*area, grid) : grid;
    return inner_of(engine)->table->save(inner_of(engine)->engine, &kept, header, pattern, error);
}

static viv_status load(void *engine, const viv_pattern *pattern, viv_error *error) {
    return inner_of(engine)->table->load(inner_of(engine)->engine, pattern, error);
}

static viv_status reserve(void *engine, viv_rect area, viv_error *error) {
    return inner_of(engine)->table->reserve(inner_of(engine)->engine, area, error);
}

static void drop_caches(void *engine) {
    inner_of(engine)->table->drop_caches(inner_of(engine)->engine);
}

static uint64_t bytes_held(const void *engine) {
    return inner_of(engine)->table->bytes(inner_of(engine)->engine);
}

/* The margin counts too. In a cycle it also comes back, since it is refilled at even intervals. */
static uint64_t fingerprint(const void *engine) {
    return inner_of(engine)->table->fingerprint(inner_of(engine)->engine);
}

static const char *gpu_name(const void *engine) {
    return inner_of(engine)->table->gpu_name(inner_of(engine)->engine);
}

static viv_engine_table table_around(const viv_engine_table *inner) {
    return (viv_engine_table){.kind = inner->kind,
                              .name = inner->name,
                              .close = close_engine,
                              .read = read_cells,
                              .blit = blit,
                              .read_states = read_states,
                              .blit_states = blit_states,
                              .step = inner->step ? step : NULL,
                              .step_for = inner->step_for ? step_for : NULL,
                              .work = inner->work ? work : NULL,
                              .measure = inner->measure ? measure : NULL,
                              .shade = inner->shade ? shade : NULL,
                              .save = inner->save ? save : NULL,
                              .load = inner->load ? load : NULL,
                              .reserve = inner->reserve ? reserve : NULL,
                              .drop_caches = inner->drop_caches ? drop_caches : NULL,
                              .bytes = inner->bytes ? bytes_held : NULL,
                              .fingerprint = inner->fingerprint ? fingerprint : NULL,
                              .gpu_name = inner->gpu_name ? gpu_name : NULL};
}

viv_status viv_open_joined(viv_backend *backend, const viv_engine_table *table,
                           const viv_engine_setup *setup, viv_error *error) {
    if (table->grids >> setup->grid.kind & 1) {
        return viv_backend_open(backend, table, setup, error);
    }
    *backend = (viv_backend){table};
    joined *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    viv_engine_setup inner = *setup;
    inner.grid = viv_margin_plan(&self->margin, table, setup);
    viv_status status = viv_backend_open(&self->margin.inner, table, &inner, error);
    if (status != VIV_OK) {
        char text[VIV_GRID_TEXT_SIZE];
        viv_error_prefix(error, "%s, with its margin", viv_grid_describe(setup->grid, text));
        free(self);
        return status;
    }
    self->table = table_around(table);
    *backend = (viv_backend){&self->table, self};
    return VIV_OK;
}
