/* A critter is laid out in units of its radius, with its head towards +x. Its two sides are mirror
 * images, but for the bend of its body and the swing of its limbs. */
#include "scene/show/critter_drawing.h"

#include "base/error.h"

#include <math.h>

enum {
    MOST_PARTS = 64
};

static const double OUTLINE = 0.07; /* It sets a critter off from bright cells. */
static const double REACH = 4.5;    /* No stroke goes further from the middle. */

typedef struct rgba {
    double red, green, blue, opacity;
} rgba;

static const rgba INK = {0.05, 0.05, 0.11, 1}, WHITE = {1, 1, 1, 1}, LAMP = {1, 0.84, 0.4, 1};
/* None is a saturated red, for which WCAG has a stricter limit. */
static const rgba COATS[] = {{1, 0.62, 0.30, 1},   {0.45, 0.88, 0.55, 1}, {0.98, 0.58, 0.82, 1},
                             {0.42, 0.80, 1, 1},   {1, 0.85, 0.35, 1},    {0.72, 0.62, 1, 1},
                             {0.35, 0.90, 0.82, 1}};
static const rgba GREY_COAT = {0.8, 0.8, 0.8, 1};

/* This is the centre and radius of one end of a stroke. */
typedef struct disc {
    double x, y, radius;
} disc;

typedef struct sketch {
    const critter *one;
    double radius; /* in pixels */
    rgba coat, pale, dark, sign;
    double effort;       /* from 0 at rest to 1: how far its limbs reach and swing */
    bool is_upright;     /* Strokes keep to the screen's axes, and not to the body's. */
    int count, outlined; /* The first `outlined` strokes get an outline. */
    stroke parts[MOST_PARTS];
} sketch;

static rgba mixed(rgba from, rgba to, double share) {
    return (rgba){from.red + (to.red - from.red) * share,
                  from.green + (to.green - from.green) * share,
                  from.blue + (to.blue - from.blue) * share, from.opacity};
}

static rgba faded(rgba colour, double opacity) {
    colour.opacity *= opacity;
    return colour;
}

/* Gives the disc in pixels from the critter's middle. */
static disc placed(const sketch *pen, disc at) {
    const critter *one = pen->one;
    if (pen->is_upright) {
        return (disc){at.x * pen->radius, at.y * pen->radius, at.radius * pen->radius};
    }
    double size = pen->radius * (1 + 0.05 * one->mood[CRITTER_REST] * sin(one->stride));
    double stretch = 1 + 0.15 * one->mood[CRITTER_FLEE];
    double x = size * at.x * stretch;
    double y = size * (at.y / stretch + one->bend * at.x * at.x);
    return (disc){x * cos(one->heading) - y * sin(one->heading),
                  x * sin(one->heading) + y * cos(one->heading), at.radius * size};
}

static stroke *line(sketch *pen, disc from, disc to, rgba colour) {
    from = placed(pen, from);
    to = placed(pen, to);
    pen->count += pen->count < MOST_PARTS;
    stroke *made = &pen->parts[pen->count - 1];
    *made = (stroke){(float)from.x,
                     (float)from.y,
                     (float)to.x,
                     (float)to.y,
                     (float)from.radius,
                     (float)to.radius,
                     .blur = 1.5F,
                     .colour = {(float)colour.red, (float)colour.green, (float)colour.blue,
                                (float)colour.opacity}};
    return made;
}

static void dot(sketch *pen, disc at, rgba colour) {
    line(pen, at, at, colour);
}

/* Adds a rounded part of the body. These come before all other strokes. */
static void limb(sketch *pen, disc from, disc to, rgba colour) {
    line(pen, from, to, colour)->shading = 0.22F;
    pen->outlined = pen->count;
}

/* Gives the disc that lies `length` from another, at an angle from straight ahead. */
static disc beyond(disc from, double angle, double length, double radius) {
    return (disc){from.x + length * cos(angle), from.y + length * sin(angle), radius};
}

static double swing(const sketch *pen, double lag) {
    return pen->effort * sin(pen->one->stride - lag);
}

/* Each of these draws a body, and gives the place of its right eye. */

static disc draw_fish(sketch *pen) {
    disc waist = {-0.8, 0.16 * swing(pen, 0), 0.14};
    for (int side = -1; side <= 1; side += 2) {
        disc shoulder = {0.2, 0.45 * side, 0.08};
        double spread = 2.6 - 0.45 * pen->effort + 0.25 * swing(pen, side);
        limb(pen, shoulder, beyond(shoulder, side * spread, 0.5, 0.19), pen->pale);
        limb(pen, waist, beyond(waist, M_PI + 0.55 * side - 0.5 * swing(pen, 1), 0.58, 0.24),
             pen->pale);
    }
    limb(pen, (disc){0.35, 0, 0.64}, waist, pen->coat);
    line(pen, (disc){0.1, 0, 0.1}, (disc){-0.55, 0.7 * waist.y, 0.03}, pen->pale);
    return (disc){0.6, 0.33, 0.27};
}

static disc draw_beetle(sketch *pen) {
    static const disc spots[] = {{0.05, 0.33, 0.12}, {-0.35, 0.48, 0.13}, {-0.65, 0.24, 0.11}};
    for (int side = -1; side <= 1; side += 2) {
        for (int leg = 0; leg < 3; leg++) {
            disc hip = {0.1 - 0.35 * leg, 0.5 * side, 0.07};
            double angle = 1.1 + 0.55 * leg + 0.35 * side * swing(pen, M_PI * leg);
            limb(pen, hip, beyond(hip, side * angle, 0.25 + 0.3 * pen->effort, 0.09), pen->pale);
        }
        disc brow = {0.85, 0.15 * side, 0.035};
        disc tip =
            beyond(brow, side * (1.1 - 0.6 * pen->effort + 0.15 * swing(pen, side)), 0.6, 0.035);
        limb(pen, brow, tip, pen->pale);
        tip.radius = 0.1;
        limb(pen, tip, tip, pen->coat);
    }
    limb(pen, (disc){0.55, 0, 0.47}, (disc){0.55, 0, 0.47}, pen->pale);
    limb(pen, (disc){-0.2, 0, 0.72}, (disc){-0.3, 0, 0.7}, pen->coat);
    line(pen, (disc){0.45, 0, 0.02}, (disc){-0.97, 0, 0.035}, pen->dark);
    for (int i = 0; i < 6; i++) {
        disc spot = spots[i / 2];
        spot.y *= i % 2 == 0 ? 1 : -1;
        dot(pen, spot, pen->dark);
    }
    return (disc){0.7, 0.26, 0.24};
}

static disc draw_jellyfish(sketch *pen) {
    double width = 1 + 0.08 * swing(pen, 0);
    for (int arm = -2; arm <= 2; arm++) {
        disc joint = {-0.2, 0.24 * arm * width, 0.1};
        for (int piece = 1; piece <= 4; piece++) {
            double angle = M_PI - 0.07 * arm + 0.45 * sin(pen->one->stride - 1.3 * piece + arm);
            disc next = beyond(joint, angle, 0.18 + 0.17 * pen->effort, 0.1 - 0.015 * piece);
            limb(pen, joint, next, pen->pale);
            pen->parts[pen->count - 1].shading = 0;
            joint = next;
        }
    }
    limb(pen, (disc){0.3, -0.06, 0.7 * width}, (disc){0.3, 0.06, 0.7 * width}, pen->coat);
    for (int frill = -2; frill <= 2; frill++) {
        disc at = {-0.24 + 0.035 * frill * frill, 0.29 * frill * width, 0.21};
        limb(pen, at, at, mixed(pen->coat, pen->pale, 0.5));
    }
    return (disc){0.48, 0.3, 0.26};
}

static disc draw_butterfly(sketch *pen) {
    double spread = 0.6 + 0.25 * pen->effort + 0.2 * swing(pen, 0);
    disc spots[4];
    for (int i = 0; i < 4; i++) {
        int side = i % 2 == 0 ? 1 : -1;
        disc wing = i < 2 ? (disc){-0.62, 0.68 * side * spread, 0.38}
                          : (disc){0.15, 0.95 * side * spread, 0.48};
        limb(pen, (disc){-0.1, 0, 0.12}, wing,
             i < 2 ? mixed(pen->coat, pen->dark, 0.25) : pen->coat);
        spots[i] = (disc){wing.x, 1.08 * wing.y, 0.42 * wing.radius};
    }
    for (int side = -1; side <= 1; side += 2) {
        limb(pen, (disc){0.8, 0.1 * side, 0.02}, (disc){1.35, 0.4 * side, 0.07}, pen->pale);
    }
    limb(pen, (disc){0.1, 0, 0.22}, (disc){-0.85, 0, 0.1}, pen->pale);
    limb(pen, (disc){0.58, 0, 0.38}, (disc){0.58, 0, 0.38}, pen->pale);
    for (int i = 0; i < 4; i++) {
        dot(pen, spots[i], pen->pale);
    }
    return (disc){0.68, 0.23, 0.22};
}

/* Eyes blink, look into a turn, stare in fright, and shut in sleep. */
static void draw_eyes(sketch *pen, disc eye) {
    const critter *one = pen->one;
    double fright = one->mood[CRITTER_FLEE];
    bool blinks = one->state == CRITTER_WANDER && fmod(one->seconds_in_state, 3.1) > 2.95;
    eye.radius *= 1 + 0.3 * fright;
    for (int side = 0; side < 2; side++, eye.y = -eye.y) {
        double r = eye.radius;
        if (blinks || one->mood[CRITTER_REST] > 0.5) {
            disc middle = {eye.x + 0.25 * r, eye.y, 0.05};
            line(pen, middle, beyond(middle, 2, 0.7 * r, 0.035), INK);
            line(pen, middle, beyond(middle, -2, 0.7 * r, 0.035), INK);
            continue;
        }
        disc pupil = beyond(eye, 5 * one->bend, 0.3 * r * (1 - fright), r * (0.6 - 0.3 * fright));
        dot(pen, (disc){eye.x, eye.y, r + 0.04}, INK);
        dot(pen, eye, WHITE);
        dot(pen, pupil, INK);
        dot(pen, beyond(pupil, -2 - one->heading, 0.45 * pupil.radius, 0.3 * pupil.radius), WHITE);
    }
}

/* A seeker shines a lamp ahead, a sleeper has rising Zs, and one that flees has a "!". */
static void draw_signs(sketch *pen) {
    const critter *one = pen->one;
    const double faintest = 0.02;
    if (one->mood[CRITTER_SEEK] > faintest) {
        disc lamp = {1.2, 0, 0.12};
        rgba light = faded(LAMP, one->mood[CRITTER_SEEK]);
        disc end = beyond(lamp, 0.3 * sin(2.5 * one->seconds_in_state), 1.7, 0.7);
        line(pen, lamp, end, faded(light, 0.38))->blur = (float)(0.45 * pen->radius);
        dot(pen, lamp, light);
    }
    pen->is_upright = true;
    if (one->mood[CRITTER_FLEE] > faintest) {
        rgba colour = faded(pen->sign, one->mood[CRITTER_FLEE]);
        line(pen, (disc){0.9, -2.3, 0.17}, (disc){0.8, -1.75, 0.08}, colour);
        dot(pen, (disc){0.74, -1.42, 0.12}, colour);
    }
    for (int i = 0; i < 2 && one->mood[CRITTER_REST] > faintest; i++) {
        double rise = fmod(one->seconds_in_state / 2.4 + i / 2.0, 1);
        double half = 0.12 + 0.17 * rise;
        disc corners[4];
        for (int corner = 0; corner < 4; corner++) {
            corners[corner] = (disc){0.8 + 0.9 * rise + (corner % 2 == 0 ? -half : half),
                                     -0.9 - 1.4 * rise + (corner < 2 ? -half : half), 0.055};
        }
        double opacity = one->mood[CRITTER_REST] * fmin(1, 2 * sin(M_PI * rise));
        for (int corner = 0; corner < 3; corner++) {
            line(pen, corners[corner], corners[corner + 1], faded(pen->sign, opacity));
        }
    }
}

static void draw(sketch *pen, rgba coat) {
    static disc (*const bodies[CRITTER_SHAPES])(sketch *) = {[CRITTER_FISH] = draw_fish,
                                                             [CRITTER_BEETLE] = draw_beetle,
                                                             [CRITTER_JELLYFISH] = draw_jellyfish,
                                                             [CRITTER_BUTTERFLY] = draw_butterfly};
    const double *mood = pen->one->mood;
    coat = mixed(coat, WHITE, 0.4 * mood[CRITTER_FLEE]);
    pen->coat = mixed(coat, INK, 0.3 * mood[CRITTER_REST]);
    pen->pale = mixed(mixed(coat, WHITE, 0.55), INK, 0.3 * mood[CRITTER_REST]);
    pen->dark = mixed(pen->coat, INK, 0.7);
    pen->effort = 1 - mood[CRITTER_REST];
    draw_eyes(pen, bodies[pen->one->shape](pen));
    draw_signs(pen);
}

/* Adds the outline and then the strokes, with the critter's middle at that pixel. */
static viv_status stamp(const sketch *pen, double x, double y, stroke_list *strokes,
                        viv_error *error) {
    for (int i = -pen->outlined; i < pen->count; i++) {
        stroke part = pen->parts[i < 0 ? i + pen->outlined : i];
        if (i < 0) {
            part.radius += (float)(OUTLINE * pen->radius);
            part.to_radius += (float)(OUTLINE * pen->radius);
            part.colour[0] = (float)INK.red;
            part.colour[1] = (float)INK.green;
            part.colour[2] = (float)INK.blue;
        }
        part.x += (float)x;
        part.y += (float)y;
        part.to_x += (float)x;
        part.to_y += (float)y;
        VIV_TRY(VIV_APPEND(strokes, part, error));
    }
    return VIV_OK;
}

viv_status critter_list_draw(const critter_list *critters, const torus *grid, int scale,
                             const theme *colours, stroke_list *strokes, viv_error *error) {
    double reach = REACH * critters->radius;
    bool has_colour = false;
    for (int i = 0; i < colours->cell_colours; i++) {
        has_colour |= colours->cells[i] != (colours->cells[i] & 255) * 0x010101;
    }
    /* The camera's cells have the colour that stands out most from the background. */
    uint32_t sign = colours->camera;
    for (int i = 0; i < critters->count; i++) {
        const critter *one = &critters->members[i];
        sketch pen = {.one = one,
                      .radius = critters->radius * scale,
                      .sign = {(sign >> 16 & 255) / 255.0, (sign >> 8 & 255) / 255.0,
                               (sign & 255) / 255.0, 1}};
        draw(&pen, has_colour ? COATS[(size_t)i % (sizeof COATS / sizeof *COATS)] : GREY_COAT);
        /* A critter at an edge of the torus is also seen at the opposite one. */
        for (int down = -1; down <= 1; down++) {
            for (int right = -1; right <= 1; right++) {
                double x = one->x + right * grid->width;
                double y = one->y + down * grid->height;
                if (x > -reach && x < grid->width + reach && y > -reach &&
                    y < grid->height + reach) {
                    VIV_TRY(stamp(&pen, x * scale, y * scale, strokes, error));
                }
            }
        }
    }
    return VIV_OK;
}
