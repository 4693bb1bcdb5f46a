#include "search/settle/ash.h"

#include "base/error.h"

enum {
    LARGEST_CLUSTER = 64
};

static bool stays_put(const viv_cluster *cluster, uint64_t longest) {
    return cluster != NULL && cluster->motion.period != 0 && cluster->motion.period <= longest &&
           !viv_moves(cluster->motion);
}

static viv_status take_clusters(viv_ash *ash, viv_field *field, viv_rect used, uint64_t longest,
                                bool *taken, viv_error *error) {
    ash->count = 0;
    *taken = false;
    for (int64_t y = used.y - used.y % VIV_BLOCK; y < used.y + used.height; y += VIV_BLOCK) {
        for (int64_t x = used.x; x < used.x + used.width; x += 64) {
            for (viv_point cell; viv_field_find(field, (viv_point){x, y}, ~UINT64_C(0), &cell);) {
                viv_bit_rows shape;
                viv_placed *placed = &ash->clusters[ash->count];
                if (ash->count == VIV_MOST_CLUSTERS ||
                    !viv_field_cluster(field, cell, LARGEST_CLUSTER, &shape, &placed->at)) {
                    return VIV_OK;
                }
                VIV_TRY(viv_memo_cluster(ash->memo, &shape, longest, &placed->cluster, error));
                viv_field_flip(field, shape.rows, shape.height, placed->at);
                ash->count++;
            }
        }
    }
    *taken = true;
    return VIV_OK;
}

/* Leaves the merged cluster at the lower index, which `*index` becomes. */
static viv_status merge(viv_ash *ash, size_t *index, size_t other, uint64_t longest,
                        viv_error *error) {
    size_t high = *index < other ? other : *index;
    *index = *index < other ? *index : other;
    VIV_TRY(viv_memo_merge(ash->memo, &ash->clusters[*index], ash->clusters[high], LARGEST_CLUSTER,
                           longest, error));
    ash->clusters[high] = ash->clusters[--ash->count];
    return VIV_OK;
}

static int64_t gap_between(viv_placed a, viv_placed b) {
    return viv_max(
        viv_max(a.at.x - b.at.x - b.cluster->width, b.at.x - a.at.x - a.cluster->width),
        viv_max(a.at.y - b.at.y - b.cluster->height, b.at.y - a.at.y - a.cluster->height));
}

static size_t nearest_to(const viv_ash *ash, size_t index) {
    size_t nearest = index;
    int64_t least = INT64_MAX;
    for (size_t k = 0; k < ash->count; k++) {
        int64_t gap = gap_between(ash->clusters[index], ash->clusters[k]);
        if (k != index && gap < least) {
            least = gap;
            nearest = k;
        }
    }
    return nearest;
}

/* An oscillator such as a shuttle is in several pieces, so a cluster that does not stay put takes
 * in the nearest ones until it does. */
static viv_status join_pieces(viv_ash *ash, bool may_join, uint64_t longest, bool *proved,
                              viv_error *error) {
    for (size_t i = 0; i < ash->count && *proved; i++) {
        while (*proved && !stays_put(ash->clusters[i].cluster, longest)) {
            *proved = may_join && ash->clusters[i].cluster != NULL && ash->count > 1;
            VIV_TRY(*proved ? merge(ash, &i, nearest_to(ash, i), longest, error) : VIV_OK);
        }
    }
    return VIV_OK;
}

/* Two still clusters cannot affect each other, but an oscillator may come closer to a cluster in
 * its other phases. Such a pair is merged into one cluster, which must stay put too. */
static viv_status merge_near_oscillators(viv_ash *ash, uint64_t longest, bool *proved,
                                         viv_error *error) {
    viv_placed *clusters = ash->clusters;
    viv_field_box *reaches = ash->reaches;
    for (size_t i = 0; i < ash->count && *proved; i++) {
        reaches[i] = viv_field_box_of(viv_placed_reach(clusters[i]));
    }
    for (size_t i = 0; i < ash->count && *proved; i++) {
        if (clusters[i].cluster->motion.period == 1) {
            continue;
        }
        viv_field_box near = viv_field_box_widened(reaches[i], 2);
        int count = 0;
        for (size_t k = 0; k < ash->count; k++) {
            count += viv_field_boxes_overlap(near, reaches[k]);
        }
        for (size_t k = 0; count > 1 && k < ash->count; k++) {
            if (viv_field_boxes_overlap(near, reaches[k]) && k != i &&
                viv_placed_may_touch(clusters[i], clusters[k])) {
                reaches[i < k ? k : i] = reaches[ash->count - 1];
                VIV_TRY(merge(ash, &i, k, longest, error));
                *proved = stays_put(clusters[i].cluster, longest);
                reaches[i] = *proved ? viv_field_box_of(viv_placed_reach(clusters[i])) : near;
                i--; /* the merged cluster is looked at next */
                break;
            }
        }
    }
    return VIV_OK;
}

viv_status viv_ash_take(viv_ash *ash, viv_field *field, viv_rect used, uint64_t cycle, bool *proved,
                        viv_error *error) {
    uint64_t longest = cycle > VIV_COMMON_PERIOD ? cycle : VIV_COMMON_PERIOD;
    VIV_TRY(take_clusters(ash, field, used, longest, proved, error));
    VIV_TRY(join_pieces(ash, cycle != 0, longest, proved, error));
    return merge_near_oscillators(ash, longest, proved, error);
}

viv_status viv_ash_list(viv_ash *ash, viv_placed placed, viv_point origin, viv_error *error) {
    return viv_objects_add(&ash->objects, placed.cluster->objects, placed.cluster->object_count,
                           viv_point_add(origin, placed.at), error);
}
