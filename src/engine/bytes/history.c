/* HashLife's base case for History follows the course of the live cells, and then adds the marks.
 * Only state 6 changes that course. */
#include "engine/bytes/nodes.h"

enum {
    SIDE = VIV_LEAF_SIDE,
    PLANES = VIV_COURSE_PLANES /* The states have as many bits. */
};

static const uint32_t *rows_of(const viv_hash_arena *arena, viv_id part) {
    return viv_leaf_at(arena, part)->rows;
}

/* Gives whether any cell is in state 6. */
static bool find_boundary(const viv_hash_arena *arena, const viv_id *parts,
                          uint32_t *restrict rows) {
    const uint32_t *twos = rows_of(arena, parts[1]);
    const uint32_t *fours = rows_of(arena, parts[2]);
    uint32_t any = 0;
    for (int y = 0; y < SIDE; y++) {
        rows[y] = twos[y] & fours[y];
        any |= rows[y];
    }
    return any != 0;
}

static bool has_boundary(const viv_hash_arena *arena, viv_tile_parts parts) {
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        uint32_t boundary[SIDE];
        if (parts[quadrant][2] != 0 && find_boundary(arena, parts[quadrant], boundary)) {
            return true;
        }
    }
    return false;
}

static void follow_course(const viv_leaf_form *form, const viv_hash_arena *arena,
                          viv_tile_parts parts, int generations, viv_hash_leaf course[PLANES]) {
    uint32_t planes[4][2 * SIDE];
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        memcpy(planes[quadrant], rows_of(arena, parts[quadrant][0]), sizeof(viv_hash_leaf));
        find_boundary(arena, parts[quadrant], planes[quadrant] + SIDE);
    }
    viv_state_leaf found;
    form->advance(form, (const void *[]){planes[0], planes[1], planes[2], planes[3]}, generations,
                  &found);
    memcpy(course, found.planes, PLANES * sizeof *course);
}

static void read_middle(const viv_hash_arena *arena, viv_tile_parts parts, int plane,
                        uint32_t *restrict rows) {
    for (size_t south = 0; south < 2; south++) {
        const size_t first = south ? 0 : SIDE / 2;
        const uint32_t *west = rows_of(arena, parts[2 * south][plane]) + first;
        const uint32_t *east = rows_of(arena, parts[2 * south + 1][plane]) + first;
        for (size_t y = 0; y < SIDE / 2; y++) {
            rows[south * SIDE / 2 + y] = west[y] >> SIDE / 2 | east[y] << SIDE / 2;
        }
    }
}

/* Turns the planes of a course into the bits of the states at its end. */
static void add_marks(const viv_hash_arena *arena, viv_tile_parts parts,
                      viv_hash_leaf planes[PLANES]) {
    uint32_t bits[PLANES][SIDE];
    for (int plane = 0; plane < PLANES; plane++) {
        read_middle(arena, parts, plane, bits[plane]);
    }
    for (int y = 0; y < SIDE; y++) {
        const uint32_t live = planes[VIV_LIVE_AT_END].rows[y];
        const uint32_t boundary = bits[2][y] & bits[1][y];
        const uint32_t marked = (bits[1][y] & bits[0][y]) | (bits[2][y] & ~bits[1][y]);
        const uint32_t in_state_5 = bits[2][y] & planes[VIV_ALWAYS_LIVE].rows[y];
        const uint32_t envelope = (planes[VIV_EVER_LIVE].rows[y] | bits[1][y]) & ~marked & ~live;
        planes[1].rows[y] = envelope | (marked & live & ~in_state_5);
        planes[2].rows[y] = boundary | in_state_5 | (marked & ~live);
    }
}

void viv_advance_history_tiles(const viv_leaf_form *form, viv_hash_arena *arena,
                               const viv_hash_key *tiles, int count, int generations,
                               viv_id *middles) {
    viv_tile_parts parts[VIV_LEAVES_AT_ONCE];
    viv_find_tile_parts(form, arena, tiles, count, parts);
    viv_hash_leaf planes[VIV_LEAVES_AT_ONCE][PLANES];
    viv_hash_tile life_tiles[VIV_LEAVES_AT_ONCE];
    viv_hash_leaf *life_courses[VIV_LEAVES_AT_ONCE];
    int life_count = 0;
    for (int i = 0; i < count; i++) {
        if ((parts[i][0][0] | parts[i][1][0] | parts[i][2][0] | parts[i][3][0]) == 0) {
            memset(planes[i], 0, sizeof planes[i]);
        } else if (form->loop != NULL || has_boundary(arena, parts[i])) {
            follow_course(form, arena, parts[i], generations, planes[i]);
        } else {
            life_tiles[life_count] = viv_plane_of_tile(arena, parts[i], 0);
            life_courses[life_count++] = planes[i];
        }
    }
    form->follow_life(life_tiles, life_count, generations, life_courses);
    for (int i = 0; i < count; i++) {
        add_marks(arena, parts[i], planes[i]);
    }
    viv_add_leaves(form, arena, (const viv_hash_leaf *)planes, count, middles);
}
