/* Until they first differ, a reaction and a reagent share no cell, so their neighbour counts add.
 * Whether a cell of the reagent's zone then comes out differently depends only on its role there,
 * and on the reaction's cell and count. That is a Life-like rule. So each generation steps the
 * reaction under one rule for each role, and a variant's new contacts are the union of those
 * planes, each moved by a cell of its zone.
 *
 * In a layer of placements, a bit is where the variant's corner lies at generation 0. */
#include "search/crawlers/contacts.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

#include <string.h>

enum {
    TOUCH = 0, /* no cell of a zone has this role, so its layer holds the reaction's own zone */
    CONTACTS = VIV_CELL_ROLES,
    FIRST_CLOSED,
    LARGEST_ZONE = (VIV_HUNT_MAX_SIDE + 2) * (VIV_HUNT_MAX_SIDE + 2)
};

typedef struct survey {
    const viv_scenario *scenario;
    const viv_hunt *hunt;
    viv_sheet *sheet;
    size_t first_variant;
    int generation;
    viv_placements *placements;
} survey;

static bool lives(bool alive, int neighbours) {
    return neighbours == 3 || (alive && neighbours == 2);
}

static viv_rule_tables rule_of_difference(int role) {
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
    return viv_rule_tables_of(rule);
}

/* The placements that a phase has no more use for: those that touch at its start, or have met the
 * reaction since. The layer after the last phase's has those that no phase has a use for. */
static uint64_t *closed_layer(const survey *work, size_t variant, int phase) {
    size_t layers = (size_t)work->hunt->active.phase_count + 1;
    return viv_sheet_layer(work->sheet,
                           FIRST_CLOSED + (variant - work->first_variant) * layers + (size_t)phase);
}

/* Writes the placements at which the variant now touches the reaction, or else is about to change
 * it, and returns the words that it wrote. */
static viv_span_of_words convolve(const survey *work, size_t index, bool touching,
                                  uint64_t *layer) {
    const viv_sheet *sheet = work->sheet;
    const viv_variants *variants = &work->hunt->variants;
    viv_piece now =
        viv_piece_later(variants, (viv_piece){.variant = (uint32_t)index}, work->generation);
    const viv_variant *variant = &variants->at[now.variant];
    viv_span_of_words rows =
        viv_sheet_rows(sheet, sheet->reach.y - 1 - now.y - variant->bounds.height,
                       sheet->reach.height + variant->bounds.height + 3);
    viv_tap taps[LARGEST_ZONE];
    size_t count = 0;
    for (const viv_influence *cell = variant->zone; cell < variant->zone + variant->zone_count;
         cell++) {
        if (!touching || cell->role >= 9) {
            const uint64_t *plane = viv_sheet_layer(sheet, touching ? TOUCH : cell->role);
            taps[count++] = viv_sheet_tap(sheet, plane + rows.first,
                                          (viv_point){now.x + cell->x, now.y + cell->y});
        }
    }
    sheet->kernel->unite(layer + rows.first, rows.count, taps, count);
    return rows;
}

static bool is_open(const survey *work, int phase) {
    return viv_scenario_phases(work->scenario) >> phase & 1 && phase <= work->generation &&
           work->generation < phase + work->hunt->options.contact;
}

/* For a generation at which a phase starts, or runs out of time. */
static void review_phases(const survey *work, size_t variant) {
    int phases = work->hunt->active.phase_count;
    size_t words = viv_sheet_rows(work->sheet, 0, work->sheet->cells.area.height).count;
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

static viv_status add_placement(const survey *work, size_t variant, size_t word, int bit,
                                viv_error *error) {
    viv_placements *list = work->placements;
    viv_placement *roomy = viv_with_room(list->at, list->count, &list->capacity, sizeof *roomy);
    if (roomy == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    list->at = roomy;
    uint32_t phases = 0;
    for (int phase = 0; phase < work->hunt->active.phase_count; phase++) {
        phases |= (uint32_t)(~closed_layer(work, variant, phase)[word] >> bit & 1) << phase;
    }
    viv_point corner = viv_sheet_point(work->sheet, word, bit);
    viv_piece piece = {(uint32_t)variant, (int16_t)corner.x, (int16_t)corner.y};
    roomy[list->count++] = (viv_placement){piece, phases, work->generation + 1};
    return VIV_OK;
}

static viv_status add_contacts(const survey *work, size_t variant, viv_error *error) {
    const viv_scenario *scenario = work->scenario;
    bool wanted = scenario->count == 0 || work->generation + 1 >= scenario->reagents[0].contact;
    int phases = work->hunt->active.phase_count;
    uint64_t *contacts = viv_sheet_layer(work->sheet, CONTACTS);
    const uint64_t *closed = closed_layer(work, variant, phases);
    viv_span_of_words rows = convolve(work, variant, false, contacts);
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

/* A frame for all that lives before generation `end`, and all placements that could meet it. */
static viv_status measure_frame(const survey *work, size_t count, const viv_cells *cells, int end,
                                viv_sheet *spare, viv_rect *frame, viv_error *error) {
    viv_sheet *sheet = work->sheet;
    VIV_TRY(viv_sheet_start(sheet, viv_cells_bounds(cells), 0, cells, error));
    viv_rect envelope = sheet->reach;
    for (int generation = work->generation; generation < end; generation++) {
        VIV_TRY(viv_sheet_keep_margin(sheet, spare, 2, error));
        viv_sheet_step(sheet);
        viv_sheet_tighten(sheet);
        envelope = viv_rect_join(envelope, sheet->reach);
    }
    int64_t side = 0;
    int64_t travel = 0;
    const viv_variants *variants = &work->hunt->variants;
    for (size_t i = work->first_variant; i < work->first_variant + count; i++) {
        viv_piece piece = {.variant = (uint32_t)i};
        bool still = variants->at[i].motion.period == 1;
        for (int generation = 0; generation <= (still ? 0 : end); generation++) {
            viv_rect bounds = variants->at[piece.variant].bounds;
            side = viv_max(side, viv_max(bounds.width, bounds.height));
            travel = viv_max(travel, viv_max(abs(piece.x), abs(piece.y)));
            piece = viv_piece_later(variants, piece, 1);
        }
    }
    *frame = viv_rect_widened(envelope, travel + 3);
    *frame =
        (viv_rect){frame->x - side, frame->y - side, frame->width + side, frame->height + 2 * side};
    return VIV_OK;
}

static void step_roles(const survey *work, const viv_rule_tables *rules) {
    size_t words = viv_sheet_rows(work->sheet, 0, work->sheet->cells.area.height).count;
    for (size_t role = 0; role < VIV_CELL_ROLES; role++) {
        if (role == TOUCH || work->hunt->variants.roles >> role & 1) {
            uint64_t *plane = memset(viv_sheet_layer(work->sheet, role), 0, words * sizeof *plane);
            viv_sheet_step_into(work->sheet, plane, &rules[role]);
        }
    }
}

viv_status viv_find_contacts(const viv_scenario *scenario, size_t group, viv_sheet sheets[2],
                             viv_placements *placements, viv_error *error) {
    const viv_hunt *hunt = scenario->hunt;
    size_t first = group * hunt->variants_in_group;
    size_t count =
        (size_t)viv_min((int64_t)hunt->variants_in_group, (int64_t)(hunt->variants.count - first));
    survey work = {scenario, hunt, sheets, first, viv_scenario_start(scenario), placements};
    int phases = hunt->active.phase_count;
    int contact = hunt->options.contact;
    int end = 31 - __builtin_clz(viv_scenario_phases(scenario)) + contact;
    viv_rule_tables rules[VIV_CELL_ROLES];
    for (int role = 0; role < VIV_CELL_ROLES; role++) {
        rules[role] = rule_of_difference(role);
    }
    VIV_LOCAL_CELLS(cells);
    viv_rect frame;
    VIV_TRY(viv_scenario_cells(scenario, &cells, error));
    VIV_TRY(measure_frame(&work, count, &cells, end, &sheets[1], &frame, error));
    VIV_TRY(viv_sheet_start(work.sheet, frame, FIRST_CLOSED + count * ((size_t)phases + 1), &cells,
                            error));
    for (; work.generation < end && !viv_rect_is_empty(work.sheet->reach); work.generation++) {
        VIV_TRY(viv_check_cancel(work.sheet->cancel, error));
        step_roles(&work, rules);
        for (size_t variant = first; variant < first + count; variant++) {
            if (work.generation < phases || work.generation >= contact) {
                review_phases(&work, variant);
            }
            VIV_TRY(add_contacts(&work, variant, error));
        }
        viv_sheet_step(work.sheet);
        viv_sheet_tighten(work.sheet);
    }
    return VIV_OK;
}
