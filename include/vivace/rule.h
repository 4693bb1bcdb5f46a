/* Rules, and the grids that they run on.
 *
 * A rule is written as in Golly: B36/S23, B2-a/S12, B2/S34H, W30, MAP and its digits, or a common
 * name. Rules with more states (states.h) are too: LifeHistory, 345/2/4, R5,C2,S33-57,B34-45 or
 * WireWorld. A suffix gives the grid: :T100,80 is a torus, and :P100,80 a box.
 *
 * Under a rule with B0 empty space comes alive. Patterns and universes then hold the cells that
 * differ from the background, and those are what the library calls live. */
#ifndef VIVACE_RULE_H
#define VIVACE_RULE_H

#include <vivace/bitmap.h>
#include <vivace/symmetry.h>

/* In a Life-like rule, bit n is set if a cell with n live neighbours is born, or survives. */
typedef struct viv_rule {
    uint16_t birth, survival;
    /* This holds the other families of rules, and is private. It counts only in a rule whose
     * `birth` is above 511, so a Life-like rule need not fill it in. */
    struct {
        uint8_t family, neighbourhood;
        uint8_t marks; /* History or Super */
        uint16_t states, range;
        uint64_t transitions[8]; /* a 3x3 block's truth table, or eight intervals of counts */
        const void *definition;  /* what has no fixed size, such as weights or a rule tree */
    } extension;
} viv_rule;

typedef enum viv_neighbourhood {
    VIV_MOORE,
    VIV_HEXAGONAL, /* without the north-east and south-west cells */
    VIV_VON_NEUMANN
} viv_neighbourhood;

/* Marks are further states that label the cells of a two-state rule, as in LifeHistory. */
typedef enum viv_marks {
    VIV_NO_MARKS,
    VIV_HISTORY,
    VIV_SUPER
} viv_marks;

typedef enum viv_grid_kind {
    VIV_GRID_PLANE,
    VIV_GRID_TORUS,
    VIV_GRID_BOX,
    VIV_GRID_SHIFTED_TORUS,
    VIV_GRID_KLEIN_BOTTLE,
    VIV_GRID_CROSS_SURFACE,
    VIV_GRID_SPHERE,
    VIV_GRID_TUBE, /* a torus whose width or height is 0, which means endless */
    VIV_GRID_STRIP /* a box of that kind */
} viv_grid_kind;

/* All zero is the unbounded plane. */
typedef struct viv_grid {
    viv_grid_kind kind;
    int64_t width, height;
    /* These count only on a shifted torus or a Klein bottle. The top and bottom edges join with
     * the shift, and with a Klein bottle's twist. If `sideways`, the left and right edges do. */
    int64_t shift;
    bool sideways;
} viv_grid;

/* The longest side of a grid, as in Golly. */
#define VIV_MAX_GRID_SIDE INT64_C(2000000000)

enum {
    VIV_RULE_TEXT_SIZE = 2112,
    VIV_MOST_STATES = 256,
    VIV_RULE_BLOCKS = 512 /* the ways to fill a 3x3 block of cells */
};

/* B3/S23. */
VIV_API viv_rule viv_rule_life(void);
/* Makes the rule for which viv_rule_next_state gives these states, in its simplest spelling. */
VIV_API viv_rule viv_rule_from_table(const bool next_states[VIV_RULE_BLOCKS]);
/* Rules are equal if they have the same canonical spelling. */
VIV_API bool viv_rule_equal(viv_rule a, viv_rule b);
VIV_API viv_neighbourhood viv_rule_neighbourhood(viv_rule rule);
/* 2 to VIV_MOST_STATES. */
VIV_API int viv_rule_states(viv_rule rule);
/* How far away a cell's neighbours can be. */
VIV_API int viv_rule_range(viv_rule rule);
VIV_API viv_marks viv_rule_marks(viv_rule rule);
/* Adds, changes or drops the marks of a two-state rule. Other rules stay as they are. */
VIV_API viv_rule viv_rule_with_marks(viv_rule rule, viv_marks marks);
/* Gives a state's colour as 0xRRGGBB, or false if the rule's file has none for it. */
VIV_API bool viv_rule_colour(viv_rule rule, int state, uint32_t *colour);
/* Gives a cell's true next state. Bit 3 y + x of `block` is that cell of the 3x3 around it. Under
 * Generations or marks this is for the live cells, and it is false for a table or a longer range.
 */
VIV_API bool viv_rule_next_state(viv_rule rule, unsigned block);
/* Tells whether empty space is alive in that generation, which takes a rule with B0. */
VIV_API bool viv_rule_background(viv_rule rule, uint64_t generation);
/* Tells whether patterns behave the same when they are turned or flipped in this way. */
VIV_API bool viv_rule_has_symmetry(viv_rule rule, viv_symmetry symmetry);
/* The grid is the plane if there is no suffix. Rules that are not supported are refused by name,
 * with VIV_ERR_UNSUPPORTED. */
VIV_API viv_status viv_rule_parse(const char *text, viv_rule *rule, viv_grid *grid,
                                  viv_error *error);
/* This also looks for a rule's .rule file in the folders, whose list ends with NULL. */
VIV_API viv_status viv_rule_find(const char *text, const char *const *folders, viv_rule *rule,
                                 viv_grid *grid, viv_error *error);
/* Writes the canonical spelling with the grid's suffix, and returns `text`. */
VIV_API const char *viv_rule_text(viv_rule rule, viv_grid grid, char text[VIV_RULE_TEXT_SIZE]);

VIV_API bool viv_grid_equal(viv_grid a, viv_grid b);
/* Reads "plane", or a name and a size: "torus:30x20", "box:30x20", "torus:30+5x20",
 * "klein:30*x20", "cross:30x20", "sphere:30", "tube:0x20" or "strip:30x0". */
VIV_API viv_status viv_grid_parse(const char *text, viv_grid *grid, viv_error *error);
/* The grid's cells. They start at (-(width / 2), -(height / 2)).
 * An endless side is as long as the plane's. */
VIV_API viv_rect viv_grid_area(viv_grid grid);

#endif
