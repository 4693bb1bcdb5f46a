/* Finding out that a whole torus or box is in a cycle.
 *
 * Fingerprints of the cells are taken at uneven times and kept in a table. Two are equal when their
 * times differ by a multiple of the period, so a period of p takes about sqrt(p) of them. That is
 * only a hint. The proof is a snapshot that equals another one as many generations later. */
#ifndef VIV_ENGINE_AUTO_CYCLE_H
#define VIV_ENGINE_AUTO_CYCLE_H

#include <vivace/universe.h>

enum {
    VIV_KEPT_FINGERPRINTS = 4096
};

/* A search begins as zeros. Its times are generations that were really stepped. */
typedef struct viv_cycle_search {
    uint64_t period; /* the cells repeat after this many generations, or 0 if that is unknown */

    viv_pattern *snapshot; /* while a proof is under way */
    uint64_t proof_start, proof_end;
    double work; /* since the last edit or proof */
    int failed_proofs;

    uint64_t start; /* fingerprints up to this time are void */
    uint64_t looks;
    struct viv_sighting {
        uint64_t fingerprint, time;
    } sightings[VIV_KEPT_FINGERPRINTS];
} viv_cycle_search;

/* Call this after an edit. It also frees all that the search holds. */
void viv_cycle_forget(viv_cycle_search *search, uint64_t now);
/* Keeps a known period, but drops the fingerprints and any proof that is under way. */
void viv_cycle_restart(viv_cycle_search *search, uint64_t now);
/* Frees the snapshot, and doubles the wait for the next proof. */
void viv_cycle_give_up_proof(viv_cycle_search *search, uint64_t now);
/* Call this at times that differ by multiples of 8, one of which is `proof_end` if there is a
 * snapshot. `work` is that of the steps since the last call. A lack of memory only delays it. */
void viv_cycle_look(viv_cycle_search *search, viv_universe *universe, uint64_t now, double work);

#endif
