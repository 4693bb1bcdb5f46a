#include "search/settle_memo.h"

#include "analysis/split.h"
#include "base/error.h"
#include "base/memory.h"

#include <string.h>

enum {
    LONGEST_PERIOD = 64,
    MOST_CLUSTERS = 1 << 17 /* about 40 MB */
};

viv_status viv_objects_add(viv_objects *objects, const viv_object *more, size_t count,
                           viv_point shift, viv_error *error) {
    for (size_t i = 0; i < count; i++) {
        viv_object *roomy =
            viv_with_room(objects->at, objects->count, &objects->capacity, sizeof *roomy);
        if (roomy == NULL) {
            return VIV_FAIL_MEMORY(error);
        }
        objects->at = roomy;
        roomy[objects->count++] = (viv_object){more[i].form, viv_rect_moved(more[i].box, shift)};
    }
    return VIV_OK;
}

static void release_form(void *value) {
    viv_form *form = value;
    free((char *)form->apgcode);
    viv_cells_free(&form->cells);
}

void viv_memo_free(viv_memo *memo) {
    viv_memo_clear(&memo->clusters, NULL);
    viv_memo_clear(&memo->forms, release_form);
}

void viv_memo_trim(viv_memo *memo) {
    if (memo->clusters.count > MOST_CLUSTERS) {
        viv_memo_clear(&memo->clusters, NULL);
    }
}

typedef struct listing {
    viv_memo *memo;
    viv_objects *objects;
    uint64_t period; /* of the body being split */
} listing;

static viv_key key_of(const viv_cells *cells) {
    return (viv_key){(const uint64_t *)cells->at, 2 * cells->count};
}

/* Takes the cells. */
static viv_status add_form(const listing *list, viv_cells *cells, const viv_form **form,
                           viv_error *error) {
    viv_memo *memo = list->memo;
    VIV_LOCAL_CELLS(envelope);
    viv_motion motion;
    char *apgcode = NULL;
    VIV_TRY(viv_find_motion(&memo->study, cells, list->period, &motion, &envelope, error));
    VIV_TRY(viv_apgcode(&memo->study, cells, motion, &apgcode, error));
    void *value = NULL;
    viv_status status = viv_memo_add(&memo->forms, key_of(cells), sizeof **form, &value, error);
    if (status != VIV_OK) {
        free(apgcode);
        return status;
    }
    viv_form *added = value;
    *added = (viv_form){.apgcode = apgcode,
                        .motion = motion,
                        .reach = viv_cells_bounds(&envelope),
                        .number = memo->forms.count - 1};
    viv_cells_swap(&added->cells, cells);
    *form = added;
    return VIV_OK;
}

static viv_status list_object(void *context, const viv_cells *cells, viv_error *error) {
    const listing *list = context;
    viv_object object = {.box = viv_cells_bounds(cells)};
    VIV_LOCAL_CELLS(at_origin);
    VIV_TRY(viv_cells_add_all(&at_origin, cells, (viv_point){-object.box.x, -object.box.y}, error));
    object.form = viv_memo_find(&list->memo->forms, key_of(&at_origin));
    if (object.form == NULL) {
        VIV_TRY(add_form(list, &at_origin, &object.form, error));
    }
    return viv_objects_add(list->objects, &object, 1, (viv_point){0}, error);
}

viv_status viv_memo_split(viv_memo *memo, const viv_ash *ash, viv_objects *objects,
                          viv_error *error) {
    for (size_t i = 0; i < ash->count; i++) {
        const viv_body *body = &ash->bodies[i];
        listing list = {memo, objects, body->motion.period};
        VIV_TRY(
            viv_each_object(&memo->study, &body->cells, body->motion, list_object, &list, error));
    }
    return VIV_OK;
}

static viv_status study_shape(viv_memo *memo, const viv_shape *shape, viv_cluster *facts,
                              viv_objects *objects, viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    VIV_LOCAL_CELLS(envelope);
    for (int y = 0; y < shape->height; y++) {
        for (uint64_t bits = shape->rows[y]; bits != 0; bits &= bits - 1) {
            VIV_TRY(viv_cells_add(&cells, (viv_point){__builtin_ctzll(bits), y}, error));
        }
    }
    VIV_TRY(
        viv_find_motion(&memo->study, &cells, LONGEST_PERIOD, &facts->motion, &envelope, error));
    if (facts->motion.period == 0) {
        return VIV_OK;
    }
    facts->reach = viv_cells_bounds(&envelope);
    viv_ash whole = {.bodies = &(viv_body){cells, facts->motion, facts->reach}, .count = 1};
    return viv_memo_split(memo, &whole, objects, error);
}

viv_status viv_memo_cluster(viv_memo *memo, const viv_shape *shape, const viv_cluster **cluster,
                            viv_error *error) {
    viv_key key = {shape->rows, (size_t)shape->height};
    *cluster = viv_memo_find(&memo->clusters, key);
    if (*cluster != NULL) {
        return VIV_OK;
    }
    viv_cluster facts = {.height = shape->height};
    viv_objects objects = {0};
    void *value = NULL;
    viv_status status = study_shape(memo, shape, &facts, &objects, error);
    if (status == VIV_OK) {
        size_t bytes =
            sizeof facts + key.length * sizeof *key.words + objects.count * sizeof *objects.at;
        status = viv_memo_add(&memo->clusters, key, bytes, &value, error);
    }
    if (status == VIV_OK) {
        viv_cluster *added = value;
        *added = facts;
        memcpy(added->rows, key.words, key.length * sizeof *key.words);
        viv_object *kept = (viv_object *)(added->rows + key.length);
        for (size_t i = 0; i < objects.count; i++) {
            kept[i] = objects.at[i];
        }
        added->objects = kept;
        added->object_count = objects.count;
        *cluster = added;
    }
    free(objects.at);
    return status;
}
