#include "scene/show/critters.h"

#include "base/number.h"

#include <math.h>

enum {
    CELLS_EACH = 11000,
    USUAL_RADIUS = 8,
    TRAIL_RADIUS = 3,
    SIGHT = 22, /* A critter looks far enough ahead to miss its own trail. */
    PLACES_CONSIDERED = 8
};

/* These are shares of the cells in sight that are changing. */
static const double CROWDED = 0.2, BUSY = 0.03;
static const double PATIENCE_SECONDS = 4, FRIGHT_SECONDS = 1.5, SEARCH_SECONDS = 12;
static const double MOOD_SECONDS = 0.2;

static const struct {
    double speed;  /* cells a second */
    double energy; /* gained a second */
    double turn;   /* radians a second, at most */
} MOVEMENTS[CRITTER_STATES] = {[CRITTER_WANDER] = {9, -1.0 / 50, 1},
                               [CRITTER_SEEK] = {15, -1.0 / 35, 2},
                               [CRITTER_FLEE] = {28, -1.0 / 15, 5},
                               [CRITTER_REST] = {0, 1.0 / 6, 0}};

void critter_list_fit(critter_list *critters, torus *grid, const critter_settings *settings) {
    int64_t suitable = viv_divide_up((int64_t)grid->width * grid->height, CELLS_EACH);
    int count = (int)viv_clamp(settings->count != 0 ? settings->count : suitable, 1, MOST_CRITTERS);
    for (int i = critters->count; i < count; i++) {
        critter *one = &critters->members[i];
        *one = (critter){.x = torus_random(grid, 0, grid->width)};
        one->y = torus_random(grid, 0, grid->height);
        one->heading = torus_random(grid, -M_PI, M_PI);
        one->energy = torus_random(grid, 0.3, 1);
        one->seconds_in_state = torus_random(grid, 0, PATIENCE_SECONDS);
    }
    critters->count = count;
    critters->radius = USUAL_RADIUS * settings->size;
    for (int i = 0, shape = 0; i < count; shape = (shape + 1) % CRITTER_SHAPES) {
        if ((settings->shapes >> shape & 1) != 0) {
            critters->members[i++].shape = (critter_shape)shape;
        }
    }
}

static double activity_towards(const critter *one, const torus *grid, double angle) {
    return torus_activity_near(grid, one->x + SIGHT * cos(angle), one->y + SIGHT * sin(angle),
                               TORUS_TILE);
}

static double distance_to_goal(const critter *one, const torus *grid, double *angle) {
    double right = remainder(one->goal_x - one->x, grid->width);
    double down = remainder(one->goal_y - one->y, grid->height);
    *angle = atan2(down, right);
    return hypot(right, down);
}

static critter_state next_state(const critter *one, const torus *grid) {
    double ahead = activity_towards(one, grid, one->heading);
    double unused = 0;
    if (one->energy <= 0 || (one->state == CRITTER_REST && one->energy < 1)) {
        return CRITTER_REST;
    }
    if (ahead > CROWDED || (one->state == CRITTER_FLEE && one->seconds_in_state < FRIGHT_SECONDS)) {
        return CRITTER_FLEE;
    }
    if (one->state == CRITTER_SEEK) {
        bool over = distance_to_goal(one, grid, &unused) < 2 * USUAL_RADIUS ||
                    one->seconds_in_state > SEARCH_SECONDS;
        return over ? CRITTER_WANDER : CRITTER_SEEK;
    }
    bool is_bored = one->state == CRITTER_WANDER && one->seconds_in_state > PATIENCE_SECONDS;
    return is_bored && ahead > BUSY ? CRITTER_SEEK : CRITTER_WANDER;
}

/* Picks the quietest of a few places. They lie far off, or when fleeing, near and behind. */
static void choose_goal(critter *one, torus *grid, bool behind) {
    double quietest = INFINITY;
    for (int i = 0; i < PLACES_CONSIDERED; i++) {
        double angle = one->heading + M_PI + torus_random(grid, -M_PI, M_PI) / (behind ? 3 : 1);
        double distance = SIGHT * torus_random(grid, 2, behind ? 3 : 6);
        double x = one->x + distance * cos(angle);
        double y = one->y + distance * sin(angle);
        double activity = torus_activity_near(grid, x, y, 2 * TORUS_TILE);
        if (activity < quietest) {
            quietest = activity;
            one->goal_x = x;
            one->goal_y = y;
        }
    }
}

static void move(critter *one, torus *grid, double pace, double seconds) {
    double most = MOVEMENTS[one->state].turn;
    if (one->state == CRITTER_WANDER) {
        one->turning += torus_random(grid, -2, 2) * sqrt(seconds) - one->turning * seconds;
    } else {
        double angle = 0;
        distance_to_goal(one, grid, &angle);
        one->turning = 3 * remainder(angle - one->heading, 2 * M_PI);
    }
    one->turning = fmax(-most, fmin(one->turning, most));
    one->heading = remainder(one->heading + one->turning * seconds, 2 * M_PI);
    one->speed += (MOVEMENTS[one->state].speed - one->speed) * fmin(3 * seconds, 1);
    one->x += pace * one->speed * seconds * cos(one->heading);
    one->y += pace * one->speed * seconds * sin(one->heading);
    one->x -= grid->width * floor(one->x / grid->width);
    one->y -= grid->height * floor(one->y / grid->height);
    one->energy += MOVEMENTS[one->state].energy * seconds;
}

static void animate(critter *one, double seconds) {
    double share = fmin(seconds / MOOD_SECONDS, 1);
    for (critter_state state = 0; state < CRITTER_STATES; state++) {
        one->mood[state] += ((state == one->state) - one->mood[state]) * share;
    }
    one->bend += (0.2 * tanh(one->turning / 2) - one->bend) * share;
    /* Even in flight, limbs beat less often than WCAG's three flashes a second. */
    one->stride = remainder(one->stride + (2 + one->speed / 2) * seconds, 2 * M_PI);
}

/* A critter clears the ground under it, so that it stands out from its trail. */
static void sow(const critter *one, torus *grid, double radius) {
    double behind = radius + TRAIL_RADIUS;
    torus_disc(grid, one->x, one->y, (int)radius, PAINT_DEAD);
    if (one->state != CRITTER_REST) {
        torus_disc(grid, one->x - behind * cos(one->heading), one->y - behind * sin(one->heading),
                   TRAIL_RADIUS, PAINT_SOUP);
    }
}

void critter_list_move(critter_list *critters, torus *grid, double seconds) {
    /* Small critters are slower, so that a file of them cannot make a flicker. */
    double pace = fmin(critters->radius / USUAL_RADIUS, 1);
    for (critter *one = critters->members; one < critters->members + critters->count; one++) {
        critter_state next = next_state(one, grid);
        one->seconds_in_state = next == one->state ? one->seconds_in_state + seconds : 0;
        if (next != one->state && (next == CRITTER_SEEK || next == CRITTER_FLEE)) {
            choose_goal(one, grid, next == CRITTER_FLEE);
        }
        one->state = next;
        move(one, grid, pace, seconds);
        animate(one, seconds);
        sow(one, grid, critters->radius);
    }
}
