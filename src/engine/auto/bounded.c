/* On a finite grid, `auto` keeps its cells in the sparse engine, or in one that steps the whole
 * grid. Every so often it stops to look whether the other would be faster, and whether the grid is
 * in a cycle. All work is counted as an engine's `work` is.
 *
 * A move fills the new engine before it frees the old one, so a failed move loses nothing. */
#include "base/budget.h"
#include "base/random.h"
#include "engine/auto/cycle.h"
#include "engine/auto/survey.h"
#include "engine/auto/whole.h"
#include "engine/bands.h"
#include "engine/dense/lattice.h"
#include "engine/joined/joined.h"
#include "engine/sparse/sparse.h"
#include "engine/states.h"
#include "engine/universe.h"
#include "pattern/bits.h"
#include "pattern/isometry.h"
#include "pattern/tree.h"

#include <math.h>

enum {
    /* Stops are at least so many generations, and this much work, apart. */
    LEAST_STRIDE = 256,
    LEAST_STRIDE_WORK = 20000,
    /* Only a sparse engine that skips ahead gets a stride longer than this. */
    LONG_STRIDE = 1 << 14,
    /* Stepping takes this many times the work of surveys, and of reading a GPU's fingerprints. */
    STEPS_TO_LOOKS = 150,
    /* Unlike Life's, other soups often die at once. So their first surveys come sooner. */
    FIRST_HASTE = 6,
    /* A generation of less work than this gains nothing from another thread. */
    LEAST_SHARED_WORK = 10000,
    /* An empty grid of more cells starts on the sparse engine. */
    LARGEST_EMPTY_WHOLE = 1 << 26,
    MOST_BACK_OFFS = 20
};

/* Hysteresis: sparse must promise this much less time, and may then take this much more. */
static const double TO_SPARSE = 0.7, TO_WHOLE = 1.1;
/* This is the work of a read from a GPU, for the call and for each cell. */
static const double GPU_READ_WORK = 50000, GPU_CELL_WORK = 0.04;
/* Reading or editing a cell takes the sparse engine this much longer than the dense one. */
static const double SPARSE_CELL_WORK = 0.1;
static const double LONG_STRIDE_SECONDS = 0.01;

typedef struct bounded {
    viv_engine_setup setup;
    viv_universe *inner; /* NULL until the first cells are announced */
    viv_error notice;
    double whole_time; /* nanoseconds of a generation, on the last engine for the whole grid */

    /* These times are generations that were really stepped, which leaves out jumps. */
    uint64_t now, last_stop, next_stop;
    uint64_t stride;
    uint64_t last_work;   /* the inner engine's, at the last stop */
    double touched;       /* cells read or edited since then */
    uint64_t next_survey; /* or, on the sparse engine, the next time that it may be left */
    int back_offs;        /* each move that was undone or failed doubles the wait for the next */
    int haste;            /* the wait for the next survey is halved so many times */
    bool surveying;
    double survey_traffic; /* before the survey began */

    viv_survey survey;
    viv_cycle_search cycle;
} bounded;

static viv_engine current(const void *engine) {
    return viv_universe_engine(((const bounded *)engine)->inner);
}

static bool on_sparse(const bounded *self) {
    return current(self) == VIV_ENGINE_SPARSE;
}

static double grid_cells(const bounded *self) {
    return viv_area_of(viv_grid_area(self->setup.grid));
}

/* Gives the nanoseconds of a generation, on as many threads as it can keep busy. */
static double dense_time(const bounded *self) {
    double work = (double)viv_dense_generation_work(&self->setup.rule, self->setup.grid);
    return work / fmin(fmax(work / LEAST_SHARED_WORK, 1), self->setup.options.threads);
}

static double awake_work(const bounded *self, double tiles) {
    return tiles * (double)viv_sparse_tile_work(&self->setup.rule) / VIV_ROUND;
}

/* Gives the nanoseconds of a generation of this much work on the sparse engine. */
static double sparse_time(const bounded *self, double work) {
    double threads = floor(work / awake_work(self, VIV_LEAST_SHARED_TILES));
    return work / fmin(fmax(threads, 1), self->setup.options.threads);
}

static uint64_t inner_work(const bounded *self) {
    return self->inner->backend.table->work != NULL
               ? viv_universe_work(self->inner)
               : (uint64_t)((double)self->inner->generation * self->whole_time);
}

/* So that it can hand over, the sparse engine leaves room for the dense one, if that fits. */
static uint64_t room_for_sparse(const bounded *self) {
    viv_account account = viv_account_of(&self->setup.options.limits);
    double room = (double)viv_account_room(&account);
    double dense = viv_dense_lattice_bytes(&self->setup, self->setup.grid);
    bool is_counted = self->inner != NULL && account.shared != NULL;
    return is_counted || dense <= room ? (uint64_t)((is_counted ? room : room - dense) / 2) + 1
                                       : account.limit;
}

static viv_status open_inner(bounded *self, bool sparse, const viv_pattern *pattern,
                             viv_universe **inner, viv_error *error) {
    viv_engine_setup setup = self->setup;
    uint64_t *expected = &setup.options.expected_generations;
    *expected -= *expected < self->now ? *expected : self->now;
    /* Only whole rounds are ever jumped, so jumps keep the parity. */
    setup.starts_odd ^= self->now % 2 == 1;
    viv_backend backend;
    if (sparse) {
        setup.options.limits.memory = room_for_sparse(self);
        VIV_TRY(viv_open_joined(&backend, &viv_sparse_engine, &setup, error));
    } else {
        double gpu_seconds = 0;
        VIV_TRY(viv_open_whole_grid(&backend, &setup, &gpu_seconds, &self->notice, error));
        self->whole_time = gpu_seconds > 0 ? gpu_seconds * 1e9 : dense_time(self);
    }
    return viv_universe_start(inner, backend, &(viv_header){setup.rule.source, setup.grid},
                              (viv_first_cells){pattern}, &self->setup.options, error);
}

/* A fingerprint takes as long as a generation or two on one thread, or as reading a GPU's cells. */
static uint64_t least_stride(const bounded *self) {
    double threads =
        (double)viv_dense_generation_work(&self->setup.rule, self->setup.grid) / dense_time(self);
    double reading = (GPU_READ_WORK + grid_cells(self) * GPU_CELL_WORK) / self->whole_time;
    return (uint64_t)(on_sparse(self) ? LEAST_STRIDE
                      : current(self) == VIV_ENGINE_DENSE
                          ? LEAST_STRIDE * threads
                          : fmax(LEAST_STRIDE, STEPS_TO_LOOKS * reading));
}

static uint64_t survey_interval(const bounded *self) {
    bool on_gpu = current(self) != VIV_ENGINE_DENSE && !on_sparse(self);
    double work = 2 * (on_gpu ? GPU_READ_WORK * VIV_SURVEY_BANDS
                              : viv_survey_work(&self->setup.rule, self->setup.grid));
    double generations = ldexp(STEPS_TO_LOOKS * work / self->whole_time, -self->haste);
    return (uint64_t)ldexp(fmax(generations, 1), self->back_offs);
}

/* Strides are uneven for the sake of the search for a cycle. */
static void plan_stop(bounded *self) {
    uint64_t stride = self->stride + viv_random_at(self->now, 1) % self->stride;
    if (self->haste > 0 && self->next_survey > self->now) {
        stride = (uint64_t)viv_min((int64_t)stride,
                                   (int64_t)(self->next_survey - self->now) + VIV_ROUND - 1);
    }
    self->last_stop = self->now;
    self->last_work = inner_work(self);
    self->touched = 0;
    self->next_stop = self->now + (self->surveying ? VIV_ROUND : stride - stride % VIV_ROUND);
    if (self->cycle.snapshot != NULL && self->cycle.proof_end < self->next_stop) {
        self->next_stop = self->cycle.proof_end;
    }
}

static void adopt(bounded *self, viv_universe *inner) {
    viv_universe_free(self->inner);
    self->inner = inner;
    self->stride = least_stride(self);
    self->surveying = false;
    self->next_survey = self->now + (on_sparse(self) ? 0 : survey_interval(self));
    viv_cycle_restart(&self->cycle, self->now);
    plan_stop(self);
}

static viv_status write_band(void *universe, const viv_bitmap *band, viv_error *error) {
    return viv_universe_blit(universe, band, VIV_BLIT_OR, error);
}

static viv_status copy_by_bands(bounded *self, bool to_sparse, viv_universe **next,
                                viv_error *error) {
    viv_measure cells;
    VIV_TRY(viv_universe_measure(self->inner, &cells, error));
    VIV_TRY(open_inner(self, to_sparse, NULL, next, error));
    return viv_move_bands(cells.bounds, viv_universe_read_band, self->inner, write_band, *next,
                          self->setup.options.limits.cancel, error);
}

/* States go through a pattern, since marks may lie far from the live cells. */
static viv_status copy_by_pattern(bounded *self, bool to_sparse, viv_universe **next,
                                  viv_error *error) {
    viv_pattern *cells = NULL;
    VIV_TRY(viv_universe_copy(self->inner, NULL, &cells, error));
    viv_status status = open_inner(self, to_sparse, cells, next, error);
    viv_pattern_free(cells);
    return status;
}

/* Moves the cells from the sparse engine, or to it. */
static viv_status move_cells(bounded *self, viv_error *error) {
    viv_universe *next = NULL;
    bool to_sparse = !on_sparse(self);
    viv_cycle_restart(&self->cycle, self->now);
    viv_universe_forget_cached(self->inner);
    viv_status status = (self->setup.rule.states > 2 ? copy_by_pattern : copy_by_bands)(
        self, to_sparse, &next, error);
    self->back_offs += (status != VIV_OK || !to_sparse) && self->back_offs < MOST_BACK_OFFS;
    if (status != VIV_OK) {
        viv_universe_free(next);
        self->next_survey = self->now + survey_interval(self);
        return status;
    }
    adopt(self, next);
    return VIV_OK;
}

/* Starts on the engine that suits so many busy tiles, or on the other if that has no room. */
static viv_status open_first(bounded *self, double tiles, const viv_pattern *pattern, viv_rect area,
                             viv_error *error) {
    bool sparse = tiles > 0
                      ? sparse_time(self, awake_work(self, tiles)) < TO_SPARSE * self->whole_time
                      : grid_cells(self) > LARGEST_EMPTY_WHOLE;
    viv_status first = VIV_OK;
    for (int attempt = 0; attempt < 2; attempt++, sparse = !sparse) {
        viv_universe *inner = NULL;
        viv_error *problem = attempt == 0 ? error : NULL;
        viv_status status = open_inner(self, sparse, pattern, &inner, problem);
        status = status == VIV_OK ? viv_universe_reserve(inner, area, problem) : status;
        if (status == VIV_OK) {
            adopt(self, inner);
            return VIV_OK;
        }
        viv_universe_free(inner);
        first = attempt == 0 ? status : first;
        if (status != VIV_ERR_MEMORY) {
            break;
        }
    }
    return first;
}

static viv_status start(void *engine, const viv_engine_setup *setup, viv_error *error) {
    (void)error;
    bounded *self = engine;
    self->setup = *setup;
    self->haste = setup->rule.is_life ? 0 : FIRST_HASTE;
    self->whole_time = dense_time(self);
    return VIV_OK;
}

static void close_engine(void *engine) {
    bounded *self = engine;
    viv_cycle_forget(&self->cycle, self->now);
    viv_universe_free(self->inner);
}

/* Each leaf of a pattern reaches into about two tiles. */
static viv_status load(void *engine, const viv_pattern *pattern, viv_error *error) {
    const viv_node *root = viv_pattern_tree(pattern)->root;
    return open_first(engine, root != NULL ? 2.0 * root->tiles : 0, pattern, (viv_rect){0}, error);
}

static viv_status reserve(void *engine, viv_rect area, viv_error *error) {
    bounded *self = engine;
    return self->inner != NULL ? viv_universe_reserve(self->inner, area, error)
                               : open_first(self, viv_tiles_in(area), NULL, area, error);
}

/* Gives what the reads and edits since the last stop add to a generation on the sparse engine. */
static double traffic(const bounded *self) {
    return self->touched * SPARSE_CELL_WORK / (double)(self->now - self->last_stop);
}

/* A survey has two halves, a round apart. A texture must stay where its user has it. */
static bool survey_favours_sparse(bounded *self) {
    bool is_second_half = self->surveying;
    bool has_texture = self->setup.options.borrow_gl_context && current(self) == VIV_ENGINE_GL;
    if (has_texture || self->now < self->next_survey) {
        return false;
    }
    bool taken = viv_survey_take(&self->survey, self->inner, self->next_survey, NULL) == VIV_OK;
    self->surveying = taken && !is_second_half;
    if (self->surveying) {
        self->survey_traffic = traffic(self);
        return false;
    }
    self->haste = (int)viv_max(self->haste - 2, 0);
    self->next_survey = self->now + survey_interval(self);
    double tiles = viv_tiles_in(viv_grid_area(self->setup.grid));
    double time =
        sparse_time(self, awake_work(self, tiles * self->survey.changed)) + self->survey_traffic;
    double tile_bytes = (double)sizeof(viv_tile) * viv_encoding_of(&self->setup.rule).planes;
    return taken && time < TO_SPARSE * self->whole_time &&
           tiles * self->survey.occupied * tile_bytes < (double)room_for_sparse(self);
}

static void stop_and_look(bounded *self) {
    double work = (double)(inner_work(self) - self->last_work);
    double generations = (double)(self->now - self->last_stop);
    viv_cycle_look(&self->cycle, self->inner, self->now, work);
    bool moves = on_sparse(self) ? self->now >= self->next_survey && generations >= LEAST_STRIDE &&
                                       sparse_time(self, work / generations) + traffic(self) >
                                           TO_WHOLE * self->whole_time
                                 : survey_favours_sparse(self);
    /* If the move fails, the cells are still where they were. */
    if (!moves || move_cells(self, NULL) != VIV_OK) {
        double fitting = generations * LEAST_STRIDE_WORK / fmax(work, 1);
        double stride =
            fmin(fitting, fmin(2 * (double)self->stride, (double)VIV_MAX_GENERATION / 4));
        self->stride = (uint64_t)fmax(stride, (double)least_stride(self));
        plan_stop(self);
    }
}

/* Brings the next stop forward, as when steps may have become costly. */
static void shorten_stride(bounded *self) {
    if (on_sparse(self) && self->next_stop - self->now > UINT64_C(2) * LEAST_STRIDE) {
        self->next_stop = self->now + LEAST_STRIDE + (self->next_stop - self->now) % VIV_ROUND;
        self->stride = LEAST_STRIDE;
    }
}

/* Steps until the deadline or the next stop. */
static viv_status step_to_stop(bounded *self, uint64_t *generations, double deadline,
                               viv_error *error) {
    uint64_t before = self->inner->generation;
    uint64_t to_stop = self->next_stop - self->now;
    bool is_long = on_sparse(self) && to_stop > LONG_STRIDE;
    if (is_long) {
        double soon = viv_now() + LONG_STRIDE_SECONDS;
        deadline = deadline != VIV_NO_DEADLINE ? fmin(deadline, soon) : soon;
    }
    viv_status status = viv_universe_step(
        self->inner, to_stop < *generations ? to_stop : *generations, deadline, error);
    *generations = self->inner->generation - before;
    self->now += *generations;
    if (is_long &&
        inner_work(self) - self->last_work > (uint64_t)STEPS_TO_LOOKS * LEAST_STRIDE_WORK) {
        shorten_stride(self);
    }
    return status;
}

/* Frees memory for a sparse engine that has run out of it, or else leaves that engine. */
static bool make_room(bounded *self) {
    if (self->cycle.snapshot != NULL) {
        viv_cycle_give_up_proof(&self->cycle, self->now);
        return true;
    }
    return on_sparse(self) && move_cells(self, NULL) == VIV_OK;
}

static viv_status step_until(void *engine, uint64_t *generations, double deadline,
                             viv_error *error) {
    bounded *self = engine;
    uint64_t asked = *generations;
    for (*generations = 0; *generations < asked;) {
        if (self->now == self->next_stop) {
            stop_and_look(self);
        }
        uint64_t left = asked - *generations;
        uint64_t done = self->cycle.period > 0 ? left % self->cycle.period : left;
        *generations += left - done;
        viv_status status = step_to_stop(self, &done, deadline, error);
        *generations += done;
        if (status != VIV_OK && (status != VIV_ERR_MEMORY || !make_room(self))) {
            VIV_TRY(viv_check_cancel(self->setup.options.limits.cancel, error));
            return status;
        }
        if (status == VIV_OK && deadline != VIV_NO_DEADLINE && viv_now() >= deadline) {
            break;
        }
    }
    return VIV_OK;
}

static viv_status read_cells(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error) {
    bounded *self = engine;
    self->touched += viv_area_of(part);
    return viv_backend_read(&self->inner->backend, self->setup.rule.source, bitmap, part, error);
}

static viv_status read_states(void *engine, viv_states *states, viv_rect part, viv_error *error) {
    bounded *self = engine;
    self->touched += viv_area_of(part);
    return viv_backend_read_states(&self->inner->backend, states, part, error);
}

static void begin_edit(bounded *self, viv_rect part, viv_blit_mode mode) {
    viv_cycle_forget(&self->cycle, self->now);
    shorten_stride(self);
    self->touched += viv_area_of(part);
    if (on_sparse(self) && mode != VIV_BLIT_CLEAR && viv_area_of(part) > grid_cells(self) / 4) {
        move_cells(self, NULL); /* If that fails, the edit may fit even so. */
    }
}

static viv_rect for_inner(const bounded *self, viv_rect area) {
    return viv_rect_moved(area, (viv_point){self->inner->origin_x, self->inner->origin_y});
}

static viv_status blit(void *engine, const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode,
                       viv_error *error) {
    bounded *self = engine;
    const viv_bitmap placed = {for_inner(self, bitmap->area), bitmap->stride, bitmap->words};
    begin_edit(self, part, mode);
    viv_status status = viv_universe_blit(self->inner, &placed, mode, error);
    return status == VIV_ERR_MEMORY && make_room(self)
               ? viv_universe_blit(self->inner, &placed, mode, error)
               : status;
}

static viv_status blit_states(void *engine, const viv_states *states, viv_rect part,
                              viv_blit_mode mode, viv_error *error) {
    bounded *self = engine;
    const viv_states placed = {for_inner(self, states->area), states->stride, states->cells};
    begin_edit(self, part, mode);
    viv_status status = viv_universe_blit_states(self->inner, &placed, mode, error);
    return status == VIV_ERR_MEMORY && make_room(self)
               ? viv_universe_blit_states(self->inner, &placed, mode, error)
               : status;
}

static viv_status save(void *engine, const viv_rect *area, const viv_header *header,
                       viv_pattern **pattern, viv_error *error) {
    const bounded *self = engine;
    if (area != NULL) {
        return viv_universe_copy_as(self->inner, area, header, pattern, error);
    }
    VIV_TRY(viv_universe_cache_cells(self->inner, error));
    return viv_pattern_derive(pattern, self->inner->cached, 0, 0, header, error);
}

static void drop_caches(void *engine) {
    bounded *self = engine;
    if (self->cycle.snapshot != NULL) {
        viv_cycle_give_up_proof(&self->cycle, self->now);
    }
}

static viv_status measure(void *engine, viv_measure *measure, viv_error *error) {
    viv_universe *inner = ((bounded *)engine)->inner;
    VIV_TRY(viv_universe_measure(inner, measure, error));
    if (!viv_rect_is_empty(measure->bounds)) {
        measure->bounds.x -= inner->origin_x;
        measure->bounds.y -= inner->origin_y;
    }
    return VIV_OK;
}

static viv_status shade(void *engine, viv_shading *shading, viv_error *error) {
    return viv_universe_shade(((bounded *)engine)->inner, shading, error);
}

static viv_status texture(void *engine, viv_texture *texture, viv_error *error) {
    return viv_universe_texture(((bounded *)engine)->inner, texture, error);
}

static const char *device_name(const void *engine) {
    return viv_universe_device(((const bounded *)engine)->inner);
}

static const viv_error *notice(const void *engine) {
    return &((const bounded *)engine)->notice;
}

const viv_engine_table viv_bounded_auto_engine = {.kind = VIV_ENGINE_AUTO,
                                                  .name = "auto",
                                                  .families = VIV_PLANE_FAMILIES,
                                                  .grids = ~(1U << VIV_GRID_PLANE),
                                                  .state_bytes = sizeof(bounded),
                                                  .start = start,
                                                  .close = close_engine,
                                                  .gpu_name = device_name,
                                                  .current = current,
                                                  .notice = notice,
                                                  .reserve = reserve,
                                                  .step_until = step_until,
                                                  .load = load,
                                                  .save = save,
                                                  .drop_caches = drop_caches,
                                                  .read = read_cells,
                                                  .blit = blit,
                                                  .read_states = read_states,
                                                  .blit_states = blit_states,
                                                  .measure = measure,
                                                  .shade = shade,
                                                  .texture = texture};
