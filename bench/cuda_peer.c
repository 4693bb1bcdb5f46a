/* The peer keeps upright columns of 32-bit words, with a spare column on each side and 16 spare
 * rows above and below. A block is one warp along y, and steps 480 rows of one column. */
#include "cuda_peer.h"

#include "base/error.h"
#include "base/number.h"
#include "base/random.h"
#include "gpu/cuda.h"

#include <stdlib.h>

enum {
    WORD_CELLS = 32,
    BLOCK_THREADS = 32,
    BLOCK_ROWS = 480,
    PASS_GENERATIONS = 16,
    MOST_SIDE = 65535 * BLOCK_ROWS, /* CUDA's limit on blocks along y */
    NOISE_WORDS = 1 << 19,
    /* The cuda engine's, so that both take the same GPU. */
    OLDEST_CAPABILITY = 75
};

typedef struct peer {
    viv_cuda *gpu;
    viv_cu_function step;
    viv_cuda_shape shape;
    viv_cu_address fields[2];
} peer;

/* Live cells draw more power than dead ones, and so may lower the GPU's clock. */
static viv_status fill_with_soup(peer *game, size_t bytes, viv_error *error) {
    const size_t noise_bytes = NOISE_WORDS * sizeof(uint64_t);
    uint64_t *noise = malloc(noise_bytes);
    if (noise == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    viv_random random = {.seed = 1};
    viv_status status = VIV_OK;
    for (size_t done = 0; done < bytes && status == VIV_OK; done += noise_bytes) {
        for (size_t i = 0; i < NOISE_WORDS; i++) {
            noise[i] = viv_random_next(&random);
        }
        size_t count = bytes - done < noise_bytes ? bytes - done : noise_bytes;
        status = viv_cuda_upload(game->gpu, game->fields[0] + done, noise, count, error);
    }
    free(noise);
    return status;
}

static viv_status advance(peer *game, uint64_t generations, viv_error *error) {
    while (generations > 0) {
        unsigned count = generations < PASS_GENERATIONS ? (unsigned)generations : PASS_GENERATIONS;
        viv_cu_address source = game->fields[0];
        viv_cu_address target = game->fields[1];
        void *arguments[] = {&source, &target, &count};
        VIV_TRY(viv_cuda_launch(game->gpu, game->step, game->shape, arguments, error));
        game->fields[0] = target;
        game->fields[1] = source;
        generations -= count;
    }
    return viv_cuda_wait(game->gpu, error);
}

static viv_status set_up(peer *game, const char *image_path, int64_t side, viv_error *error) {
    VIV_TRY(viv_cuda_open(&game->gpu, (viv_cuda_needs){.capability = OLDEST_CAPABILITY}, error));
    viv_status status = viv_cuda_load_file(game->gpu, image_path, error);
    if (status == VIV_OK) {
        status = viv_cuda_find(game->gpu, "step", &game->step, error);
    }
    if (status != VIV_OK) {
        viv_error_prefix(error, "%s", image_path);
        return status;
    }
    int64_t across = viv_divide_up(side, WORD_CELLS);
    int64_t down = viv_divide_up(side, BLOCK_ROWS);
    game->shape = (viv_cuda_shape){{(unsigned)across, (unsigned)down}, {1, BLOCK_THREADS}};
    size_t rows = (size_t)down * BLOCK_ROWS + (size_t)2 * PASS_GENERATIONS;
    size_t bytes = ((size_t)across + 2) * rows * sizeof(uint32_t);
    for (int i = 0; i < 2; i++) {
        VIV_TRY(viv_cuda_alloc(game->gpu, bytes, "the peer's grid", &game->fields[i], error));
    }
    VIV_TRY(fill_with_soup(game, bytes, error));
    return advance(game, PASS_GENERATIONS, error); /* pays for the first launch */
}

viv_status bench_cuda_peer(const char *image_path, int64_t side, uint64_t generations,
                           double *seconds, viv_error *error) {
    if (side < 1 || side > MOST_SIDE) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "the peer's kernel takes sides of 1 to %d",
                        MOST_SIDE);
    }
    peer game = {0};
    viv_status status = set_up(&game, image_path, side, error);
    if (status == VIV_OK) {
        double start = viv_now();
        status = advance(&game, generations, error);
        *seconds = viv_now() - start;
    }
    viv_cuda_free(game.gpu, game.fields[0]);
    viv_cuda_free(game.gpu, game.fields[1]);
    viv_cuda_close(game.gpu);
    return status;
}
