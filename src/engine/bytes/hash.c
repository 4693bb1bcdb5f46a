/* HashLife for more states is the two-state engine with other leaves. */
#include "engine/bytes/bytes.h"
#include "engine/bytes/convert.h"
#include "engine/bytes/hash_cells.h"

/* The two-state engine's functions take this too, since their state comes first. */
typedef struct state_hash {
    viv_hash hash;
    viv_leaf_form form;
} state_hash;

static void advance(const void *form, viv_hash_arena *arena, const viv_hash_key *tiles, int count,
                    int generations, viv_id *middles) {
    for (int first = 0; first < count; first += VIV_LEAVES_AT_ONCE) {
        (viv_form_is_history(form) ? viv_advance_history_tiles : viv_advance_tiles)(
            form, arena, tiles + first, (int)viv_min(count - first, VIV_LEAVES_AT_ONCE),
            generations, middles + first);
    }
}

static viv_status start(void *engine, const viv_engine_setup *setup, viv_error *error) {
    state_hash *self = engine;
    /* The leaves have their own base case, so the two-state engine need not compile the rule. */
    viv_engine_setup plain = *setup;
    plain.rule = viv_compile_rule(viv_rule_life());
    VIV_TRY(viv_hash_engine.start(&self->hash, &plain, error));
    VIV_TRY(viv_leaf_form_of(&self->form, setup, error));
    const viv_leaf_form *form = &self->form;
    self->hash.arena.other = (viv_other_leaves){
        form->level + 1, form->lag, viv_count_parts(form), form, advance, viv_read_state_rows};
    self->hash.tile_work = self->form.work;
    return VIV_OK;
}

static void close_engine(void *engine) {
    viv_hash_close(engine);
    viv_ltl_squares_free(((state_hash *)engine)->form.squares);
}

const viv_engine_table viv_byte_hash_engine = {
    .kind = VIV_ENGINE_HASH,
    .name = "hash",
    .families = VIV_BYTE_FAMILIES | 1U << VIV_FAMILY_GENERATIONS | 1U << VIV_FAMILY_HISTORY |
                1U << VIV_FAMILY_LARGER_THAN_LIFE,
    .takes = viv_ltl_can_hash,
    .grids = 1U << VIV_GRID_PLANE,
    .state_bytes = sizeof(state_hash),
    .start = start,
    .close = close_engine,
    .step_for = viv_hash_step_for,
    .next_gain = viv_hash_next_gain,
    .bytes = viv_hash_bytes,
    .work = viv_hash_work_done,
    .load = viv_state_hash_load,
    .save = viv_state_hash_save,
    .drop_caches = viv_hash_drop_caches,
    .read = viv_hash_read,
    .read_states = viv_state_hash_read,
    .blit_states = viv_state_hash_blit,
    .measure = viv_hash_measure,
    .shade = viv_hash_shade};
