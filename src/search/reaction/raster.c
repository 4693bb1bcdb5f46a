#include "search/reaction/raster.h"

#include "base/budget.h"
#include "base/error.h"
#include "base/number.h"
#include "pattern/bits.h"

#include <string.h>

enum {
    OWN_LAYERS = 3, /* the cells, and two of sums */
    SPARE_ROWS = 4, /* above and below each layer, so that no loop checks for the frame's edge */
    ROOM_TO_GROW = 8
};

#define KERNEL(cpu, suffix) [cpu] = &viv_raster_kernel_##suffix,
static const viv_raster_kernel *const KERNELS_BY_CPU[VIV_CPU_COUNT] = {VIV_EACH_CPU(KERNEL)};

viv_raster viv_raster_new(viv_cpu cpu, const viv_limits *limits) {
    return (viv_raster){
        .kernel = KERNELS_BY_CPU[cpu], .budget = limits->memory, .cancel = limits->cancel};
}

void viv_raster_free(viv_raster *raster) {
    VIV_FREE_LIST(&raster->memory);
    VIV_FREE_LIST(&raster->spare);
}

static viv_status set_frame(viv_raster *raster, viv_rect area, size_t layers, viv_error *error) {
    size_t stride = (size_t)viv_divide_up(area.width, 64);
    size_t padding = VIV_RASTER_PADDING + SPARE_ROWS * stride;
    size_t layer_words = (size_t)area.height * stride + padding;
    size_t words = padding + (OWN_LAYERS + layers) * layer_words;
    if (words > raster->memory.capacity) {
        VIV_TRY(viv_check_budget((double)words * sizeof(uint64_t), raster->budget,
                                 "a reaction this large", error));
        VIV_FREE_LIST(&raster->memory);
        VIV_TRY(VIV_RESERVE(&raster->memory, words, error));
    }
    memset(raster->memory.at, 0, words * sizeof(uint64_t));
    int64_t width = (int64_t)stride * 64;
    viv_rect frame = {area.x - (width - area.width) / 2, area.y, width, area.height};
    raster->cells = (viv_bitmap){frame, stride, raster->memory.at + padding};
    raster->layer_words = layer_words;
    return VIV_OK;
}

viv_status viv_raster_start(viv_raster *raster, viv_rect area, size_t layers,
                            const viv_cells *cells, viv_error *error) {
    VIV_TRY(set_frame(raster, area, layers, error));
    viv_cells_draw(&raster->cells, cells, true);
    raster->reach = viv_cells_bounds(cells);
    return VIV_OK;
}

uint64_t *viv_raster_layer(const viv_raster *raster, size_t layer) {
    return raster->cells.words + (OWN_LAYERS + layer) * raster->layer_words;
}

static uint64_t column_of_words(const uint64_t *words, size_t count, size_t stride) {
    uint64_t any = 0;
    for (size_t i = 0; i < count; i += stride) {
        any |= words[i];
    }
    return any;
}

void viv_raster_tighten(viv_raster *raster) {
    const viv_bitmap *cells = &raster->cells;
    viv_word_range rows = viv_raster_rows(raster, raster->reach.y, raster->reach.height);
    size_t first = rows.first;
    size_t end = first + rows.count;
    while (first < end && cells->words[first] == 0) {
        first++;
    }
    if (first == end) {
        raster->reach = (viv_rect){0};
        return;
    }
    while (cells->words[end - 1] == 0) {
        end--;
    }
    int64_t top = viv_raster_point(raster, first, 0).y;
    int64_t height = viv_raster_point(raster, end - 1, 0).y - top + 1;
    rows = viv_raster_rows(raster, top, height);
    int64_t left = INT64_MAX;
    int64_t right = 0;
    for (size_t column = 0; column < cells->stride; column++) {
        uint64_t any =
            column_of_words(cells->words + rows.first + column, rows.count, cells->stride);
        if (any != 0) {
            left = viv_min(left, (int64_t)column * 64 + __builtin_ctzll(any));
            right = (int64_t)column * 64 + 64 - __builtin_clzll(any);
        }
    }
    raster->reach = (viv_rect){cells->area.x + left, top, right - left, height};
}

void viv_raster_step_into(const viv_raster *raster, uint64_t *layer, const viv_count_tables *rule) {
    if (!viv_rect_is_empty(raster->reach)) {
        viv_word_range rows =
            viv_raster_rows(raster, raster->reach.y - 1, raster->reach.height + 2);
        raster->kernel->step(layer + rows.first, raster->cells.words + rows.first, rows.count,
                             raster->cells.stride, raster->cells.words + raster->layer_words, rule);
    }
}

void viv_raster_step(viv_raster *raster) {
    viv_raster_step_into(raster, raster->cells.words, NULL);
    if (!viv_rect_is_empty(raster->reach)) {
        raster->reach = viv_rect_widened(raster->reach, 1);
    }
}

static bool has_margin(const viv_raster *raster, int64_t margin) {
    return viv_rect_is_empty(raster->reach) ||
           viv_rect_contains(raster->cells.area, viv_rect_widened(raster->reach, margin));
}

static viv_status move_to_larger_frame(viv_raster *raster, viv_error *error) {
    viv_bitmap old = raster->cells;
    viv_raster_memory unused = raster->spare;
    raster->spare = raster->memory;
    raster->memory = unused;
    VIV_TRY(set_frame(raster, viv_rect_widened(raster->reach, VIV_RASTER_MARGIN + ROOM_TO_GROW), 1,
                      error));
    viv_bitmap_blit(&raster->cells, &old, VIV_BLIT_OR);
    return VIV_OK;
}

viv_status viv_raster_advance(viv_raster *raster, viv_error *error) {
    if (!has_margin(raster, VIV_RASTER_MARGIN)) {
        viv_raster_tighten(raster);
        if (!has_margin(raster, VIV_RASTER_MARGIN + ROOM_TO_GROW / 2)) {
            VIV_TRY(move_to_larger_frame(raster, error));
        }
    }
    viv_raster_step(raster);
    return VIV_OK;
}
