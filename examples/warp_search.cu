/* A small search on a GPU, with a warp for each of 4096 placements: where can a block be laid, on
 * a glider or in its way, so that both vanish?
 *
 *     nvcc -Iinclude examples/warp_search.cu */
#include <vivace/board.h>
#include <vivace/board_warp.h>

#include <stdio.h>

enum {
    GENERATIONS = 32
};

static __device__ bool vanishes[VIV_BOARD_SIDE][VIV_BOARD_SIDE];

static __global__ void collide(const __grid_constant__ viv_board glider,
                               const __grid_constant__ viv_board block) {
    int x = blockIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    viv_warp_board board, active;
    viv_warp_load(&board, &block);
    viv_warp_load(&active, &glider);
    viv_warp_move(&board, x, y);
    viv_warp_or(&board, &active);
    for (int generation = 0; generation < GENERATIONS; generation++) {
        viv_warp_step(&board);
    }
    /* Every thread takes part in the question; one is enough to write the answer. */
    bool empty = viv_warp_is_empty(&board);
    if (viv_warp_lane() == 0) {
        vanishes[y][x] = empty;
    }
}

int main(void) {
    int gpus = 0;
    cudaError_t status = cudaGetDeviceCount(&gpus);
    if (status != cudaSuccess) {
        printf("Skipped: there is no GPU (%s)\n", cudaGetErrorString(status));
        return 77;
    }
    const uint64_t glider_rows[VIV_BOARD_SIDE] = {2, 4, 7};
    const uint64_t block_rows[VIV_BOARD_SIDE] = {3, 3};
    viv_board glider, block;
    viv_board_from_rows(&glider, glider_rows);
    viv_board_from_rows(&block, block_rows);

    static bool found[VIV_BOARD_SIDE][VIV_BOARD_SIDE];
    collide<<<dim3(VIV_BOARD_SIDE, VIV_BOARD_SIDE / 4), dim3(32, 4)>>>(glider, block);
    if ((status = cudaGetLastError()) != cudaSuccess ||
        (status = cudaMemcpyFromSymbol(found, vanishes, sizeof found)) != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(status));
        return 1;
    }
    int count = 0;
    for (int i = 0; i < VIV_BOARD_SIDE * VIV_BOARD_SIDE; i++) {
        count += found[i / VIV_BOARD_SIDE][i % VIV_BOARD_SIDE];
    }
    printf("%d placements leave nothing\n", count);
    return 0;
}
