/* Both forms in one CUDA file: the host's, and the warp's on this machine's GPU. */
#include "board/warp_form.h"

#include "board/host_form.h"

#include <stdio.h>
#include <stdlib.h>

static __device__ trial device_given;
static __device__ answers device_found;

static __global__ void run_trial(void) {
    answer_in_warp(&device_given, &device_found);
}

static void require(cudaError_t result) {
    if (result != cudaSuccess) {
        printf("Failed: %s\n", cudaGetErrorString(result));
        exit(EXIT_FAILURE);
    }
}

static void answer_on_gpu(trial *given, answers *found) {
    require(cudaMemcpyToSymbol(device_given, given, sizeof *given));
    require(cudaMemcpyToSymbol(device_found, found, sizeof *found));
    run_trial<<<1, dim3(BLOCK_SIDE, BLOCK_SIDE)>>>();
    require(cudaGetLastError());
    require(cudaMemcpyFromSymbol(found, device_found, sizeof *found));
}

int main(void) {
    const form forms[] = {{"the host, under nvcc", answer_on_host, 1},
                          {"a warp on the GPU", answer_on_gpu, MOST_THREADS}};
    int gpus = 0;
    cudaError_t result = cudaGetDeviceCount(&gpus);
    if (result == cudaSuccess) {
        return !check_forms(forms, 2, 500);
    }
    if (!check_forms(forms, 1, 12)) {
        return EXIT_FAILURE;
    }
    printf("Skipped: the warp has no GPU to run on (%s)\n", cudaGetErrorString(result));
    return 77;
}
