#include "scene/show/critters.h"

#include "base/number.h"

#include <math.h>

enum {
    CELLS_EACH = 11000,
    RADIUS = 7,
    SIGHT = 22, /* far enough ahead to be clear of its own wake */
    PLACES_CONSIDERED = 8,
    MOST_CORNERS = 10
};

/* Shares of the cells in sight that are changing. */
static const double CROWDED = 0.2, BUSY = 0.03;
static const double PATIENCE_SECONDS = 4, FRIGHT_SECONDS = 1.5, SEARCH_SECONDS = 12;

static const struct {
    double speed;  /* cells a second */
    double energy; /* gained a second */
    double turn;   /* radians a second, at most */
} GAITS[CRITTER_STATES] = {[CRITTER_WANDER] = {9, -1.0 / 50, 1},
                           [CRITTER_SEEK] = {15, -1.0 / 35, 2},
                           [CRITTER_FLEE] = {28, -1.0 / 15, 5},
                           [CRITTER_REST] = {0, 1.0 / 6, 0}};

/* Corners evenly around the heading, each at its share of the radius. */
static const struct {
    int corners;
    double reach[MOST_CORNERS];
} SHAPES[] = {{10, {.9, .9, .9, .9, .9, .9, .9, .9, .9, .9}},
              {6, {1.3, .55, 1.1, .2, 1.1, .55}},
              {10, {1.3, .6, 1.3, .6, 1.3, .6, 1.3, .6, 1.3, .6}},
              {4, {1.3, .75, 1.1, .75}}};

void herd_gather(herd *critters, stage *ground) {
    int64_t cells = (int64_t)ground->width * ground->height;
    critters->count = (int)viv_clamp(viv_divide_up(cells, CELLS_EACH), 1, MOST_CRITTERS);
    for (int i = 0; i < critters->count; i++) {
        critter *one = &critters->members[i];
        *one = (critter){.shape = i % (int)(sizeof SHAPES / sizeof *SHAPES)};
        one->x = stage_random(ground, 0, ground->width);
        one->y = stage_random(ground, 0, ground->height);
        one->heading = stage_random(ground, -M_PI, M_PI);
        one->energy = stage_random(ground, 0.3, 1);
    }
}

static double activity_towards(const critter *one, const stage *ground, double angle) {
    return stage_activity_near(ground, one->x + SIGHT * cos(angle), one->y + SIGHT * sin(angle),
                               STAGE_TILE);
}

static double distance_to_goal(const critter *one, const stage *ground, double *angle) {
    double right = remainder(one->goal_x - one->x, ground->width);
    double down = remainder(one->goal_y - one->y, ground->height);
    *angle = atan2(down, right);
    return hypot(right, down);
}

static critter_state next_state(const critter *one, const stage *ground) {
    double ahead = activity_towards(one, ground, one->heading);
    double unused = 0;
    if (one->energy <= 0 || (one->state == CRITTER_REST && one->energy < 1)) {
        return CRITTER_REST;
    }
    if (ahead > CROWDED || (one->state == CRITTER_FLEE && one->seconds_in_state < FRIGHT_SECONDS)) {
        return CRITTER_FLEE;
    }
    if (one->state == CRITTER_SEEK) {
        bool over = distance_to_goal(one, ground, &unused) < 2 * RADIUS ||
                    one->seconds_in_state > SEARCH_SECONDS;
        return over ? CRITTER_WANDER : CRITTER_SEEK;
    }
    bool restless = one->state == CRITTER_WANDER && one->seconds_in_state > PATIENCE_SECONDS;
    return restless && ahead > BUSY ? CRITTER_SEEK : CRITTER_WANDER;
}

/* The quietest of a few places: far off in any direction, or for a flight, near and behind. */
static void choose_goal(critter *one, stage *ground, bool behind) {
    double quietest = INFINITY;
    for (int i = 0; i < PLACES_CONSIDERED; i++) {
        double angle = one->heading + M_PI + stage_random(ground, -M_PI, M_PI) / (behind ? 3 : 1);
        double distance = SIGHT * stage_random(ground, 2, behind ? 3 : 6);
        double x = one->x + distance * cos(angle);
        double y = one->y + distance * sin(angle);
        double activity = stage_activity_near(ground, x, y, 2 * STAGE_TILE);
        if (activity < quietest) {
            quietest = activity;
            one->goal_x = x;
            one->goal_y = y;
        }
    }
}

static void move(critter *one, stage *ground, double seconds) {
    double most = GAITS[one->state].turn;
    if (one->state == CRITTER_WANDER) {
        one->turning += stage_random(ground, -2, 2) * sqrt(seconds) - one->turning * seconds;
    } else {
        double angle = 0;
        distance_to_goal(one, ground, &angle);
        one->turning = 3 * remainder(angle - one->heading, 2 * M_PI);
    }
    one->turning = fmax(-most, fmin(one->turning, most));
    one->heading = remainder(one->heading + one->turning * seconds, 2 * M_PI);
    one->speed += (GAITS[one->state].speed - one->speed) * fmin(3 * seconds, 1);
    one->x = remainder(one->x + one->speed * seconds * cos(one->heading), ground->width);
    one->y = remainder(one->y + one->speed * seconds * sin(one->heading), ground->height);
    one->energy += GAITS[one->state].energy * seconds;
    one->breath = remainder(one->breath + (2 + one->speed / 4) * seconds, 2 * M_PI);
}

static void draw(const critter *one, stage *ground) {
    int corners = SHAPES[one->shape].corners;
    double radius = RADIUS * (1 + 0.1 * sin(one->breath));
    double x[MOST_CORNERS];
    double y[MOST_CORNERS];
    for (int i = 0; i < corners; i++) {
        double angle = one->heading + 2 * M_PI * i / corners;
        x[i] = one->x + radius * SHAPES[one->shape].reach[i] * cos(angle);
        y[i] = one->y + radius * SHAPES[one->shape].reach[i] * sin(angle);
    }
    /* Hollow, so that it stands out from what it seeds. */
    stage_disc(ground, one->x, one->y, RADIUS - 1, PAINT_DEAD);
    for (int i = 0; i < corners; i++) {
        stage_line(ground, x[i], y[i], x[(i + 1) % corners], y[(i + 1) % corners], PAINT_FIGURE);
    }
    for (int side = -1; side <= 1 && one->state != CRITTER_REST; side += 2) {
        double eye = one->heading + 0.7 * side;
        stage_dot(ground, one->x + 2.5 * cos(eye), one->y + 2.5 * sin(eye), PAINT_FIGURE);
    }
}

void herd_roam(herd *critters, stage *ground, double seconds) {
    for (critter *one = critters->members; one < critters->members + critters->count; one++) {
        critter_state next = next_state(one, ground);
        one->seconds_in_state = next == one->state ? one->seconds_in_state + seconds : 0;
        if (next != one->state && (next == CRITTER_SEEK || next == CRITTER_FLEE)) {
            choose_goal(one, ground, next == CRITTER_FLEE);
        }
        one->state = next;
        move(one, ground, seconds);
        draw(one, ground);
    }
}
