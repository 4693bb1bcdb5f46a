/* Lifting ships off the field, and putting them back when they come near something. Device code.
 *
 * No two lifted ships will ever meet. */
#ifndef VIV_SEARCH_CENSUS_GPU_KERNEL_SHIPS_H
#define VIV_SEARCH_CENSUS_GPU_KERNEL_SHIPS_H

#include "search/census/gpu/kernel/clusters.h"

enum {
    /* Cells affect each other from two away, and may spread by one in each generation. */
    REACH = 2,
    CLEARANCE = REACH + VIV_GPU_ROUND - 1,
    /* A window with births in more lanes than this is seldom just ships. */
    MOST_LANES_OF_SHIPS = 12
};

VIV_FN box path_of(const viv_gpu_ship *ship, int round) {
    return box_moved(ship->path, ship->dx * round, ship->dy * round);
}

/* Whether `a`, which moves so against `b`, will always be more than `distance` from it. */
VIV_FN bool stays_apart(box a, int dx, int dy, box b, int distance) {
    return (dx >= 0 && a.left - b.right > distance) || (dx <= 0 && b.left - a.right > distance) ||
           (dy >= 0 && a.top - b.bottom > distance) || (dy <= 0 && b.top - a.bottom > distance);
}

VIV_FN bool may_meet_a_ship(const soup_run *run, const viv_gpu_ship *ship) {
    bool may_meet = false;
    VIV_ROLLED
    for (int i = LANE; i < run->ship_count; i += LANES) {
        const viv_gpu_ship *other = &run->sheet->ships[i];
        may_meet |= !stays_apart(path_of(ship, run->round), ship->dx - other->dx,
                                 ship->dy - other->dy, path_of(other, run->round), REACH);
    }
    return __any_sync(ALL_LANES, may_meet);
}

VIV_FN bool try_lifting(const viv_gpu_soups_job *job, soup_run *run, int x, int y) {
    cluster whole = cluster_at(run->sheet, x, y, 1);
    if (!whole.fits) {
        return false;
    }
    cropped found = crop(&whole, whole.cells);
    int index = find_shape(job, found.cells);
    if (index < 0 || run->ship_count == VIV_GPU_MOST_SHIPS) {
        return false;
    }
    const viv_gpu_shape *shape = &job->shapes[index];
    viv_gpu_ship ship = {
        box_moved(shape->path, found.x - shape->dx * run->round, found.y - shape->dy * run->round),
        shape->dx, shape->dy, (uint32_t)index};
    if ((ship.dx | ship.dy) == 0 || may_meet_a_ship(run, &ship)) {
        return false;
    }
    run->sheet->ships[run->ship_count++] = ship;
    flip_patch(run->sheet, found.x, found.y, found.cells);
    return true;
}

/* In each of the last round's windows, lifts the clusters with births until one is no ship. */
VIV_FN void lift_ships(const viv_gpu_soups_job *job, soup_run *run) {
    viv_gpu_sheet *sheet = run->sheet;
    VIV_ROLLED
    for (int i = 0; i < run->window_count; i++) {
        int x = sheet->corners[i].x;
        int y = sheet->corners[i].y;
        strip born = sheet->born[i][LANE];
        bool goes_on =
            __popc(__ballot_sync(ALL_LANES, (born.upper | born.lower) != 0)) <= MOST_LANES_OF_SHIPS;
        while (goes_on) {
            strip cells = read_window(sheet, (unsigned)x, (unsigned)y);
            uint64_t upper = born.upper & cells.upper;
            uint64_t row = upper != 0 ? upper : born.lower & cells.lower;
            int place = (2 * LANE + (upper == 0)) * 64 + __ffsll((long long)row) - 1;
            viv_word lanes = __ballot_sync(ALL_LANES, row != 0);
            place = __shfl_sync(ALL_LANES, place, first_bit(lanes));
            goes_on = lanes != 0 && try_lifting(job, run, x + place % 64, y + place / 64);
        }
    }
}

/* Gives a ship that may meet the field's cells in the next round, or -1. */
VIV_FN int ship_near_cells(const soup_run *run) {
    const viv_gpu_ship *ships = run->sheet->ships;
    VIV_ROLLED
    for (int first = 0; first < run->ship_count; first += LANES) {
        bool is_near =
            first + LANE < run->ship_count &&
            box_distance(path_of(&ships[first + LANE], run->round), run->used) <= CLEARANCE;
        for (viv_word left = __ballot_sync(ALL_LANES, is_near); left != 0; left &= left - 1) {
            int index = first + first_bit(left);
            if (has_cells_in(run->sheet,
                             box_widened(path_of(&ships[index], run->round), CLEARANCE))) {
                return index;
            }
        }
    }
    return -1;
}

/* Fails if the ship is past the field's edge. */
VIV_FN bool put_back(const viv_gpu_soups_job *job, soup_run *run, int index) {
    viv_gpu_ship *ships = run->sheet->ships;
    viv_gpu_ship last = ships[--run->ship_count];
    const viv_gpu_shape *shape = &job->shapes[ships[index].shape];
    box path = path_of(&ships[index], run->round);
    if (!wake(run, path)) {
        return false;
    }
    flip_patch(run->sheet, path.left - shape->path.left, path.top - shape->path.top,
               patch_of(shape));
    ships[index] = last;
    __syncwarp();
    return true;
}

VIV_FN bool ships_have_left(const soup_run *run) {
    bool have_left = true;
    VIV_ROLLED
    for (int i = LANE; i < run->ship_count; i += LANES) {
        const viv_gpu_ship *ship = &run->sheet->ships[i];
        have_left &=
            stays_apart(path_of(ship, run->round), ship->dx, ship->dy, run->used, CLEARANCE);
    }
    return __all_sync(ALL_LANES, have_left);
}

#endif
