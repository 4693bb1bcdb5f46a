#include "engine/auto/cycle.h"

#include "engine/bands.h"
#include "engine/fingerprint.h"
#include "engine/universe.h"
#include "pattern/tree.h"

#include <vivace/algebra.h>

#include <math.h>

/* A proof waits until stepping has done this much work for each byte of a snapshot, so that it can
 * never be the larger part of a run. */
static const double WORK_A_BYTE = 4;

void viv_cycle_restart(viv_cycle_search *search, uint64_t now) {
    viv_pattern_free(search->snapshot);
    search->snapshot = NULL;
    search->start = now;
    search->looks = 0;
}

void viv_cycle_forget(viv_cycle_search *search, uint64_t now) {
    viv_cycle_restart(search, now);
    search->period = 0;
    search->work = 0;
    search->failed_proofs = 0;
}

static viv_status hash_band(void *sink, const viv_bitmap *band, viv_error *error) {
    (void)error;
    uint64_t *hash = sink;
    *hash = viv_hash_words(*hash, band->words, band->stride * (size_t)band->area.height);
    return VIV_OK;
}

static viv_status take_fingerprint(viv_universe *universe, uint64_t *fingerprint) {
    const viv_backend *backend = &universe->backend;
    if (backend->table->fingerprint != NULL) {
        *fingerprint = backend->table->fingerprint(backend->engine);
        return VIV_OK;
    }
    *fingerprint = 0;
    return viv_move_bands(viv_grid_area(universe->grid), viv_universe_read_band, universe,
                          hash_band, fingerprint, universe->options.limits.cancel, NULL);
}

/* Gives the generations since the fingerprint was last seen, or 0. A full table takes ever fewer
 * new ones, so that it still reaches back over the longest periods. */
static uint64_t sight(viv_cycle_search *search, uint64_t fingerprint, uint64_t now) {
    struct viv_sighting *slot =
        &search->sightings[viv_random_at(fingerprint, 0) % VIV_KEPT_FINGERPRINTS];
    bool is_taken = slot->time > search->start;
    uint64_t gap = is_taken && slot->fingerprint == fingerprint ? now - slot->time : 0;
    search->looks++;
    if (!is_taken || gap > 0 || viv_random_at(now, 0) % search->looks < VIV_KEPT_FINGERPRINTS) {
        *slot = (struct viv_sighting){fingerprint, now};
    }
    return gap;
}

static bool can_afford_proof(const viv_cycle_search *search, viv_universe *universe) {
    viv_measure cells;
    if (viv_universe_measure(universe, &cells, NULL) != VIV_OK) {
        return false;
    }
    double leaves = (double)(viv_divide_up(cells.bounds.width, VIV_TILE_SIDE) *
                             viv_divide_up(cells.bounds.height, VIV_TILE_SIDE));
    double bytes =
        fmin(leaves, (double)cells.population.low) * (double)viv_node_bytes(VIV_TILE_LEVEL);
    return search->work >= ldexp(WORK_A_BYTE * bytes, search->failed_proofs);
}

void viv_cycle_give_up_proof(viv_cycle_search *search, uint64_t now) {
    viv_cycle_restart(search, now);
    search->work = 0;
    search->failed_proofs++;
}

static void end_proof(viv_cycle_search *search, viv_universe *universe, uint64_t now) {
    viv_pattern *cells = NULL;
    bool equal = false;
    if (viv_universe_snapshot(universe, &cells, NULL) == VIV_OK &&
        viv_pattern_equal(&equal, cells, search->snapshot, &universe->options.limits, NULL) ==
            VIV_OK &&
        equal) {
        search->period = now - search->proof_start;
        viv_cycle_restart(search, now);
    } else {
        viv_cycle_give_up_proof(search, now);
    }
    viv_pattern_free(cells);
}

void viv_cycle_look(viv_cycle_search *search, viv_universe *universe, uint64_t now, double work) {
    search->work += work;
    if (search->snapshot != NULL) {
        if (now == search->proof_end) {
            end_proof(search, universe, now);
        }
        return;
    }
    /* Steps that cost nothing need no jump. */
    uint64_t fingerprint = 0;
    if (search->period > 0 || work == 0 || take_fingerprint(universe, &fingerprint) != VIV_OK) {
        return;
    }
    uint64_t gap = sight(search, fingerprint, now);
    if (gap > 0 && can_afford_proof(search, universe)) {
        search->proof_start = now;
        search->proof_end = now + gap;
        if (viv_universe_snapshot(universe, &search->snapshot, NULL) != VIV_OK) {
            viv_cycle_give_up_proof(search, now);
        }
    }
}
