#include "search/reaction/sheets.h"

#include "base/error.h"
#include "base/list.h"
#include "base/number.h"
#include "gpu/cuda.h"

#include <stdlib.h>
#include <string.h>

enum {
    LANES = 32,
    /* A sheet takes up to 266 KiB. The workers of a search share a GPU, and fill it together. */
    WARPS_OF_A_PROCESSOR = 4,
    ALIGNMENT = 16
};

struct viv_sheet_gpu {
    viv_cuda *cuda;
    viv_cu_function kernel;
    unsigned warps;
    viv_cu_address sheets;
    viv_buffer packed; /* a job's arrays, end to end */
    viv_cu_address arrays;
    size_t capacity;
};

viv_status viv_sheet_new(viv_sheet_cells **sheet, viv_error *error) {
    *sheet = aligned_alloc(64, sizeof **sheet);
    if (*sheet == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    memset(*sheet, 0, sizeof **sheet);
    return VIV_OK;
}

#ifdef VIV_HAVE_CUDA

viv_status viv_sheet_gpu_open(viv_sheet_gpu **gpu, unsigned which, const void *image,
                              const char *kernel, size_t sheet_bytes, viv_error *error) {
    viv_sheet_gpu *made = *gpu = calloc(1, sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    VIV_TRY(viv_cuda_open(&made->cuda, VIV_CUDA_NEEDS(which), error));
    VIV_TRY(viv_cuda_load(made->cuda, image, error));
    VIV_TRY(viv_cuda_find(made->cuda, kernel, &made->kernel, error));
    made->warps = (unsigned)viv_cuda_processors(made->cuda) * WARPS_OF_A_PROCESSOR;
    return viv_cuda_alloc(made->cuda, made->warps * sheet_bytes, "a search", &made->sheets, error);
}

#else

viv_status viv_sheet_gpu_open(viv_sheet_gpu **gpu, unsigned which, const void *image,
                              const char *kernel, size_t sheet_bytes, viv_error *error) {
    (void)gpu, (void)which, (void)image, (void)kernel, (void)sheet_bytes;
    return VIV_FAIL(error, VIV_ERR_DEVICE, "this build has no CUDA kernels, as they need nvcc");
}

#endif

void viv_sheet_gpu_close(viv_sheet_gpu *gpu) {
    if (gpu != NULL) {
        viv_cuda_free(gpu->cuda, gpu->sheets);
        viv_cuda_free(gpu->cuda, gpu->arrays);
        viv_cuda_close(gpu->cuda);
        VIV_FREE_LIST(&gpu->packed);
        free(gpu);
    }
}

const char *viv_sheet_gpu_name(const viv_sheet_gpu *gpu) {
    return viv_cuda_name(gpu->cuda);
}

int64_t viv_sheet_gpu_warps(const viv_sheet_gpu *gpu) {
    return gpu->warps;
}

viv_status viv_sheet_gpu_fail_check(const viv_sheet_gpu *gpu, viv_error *error) {
    return VIV_FAIL(error, VIV_ERR_DEVICE, "%s failed its self-check: it differs from the CPU",
                    viv_sheet_gpu_name(gpu));
}

static size_t aligned(size_t bytes) {
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static void point_at(void *pointer, viv_cu_address address) {
    memcpy(pointer, &address, sizeof(void *));
}

viv_status viv_sheet_gpu_send(viv_sheet_gpu *gpu, const viv_gpu_array *arrays, size_t count,
                              viv_gpu_array answers, viv_error *error) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += aligned(arrays[i].bytes);
    }
    if (total + answers.bytes > gpu->capacity) {
        size_t capacity = 2 * total + answers.bytes;
        viv_cuda_free(gpu->cuda, gpu->arrays);
        gpu->arrays = gpu->capacity = 0;
        VIV_TRY(viv_cuda_alloc(gpu->cuda, capacity, "a search", &gpu->arrays, error));
        gpu->capacity = capacity;
    }
    gpu->packed.count = 0;
    VIV_TRY(VIV_RESERVE(&gpu->packed, total, error));
    for (size_t i = 0; i < count; i++) {
        const void *source = NULL;
        if (arrays[i].bytes > 0) {
            memcpy(&source, arrays[i].pointer, sizeof source);
            memcpy(gpu->packed.at + gpu->packed.count, source, arrays[i].bytes);
            point_at(arrays[i].pointer, gpu->arrays + gpu->packed.count);
            gpu->packed.count += aligned(arrays[i].bytes);
        }
    }
    point_at(answers.pointer, gpu->arrays + total);
    return viv_cuda_upload(gpu->cuda, gpu->arrays, gpu->packed.at, total, error);
}

viv_status viv_sheet_gpu_launch(viv_sheet_gpu *gpu, void *job, void *sheets, uint32_t tasks,
                                viv_error *error) {
    point_at(sheets, gpu->sheets);
    viv_cuda_shape shape = {{(unsigned)viv_min(tasks, gpu->warps), 1}, {LANES, 1}};
    return viv_cuda_launch(gpu->cuda, gpu->kernel, shape, (void *[]){job}, error);
}

viv_status viv_sheet_gpu_receive(const viv_sheet_gpu *gpu, void *target, const void *on_the_gpu,
                                 size_t bytes, viv_error *error) {
    return bytes > 0 ? viv_cuda_download(gpu->cuda, target, (uintptr_t)on_the_gpu, bytes, error)
                     : VIV_OK;
}
