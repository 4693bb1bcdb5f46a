#include "search/census/gpu/shapes.h"

#include "base/error.h"
#include "pattern/local.h"
#include "search/census/tally.h"

#include <vivace/format.h>

#include <string.h>

enum {
    SLOTS = 1 << VIV_GPU_SLOT_BITS,
    MOST_SHAPES = SLOTS / 2,
    SHIP_PERIOD = 4,
    /* No shape has more objects than this. */
    SPARE_FORMS = VIV_GPU_SHAPE_SIDE * VIV_GPU_SHAPE_SIDE
};

/* The kernel reports only ash, so it could not learn these. */
static const char *const SHIPS[] = {"bo$2bo$3o!", "bo2bo$o$o3bo$4o!", "3bo$bo3bo$o$o4bo$5o!",
                                    "3b2o$bo4bo$o$o5bo$6o!"};

/* Gives the shape's slot, or the empty one where it belongs. */
static uint16_t *slot_of(viv_gpu_shapes *known, const viv_gpu_rows *rows) {
    uint32_t sum = 0;
    for (uint32_t y = 0; y < VIV_GPU_SHAPE_SIDE; y++) {
        sum += VIV_GPU_ROW_HASH(rows->at[y], y);
    }
    uint32_t slot = VIV_GPU_SLOT(sum);
    while (known->slots[slot] != 0 &&
           memcmp(&known->shapes.at[known->slots[slot] - 1].rows, rows, sizeof *rows) != 0) {
        slot = (slot + 1) % SLOTS;
    }
    return &known->slots[slot];
}

static viv_gpu_box box_of(viv_rect rect) {
    return (viv_gpu_box){(int32_t)rect.x, (int32_t)rect.y, (int32_t)(rect.x + rect.width - 1),
                         (int32_t)(rect.y + rect.height - 1)};
}

/* A form's kind is the number of the first form with its apgcode. */
static viv_status add_form(viv_gpu_shapes *known, const viv_form *form, viv_error *error) {
    while (known->forms.count <= form->number) {
        VIV_TRY(VIV_APPEND(&known->forms, (struct viv_gpu_form){0}, error));
    }
    struct viv_gpu_form *forms = known->forms.at;
    size_t alike = 0;
    while (alike < known->forms.count &&
           (forms[alike].form == NULL || strcmp(forms[alike].form->apgcode, form->apgcode) != 0)) {
        alike++;
    }
    forms[form->number] = (struct viv_gpu_form){
        form, alike < known->forms.count ? forms[alike].kind : (uint16_t)form->number};
    return VIV_OK;
}

static viv_status add_object(viv_gpu_shapes *known, viv_object object, viv_error *error) {
    const viv_form *form = object.form;
    if (form->number >= known->forms.count || known->forms.at[form->number].form == NULL) {
        VIV_TRY(add_form(known, form, error));
    }
    viv_gpu_object added = {
        .reach = box_of(viv_rect_moved(form->reach, (viv_point){object.box.x, object.box.y})),
        .x = (int16_t)object.box.x,
        .y = (int16_t)object.box.y,
        .form = (uint16_t)form->number,
        .kind = known->forms.at[form->number].kind,
        .footprint = (uint16_t)form->footprint,
        .population = (uint16_t)viv_coded_population(form)};
    return VIV_APPEND(&known->objects, added, error);
}

static viv_status add_objects(viv_gpu_shapes *known, const viv_cells *cells, viv_motion motion,
                              viv_error *error) {
    viv_objects objects = {0};
    viv_status status = viv_memo_split(&known->memo, cells, motion, &objects, error);
    for (size_t i = 0; i < objects.count && status == VIV_OK; i++) {
        status = add_object(known, objects.at[i], error);
    }
    VIV_FREE_LIST(&objects);
    return status;
}

static viv_status add_shape(viv_gpu_shapes *known, const viv_gpu_rows *rows, bool is_ship,
                            viv_error *error) {
    uint16_t *slot = slot_of(known, rows);
    if (*slot != 0 || known->shapes.count == MOST_SHAPES ||
        known->forms.count + SPARE_FORMS > VIV_GPU_MOST_FORMS) {
        return VIV_OK;
    }
    VIV_LOCAL_CELLS(cells);
    VIV_LOCAL_CELLS(envelope);
    for (int y = 0; y < VIV_GPU_SHAPE_SIDE; y++) {
        for (uint32_t bits = rows->at[y]; bits != 0; bits &= bits - 1) {
            VIV_TRY(viv_cells_add(&cells, (viv_point){__builtin_ctz(bits), y}, error));
        }
    }
    viv_motion motion;
    VIV_TRY(viv_find_motion(&known->memo.setup, &cells,
                            is_ship ? SHIP_PERIOD : VIV_GPU_LONGEST_PERIOD, &motion, &envelope,
                            error));
    viv_gpu_shape shape = {*rows, .first_object = (uint32_t)known->objects.count};
    if (motion.period != 0) {
        VIV_TRY(add_objects(known, &cells, motion, error));
        shape.object_count = (uint32_t)known->objects.count - shape.first_object;
    }
    if (is_ship) {
        const int periods = VIV_GPU_ROUND / SHIP_PERIOD;
        viv_rect first = viv_cells_bounds(&envelope);
        viv_point to_last = {motion.dx * (periods - 1), motion.dy * (periods - 1)};
        shape.path = box_of(viv_rect_join(first, viv_rect_moved(first, to_last)));
        shape.dx = (int32_t)motion.dx * periods;
        shape.dy = (int32_t)motion.dy * periods;
    }
    VIV_TRY(VIV_APPEND(&known->shapes, shape, error));
    *slot = (uint16_t)known->shapes.count;
    return VIV_OK;
}

viv_status viv_gpu_shapes_learn(viv_gpu_shapes *known, const viv_gpu_rows *rows, viv_error *error) {
    return add_shape(known, rows, false, error);
}

static viv_status add_orientations(viv_gpu_shapes *known, const viv_cells *ship, viv_error *error) {
    VIV_LOCAL_CELLS(turned);
    for (viv_symmetry symmetry = 0; symmetry < VIV_SYMMETRY_COUNT; symmetry++) {
        VIV_TRY(viv_cells_turn(&turned, ship, symmetry, error));
        viv_gpu_rows rows = {{0}};
        for (const viv_point *cell = turned.at; cell < turned.at + turned.count; cell++) {
            rows.at[cell->y] |= UINT32_C(1) << cell->x;
        }
        VIV_TRY(add_shape(known, &rows, true, error));
    }
    return VIV_OK;
}

static viv_status add_ship(viv_gpu_shapes *known, const char *rle, viv_error *error) {
    const viv_analysis_setup *setup = &known->memo.setup;
    VIV_LOCAL_PATTERN(pattern);
    VIV_LOCAL_CELLS(ship);
    VIV_LOCAL_CELLS(phase);
    viv_motion motion;
    VIV_TRY(viv_read_text(&pattern, rle, strlen(rle), "a ship", NULL, error));
    VIV_TRY(viv_cells_of_pattern(&ship, pattern, &setup->limits, error));
    VIV_TRY(viv_find_motion(setup, &ship, SHIP_PERIOD, &motion, NULL, error));
    for (uint64_t ago = 0; ago < SHIP_PERIOD; ago++) {
        phase.count = 0;
        VIV_TRY(viv_rewind(setup, &ship, motion, ago, &phase, error));
        VIV_TRY(add_orientations(known, &phase, error));
    }
    return VIV_OK;
}

viv_status viv_gpu_shapes_start(viv_gpu_shapes *known, viv_limits limits, viv_error *error) {
    known->memo = viv_memo_of((viv_analysis_setup){viv_rule_life(), limits});
    for (size_t i = 0; i < sizeof SHIPS / sizeof *SHIPS; i++) {
        VIV_TRY(add_ship(known, SHIPS[i], error));
    }
    return VIV_OK;
}

void viv_gpu_shapes_free(viv_gpu_shapes *known) {
    viv_memo_free(&known->memo);
    VIV_FREE_LIST(&known->shapes);
    VIV_FREE_LIST(&known->objects);
    VIV_FREE_LIST(&known->forms);
}
