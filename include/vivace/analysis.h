/* What a pattern is, and what it becomes.
 *
 * viv_analyse steps a universe until it can prove one of three things: the whole pattern repeats;
 * it is nothing but periodic objects that will never affect each other; or it is a gun, a puffer or
 * the like, which goes on for ever. In the first two cases it leaves the universe at the first
 * generation at which that was so. docs/analysis.md has the definitions and the limits.
 * Under a History or Super rule it goes by the live cells. Under other rules with more states or a
 * longer range it proves only the first, state for state, and gives no details.
 *
 * Ash is split into objects as Catagolue does it: into the most parts that would each run just the
 * same alone. So a bi-block is two blocks, and a traffic light four blinkers. */
#ifndef VIVACE_ANALYSIS_H
#define VIVACE_ANALYSIS_H

#include <vivace/universe.h>

typedef enum viv_kind {
    VIV_KIND_UNKNOWN, /* still changing when the generations, the work or the time ran out */
    VIV_KIND_GROWING, /* it is proved to gain the same cells in each period */
    VIV_KIND_EMPTY,
    VIV_KIND_STILL_LIFE,
    VIV_KIND_OSCILLATOR,
    VIV_KIND_SPACESHIP,
    VIV_KIND_MIXED,     /* periodic objects that drift apart */
    VIV_KIND_UNSTABLE,  /* settles in fewer than 100 generations */
    VIV_KIND_METHUSELAH /* settles later */
} viv_kind;

/* What the population was seen to do. None of these is a proof. */
typedef enum viv_trend {
    VIV_TREND_NONE,
    VIV_TREND_LINEAR,
    VIV_TREND_QUADRATIC,
    VIV_TREND_SAWTOOTH /* it rises ever higher, and falls back in between */
} viv_trend;

/* The same cells come back after `period` generations, moved by (dx, dy). */
typedef struct viv_motion {
    uint64_t period;
    int64_t dx, dy;
} viv_motion;

typedef struct viv_census_row {
    char *apgcode; /* "ov_" and the prefix, such as ov_p177, for an object that is too large */
    uint64_t count;
    bool moves;
    /* Only in an emitter's output, where ships of different headings have rows of their own. */
    viv_motion motion;
} viv_census_row;

/* Of a still life, an oscillator or a spaceship, as the Life Lexicon defines them. */
typedef struct viv_properties {
    uint64_t mod; /* the generations until it is back, perhaps turned or mirrored */
    double heat;  /* the cells that change in a generation, on average */
    uint64_t min_population, max_population;
    viv_rect envelope;    /* the bounding box of the phases of one period */
    const char *symmetry; /* Catagolue's name for it, such as "C1" or "D4_+2" */
    /* These are 0 for a spaceship. */
    uint64_t rotor, stator;
    double volatility, strict_volatility;
} viv_properties;

typedef enum viv_emitter_kind {
    VIV_EMITTER_GUN,           /* stays put, and emits ships */
    VIV_EMITTER_RAKE,          /* moves, and emits only ships */
    VIV_EMITTER_PUFFER,        /* moves, and leaves other objects */
    VIV_EMITTER_WICKSTRETCHER, /* lengthens a trail that does not come apart into objects */
    VIV_EMITTER_GROWING_SHIP   /* its back end follows its front end, more slowly */
} viv_emitter_kind;

/* Something that is proved to repeat for ever, and to add to a trail in each period. */
typedef struct viv_emitter {
    viv_emitter_kind kind;
    viv_motion motion;
    bool has_output;        /* false if the trail is not made of separate objects */
    viv_census_row *output; /* of one period */
    size_t output_rows;
} viv_emitter;

/* An object at the generation at which the pattern settled. */
typedef struct viv_located_object {
    const char *apgcode; /* that of its row in the census */
    viv_rect bounds;
    viv_motion motion;
    /* For a ship, unless they pass 2^63. Neither changes as it flies; see docs/analysis.md. */
    bool has_lane;
    int64_t lane, timing;
} viv_located_object;

/* For a pattern that is nothing but gliders, whatever they go on to do. */
typedef struct viv_gliders {
    uint64_t count;   /* 0 for any other pattern */
    uint64_t from[4]; /* the north-west, north-east, south-west and south-east */
    bool rewindable;  /* they could have come from any distance without affecting each other */
    bool rewinding_is_known; /* false if they pass each other too often for the limit on work */
} viv_gliders;

typedef struct viv_analysis {
    viv_kind kind;
    /* For a still life, oscillator or spaceship; `period` is 0 if it passes 2^62. When growing,
     * `period` is the number of generations in which `growth` cells are gained. */
    viv_motion motion;
    char *apgcode; /* of the whole still life, oscillator or spaceship, or NULL */
    uint64_t growth;
    /* From the start until it settled; or, if it has not, how many were watched. */
    uint64_t generations;
    /* What is left, commonest first. There is none for ash that is too large to list, or that
     * touches the edge of a torus or box. */
    bool has_census;
    viv_census_row *census;
    size_t census_rows;

    viv_trend trend;        /* for a pattern that has not settled */
    uint64_t growth_period; /* With a linear trend, `growth` cells were gained in each of these. */
    bool has_properties;
    viv_properties properties;
    /* The one that gains the most cells comes first. There are none if they could not be told
     * apart.
     */
    viv_emitter *emitters;
    size_t emitter_count;
    viv_located_object *objects; /* with `locate_objects`, if there is a census */
    size_t object_count;
    viv_gliders gliders;
    /* A sentence on the limit that left the kind unknown, or left something out; or NULL. */
    const char *limit;
} viv_analysis;

typedef struct viv_analysis_options {
    uint64_t generations; /* the most to watch; 0 is no limit */
    double deadline;      /* to give up at, unless it has settled by then */
    bool outlast_growth;  /* step on to the limit, even if it grows for ever */
    /* Optional. Called a few times a second with the generation reached. */
    void (*progress)(void *context, uint64_t generation);
    void *context;
    /* Optional. Earlier cells from which the universe has evolved. The analysis is then theirs, and
     * counts generations from them, but need not step again what lies between. */
    const viv_pattern *origin;
    /* Gives up after a few seconds' work. It is counted in cells and generations, so every machine
     * gives the same result. */
    bool limit_work;
    double effort;       /* multiplies that work, and the size of what is described; 0 is 1 */
    bool only_verdict;   /* leaves out the apgcode, census, properties and gliders */
    bool locate_objects; /* lists every object of the census */
} viv_analysis_options;

VIV_API viv_status viv_analyse(viv_analysis *analysis, viv_universe *universe,
                               const viv_analysis_options *options, viv_error *error);
VIV_API void viv_analysis_free(viv_analysis *analysis);

/* "still life", "oscillator" and so on. These three give NULL for a value that is out of range. */
VIV_API const char *viv_kind_name(viv_kind kind);
/* "linear", "quadratic" or "sawtooth"; NULL for VIV_TREND_NONE. */
VIV_API const char *viv_trend_name(viv_trend trend);
/* "gun", "rake", "puffer", "wickstretcher", "growing spaceship" or "other". */
VIV_API const char *viv_emitter_kind_name(viv_emitter_kind kind);

enum {
    VIV_SPEED_TEXT_SIZE = 96
};

/* As Life users write it: "c/4 diagonal", "2c/5 orthogonal", "(23,5)c/79". Returns `text`. */
VIV_API const char *viv_speed_text(viv_motion motion, char text[VIV_SPEED_TEXT_SIZE]);
/* The same, but on hexagons if the rule has them. */
VIV_API const char *viv_speed_text_under(viv_rule rule, viv_motion motion,
                                         char text[VIV_SPEED_TEXT_SIZE]);
/* "N", "NE" and so on, where north is up; "NNE" and the like if it is oblique; NULL at rest. */
VIV_API const char *viv_heading_name(viv_motion motion);

#endif
