/* A flash meter counts the transitions of one place on the screen, as WCAG defines them. A flash is
 * two opposing transitions, in relative luminance or in a saturated red. */
#ifndef VIV_SCENE_SHOW_FLASH_METER_H
#define VIV_SCENE_SHOW_FLASH_METER_H

#include <stdbool.h>
#include <stdint.h>

enum {
    FLASH_LIGHT,
    FLASH_RED,
    FLASH_KINDS,
    FLASH_FULL = 1 << 16,    /* a channel's linear light at its brightest */
    FLASH_LEAST_CHANGE = 25, /* Levels run to 255, and WCAG counts changes from 0.1. */
    FLASH_BRIGHTEST = 204 + FLASH_LEAST_CHANGE, /* Changes wholly above 0.8 do not count. */
    FLASH_HISTORY = 32
};

typedef struct flash_meter {
    uint32_t history;  /* Bit n is set if a transition ended n frames ago. */
    uint8_t low, high; /* the extremes since the last change */
    int8_t direction;  /* of the last transition */
    uint8_t level;     /* of the frame that is being judged */
} flash_meter;

/* Each channel is linear, up to FLASH_FULL. */
typedef struct flash_colour {
    uint32_t red, green, blue;
} flash_colour;

static inline uint8_t flash_light_level(flash_colour colour) {
    uint32_t level = (2126 * colour.red + 7152 * colour.green + 722 * colour.blue) /
                     (10000 * (FLASH_FULL / 255));
    return (uint8_t)(level < FLASH_BRIGHTEST ? level : FLASH_BRIGHTEST);
}

/* WCAG 2.2 counts a large change of hue to or from a saturated red, and 2.0 a change of 1/16 in
 * R - G - B. This level changes enough for either. */
static inline uint8_t flash_red_level(flash_colour colour) {
    uint32_t rest = colour.green + colour.blue;
    if (colour.red == 0 || colour.red < 4 * rest) {
        return 0;
    }
    uint32_t level =
        FLASH_LEAST_CHANGE + (colour.red - rest) * 16 * (FLASH_LEAST_CHANGE + 1) / FLASH_FULL;
    return (uint8_t)(level < UINT8_MAX ? level : UINT8_MAX);
}

/* Gives 1 if the level has risen enough to count, -1 if it has fallen, or else 0. */
static inline int8_t flash_meter_change(const flash_meter *meter) {
    return (int8_t)((meter->level >= meter->low + FLASH_LEAST_CHANGE) -
                    (meter->level + FLASH_LEAST_CHANGE <= meter->high));
}

/* Gives the history with this frame in it. A change in the same direction as the last one only
 * makes that transition end later. */
static inline uint32_t flash_meter_history(const flash_meter *meter, int change) {
    uint32_t history = meter->history << 1;
    return change == 0 ? history
                       : (change == meter->direction ? history & (history - 1) : history) | 1;
}

/* `counted` is the meter's change, or 0 if that is exempt. */
static inline void flash_meter_advance(flash_meter *meter, int counted) {
    bool changed = flash_meter_change(meter) != 0;
    meter->history = flash_meter_history(meter, counted);
    meter->direction = (int8_t)(counted != 0 ? counted : meter->direction);
    meter->low = changed || meter->level < meter->low ? meter->level : meter->low;
    meter->high = changed || meter->level > meter->high ? meter->level : meter->high;
}

#endif
