#include "engine/gpu_planes.h"

#include "engine/planes/transfer.h"

viv_gpu_planes viv_gpu_planes_of(const viv_compiled_rule *rule, viv_gpu_plane_reader *read,
                                 viv_gpu_plane_writer *blit) {
    const viv_encoding encoding = viv_encoding_of(rule);
    return (viv_gpu_planes){encoding, encoding.stepped, read, blit};
}

static viv_status read_planes(void *engine, viv_plane_bitmaps *cells, viv_error *error) {
    const viv_gpu_planes *self = engine;
    for (int plane = 0; plane < self->encoding.planes; plane++) {
        viv_bitmap *bitmap = &cells->planes[plane];
        if (viv_has_plane(self->filled, plane)) {
            VIV_TRY(self->read(engine, plane, bitmap, bitmap->area, error));
        }
    }
    return VIV_OK;
}

static viv_status write_plane(viv_gpu_planes *self, int plane, const viv_plane_bitmaps *cells,
                              viv_rect part, viv_blit_mode mode, viv_error *error) {
    const viv_bitmap *occupied = &cells->planes[self->encoding.occupied];
    const viv_bitmap *own = &cells->planes[plane];
    const bool adds = own->words != NULL && mode != VIV_BLIT_CLEAR;
    /* One blit does it all if it sets the whole part, or fills every cell that the edit touches. */
    const bool replaces = adds && (mode == VIV_BLIT_SET || own->words == occupied->words);
    if (!replaces && viv_has_plane(self->filled, plane)) {
        /* Setting the occupied cells and clearing them again empties the part. */
        if (mode == VIV_BLIT_SET) {
            VIV_TRY(self->blit(self, plane, occupied, part, VIV_BLIT_SET, error));
        }
        VIV_TRY(self->blit(self, plane, occupied, part, VIV_BLIT_CLEAR, error));
    }
    self->filled |= (unsigned)adds << plane;
    return adds ? self->blit(self, plane, own, part, mode, error) : VIV_OK;
}

static viv_status write_planes(void *engine, const viv_plane_bitmaps *cells, viv_rect part,
                               viv_blit_mode mode, viv_error *error) {
    viv_gpu_planes *self = engine;
    for (int plane = 0; plane < self->encoding.planes; plane++) {
        VIV_TRY(write_plane(self, plane, cells, part, mode, error));
    }
    return VIV_OK;
}

viv_status viv_gpu_read(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error) {
    const viv_gpu_planes *self = engine;
    return self->read(engine, self->encoding.live, bitmap, part, error);
}

viv_status viv_gpu_blit(void *engine, const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode,
                        viv_error *error) {
    const viv_gpu_planes *self = engine;
    const viv_plane_bitmaps cells = viv_planes_of_bitmap(&self->encoding, bitmap);
    return write_planes(engine, &cells, part, mode, error);
}

viv_status viv_gpu_read_states(void *engine, viv_states *states, viv_rect part, viv_error *error) {
    const viv_gpu_planes *self = engine;
    return viv_read_through_planes(&self->encoding, read_planes, engine, states, part, error);
}

viv_status viv_gpu_blit_states(void *engine, const viv_states *states, viv_rect part,
                               viv_blit_mode mode, viv_error *error) {
    const viv_gpu_planes *self = engine;
    return viv_blit_through_planes(&self->encoding, write_planes, engine, states, part, mode,
                                   error);
}
