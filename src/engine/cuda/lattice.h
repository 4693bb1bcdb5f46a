/* A lattice is a grid's memory on the GPU, with the kernels that work on it. */
#ifndef VIV_ENGINE_CUDA_LATTICE_H
#define VIV_ENGINE_CUDA_LATTICE_H

#include "engine/cuda/layout.h"
#include "engine/gpu_planes.h"
#include "gpu/cuda.h"

#define VIV_CUDA_ENUMERATOR(enumerator, function) enumerator,
typedef enum viv_cuda_kernel {
    VIV_EACH_CUDA_KERNEL(VIV_CUDA_ENUMERATOR) VIV_CUDA_PASS_RULE,
    VIV_CUDA_KERNEL_COUNT
} viv_cuda_kernel;

typedef struct viv_cuda_lattice {
    viv_gpu_planes planes;
    viv_cuda *gpu;
    viv_cu_function kernels[VIV_CUDA_KERNEL_COUNT];
    int rule_rows; /* what VIV_CUDA_PASS_RULE is compiled for */
    uint64_t budget;

    viv_cuda_job job;
    viv_cuda_kernel pass;
    int64_t tiles;         /* of that pass */
    viv_cu_address memory; /* one allocation for the next three, and the job's unmoving planes */
    viv_cu_address cells, next_cells, staging;
    int moving_planes; /* which `cells` and `next_cells` each hold */
    uint64_t *host_staging;
    size_t plane_bytes, staging_bytes;
    viv_error fault; /* see viv_check_fault */
} viv_cuda_lattice;

/* This is the fatbin of kernels/kernels.cu. */
extern const unsigned char viv_cuda_image[] __attribute__((visibility("hidden")));

/* Compiles VIV_CUDA_PASS_RULE for the setup's rule, with the tiles that suit its grid. B3/S23 and
 * LifeHistory need none. */
viv_status viv_cuda_lattice_compile(viv_cuda_lattice *lattice, const viv_engine_setup *setup,
                                    viv_error *error);

/* Replaces the grid by an empty one, or refuses before it allocates. `planes` must be set. */
viv_status viv_cuda_lattice_start(viv_cuda_lattice *lattice, const viv_engine_setup *setup,
                                  viv_error *error);
void viv_cuda_lattice_drop(viv_cuda_lattice *lattice);

/* Gives where the cells of a plane are now. */
viv_cu_address viv_cuda_lattice_plane(const viv_cuda_lattice *lattice, int plane);

/* Starts a kernel with the lattice's job. `items` are tiles for a pass, and otherwise about how
 * many threads can find work. */
viv_status viv_cuda_lattice_launch(viv_cuda_lattice *lattice, viv_cuda_kernel kernel, int64_t items,
                                   viv_cu_address source, viv_cu_address target, viv_error *error);

/* Gives the 64-bit words that a plain row of so many strips takes in the staging memory. */
int64_t viv_cuda_plain_words(int64_t strips);

/* These work on one plane as `read` and `blit` do in the engine's table. */
viv_status viv_cuda_lattice_read(viv_cuda_lattice *lattice, int plane, viv_bitmap *bitmap,
                                 viv_rect part, viv_error *error);
viv_status viv_cuda_lattice_blit(viv_cuda_lattice *lattice, int plane, const viv_bitmap *bitmap,
                                 viv_rect part, viv_blit_mode mode, viv_error *error);

#endif
