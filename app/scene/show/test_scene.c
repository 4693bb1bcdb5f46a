#include "scene/show/test_scene.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

static const double VISIT_SECONDS = 24;

/* The figure is drawn in light lines, which sharpening keeps as they are. */
enum {
    WALL = 60,
    DARK = 20,
    HAIR = 135,
    WOOL = 85,
    STRIPE = 150,
    SKIN = 110,
    LIGHT = 220
};

/* Places are measured in heights of the frame, from the pen's origin, with y running down. */
typedef struct point {
    double x, y;
} point;

typedef struct pen {
    viv_image *frame;
    point origin; /* from the middle of the frame's top edge */
    double tilt;  /* clockwise, in radians */
} pen;

static point towards(point from, double angle, double length) {
    return (point){from.x + length * sin(angle), from.y - length * cos(angle)};
}

static point in_pixels(const pen *self, point place) {
    point turned =
        towards(towards(self->origin, self->tilt, -place.y), self->tilt + M_PI_2, place.x);
    return (point){self->frame->width / 2.0 + turned.x * self->frame->height,
                   turned.y * self->frame->height};
}

/* Draws a line with round ends and a smooth edge. */
static void line(const pen *self, point from, point to, double half_width, int grey) {
    viv_image *frame = self->frame;
    point a = in_pixels(self, from);
    point b = in_pixels(self, to);
    point along = {b.x - a.x, b.y - a.y};
    double inverse = 1 / (along.x * along.x + along.y * along.y + 1e-9);
    double reach = half_width * frame->height + 0.5;
    int64_t left = viv_max(lround(fmin(a.x, b.x) - reach), 0);
    int64_t right = viv_min(lround(fmax(a.x, b.x) + reach), frame->width - 1);
    int64_t bottom = viv_min(lround(fmax(a.y, b.y) + reach), frame->height - 1);
    for (int64_t y = viv_max(lround(fmin(a.y, b.y) - reach), 0); y <= bottom; y++) {
        uint8_t *row = frame->pixels + (size_t)y * frame->stride;
        for (int64_t x = left; x <= right; x++) {
            point off = {(double)x - a.x, (double)y - a.y};
            double share = (off.x * along.x + off.y * along.y) * inverse;
            share = share < 0 ? 0 : share > 1 ? 1 : share;
            off = (point){off.x - share * along.x, off.y - share * along.y};
            double cover = reach - sqrt(off.x * off.x + off.y * off.y);
            if (cover > 0) {
                row[x] = (uint8_t)(cover < 1 ? row[x] + (grey - row[x]) * cover : grey);
            }
        }
    }
}

static void disc(const pen *self, point middle, double radius, int grey) {
    line(self, middle, middle, radius, grey);
}

/* Angles run clockwise from the top. */
static void arc(const pen *self, point middle, double radius, double from, double to,
                double half_width, int grey) {
    const int pieces = 12;
    for (int i = 0; i < pieces; i++) {
        line(self, towards(middle, from + (to - from) * i / pieces, radius),
             towards(middle, from + (to - from) * (i + 1) / pieces, radius), half_width, grey);
    }
}

static void draw_curls(const pen *head, double radius, double widest, int count) {
    for (int i = 0; i < count; i++) {
        double angle = widest * (2.0 * i / (count - 1) - 1);
        point middle = towards((point){0, -.2}, angle, radius + .008 * sin(i * 2.4));
        disc(head, middle, .036, DARK);
        arc(head, middle, .027, angle - 2.4, angle + 1.9, .004, HAIR);
        arc(head, middle, .011, angle - 1, angle + 3, .003, HAIR);
    }
}

static void draw_head(const pen *head, double now) {
    bool blinks = fmod(now, 3.7) > 3.55;
    draw_curls(head, .19, 2.05, 15);
    line(head, (point){0, -.21}, (point){0, -.16}, .132, LIGHT);
    line(head, (point){0, -.21}, (point){0, -.16}, .125, SKIN);
    draw_curls(head, .135, 1.35, 8);
    for (int side = -1; side <= 1; side += 2) {
        point eye = {side * .05, -.19};
        arc(head, (point){eye.x, -.175}, .06, -.35, .35, .003, LIGHT);
        if (blinks) {
            arc(head, (point){eye.x, eye.y - .02}, .025, M_PI - .8, M_PI + .8, .003, LIGHT);
        } else {
            line(head, (point){eye.x, eye.y - .005}, (point){eye.x, eye.y + .005}, .01, LIGHT);
        }
    }
    arc(head, (point){0, -.158}, .016, M_PI - 1.1, M_PI + 1.1, .003, LIGHT);
    arc(head, (point){0, -.15}, .064, M_PI - .85, M_PI + .85, .004, LIGHT);
}

static void draw_body(const pen *body) {
    for (int side = -1; side <= 1; side += 2) {
        line(body, (point){side * .09, .13}, (point){side * .08, .5}, .115, WOOL);
    }
    for (int row = 0; row < 5; row++) {
        for (int i = -5; i < 5; i++) {
            double y = .15 + row * .06;
            line(body, (point){i * .034, y + (i % 2 ? .012 : -.012)},
                 (point){(i + 1) * .034, y + (i % 2 ? -.012 : .012)}, .004, STRIPE);
        }
    }
    line(body, (point){0, -.04}, (point){0, .02}, .05, LIGHT);
    line(body, (point){0, -.04}, (point){0, .02}, .044, SKIN);
    arc(body, (point){0, .01}, .075, 1.7, 2 * M_PI - 1.7, .004, STRIPE);
}

static void draw_sleeve(const pen *body, point shoulder, point elbow, point wrist) {
    for (int layer = 0; layer < 2; layer++) {
        double half_width = layer == 0 ? .056 : .049;
        line(body, shoulder, elbow, half_width, layer == 0 ? STRIPE : WOOL);
        line(body, elbow, wrist, half_width - .008, layer == 0 ? STRIPE : WOOL);
    }
}

static void draw_hand(const pen *body, point wrist, double angle) {
    static const struct {
        double angle, length;
    } fingers[] = {{-1.3, .09}, {-.5, .115}, {-.1, .125}, {.3, .115}, {.75, .095}};
    point palm = towards(wrist, angle, .055);
    for (int layer = 0; layer < 2; layer++) {
        double edge = layer == 0 ? .006 : 0;
        int grey = layer == 0 ? LIGHT : SKIN;
        disc(body, palm, .046 + edge, grey);
        for (size_t i = 0; i < sizeof fingers / sizeof *fingers; i++) {
            line(body, palm, towards(palm, angle + fingers[i].angle, fingers[i].length),
                 .013 + edge, grey);
        }
    }
}

void test_scene_draw(viv_image *frame, double now) {
    for (int y = 0; y < frame->height; y++) {
        memset(frame->pixels + (size_t)y * frame->stride, WALL, (size_t)frame->width);
    }
    /* The figure starts in the middle, lingers there, and walks out of sight. */
    double walk = 2 * remainder(now, VISIT_SECONDS) / VISIT_SECONDS;
    double shift = (frame->width / 2.0 / frame->height + 1) * pow(walk, 5) + .03 * sin(now);
    pen body = {frame, {shift, .57 + .006 * sin(2.5 * now)}, 0};
    double wave = .3 + .25 * sin(2.5 * now);
    point elbow = {.33, .23};
    point wrist = towards(elbow, wave, .22);
    draw_sleeve(&body, (point){-.17, .1}, (point){-.26, .31}, (point){-.25, .55});
    draw_sleeve(&body, (point){.17, .1}, elbow, wrist);
    draw_hand(&body, wrist, 1.3 * wave - .1);
    draw_body(&body);
    pen head = {frame, {shift, body.origin.y + .01}, .08 * sin(1.3 * now)};
    draw_head(&head, now);
}
