#include "engine/ltl/step.h"

#include "base/number.h"
#include "pattern/bits.h"

#include <stdatomic.h>

enum {
    TILE = VIV_LTL_TILE,
    GROUP = VIV_LTL_GROUP,
    /* Work is in about nanoseconds. */
    WORK_A_THREAD = 15000,
    WORK_A_CALL = 50000000,
    SPARE_TILES = 64
};

static viv_status add_scratch(viv_ltl *self, viv_error *error) {
    const size_t bytes = self->plan.scratch_bytes;
    VIV_TRY(VIV_RESERVE(&self->scratches, 1, error));
    VIV_TRY(viv_account_claim(&self->map.account, (double)bytes, "counting at this range", error));
    viv_status status = viv_block_new(&self->scratches.at[self->scratches.count], bytes, error);
    self->scratches.count += status == VIV_OK;
    viv_account_release(&self->map.account, status == VIV_OK ? 0 : bytes);
    return status;
}

viv_status viv_ltl_start(void *engine, const viv_engine_setup *setup, viv_error *error) {
    viv_ltl *self = engine;
    const viv_grid grid = setup->grid;
    const int least = 2 * setup->rule.range;
    /* Golly would enlarge the grid, and so give other cells. */
    if (grid.kind != VIV_GRID_PLANE && (grid.width < least || grid.height < least)) {
        char text[VIV_GRID_TEXT_SIZE];
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "%s is too small for a range of %d; each side needs %d cells",
                        viv_grid_describe(grid, text), setup->rule.range, least);
    }
    VIV_TRY(viv_ltl_make_plan(&self->plan, &setup->rule, false, error));
    viv_ltl_map_start(&self->map, grid, self->plan.planes, &setup->options.limits);
    self->kernel = viv_ltl_kernel_for(setup->options.cpu);
    self->is_odd = setup->starts_odd;
    self->threads = setup->options.threads;
    self->jobs.account = &self->map.account;
    return add_scratch(self, error);
}

void viv_ltl_close(void *engine) {
    viv_ltl *self = engine;
    viv_pool_free(self->pool);
    for (size_t i = 0; i < self->scratches.count; i++) {
        viv_block_free(&self->scratches.at[i]);
    }
    VIV_FREE_LIST(&self->scratches);
    VIV_FREE_LIST(&self->jobs);
    viv_ltl_map_free(&self->map);
    viv_ltl_free_plan(&self->plan);
}

typedef struct span {
    int64_t first, end;
} span;

/* Gives the parts of a span that are on the grid. A torus can have three. */
static int fold(span whole, viv_grid_kind kind, int64_t side, span parts[3]) {
    int count = 1;
    parts[0] =
        kind == VIV_GRID_PLANE ? whole : (span){viv_max(whole.first, 0), viv_min(whole.end, side)};
    if (kind == VIV_GRID_TORUS && whole.first < 0) {
        parts[count++] = (span){whole.first + side, side};
    }
    if (kind == VIV_GRID_TORUS && whole.end > side) {
        parts[count++] = (span){0, whole.end - side};
    }
    return count;
}

/* `*chunk` is the one that was used last. */
static viv_status wake_area(viv_ltl *self, span across, span down, viv_ltl_chunk **chunk,
                            viv_error *error) {
    for (int64_t top = down.first & -VIV_LTL_CHUNK; top < down.end; top += VIV_LTL_CHUNK) {
        const uint64_t groups = viv_low_bits((down.end - top + GROUP - 1) / GROUP) &
                                ~viv_low_bits(viv_max(down.first - top, 0) / GROUP);
        for (int64_t x = across.first & -TILE; x < across.end; x += TILE) {
            if (*chunk == NULL || !viv_ltl_chunk_has(*chunk, x, top)) {
                VIV_TRY(viv_ltl_need_chunk(&self->map, x, top, chunk, error));
            }
            viv_ltl_chunk *at = *chunk;
            at->awake[(x - at->x) / TILE] |= groups;
            if (!at->is_awake) {
                at->is_awake = true;
                at->next_awake = self->first_awake;
                self->first_awake = at;
            }
        }
    }
    return VIV_OK;
}

static span within_range(int64_t start, uint64_t changed, int range) {
    return (span){start + __builtin_ctzll(changed) - range,
                  start + TILE - __builtin_clzll(changed) + range};
}

static viv_status wake_near_changes(viv_ltl *self, viv_error *error) {
    const viv_grid grid = self->map.grid;
    viv_ltl_chunk *chunk = NULL;
    for (const viv_ltl_tile *tile = self->map.first_changed; tile != NULL;
         tile = tile->next_changed) {
        const span x = within_range(tile->x, tile->changed_columns, self->plan.rule.range);
        const span y = within_range(tile->y, tile->changed_rows, self->plan.rule.range);
        if (viv_min(x.first, y.first) < -VIV_MAX_COORDINATE ||
            viv_max(x.end, y.end) > VIV_MAX_COORDINATE) {
            return VIV_FAIL_AT_THE_EDGE(error);
        }
        span across[3];
        span down[3];
        const int columns = fold(x, grid.kind, grid.width, across);
        const int rows = fold(y, grid.kind, grid.height, down);
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                VIV_TRY(wake_area(self, across[column], down[row], &chunk, error));
            }
        }
    }
    return VIV_OK;
}

/* Makes the job's tiles too, and adds its rows of 64 cells to `*rows`. A row of its margin is only
 * summed, and counts for half. */
static viv_status add_job(viv_ltl *self, viv_ltl_job job, uint64_t *rows, viv_error *error) {
    const viv_ltl_rows all = viv_ltl_rows_of(job.groups);
    const int columns = job.end_column - job.first_column;
    *rows += (uint64_t)((columns + self->plan.spare_columns) * self->plan.top +
                        self->plan.spare_columns * (all.end - all.first) / 2);
    for (int column = job.first_column; column < job.end_column; column++) {
        const viv_ltl_rows awake = viv_ltl_rows_in_column(&job, column);
        *rows += (uint64_t)(awake.end - awake.first);
        const int64_t x = job.chunk->x + (int64_t)column * TILE;
        for (int top = awake.first & -TILE; top < awake.end; top += TILE) {
            if (*viv_ltl_slot(job.chunk, x, job.chunk->y + top) == NULL) {
                VIV_TRY(viv_ltl_need_tile(&self->map, job.chunk, x, job.chunk->y + top, error));
            }
        }
    }
    return VIV_APPEND(&self->jobs, job, error);
}

static viv_status add_jobs_of(viv_ltl *self, viv_ltl_chunk *chunk, uint64_t *rows,
                              viv_error *error) {
    uint64_t left = 0;
    for (int column = 0; column < VIV_LTL_CHUNK_TILES; column++) {
        left |= chunk->awake[column];
    }
    const int groups = self->plan.band / GROUP;
    while (left != 0) {
        const uint64_t band = viv_low_bits(groups) << (__builtin_ctzll(left) & -groups);
        left &= ~band;
        for (int column = 0; column < VIV_LTL_CHUNK_TILES; column++) {
            viv_ltl_job job = {chunk, column};
            for (; column < VIV_LTL_CHUNK_TILES && (chunk->awake[column] & band) != 0; column++) {
                job.groups |= chunk->awake[column] & band;
            }
            job.end_column = column;
            if (job.groups != 0) {
                VIV_TRY(add_job(self, job, rows, error));
            }
        }
    }
    return VIV_OK;
}

static void put_all_to_sleep(viv_ltl *self) {
    for (viv_ltl_chunk *chunk = self->first_awake; chunk != NULL; chunk = chunk->next_awake) {
        memset(chunk->awake, 0, sizeof chunk->awake);
        chunk->is_awake = false;
    }
    self->first_awake = NULL;
    self->jobs.count = 0;
}

/* Does all that can fail, before any cell changes. */
static viv_status prepare(viv_ltl *self, uint64_t *rows, viv_error *error) {
    *rows = 0;
    viv_status status = wake_near_changes(self, error);
    for (viv_ltl_chunk *chunk = self->first_awake; chunk != NULL && status == VIV_OK;
         chunk = chunk->next_awake) {
        status = add_jobs_of(self, chunk, rows, error);
    }
    if (status != VIV_OK) {
        put_all_to_sleep(self);
    }
    return status;
}

/* Gives the threads that the work is worth, as far as their scratch leaves most of the budget. */
static int count_threads(viv_ltl *self, uint64_t work) {
    const size_t wanted = (size_t)viv_min(viv_min(self->threads, (int64_t)self->jobs.count),
                                          (int64_t)(work / WORK_A_THREAD));
    if (wanted <= 1 ||
        (self->pool == NULL && viv_pool_new(&self->pool, self->threads, NULL) != VIV_OK)) {
        return 1;
    }
    while (self->scratches.count < wanted &&
           viv_account_room(&self->map.account) / 8 / wanted > self->plan.scratch_bytes &&
           add_scratch(self, NULL) == VIV_OK) {
    }
    return (int)(self->scratches.count < wanted ? self->scratches.count : wanted);
}

typedef struct round_of_jobs {
    const viv_ltl *engine;
    size_t threads;
    atomic_bool is_cancelled;
} round_of_jobs;

/* A thread takes adjacent jobs, so that it mostly gets the tiles that it had before. */
static void run_jobs(void *context, int index) {
    round_of_jobs *round = context;
    const viv_ltl *self = round->engine;
    const uint64_t jobs = self->jobs.count;
    const size_t end = (size_t)(jobs * (uint64_t)(index + 1) / round->threads);
    for (size_t i = (size_t)(jobs * (uint64_t)index / round->threads); i < end; i++) {
        if (viv_cancel_requested(self->map.limits.cancel)) {
            round->is_cancelled = true;
            return;
        }
        self->kernel(&self->plan, &self->map, &self->jobs.at[i], self->is_odd,
                     self->scratches.at[index].start);
    }
}

static void keep_changes(viv_ltl_map *map, viv_ltl_tile *tile) {
    tile->changed_columns = tile->next_columns;
    tile->changed_rows = tile->next_rows;
    if (tile->changed_rows == 0) {
        return;
    }
    const span rows = within_range(0, tile->changed_rows, 0);
    viv_ltl_keep_rows(tile, map->planes, rows.first, rows.end);
    tile->next_changed = map->first_changed;
    map->first_changed = tile;
}

/* Each tile that had changed was in a job, so all of their changes are now new ones. */
static void finish_generation(viv_ltl *self) {
    self->map.first_changed = NULL;
    for (size_t i = 0; i < self->jobs.count; i++) {
        const viv_ltl_job *job = &self->jobs.at[i];
        for (int column = job->first_column; column < job->end_column; column++) {
            const viv_ltl_rows awake = viv_ltl_rows_in_column(job, column);
            for (int row = awake.first / TILE; row * TILE < awake.end; row++) {
                keep_changes(&self->map, job->chunk->tiles[row * VIV_LTL_CHUNK_TILES + column]);
            }
        }
    }
    put_all_to_sleep(self);
    self->is_odd = !self->is_odd;
}

static viv_status step_once(viv_ltl *self, viv_error *error) {
    uint64_t rows = 0;
    if (self->map.tile_count > 2 * self->tiles_kept + SPARE_TILES ||
        prepare(self, &rows, NULL) != VIV_OK) {
        viv_ltl_free_empty_tiles(&self->map);
        VIV_TRY(prepare(self, &rows, error));
        self->tiles_kept = self->map.tile_count;
    }
    const uint64_t work = viv_ltl_work_of_rows(&self->plan, rows);
    const int threads = count_threads(self, work);
    round_of_jobs round = {self, (size_t)threads};
    viv_pool_run(threads > 1 ? self->pool : NULL, threads, run_jobs, &round);
    if (round.is_cancelled) {
        put_all_to_sleep(self);
        return VIV_FAIL_CANCELLED(error);
    }
    finish_generation(self);
    self->work += work;
    return VIV_OK;
}

viv_status viv_ltl_step(void *engine, uint64_t *generations, viv_error *error) {
    viv_ltl *self = engine;
    const uint64_t work_before = self->work;
    uint64_t done = 0;
    for (; done < *generations && self->map.first_changed != NULL; done++) {
        /* A later failure waits for the next call, so that these generations are counted. */
        viv_status status = step_once(self, done == 0 ? error : NULL);
        if (status != VIV_OK || self->work - work_before > WORK_A_CALL) {
            *generations = done + (status == VIV_OK);
            return *generations > 0 ? VIV_OK : status;
        }
    }
    self->is_odd = self->is_odd != ((*generations - done) % 2 == 1);
    return VIV_OK;
}
