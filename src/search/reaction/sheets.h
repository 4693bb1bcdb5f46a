/* Sheets for kernels to run on: one on the CPU, or one for each warp of an NVIDIA GPU. */
#ifndef VIV_SEARCH_REACTION_SHEETS_H
#define VIV_SEARCH_REACTION_SHEETS_H

#include <vivace/base.h>

#include "search/reaction/sheet_layout.h"

/* Makes an empty sheet, which free() releases. */
viv_status viv_sheet_new(viv_sheet_cells **sheet, viv_error *error);

typedef struct viv_sheet_gpu viv_sheet_gpu;

/* The kernel takes a job as its one argument, and has one warp in a block. Sheets start zeroed.
 * `image` is NULL in a build without CUDA. Close the GPU even after a failure. */
viv_status viv_sheet_gpu_open(viv_sheet_gpu **gpu, unsigned which, const void *image,
                              const char *kernel, size_t sheet_bytes, viv_error *error);
void viv_sheet_gpu_close(viv_sheet_gpu *gpu);
const char *viv_sheet_gpu_name(const viv_sheet_gpu *gpu);
int64_t viv_sheet_gpu_warps(const viv_sheet_gpu *gpu);
/* Fails, saying that the GPU's answers differ from the CPU's. */
viv_status viv_sheet_gpu_fail_check(const viv_sheet_gpu *gpu, viv_error *error);

typedef struct viv_gpu_array {
    void *pointer; /* the address of a pointer in the job */
    size_t bytes;
} viv_gpu_array;

#define VIV_GPU_ARRAY(pointer, count)                                                              \
    (viv_gpu_array) {                                                                              \
        &(pointer), (size_t)(count) * sizeof *(pointer)                                            \
    }

/* Sends the arrays in one transfer, makes room for the answers, and points the job at all of them.
 */
viv_status viv_sheet_gpu_send(viv_sheet_gpu *gpu, const viv_gpu_array *arrays, size_t count,
                              viv_gpu_array answers, viv_error *error);
/* Points the job's pointer at `sheets` to the GPU's, and starts at most one warp for each task. */
viv_status viv_sheet_gpu_launch(viv_sheet_gpu *gpu, void *job, void *sheets, uint32_t tasks,
                                viv_error *error);
viv_status viv_sheet_gpu_receive(const viv_sheet_gpu *gpu, void *target, const void *on_the_gpu,
                                 size_t bytes, viv_error *error);

#endif
