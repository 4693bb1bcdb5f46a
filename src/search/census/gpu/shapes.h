/* The shapes of cluster that the kernel can count, which the host analyses as they turn up. */
#ifndef VIV_SEARCH_CENSUS_GPU_SHAPES_H
#define VIV_SEARCH_CENSUS_GPU_SHAPES_H

#include "search/census/gpu/job.h"
#include "search/settle/memo.h"

typedef struct viv_gpu_shapes {
    viv_memo memo; /* owns the forms */
    VIV_LIST(viv_gpu_shape) shapes;
    VIV_LIST(viv_gpu_object) objects;
    VIV_LIST(struct viv_gpu_form {
        const viv_form *form;
        uint16_t kind;
    })
    forms; /* by their numbers */
    uint16_t slots[1 << VIV_GPU_SLOT_BITS];
} viv_gpu_shapes;

/* Takes a zeroed struct, and gives it Life's four common ships. Free it even after a failure. */
viv_status viv_gpu_shapes_start(viv_gpu_shapes *known, viv_limits limits, viv_error *error);
void viv_gpu_shapes_free(viv_gpu_shapes *known);

/* Does nothing if the shape is known, or if there is no room for more. */
viv_status viv_gpu_shapes_learn(viv_gpu_shapes *known, const viv_gpu_rows *rows, viv_error *error);

#endif
