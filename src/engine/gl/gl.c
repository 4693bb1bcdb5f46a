/* The gl engine: a torus or box stepped by GL ES 3.0 fragment shaders. layout.h tells how. */
#include "base/budget.h"
#include "engine/engine.h"
#include "engine/gl/lattice.h"
#include "engine/gl/transfer.h"
#include "gpu/gl_context.h"

#include <stdlib.h>

/* This limit bounds the draws that wait in the driver's queue. */
enum {
    MOST_GENERATIONS_QUEUED = 1024
};

typedef struct gl_engine {
    viv_gpu_planes planes;
    viv_gl_context context;
    viv_account account; /* Textures count, since many GPUs keep them in the main memory. */
    viv_gl_shaders shaders;
    viv_gl_lattice lattice;
    viv_gl_staging staging;
    char *accessor;
    viv_error fault; /* see viv_check_fault */
} gl_engine;

static viv_status open_gpu(void *engine, const viv_engine_setup *setup, viv_error *error) {
    gl_engine *self = engine;
    const viv_universe_options *options = &setup->options;
    self->account = viv_account_of(&options->limits);
    int stepped[VIV_MOST_ENGINE_PLANES];
    const viv_encoding encoding = viv_encoding_of(&setup->rule);
    viv_gl_options wanted = {.borrow = options->borrow_gl_context,
                             .only_gpu = options->engine == VIV_ENGINE_AUTO,
                             .last_unit = viv_gl_planes_of_pass(&encoding, UINT_MAX, stepped) - 1};
    VIV_TRY(viv_gl_open(&self->context, wanted, error));
    VIV_TRY(viv_gl_enter(&self->context, error));
    return viv_gl_leave(&self->context,
                        viv_gl_shaders_build(&self->context.gl, &self->shaders, setup, error),
                        error);
}

static void free_host_memory(gl_engine *self) {
    viv_gl_staging_free(&self->staging);
    free(self->accessor);
    self->accessor = NULL;
}

static void close_engine(void *engine) {
    gl_engine *self = engine;
    if (self->context.egl.library != NULL && viv_gl_enter(&self->context, NULL) == VIV_OK) {
        viv_gl_lattice_free(&self->context.gl, &self->lattice);
        viv_gl_shaders_free(&self->context.gl, &self->shaders);
        viv_gl_leave(&self->context, VIV_OK, NULL);
    }
    viv_gl_close(&self->context);
    free_host_memory(self);
    viv_account_release(&self->account, self->account.used);
}

static const char *gpu_name(const void *engine) {
    return ((const gl_engine *)engine)->context.renderer;
}

static viv_status fill_context(gl_engine *self, const viv_gl_layout *layout, viv_error *error) {
    const viv_gl_api *gl = &self->context.gl;
    const viv_encoding *encoding = &self->planes.encoding;
    viv_gl_lattice_free(gl, &self->lattice);
    viv_status status = viv_gl_lattice_new(gl, &self->lattice, layout, encoding, error);
    if (status == VIV_ERR_MEMORY) {
        char grid[VIV_GRID_TEXT_SIZE];
        char bytes[VIV_BYTES_TEXT_SIZE];
        return VIV_FAIL(error, status, "%s needs %s of textures, which %s could not allocate",
                        viv_grid_describe(layout->grid, grid),
                        viv_bytes_text(viv_gl_lattice_bytes(layout, encoding), bytes),
                        gpu_name(self));
    }
    return status;
}

static viv_status begin_work(gl_engine *self, viv_error *error) {
    VIV_TRY(viv_check_fault(&self->fault, error));
    return viv_gl_enter(&self->context, error);
}

static viv_status end_work(gl_engine *self, viv_error *error) {
    viv_gl_leave(&self->context, VIV_OK, &self->fault);
    return viv_check_fault(&self->fault, error);
}

static viv_status step(void *engine, uint64_t *generations, viv_error *error) {
    gl_engine *self = engine;
    if (*generations > MOST_GENERATIONS_QUEUED) {
        *generations = MOST_GENERATIONS_QUEUED;
    }
    VIV_TRY(begin_work(self, error));
    viv_gl_lattice_step(&self->context.gl, &self->lattice, &self->shaders, &self->planes,
                        (int64_t)*generations);
    self->context.gl.Finish();
    return end_work(self, error);
}

static viv_status read_plane(void *engine, int plane, viv_bitmap *bitmap, viv_rect part,
                             viv_error *error) {
    gl_engine *self = engine;
    VIV_TRY(begin_work(self, error));
    viv_gl_read(&self->context.gl, &self->staging, self->lattice.cells.planes[plane], bitmap, part);
    return end_work(self, error);
}

static viv_status blit_plane(void *engine, int plane, const viv_bitmap *bitmap, viv_rect part,
                             viv_blit_mode mode, viv_error *error) {
    gl_engine *self = engine;
    VIV_TRY(begin_work(self, error));
    viv_gl_blit(&self->context.gl, &self->staging, self->lattice.cells.planes[plane], bitmap, part,
                mode);
    return end_work(self, error);
}

static viv_status start(void *engine, const viv_engine_setup *setup, viv_error *error) {
    gl_engine *self = engine;
    viv_gl_layout layout;
    char text[VIV_GRID_TEXT_SIZE];
    VIV_TRY(viv_gl_layout_of(&layout, setup->grid, self->context.longest_side, error));
    self->planes = viv_gpu_planes_of(&setup->rule, read_plane, blit_plane);
    viv_account_release(&self->account, self->account.used);
    VIV_TRY(viv_account_claim(&self->account,
                              viv_gl_lattice_bytes(&layout, &self->planes.encoding) +
                                  viv_gl_staging_bytes(&layout),
                              viv_grid_describe(setup->grid, text), error));
    free_host_memory(self);
    VIV_TRY(viv_gl_staging_new(&self->staging, &layout, error));
    self->accessor = viv_gl_accessor_new(setup->grid);
    if (self->accessor == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    self->lattice.odd = setup->starts_odd;
    VIV_TRY(viv_gl_enter(&self->context, error));
    return viv_gl_leave(&self->context, fill_context(self, &layout, error), error);
}

static viv_status texture(void *engine, viv_texture *cells, viv_error *error) {
    const gl_engine *self = engine;
    if (!self->context.borrowed) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "only a universe in a borrowed GL context can share its texture");
    }
    VIV_TRY(viv_check_fault(&self->fault, error));
    *cells = (viv_texture){self->lattice.cells.planes[self->planes.encoding.live].texture,
                           self->accessor};
    return VIV_OK;
}

const viv_engine_table viv_gl_engine = {.kind = VIV_ENGINE_GL,
                                        .name = "gl",
                                        .families = VIV_PLANE_FAMILIES,
                                        .grids = 1U << VIV_GRID_TORUS | 1U << VIV_GRID_BOX,
                                        .state_bytes = sizeof(gl_engine),
                                        .may_have_gpu = viv_gl_may_have_gpu,
                                        .open_gpu = open_gpu,
                                        .close = close_engine,
                                        .gpu_name = gpu_name,
                                        .start = start,
                                        .step = step,
                                        .read = viv_gpu_read,
                                        .blit = viv_gpu_blit,
                                        .read_states = viv_gpu_read_states,
                                        .blit_states = viv_gpu_blit_states,
                                        .texture = texture};
