/* The engine's table for `auto` on the plane. Most calls go straight to the lead. */
#include "engine/auto/auto.h"

#include "base/number.h"
#include "engine/planes/encoding.h"
#include "pattern/bits.h"
#include "pattern/tree.h"

static void close_engine(void *engine) {
    viv_auto_drop_rival(engine);
    viv_auto_replace_cells(engine, NULL, NULL);
}

static viv_engine current(const void *engine) {
    return ((const viv_auto *)engine)->judge.lead;
}

static uint64_t work(const void *engine) {
    return (uint64_t)((const viv_auto *)engine)->judge.total;
}

static viv_status load_first(viv_auto *self, viv_outline cells, viv_error *error) {
    VIV_TRY(viv_auto_load(self, viv_judge_first_engine(cells), error));
    viv_judge_measured(&self->judge, cells);
    return VIV_OK;
}

static viv_status start(void *engine, const viv_engine_setup *setup, viv_error *error) {
    viv_auto *self = engine;
    *self = (viv_auto){*setup, .judge = {&self->setup.rule, VIV_ENGINE_SPARSE}};
    return viv_pattern_from_tree(&self->pattern, (viv_tree){0}, &(viv_header){setup->rule.source},
                                 error);
}

static viv_status load(void *engine, const viv_pattern *pattern, viv_error *error) {
    viv_auto *self = engine;
    viv_pattern *cells = NULL;
    VIV_TRY(
        viv_pattern_derive(&cells, pattern, 0, 0, &(viv_header){self->setup.rule.source}, error));
    viv_auto_replace_cells(self, NULL, cells);
    viv_outline outline = viv_outline_of(viv_pattern_population(cells), viv_pattern_extent(cells));
    outline.repeats = viv_pattern_repeats(cells);
    outline.marked_area = self->setup.rule.family == VIV_FAMILY_HISTORY ? viv_tiled_area(cells) : 0;
    return load_first(self, outline, error);
}

static viv_status save(void *engine, const viv_rect *area, const viv_header *header,
                       viv_pattern **pattern, viv_error *error) {
    viv_auto *self = engine;
    if (area != NULL) {
        VIV_TRY(viv_auto_need_lead(self, error));
        return viv_universe_copy_as(self->lead, area, header, pattern, error);
    }
    viv_pattern *cells = NULL;
    if (self->lead != NULL) {
        VIV_TRY(viv_universe_snapshot(self->lead, &cells, error));
    }
    viv_status status =
        viv_pattern_derive(pattern, cells ? cells : self->pattern, 0, 0, header, error);
    viv_pattern_free(cells);
    return status;
}

static void drop_caches(void *engine) {
    viv_auto *self = engine;
    viv_auto_drop_rival(self);
    if (self->lead != NULL) {
        viv_universe_drop_caches(self->lead);
    }
}

static viv_status reserve(void *engine, viv_rect area, viv_error *error) {
    viv_auto *self = engine;
    viv_outline soup = {viv_area_of(area) / 2, area};
    VIV_TRY(load_first(self, soup, error));
    self->area = area;
    return viv_universe_reserve(self->lead, area, error);
}

static viv_status measure(void *engine, viv_measure *measure, viv_error *error) {
    viv_auto *self = engine;
    VIV_TRY(viv_auto_need_lead(self, error));
    VIV_TRY(viv_universe_measure(self->lead, measure, error));
    viv_auto_note_bounds(self, measure->bounds);
    return VIV_OK;
}

static viv_status read_cells(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error) {
    (void)part; /* On the plane, this is all of the bitmap. */
    viv_auto *self = engine;
    VIV_TRY(viv_auto_need_lead(self, error));
    return viv_universe_read(self->lead, bitmap, error);
}

static viv_status read_states(void *engine, viv_states *states, viv_rect part, viv_error *error) {
    (void)part;
    viv_auto *self = engine;
    VIV_TRY(viv_auto_need_lead(self, error));
    return viv_universe_read_states(self->lead, states, error);
}

static viv_status begin_edit(viv_auto *self, viv_rect part, viv_error *error) {
    VIV_TRY(viv_auto_need_lead(self, error));
    viv_auto_drop_rival(self);
    viv_judge_edited(&self->judge);
    viv_rect joined = viv_rect_join(self->area, part);
    if (self->judge.lead == VIV_ENGINE_DENSE && viv_area_of(joined) > 4 * viv_area_of(self->area)) {
        VIV_TRY(viv_auto_move(self, VIV_ENGINE_SPARSE, error));
    }
    self->area = joined;
    return VIV_OK;
}

static viv_status blit(void *engine, const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode,
                       viv_error *error) {
    VIV_TRY(begin_edit(engine, part, error));
    return viv_universe_blit(((viv_auto *)engine)->lead, bitmap, mode, error);
}

static viv_status blit_states(void *engine, const viv_states *states, viv_rect part,
                              viv_blit_mode mode, viv_error *error) {
    VIV_TRY(begin_edit(engine, part, error));
    return viv_universe_blit_states(((viv_auto *)engine)->lead, states, mode, error);
}

static viv_status shade(void *engine, viv_shading *shading, viv_error *error) {
    viv_auto *self = engine;
    VIV_TRY(viv_auto_need_lead(self, error));
    return viv_universe_shade(self->lead, shading, error);
}

const viv_engine_table viv_auto_engine = {.kind = VIV_ENGINE_AUTO,
                                          .name = "auto",
                                          .families = VIV_PLANE_FAMILIES,
                                          .grids = 1U << VIV_GRID_PLANE,
                                          .state_bytes = sizeof(viv_auto),
                                          .close = close_engine,
                                          .current = current,
                                          .start = start,
                                          .reserve = reserve,
                                          .step_until = viv_auto_step_until,
                                          .work = work,
                                          .load = load,
                                          .save = save,
                                          .drop_caches = drop_caches,
                                          .read = read_cells,
                                          .blit = blit,
                                          .read_states = read_states,
                                          .blit_states = blit_states,
                                          .measure = measure,
                                          .shade = shade};
