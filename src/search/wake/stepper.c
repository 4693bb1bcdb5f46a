#include "search/wake/stepper.h"

#include "analysis/analyser.h"
#include "base/error.h"
#include "base/memory.h"
#include "search/wake/stepper_kernel.h"

#include <stdlib.h>

_Static_assert(VIV_STEPPER_REACH + VIV_SHEET_MARGIN <= VIV_SHEET_WIDTH / 2, "the sheet holds it");

#define KERNEL(cpu, suffix) [cpu] = &viv_stepper_kernel_##suffix,
static const viv_stepper_kernel *const KERNELS_BY_CPU[VIV_CPU_COUNT] = {VIV_EACH_CPU(KERNEL)};

struct viv_stepper {
    viv_universe_options options;
    viv_universe *universe; /* holds the cells once they have outgrown the sheet */

    const viv_stepper_kernel *kernel;
    viv_block sheet;
    viv_point corner; /* of the sheet, on the plane */
    viv_view view;    /* for reading */
};

void viv_view_free(viv_view *view) {
    viv_cells_free(&view->cells);
    viv_cells_free(&view->gliders);
    viv_cells_free(&view->changes);
    VIV_FREE_LIST(&view->heads);
}

viv_status viv_stepper_new(viv_stepper **stepper, const viv_universe_options *options,
                           viv_error *error) {
    const viv_stepper_kernel *kernel = KERNELS_BY_CPU[options->cpu];
    viv_block sheet;
    VIV_TRY(viv_block_new(&sheet, kernel->bytes, error));
    viv_stepper *made = calloc(1, sizeof *made);
    if (made == NULL) {
        viv_block_free(&sheet);
        return VIV_FAIL_MEMORY(error);
    }
    made->options = (viv_universe_options){
        .engine = VIV_ENGINE_SPARSE, .cpu = options->cpu, .threads = 1, .limits = options->limits};
    made->kernel = kernel;
    made->sheet = sheet;
    viv_stepper_clear(made, (viv_point){0});
    *stepper = made;
    return VIV_OK;
}

void viv_stepper_free(viv_stepper *stepper) {
    if (stepper != NULL) {
        viv_universe_free(stepper->universe);
        viv_block_free(&stepper->sheet);
        viv_view_free(&stepper->view);
        free(stepper);
    }
}

void viv_stepper_clear(viv_stepper *stepper, viv_point centre) {
    viv_universe_free(stepper->universe);
    stepper->universe = NULL;
    stepper->kernel->clear(stepper->sheet.start);
    stepper->corner = (viv_point){centre.x - VIV_SHEET_WIDTH / 2, centre.y - VIV_SHEET_HEIGHT / 2};
}

static viv_status list_cells(viv_stepper *stepper, viv_point shift, viv_view *view,
                             viv_error *error) {
    view->cells.count = view->gliders.count = view->changes.count = view->heads.count = 0;
    if (stepper->universe == NULL) {
        return stepper->kernel->list_cells(stepper->sheet.start,
                                           viv_point_add(shift, stepper->corner), view, error);
    }
    VIV_LOCAL_PATTERN(pattern);
    VIV_TRY(viv_universe_snapshot(stepper->universe, &pattern, error));
    VIV_TRY(viv_cells_of_pattern(&view->cells, pattern, &stepper->options.limits, error));
    for (size_t i = 0; i < view->cells.count; i++) {
        view->cells.at[i] = viv_point_add(view->cells.at[i], shift);
    }
    return VIV_OK;
}

/* Reads the cells round a head, unless one within two comes before it. Heads must come in reading
 * order, since each row's search goes on from where it last stopped. */
static bool read_head(const viv_cells *cells, size_t starts[VIV_HEAD_HEIGHT], viv_head *head) {
    const uint32_t before[VIV_HEAD_HEIGHT] = {31, 31, 3};
    for (int row = 0; row < VIV_HEAD_HEIGHT; row++) {
        viv_point left = {head->at.x - VIV_HEAD_X, head->at.y - VIV_HEAD_Y + row};
        while (starts[row] < cells->count && viv_point_before(cells->at[starts[row]], left)) {
            starts[row]++;
        }
        for (size_t i = starts[row]; i < cells->count && cells->at[i].y == left.y &&
                                     cells->at[i].x < left.x + VIV_HEAD_WIDTH;
             i++) {
            head->rows[row] |= 1U << (cells->at[i].x - left.x);
        }
        if (head->rows[row] >> (VIV_HEAD_X - 2) & before[row]) {
            return false;
        }
    }
    return true;
}

viv_status viv_stepper_look(viv_stepper *stepper, viv_point shift, viv_view *view,
                            viv_error *error) {
    VIV_TRY(list_cells(stepper, shift, view, error));
    if (stepper->universe == NULL) {
        return stepper->kernel->list_changes(stepper->sheet.start,
                                             viv_point_add(shift, stepper->corner), view, error);
    }
    size_t starts[VIV_HEAD_HEIGHT] = {0};
    for (size_t i = 0; i < view->cells.count; i++) {
        viv_head head = {view->cells.at[i]};
        if (read_head(&view->cells, starts, &head) && stepper->kernel->head_changes(&head)) {
            VIV_TRY(VIV_APPEND(&view->heads, head, error));
            VIV_TRY(VIV_APPEND(&view->changes, head.at, error));
        }
    }
    return VIV_OK;
}

viv_status viv_stepper_read(viv_stepper *stepper, viv_point shift, viv_cells *cells,
                            viv_error *error) {
    viv_view *view = &stepper->view;
    VIV_TRY(list_cells(stepper, shift, view, error));
    viv_cells_sort(&view->gliders);
    return viv_cells_union(cells, &view->cells, &view->gliders, error);
}

static viv_status leave_sheet(viv_stepper *stepper, viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    VIV_LOCAL_PATTERN(pattern);
    viv_analyser maker = {.setup.limits = stepper->options.limits, .header.rule = viv_rule_life()};
    VIV_TRY(viv_stepper_read(stepper, (viv_point){0}, &cells, error));
    VIV_TRY(viv_analyser_pattern(&maker, &cells, &pattern, error));
    return viv_universe_from_pattern(&stepper->universe, pattern, &stepper->options, error);
}

/* Cells are added a word at a time, since ships may be too far apart for one bitmap. */
static viv_status add_to_universe(viv_universe *universe, const viv_cells *cells, viv_point shift,
                                  viv_error *error) {
    for (size_t i = 0; i < cells->count;) {
        viv_point first = cells->at[i];
        uint64_t word = 0;
        for (; i < cells->count && cells->at[i].y == first.y && cells->at[i].x < first.x + 64;
             i++) {
            word |= UINT64_C(1) << (cells->at[i].x - first.x);
        }
        viv_bitmap row = {{first.x + shift.x, first.y + shift.y, 64, 1}, 1, &word};
        VIV_TRY(viv_universe_blit(universe, &row, VIV_BLIT_OR, error));
    }
    return VIV_OK;
}

viv_status viv_stepper_add(viv_stepper *stepper, const viv_cells *cells, viv_point shift,
                           viv_error *error) {
    if (cells->count == 0) {
        return VIV_OK;
    }
    if (stepper->universe == NULL) {
        if (stepper->kernel->add(stepper->sheet.start, cells,
                                 viv_point_subtract(shift, stepper->corner))) {
            return VIV_OK;
        }
        VIV_TRY(leave_sheet(stepper, error));
    }
    return add_to_universe(stepper->universe, cells, shift, error);
}

viv_status viv_stepper_step(viv_stepper *stepper, int64_t generations, viv_error *error) {
    VIV_TRY(viv_check_cancel(stepper->options.limits.cancel, error));
    if (stepper->universe == NULL) {
        generations = stepper->kernel->step(stepper->sheet.start, generations);
        if (generations == 0) {
            return VIV_OK;
        }
        VIV_TRY(leave_sheet(stepper, error));
    }
    return viv_universe_step(stepper->universe, (uint64_t)generations, VIV_NO_DEADLINE, error);
}
