/* An NVIDIA GPU and its kernels, through a driver that is loaded at run time.
 *
 * Each call makes the GPU's primary context current and then puts the caller's back, so calls may
 * come from any thread, one at a time. Work runs in the order of the calls, on a stream of its own,
 * so several handles can keep one GPU busy. A kernel's failure shows in a later call, at the latest
 * in viv_cuda_wait or viv_cuda_download. */
#ifndef VIV_GPU_CUDA_H
#define VIV_GPU_CUDA_H

#include <vivace/base.h>

#include "gpu/cuda_api.h"

typedef struct viv_cuda viv_cuda;

/* A field of zero accepts any driver or GPU. */
typedef struct viv_cuda_needs {
    int toolkit;    /* the major version of the CUDA that compiled the kernels */
    int capability; /* the oldest that they run on, such as 75 */
    unsigned which; /* among the GPUs that are new enough, modulo their number */
} viv_cuda_needs;

/* This is what the kernels in this build need. */
#define VIV_CUDA_NEEDS(which) ((viv_cuda_needs){VIV_CUDA_TOOLKIT, VIV_CUDA_CAPABILITY, which})

/* Returns false if there is surely no such GPU. It loads no driver. */
bool viv_cuda_may_exist(void);

/* The driver lists the fastest GPU first. */
viv_status viv_cuda_open(viv_cuda **cuda, viv_cuda_needs needs, viv_error *error);
/* Free all memory first. */
void viv_cuda_close(viv_cuda *cuda);
const char *viv_cuda_name(const viv_cuda *cuda);
/* Counts the GPU's streaming multiprocessors. */
int viv_cuda_processors(const viv_cuda *cuda);

/* These load a fatbin, a cubin or PTX that ends in a zero. A handle takes two loads at most. */
viv_status viv_cuda_load(viv_cuda *cuda, const void *image, viv_error *error);
viv_status viv_cuda_load_file(viv_cuda *cuda, const char *path, viv_error *error);
/* Looks in what was loaded last. */
viv_status viv_cuda_find(viv_cuda *cuda, const char *name, viv_cu_function *kernel,
                         viv_error *error);

/* Allocates zeroed memory on a 256-byte boundary. If the GPU has less free, this refuses `what`,
 * such as "a 10x10 grid", without trying. */
viv_status viv_cuda_alloc(viv_cuda *cuda, size_t bytes, const char *what, viv_cu_address *address,
                          viv_error *error);
/* An address of 0 is ignored. */
void viv_cuda_free(viv_cuda *cuda, viv_cu_address address);

/* The host's memory may be used again as soon as these return. */
viv_status viv_cuda_upload(viv_cuda *cuda, viv_cu_address target, const void *source, size_t bytes,
                           viv_error *error);
viv_status viv_cuda_download(viv_cuda *cuda, void *target, viv_cu_address source, size_t bytes,
                             viv_error *error);

/* A launch has so many blocks, and so many threads in each, along x and y. */
typedef struct viv_cuda_shape {
    unsigned blocks[2], threads[2];
    unsigned shared_bytes; /* of dynamic shared memory, in each block */
} viv_cuda_shape;

/* `arguments` points to each of the kernel's arguments, which are copied at once. */
viv_status viv_cuda_launch(viv_cuda *cuda, viv_cu_function kernel, viv_cuda_shape shape,
                           void **arguments, viv_error *error);
viv_status viv_cuda_wait(viv_cuda *cuda, viv_error *error);

#endif
