/* Choosing between a stepper and HashLife on the plane, by counted work.
 *
 * HashLife starts slowly and can then be faster by any factor. So it gets trials, in which it may
 * lose a small share of the stepper's work, done and to come. It stays for as long as it has lost
 * less than that. Between trials it keeps what it has learned. */
#include "engine/bytes/bytes.h"
#include "engine/ltl/ltl.h"
#include "engine/ltl/square.h"
#include "engine/universe.h"
#include "pattern/bits.h"
#include "pattern/states.h"

#include <math.h>

enum {
    SLICE_WORK = 1 << 19,
    /* A move costs about this for each tile. No trial is shorter than a move. */
    TILE_WORK = 10000,
    /* HashLife may lose the stepper's work divided by the first of these, or by the second while it
     * is MANY_TIMES slower. */
    SHARE = 6,
    SMALL_SHARE = 40,
    MANY_TIMES = 6,
    /* A pattern of this many tiles starts on HashLife if it repeats itself, or if the run is long.
     */
    LARGE_TILES = 256,
    LONG_RUN = 1024,
    /* So does a long run of Larger than Life with few cells, and it may lose this much more. */
    FEW_CELLS_A_TILE = 256,
    HEAD_START = 20000000,
    /* A probe of the stepper waits until HashLife has done the work of so many moves. */
    MOVES_BEFORE_PROBE = 8,
    PROBE_GENERATIONS = 256
};

typedef struct race {
    viv_engine_setup setup;
    viv_universe *lead; /* has the cells */
    viv_universe *idle_hash;
    bool hash_is_out; /* it has run out of memory */

    double generation_work; /* the stepper's, or 0 if that is not known */
    double stepper_work;    /* of all its stepping */
    double move_work;
    uint64_t generations, work; /* since the start */

    double lost;          /* by HashLife in the trials before */
    double next_trial;    /* the work that must be allowed before another trial, or probe */
    double trial_work;    /* of the present trial */
    double trial_advance; /* in generations */
} race;

static bool is_on_hash(const race *self) {
    return self->lead->backend.table == &viv_byte_hash_engine;
}

static const viv_engine_table *stepper_for(const race *self) {
    return self->setup.rule.family == VIV_FAMILY_LARGER_THAN_LIFE ? &viv_ltl_sparse_engine
                                                                  : &viv_byte_sparse_engine;
}

static uint64_t bytes_of(const viv_universe *inner) {
    return inner != NULL && inner->backend.table->bytes != NULL
               ? inner->backend.table->bytes(inner->backend.engine)
               : 0;
}

static uint64_t bytes_held(const void *engine) {
    const race *self = engine;
    return bytes_of(self->lead) + bytes_of(self->idle_hash);
}

/* An engine may double its memory at once. A shared budget has counted what is held. */
static bool has_room_for_two(const race *self) {
    const viv_account account = viv_account_of(&self->setup.options.limits);
    return bytes_held(self) <= account.limit / 3 &&
           2 * bytes_held(self) <= viv_account_room(&account);
}

static void drop_idle_hash(race *self) {
    viv_universe_free(self->idle_hash);
    self->idle_hash = NULL;
}

/* Without cells, the universe is empty. */
static viv_status open_inner(const race *self, const viv_engine_table *table,
                             const viv_pattern *cells, viv_rect announced, viv_universe **inner,
                             viv_error *error) {
    const viv_header header = {self->setup.rule.source, self->setup.grid};
    viv_backend backend;
    VIV_TRY(viv_backend_open(&backend, table, &self->setup, error));
    return viv_universe_start(inner, backend, &header, (viv_first_cells){cells, NULL, announced},
                              &self->setup.options, error);
}

/* Gives a copy of the cells on the other engine. It fails if there are over `most_tiles`. */
static viv_status copy_to_other(race *self, double most_tiles, viv_universe **copy,
                                viv_error *error) {
    viv_pattern *cells = NULL;
    VIV_TRY(viv_universe_copy(self->lead, NULL, &cells, error));
    self->move_work = viv_most_tiles_in_a_plane(cells) * TILE_WORK;
    viv_status status = VIV_OK;
    if (viv_most_tiles_in_a_plane(cells) > most_tiles) {
        status = VIV_FAIL_MEMORY(error);
    } else if (self->idle_hash != NULL) {
        viv_universe_forget_cached(self->idle_hash);
        status = viv_byte_hash_engine.load(self->idle_hash->backend.engine, cells, error);
        if (status == VIV_OK) {
            *copy = self->idle_hash;
            self->idle_hash = NULL;
        }
    } else {
        status = open_inner(self, is_on_hash(self) ? stepper_for(self) : &viv_byte_hash_engine,
                            cells, (viv_rect){0}, copy, error);
    }
    viv_pattern_free(cells);
    return status;
}

static double trial_loss(const race *self) {
    return self->trial_work - self->trial_advance * self->generation_work;
}

static viv_status move(race *self, viv_error *error) {
    viv_universe *copy = NULL;
    VIV_TRY(copy_to_other(self, INFINITY, &copy, error));
    if (is_on_hash(self)) {
        self->lost += fmax(trial_loss(self), 0) + 2 * self->move_work;
        self->next_trial = 2 * self->trial_work;
        self->idle_hash = self->lead;
    } else {
        self->next_trial = 0;
        viv_universe_free(self->lead);
    }
    self->lead = copy;
    self->trial_work = self->trial_advance = 0;
    return VIV_OK;
}

/* Gives the work that HashLife may still lose. The run ends at `expected_generations`, or else with
 * the present call. */
static double allowance(const race *self, uint64_t remaining, double share) {
    const uint64_t expected = self->setup.options.expected_generations;
    const double to_come = expected > self->generations
                               ? (double)(expected - self->generations)
                               : fmin((double)remaining, (double)self->generations);
    return (self->stepper_work + to_come * self->generation_work) / share - self->lost;
}

static bool has_lost_trial(const race *self, uint64_t remaining) {
    const double gain = (double)viv_byte_hash_engine.next_gain(self->lead->backend.engine);
    const bool is_far_slower =
        self->trial_work > MANY_TIMES * (self->trial_advance + gain) * self->generation_work;
    return trial_loss(self) > allowance(self, remaining, is_far_slower ? SMALL_SHARE : SHARE);
}

/* Runs a copy on the stepper, since the cells may have come to cost it more. Returns false if they
 * are too many to be worth that. */
static bool probe_stepper(race *self) {
    viv_universe *copy = NULL;
    self->next_trial = 2 * self->trial_work;
    const double spare = self->trial_work / MOVES_BEFORE_PROBE;
    if (!has_room_for_two(self) || self->move_work > spare ||
        copy_to_other(self, spare / TILE_WORK, &copy, NULL) != VIV_OK) {
        return false;
    }
    /* The first generation looks at every cell, and the later ones only at those that change. */
    viv_status status = viv_universe_step(copy, 1, VIV_NO_DEADLINE, NULL);
    const uint64_t first_work = viv_universe_work(copy);
    if (status == VIV_OK) {
        status = viv_universe_step_for(
            copy, PROBE_GENERATIONS, (uint64_t)(self->trial_work / 32) + 1, VIV_NO_DEADLINE, NULL);
    }
    if (status == VIV_OK) {
        self->generation_work =
            (double)(viv_universe_work(copy) - first_work) / (double)(copy->generation - 1);
    }
    viv_universe_free(copy);
    return status == VIV_OK;
}

/* A move that fails leaves the cells where they were. */
static void reconsider(race *self, uint64_t remaining) {
    if (is_on_hash(self)) {
        if (self->trial_work > self->next_trial && has_lost_trial(self, remaining) &&
            probe_stepper(self) && has_lost_trial(self, remaining)) {
            (void)move(self, NULL);
        }
        return;
    }
    if (!has_room_for_two(self)) {
        drop_idle_hash(self);
    } else if (!self->hash_is_out && allowance(self, remaining, SMALL_SHARE) >
                                         fmax(self->next_trial / 2, self->move_work)) {
        self->hash_is_out = move(self, NULL) == VIV_ERR_MEMORY;
    }
}

/* Returns false if the other engine cannot help either. */
static bool find_memory(race *self) {
    if (self->idle_hash != NULL) {
        drop_idle_hash(self);
        return true;
    }
    if (self->hash_is_out) {
        return false;
    }
    self->hash_is_out = is_on_hash(self);
    viv_universe_drop_caches(self->lead);
    if (move(self, NULL) != VIV_OK) {
        return false;
    }
    drop_idle_hash(self);
    self->next_trial = INFINITY;
    return true;
}

static viv_status run_slice(race *self, uint64_t *remaining, double deadline, viv_error *error) {
    viv_universe *lead = self->lead;
    const uint64_t first_work = viv_universe_work(lead);
    lead->generation = 0;
    const viv_status status = viv_universe_step_for(lead, *remaining, SLICE_WORK, deadline, error);
    const uint64_t work = viv_universe_work(lead) - first_work;
    *remaining -= lead->generation;
    self->generations += lead->generation;
    self->work += work;
    if (is_on_hash(self)) {
        self->trial_work += (double)work;
        self->trial_advance += (double)lead->generation;
    } else if (lead->generation > 0) {
        self->stepper_work += (double)work;
        self->generation_work = (double)work / (double)lead->generation;
    }
    return status == VIV_ERR_MEMORY && find_memory(self) ? VIV_OK : status;
}

static viv_status step_for(void *engine, uint64_t *generations, uint64_t work, double deadline,
                           viv_error *error) {
    race *self = engine;
    const uint64_t first_work = self->work;
    uint64_t remaining = *generations;
    viv_status status = VIV_OK;
    while (remaining > 0 && self->work - first_work < work && status == VIV_OK) {
        reconsider(self, remaining);
        status = run_slice(self, &remaining, deadline, error);
        if (deadline != VIV_NO_DEADLINE && viv_now() >= deadline) {
            break;
        }
    }
    *generations -= remaining;
    return status;
}

static viv_status start(void *engine, const viv_engine_setup *setup, viv_error *error) {
    (void)error;
    ((race *)engine)->setup = *setup;
    return VIV_OK;
}

static void close_engine(void *engine) {
    viv_universe_free(((race *)engine)->lead);
    drop_idle_hash(engine);
}

/* Under Larger than Life, HashLife learns a few bugs and guns about as fast as they are stepped. */
static bool has_few_bugs(const race *self, const viv_pattern *pattern) {
    const viv_node *live = viv_pattern_tree(pattern)->root;
    return self->setup.rule.family == VIV_FAMILY_LARGER_THAN_LIFE && live != NULL &&
           (double)live->population < (double)live->tiles * FEW_CELLS_A_TILE;
}

static viv_status load(void *engine, const viv_pattern *pattern, viv_error *error) {
    race *self = engine;
    const double tiles = viv_most_tiles_in_a_plane(pattern);
    self->move_work = tiles * TILE_WORK;
    viv_status status = VIV_ERR_MEMORY;
    /* A count of tiles that far exceeds the pattern's memory comes from shared nodes. */
    const bool repeats =
        tiles * (double)viv_node_bytes(VIV_TILE_LEVEL) >= 2 * (double)viv_pattern_bytes(pattern);
    const bool is_long = self->setup.options.expected_generations >= LONG_RUN;
    if (is_long && has_few_bugs(self, pattern)) {
        self->lost = -HEAD_START;
    } else if (tiles < LARGE_TILES || !(repeats || is_long)) {
        status = open_inner(self, stepper_for(self), pattern, (viv_rect){0}, &self->lead, error);
    }
    return status == VIV_ERR_MEMORY || status == VIV_ERR_LIMIT
               ? open_inner(self, &viv_byte_hash_engine, pattern, (viv_rect){0}, &self->lead, error)
               : status;
}

static viv_status reserve(void *engine, viv_rect area, viv_error *error) {
    race *self = engine;
    self->move_work = viv_area_of(area) / VIV_TILE_SIDE / VIV_TILE_SIDE * TILE_WORK;
    return self->lead != NULL ? viv_universe_reserve(self->lead, area, error)
                              : open_inner(self, stepper_for(self), NULL, area, &self->lead, error);
}

static viv_status save(void *engine, const viv_rect *area, const viv_header *header,
                       viv_pattern **pattern, viv_error *error) {
    return viv_universe_copy_as(((race *)engine)->lead, area, header, pattern, error);
}

static viv_status read_states(void *engine, viv_states *states, viv_rect part, viv_error *error) {
    (void)part; /* On the plane, this is all of the states. */
    return viv_universe_read_states(((race *)engine)->lead, states, error);
}

static viv_status read_bitmap(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error) {
    (void)part;
    return viv_universe_read(((race *)engine)->lead, bitmap, error);
}

static viv_status blit_states(void *engine, const viv_states *states, viv_rect part,
                              viv_blit_mode mode, viv_error *error) {
    (void)part;
    race *self = engine;
    /* What HashLife has gained says nothing of the new cells. */
    self->trial_advance = fmin(self->trial_advance, self->trial_work / (self->generation_work + 1));
    viv_status status = VIV_OK;
    do {
        status = viv_universe_blit_states(self->lead, states, mode, error);
    } while (status == VIV_ERR_MEMORY && find_memory(self));
    return status;
}

static viv_status measure(void *engine, viv_measure *measure, viv_error *error) {
    return viv_universe_measure(((race *)engine)->lead, measure, error);
}

static viv_status shade(void *engine, viv_shading *shading, viv_error *error) {
    return viv_universe_shade(((race *)engine)->lead, shading, error);
}

static void drop_caches(void *engine) {
    drop_idle_hash(engine);
    viv_universe_drop_caches(((race *)engine)->lead);
}

static viv_engine current(const void *engine) {
    return viv_universe_engine(((const race *)engine)->lead);
}

static uint64_t work(const void *engine) {
    return ((const race *)engine)->work;
}

const viv_engine_table viv_byte_auto_engine = {.kind = VIV_ENGINE_AUTO,
                                               .name = "auto",
                                               .families = VIV_BYTE_FAMILIES |
                                                           1U << VIV_FAMILY_LARGER_THAN_LIFE,
                                               .takes = viv_ltl_can_hash,
                                               .grids = 1U << VIV_GRID_PLANE,
                                               .state_bytes = sizeof(race),
                                               .start = start,
                                               .close = close_engine,
                                               .current = current,
                                               .reserve = reserve,
                                               .step_for = step_for,
                                               .bytes = bytes_held,
                                               .work = work,
                                               .load = load,
                                               .save = save,
                                               .drop_caches = drop_caches,
                                               .read = read_bitmap,
                                               .read_states = read_states,
                                               .blit_states = blit_states,
                                               .measure = measure,
                                               .shade = shade};
