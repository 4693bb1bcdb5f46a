/* Reading and blitting, through windows that fit the staging memory. The host moves plain rows,
 * and the GPU turns them into lines. */
#include "base/number.h"
#include "engine/cuda/lattice.h"
#include "pattern/bits.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the GPU reads each word as two halves");

/* A row of this many strips takes only a fraction of the largest staging memory. */
enum {
    MOST_WINDOW_STRIPS = 4096
};

/* Moves the job's window down `part`, then across. A window of no rows comes before the first. */
static bool next_window(viv_cuda_lattice *lattice, viv_rect part) {
    viv_cuda_window *window = &lattice->job.window;
    int64_t left = window->rows > 0 ? window->left : part.x;
    int64_t top = window->rows > 0 ? window->top + window->rows : part.y;
    if (top == part.y + part.height) {
        left = window->right;
        top = part.y;
    }
    if (left == part.x + part.width) {
        return false;
    }
    int64_t first = left / VIV_CUDA_STRIP_COLUMNS;
    int64_t right =
        viv_min(part.x + part.width, (first + MOST_WINDOW_STRIPS) * VIV_CUDA_STRIP_COLUMNS);
    int64_t strips = viv_divide_up(right, VIV_CUDA_STRIP_COLUMNS) - first;
    int64_t words = viv_cuda_plain_words(strips);
    int64_t rows = viv_min(part.y + part.height - top, (int64_t)lattice->staging_bytes / 8 / words);
    *window = (viv_cuda_window){.left = (int32_t)left,
                                .right = (int32_t)right,
                                .top = (int32_t)top,
                                .rows = (int32_t)rows,
                                .first_strip = (int32_t)first,
                                .strips = (int32_t)strips,
                                .stride = (int32_t)(2 * words)};
    return true;
}

static size_t window_bytes(viv_cuda_window window) {
    return (size_t)window.rows * (size_t)window.stride * sizeof(uint32_t);
}

/* Gives the host's staging memory as a bitmap that lies where the window does. */
static viv_bitmap staged(const viv_cuda_lattice *lattice) {
    viv_cuda_window window = lattice->job.window;
    int64_t x = (int64_t)window.first_strip * VIV_CUDA_STRIP_COLUMNS;
    return (viv_bitmap){{x, window.top, window.right - x, window.rows},
                        (size_t)window.stride / 2,
                        lattice->host_staging};
}

static viv_rect cells_of(viv_cuda_window window) {
    return (viv_rect){window.left, window.top, window.right - window.left, window.rows};
}

viv_status viv_cuda_lattice_read(viv_cuda_lattice *lattice, int plane, viv_bitmap *bitmap,
                                 viv_rect part, viv_error *error) {
    for (lattice->job.window.rows = 0; next_window(lattice, part);) {
        viv_cuda_window window = lattice->job.window;
        viv_bitmap plain = staged(lattice);
        VIV_TRY(viv_cuda_lattice_launch(
            lattice, VIV_CUDA_READ, (int64_t)window.rows * window.strips,
            viv_cuda_lattice_plane(lattice, plane), lattice->staging, error));
        VIV_TRY(viv_cuda_download(lattice->gpu, plain.words, lattice->staging, window_bytes(window),
                                  error));
        viv_bitmap_blit_part(bitmap, &plain, cells_of(window), VIV_BLIT_SET);
    }
    return VIV_OK;
}

viv_status viv_cuda_lattice_blit(viv_cuda_lattice *lattice, int plane, const viv_bitmap *bitmap,
                                 viv_rect part, viv_blit_mode mode, viv_error *error) {
    lattice->job.mode = (int32_t)mode;
    for (lattice->job.window.rows = 0; next_window(lattice, part);) {
        viv_cuda_window window = lattice->job.window;
        viv_bitmap plain = staged(lattice);
        viv_bitmap_blit_part(&plain, bitmap, cells_of(window), VIV_BLIT_SET);
        VIV_TRY(viv_cuda_upload(lattice->gpu, lattice->staging, plain.words, window_bytes(window),
                                error));
        VIV_TRY(viv_cuda_lattice_launch(lattice, VIV_CUDA_BLIT,
                                        (int64_t)window.rows * window.strips, lattice->staging,
                                        viv_cuda_lattice_plane(lattice, plane), error));
    }
    return viv_cuda_wait(lattice->gpu, error);
}
