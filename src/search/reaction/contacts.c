/* Until a reaction and an object first affect each other they share no cell, so their neighbour
 * counts add up. Whether a cell of the object's zone then comes out differently depends only on its
 * role in the zone, and on the reaction's cell and count there. That is a Life-like rule on the
 * reaction. So each generation steps the reaction under one such rule for each role, into a layer.
 * A variant's new contacts are then the union of those layers, each shifted by a cell of its zone.
 *
 * In a layer of placements, a bit marks where the variant's corner lies at generation 0. */
#include "search/reaction/contacts.h"

#include "base/error.h"
#include "base/number.h"

#include <stdlib.h>
#include <string.h>

/* The layers. The first VIV_CELL_ROLES are by role. */
enum {
    TOUCH = 0, /* no cell of a zone has this role, so its layer holds the reaction's own zone */
    CONTACTS = VIV_CELL_ROLES,
    FIRST_CLOSED
};

typedef struct contact_search {
    const viv_scenario *scenario;
    const viv_search_space *space;
    viv_raster *raster;
    size_t first_variant;
    int generation;
    viv_placements *placements;
} contact_search;

static bool lives(bool alive, int neighbours) {
    return neighbours == 3 || (alive && neighbours == 2);
}

static viv_count_tables rule_of_difference(int role) {
    bool own = role >= 9;
    int count = role % 9;
    viv_rule rule = {0};
    for (int others = 0; others <= 8; others++) {
        for (int alive = 0; alive < 2; alive++) {
            bool apart = lives(alive, others) || lives(own, count);
            bool differs =
                role == TOUCH ? alive || others > 0 : lives(alive || own, count + others) != apart;
            *(alive ? &rule.survival : &rule.birth) |= (uint16_t)(differs << others);
        }
    }
    return viv_count_tables_of(rule);
}

/* A placement is closed to a phase if it touches the reaction when that phase starts, or has met it
 * since. The layer after the last phase's holds the placements that are closed to every phase. */
static uint64_t *closed_layer(const contact_search *work, size_t variant, int phase) {
    size_t layers = (size_t)work->space->active.phase_count + 1;
    return viv_raster_layer(work->raster, FIRST_CLOSED + (variant - work->first_variant) * layers +
                                              (size_t)phase);
}

/* Writes to the layer the placements at which the variant now touches the reaction or, without
 * `touching`, is about to change it. Returns the words that were written. */
static viv_word_range convolve(const contact_search *work, size_t index, bool touching,
                               uint64_t *layer) {
    const viv_raster *raster = work->raster;
    const viv_variants *variants = &work->space->variants;
    viv_placed_variant now = viv_variant_later(
        variants, (viv_placed_variant){.variant = (uint32_t)index}, work->generation);
    const viv_variant *variant = &variants->at[now.variant];
    viv_word_range rows =
        viv_raster_rows(raster, raster->reach.y - 1 - now.y - variant->bounds.height,
                        raster->reach.height + variant->bounds.height + 3);
    viv_shifted_bits terms[VIV_SMALL_ZONE];
    size_t count = 0;
    for (const viv_zone_cell *cell = variant->zone; cell < variant->zone + variant->zone_count;
         cell++) {
        if (!touching || cell->role >= 9) {
            const uint64_t *plane = viv_raster_layer(raster, touching ? TOUCH : cell->role);
            terms[count++] = viv_raster_shifted(raster, plane + rows.first,
                                                (viv_point){now.x + cell->x, now.y + cell->y});
        }
    }
    raster->kernel->unite(layer + rows.first, rows.count, terms, count);
    return rows;
}

static bool is_open(const contact_search *work, int phase) {
    return viv_scenario_phases(work->scenario) >> phase & 1 && phase <= work->generation &&
           work->generation < phase + work->space->contact;
}

/* Opens a phase that starts in this generation, and closes those that have run out of time. */
static void review_phases(const contact_search *work, size_t variant) {
    int phases = work->space->active.phase_count;
    size_t words = viv_raster_rows(work->raster, 0, work->raster->cells.area.height).count;
    uint64_t *all = memset(closed_layer(work, variant, phases), 0xff, words * sizeof *all);
    for (int phase = 0; phase < phases; phase++) {
        uint64_t *closed = closed_layer(work, variant, phase);
        if (!is_open(work, phase)) {
            memset(closed, 0xff, words * sizeof *closed);
        } else if (phase == work->generation) {
            convolve(work, variant, true, memset(closed, 0, words * sizeof *closed));
        }
        for (size_t i = 0; i < words; i++) {
            all[i] &= closed[i];
        }
    }
}

static viv_status add_placement(const contact_search *work, size_t variant, size_t word, int bit,
                                viv_error *error) {
    uint32_t phases = 0;
    for (int phase = 0; phase < work->space->active.phase_count; phase++) {
        phases |= (uint32_t)(~closed_layer(work, variant, phase)[word] >> bit & 1) << phase;
    }
    viv_point corner = viv_raster_point(work->raster, word, bit);
    viv_placed_variant object = {(uint32_t)variant, (int16_t)corner.x, (int16_t)corner.y};
    viv_placement found = {object, phases, work->generation + 1};
    return VIV_APPEND(work->placements, found, error);
}

static viv_status add_contacts(const contact_search *work, size_t variant, viv_error *error) {
    const viv_scenario *scenario = work->scenario;
    bool wanted = scenario->count == 0 ||
                  work->generation + 1 >= scenario->placed[scenario->count - 1].contact;
    int phases = work->space->active.phase_count;
    uint64_t *contacts = viv_raster_layer(work->raster, CONTACTS);
    const uint64_t *closed = closed_layer(work, variant, phases);
    viv_word_range rows = convolve(work, variant, false, contacts);
    for (size_t i = rows.first; i < rows.first + rows.count; i++) {
        uint64_t fresh = contacts[i] & ~closed[i];
        for (uint64_t bits = wanted ? fresh : 0; bits != 0; bits &= bits - 1) {
            VIV_TRY(add_placement(work, variant, i, __builtin_ctzll(bits), error));
        }
        for (int phase = 0; fresh != 0 && phase <= phases; phase++) {
            closed_layer(work, variant, phase)[i] |= fresh;
        }
    }
    return VIV_OK;
}

/* Finds a frame that holds the reaction until generation `end`, and every placement that could meet
 * it by then. */
static viv_status measure_frame(const contact_search *work, size_t count, int end, viv_rect *frame,
                                viv_error *error) {
    viv_raster *raster = work->raster;
    VIV_TRY(viv_scenario_load(work->scenario, NULL, 0, raster, error));
    viv_rect envelope = raster->reach;
    for (int generation = work->generation; generation < end; generation++) {
        VIV_TRY(viv_raster_advance(raster, error));
        viv_raster_tighten(raster);
        envelope = viv_rect_join(envelope, raster->reach);
    }
    int64_t side = 0;
    int64_t travel = 0;
    const viv_variants *variants = &work->space->variants;
    for (size_t i = work->first_variant; i < work->first_variant + count; i++) {
        viv_placed_variant object = {.variant = (uint32_t)i};
        bool still = variants->at[i].motion.period == 1;
        for (int generation = 0; generation <= (still ? 0 : end); generation++) {
            viv_rect bounds = variants->at[object.variant].bounds;
            side = viv_max(side, viv_max(bounds.width, bounds.height));
            travel = viv_max(travel, viv_max(abs(object.x), abs(object.y)));
            object = viv_variant_later(variants, object, 1);
        }
    }
    *frame = viv_rect_widened(envelope, travel + 3);
    *frame =
        (viv_rect){frame->x - side, frame->y - side, frame->width + side, frame->height + 2 * side};
    return VIV_OK;
}

static void step_roles(const contact_search *work, const viv_count_tables *rules) {
    size_t words = viv_raster_rows(work->raster, 0, work->raster->cells.area.height).count;
    for (size_t role = 0; role < VIV_CELL_ROLES; role++) {
        if (role == TOUCH || work->space->variants.roles >> role & 1) {
            uint64_t *plane =
                memset(viv_raster_layer(work->raster, role), 0, words * sizeof *plane);
            viv_raster_step_into(work->raster, plane, &rules[role]);
        }
    }
}

viv_status viv_find_contacts(const viv_scenario *scenario, size_t first, size_t count,
                             viv_raster *raster, viv_placements *placements, viv_error *error) {
    const viv_search_space *space = scenario->space;
    contact_search work = {scenario,  space, raster, first, viv_scenario_start(scenario),
                           placements};
    int phases = space->active.phase_count;
    int contact = space->contact;
    int end = 31 - __builtin_clz(viv_scenario_phases(scenario)) + contact;
    viv_count_tables rules[VIV_CELL_ROLES];
    for (int role = 0; role < VIV_CELL_ROLES; role++) {
        rules[role] = rule_of_difference(role);
    }
    viv_rect frame;
    size_t layers = FIRST_CLOSED + count * ((size_t)phases + 1);
    VIV_TRY(measure_frame(&work, count, end, &frame, error));
    VIV_TRY(viv_scenario_load(scenario, &frame, layers, raster, error));
    for (; work.generation < end && !viv_rect_is_empty(work.raster->reach); work.generation++) {
        VIV_TRY(viv_check_cancel(work.raster->cancel, error));
        step_roles(&work, rules);
        for (size_t variant = first; variant < first + count; variant++) {
            if (work.generation < phases || work.generation >= contact) {
                review_phases(&work, variant);
            }
            VIV_TRY(add_contacts(&work, variant, error));
        }
        viv_raster_step(work.raster);
        viv_raster_tighten(work.raster);
    }
    return VIV_OK;
}
