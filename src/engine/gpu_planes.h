/* Reading and editing cells, for a GPU engine that moves one bit plane at a time. */
#ifndef VIV_ENGINE_GPU_PLANES_H
#define VIV_ENGINE_GPU_PLANES_H

#include "engine/engine.h"
#include "engine/planes/encoding.h"

/* These work on one plane as `read` and `blit` do in the engine's table. */
typedef viv_status viv_gpu_plane_reader(void *engine, int plane, viv_bitmap *bitmap, viv_rect part,
                                        viv_error *error);
typedef viv_status viv_gpu_plane_writer(void *engine, int plane, const viv_bitmap *bitmap,
                                        viv_rect part, viv_blit_mode mode, viv_error *error);

/* This must be the first member of the engine's state. */
typedef struct viv_gpu_planes {
    viv_encoding encoding;
    unsigned filled; /* a bit for each plane that may have cells */
    viv_gpu_plane_reader *read;
    viv_gpu_plane_writer *blit;
} viv_gpu_planes;

/* Gives the planes of an empty grid. */
viv_gpu_planes viv_gpu_planes_of(const viv_compiled_rule *rule, viv_gpu_plane_reader *read,
                                 viv_gpu_plane_writer *blit);

/* These go in the engine's table. */
viv_status viv_gpu_read(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error);
viv_status viv_gpu_blit(void *engine, const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode,
                        viv_error *error);
viv_status viv_gpu_read_states(void *engine, viv_states *states, viv_rect part, viv_error *error);
viv_status viv_gpu_blit_states(void *engine, const viv_states *states, viv_rect part,
                               viv_blit_mode mode, viv_error *error);

#endif
