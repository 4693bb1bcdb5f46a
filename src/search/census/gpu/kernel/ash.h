/* Proving that a field is ash, and counting its objects and constellations. Device code. */
#ifndef VIV_SEARCH_CENSUS_GPU_KERNEL_ASH_H
#define VIV_SEARCH_CENSUS_GPU_KERNEL_ASH_H

#include "search/census/gpu/kernel/clusters.h"

enum {
    CLUSTER_TRIES = 3
};

VIV_FN void report_unknown(const viv_gpu_soups_job *job, viv_word cells) {
    uint32_t index = take_number(&job->counters->unknown);
    if (index < VIV_GPU_MOST_UNKNOWN && LANE < VIV_GPU_SHAPE_SIDE) {
        job->unknown[index].at[LANE] = cells;
    }
}

/* Appends the shape's objects to the sheet's, and gives an outcome. */
VIV_FN int add_objects(const viv_gpu_soups_job *job, viv_gpu_sheet *sheet, cropped found,
                       int *count) {
    int index = find_shape(job, found.cells);
    if (index < 0) {
        report_unknown(job, found.cells);
        return VIV_GPU_HAS_UNKNOWN_SHAPE;
    }
    const viv_gpu_shape *shape = &job->shapes[index];
    int more = (int)shape->object_count;
    if (more == 0 || (shape->dx | shape->dy) != 0 || *count + more > VIV_GPU_MOST_OBJECTS) {
        return VIV_GPU_HANDED_BACK;
    }
    VIV_ROLLED
    for (int i = LANE; i < more; i += LANES) {
        viv_gpu_object object = job->objects[(int)shape->first_object + i];
        object.reach = box_moved(object.reach, found.x, found.y);
        object.x = (int16_t)(object.x + found.x);
        object.y = (int16_t)(object.y + found.y);
        object.group = (uint32_t)(*count + i);
        sheet->objects[*count + i] = object;
    }
    *count += more;
    __syncwarp();
    return VIV_GPU_COUNTED;
}

VIV_FN int take_cluster(const viv_gpu_soups_job *job, viv_gpu_sheet *sheet, int x, int y,
                        int *count) {
    cluster whole = cluster_at(sheet, x, y, CLUSTER_TRIES);
    if (!whole.fits) {
        return VIV_GPU_HANDED_BACK;
    }
    flip_patch(sheet, whole.x, whole.y, whole.cells);
    bool splits = islands_are_objects(&whole);
    int outcome = VIV_GPU_COUNTED;
    for (viv_word rest = whole.cells; __any_sync(ALL_LANES, rest != 0);) {
        viv_word part = splits ? rest & first_island(&whole, rest) : rest;
        int added = add_objects(job, sheet, crop(&whole, part), count);
        outcome = min(outcome, added);
        rest &= ~part;
    }
    return outcome;
}

/* Takes the cells off the field as objects, and gives the worst outcome of any cluster. */
VIV_FN int take_ash(const viv_gpu_soups_job *job, viv_gpu_sheet *sheet, box used, int *count) {
    int outcome = VIV_GPU_COUNTED;
    VIV_ROLLED
    for (int y = used.top; y <= used.bottom; y += 32) {
        for (int x = used.left; x <= used.right && outcome != VIV_GPU_HANDED_BACK;) {
            viv_word cells = read_patch(sheet, x, y);
            viv_word rows = __ballot_sync(ALL_LANES, cells != 0);
            if (rows == 0) {
                x += 32;
                continue;
            }
            int column = first_bit(__shfl_sync(ALL_LANES, cells, first_bit(rows)));
            int taken = take_cluster(job, sheet, x + column, y + first_bit(rows), count);
            outcome = min(outcome, taken);
        }
    }
    return outcome;
}

/* Gives the object's population. */
VIV_FN uint32_t count_object(const viv_gpu_soups_job *job, const viv_gpu_object *object,
                             uint32_t soup) {
    atomicAdd(&job->counts[object->form].count, 1U);
    atomicMin(&job->counts[object->form].sample, (int32_t)soup);
    return object->population;
}

/* Gives the population of the objects and ships. */
VIV_FN uint32_t count_objects(const viv_gpu_soups_job *job, const soup_run *run, int count,
                              uint32_t soup) {
    uint32_t population = 0;
    VIV_ROLLED
    for (int i = LANE; i < count; i += LANES) {
        population += count_object(job, &run->sheet->objects[i], soup);
    }
    VIV_ROLLED
    for (int i = LANE; i < run->ship_count; i += LANES) {
        const viv_gpu_shape *shape = &job->shapes[run->sheet->ships[i].shape];
        population += count_object(job, &job->objects[shape->first_object], soup);
    }
    return sum_of_lanes(population);
}

/* Each object takes the lowest group of its neighbours, until none changes. */
VIV_FN void join_neighbours(const viv_gpu_soups_job *job, viv_gpu_object *objects, int count) {
    for (bool changed = true; changed;) {
        changed = false;
        VIV_ROLLED
        for (int first = 0; first < count; first += LANES) {
            viv_gpu_object *own = &objects[min(first + LANE, count - 1)];
            uint32_t group = own->group;
            VIV_ROLLED
            for (const viv_gpu_object *other = objects; other < objects + count; other++) {
                int most = other->kind == own->kind ? job->alike_distance : job->neighbour_distance;
                if (box_distance(own->reach, other->reach) <= most && other->group < group) {
                    group = other->group;
                }
            }
            changed |= __any_sync(ALL_LANES, group != own->group);
            __syncwarp();
            own->group = group;
            __syncwarp();
        }
    }
}

/* One lane does this, for the first object of a group. */
VIV_FN void report_group(const viv_gpu_soups_job *job, const viv_gpu_object *first,
                         const viv_gpu_object *end, uint32_t soup) {
    viv_gpu_constellation found = {soup, 0, {0, 0, 0, 0}};
    bool all_alike = true;
    int cells = 0;
    VIV_ROLLED
    for (const viv_gpu_object *object = first; object < end; object++) {
        if (object->group == first->group) {
            VIV_UNROLLED
            for (int i = VIV_GPU_MOST_MEMBERS - 1; i > 0; i--) {
                found.members[i] = found.members[i - 1];
            }
            found.members[0] = (uint32_t)object->form << 2 * VIV_GPU_PLACE_BITS |
                               (uint32_t)(object->y << VIV_GPU_PLACE_BITS | object->x);
            found.count++;
            all_alike &= object->kind == first->kind;
            cells += object->footprint;
        }
    }
    if (found.count >= 2 && found.count <= VIV_GPU_MOST_MEMBERS &&
        (all_alike || (found.count == 2 && cells <= job->most_cells_of_unlike_pair))) {
        uint32_t index = atomicAdd(&job->counters->constellations, 1U);
        if (index < job->constellation_room) {
            job->constellations[index] = found;
        }
    }
}

/* This is the rule of ../../constellation.c. */
VIV_FN void report_constellations(const viv_gpu_soups_job *job, viv_gpu_object *objects, int count,
                                  uint32_t soup) {
    join_neighbours(job, objects, count);
    VIV_ROLLED
    for (int i = LANE; i < count; i += LANES) {
        if (objects[i].group == (uint32_t)i) {
            report_group(job, &objects[i], objects + count, soup);
        }
    }
    __syncwarp();
}

#endif
