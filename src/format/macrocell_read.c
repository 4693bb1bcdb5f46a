/* Reading Golly's macrocell format: a quadtree with a line for each node, children first.
 *
 * Each line becomes one value, which is 0 for an empty node. Up to 8x8 cells it is the cells, a
 * byte for each row. From a tile up to the size of the plane it is a node of the pattern's own
 * tree, so what the file shares stays shared. At other levels it numbers a list of four children,
 * from 1. Each bit plane of the states has a parser of its own, which sees every line. */
#include "base/error.h"
#include "base/list.h"
#include "format/dots.h"
#include "format/inline_rule.h"
#include "format/talk.h"
#include "pattern/bits.h"

#include <stdlib.h>

enum {
    BLOCK_LEVEL = 3,
    PLANE_LEVEL = 63,
    DEEPEST_LEVEL = 255
};

typedef union value {
    uint64_t number;
    viv_node *node;
} value;

typedef struct family {
    uint32_t lines[4];
} family;

typedef struct parser {
    viv_reader *reader;
    VIV_LIST(value) values; /* by line, where 0 is the empty node of any level */
    VIV_LIST(uint8_t) levels;
    VIV_LIST(family) families;
    int highest_before_last;
} parser;

typedef struct parsers {
    viv_reader *reader;
    parser planes[VIV_MOST_PLANES];
    int count; /* of the planes that a cell has needed */
    bool timeline;
} parsers;

static value value_of(const parser *state, size_t line) {
    return state->values.at[line];
}

static int level_of(const parser *state, size_t line) {
    return state->levels.at[line];
}

static uint32_t child_of(const parser *state, size_t line, int quadrant) {
    uint64_t number = value_of(state, line).number;
    return number == 0 ? 0 : state->families.at[number - 1].lines[quadrant];
}

static bool is_tree_level(int level) {
    return level >= VIV_TILE_LEVEL && level < PLANE_LEVEL;
}

static viv_status add_line(parser *state, int level, value made) {
    viv_error *error = state->reader->error;
    if (state->levels.count > 0) {
        state->highest_before_last =
            (int)viv_max(state->highest_before_last, level_of(state, state->levels.count - 1));
    }
    if (state->levels.count == UINT32_MAX) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "there can be at most 2^32 - 1 nodes");
    }
    VIV_TRY(VIV_APPEND(&state->levels, (uint8_t)level, error));
    return VIV_APPEND(&state->values, made, error);
}

/* Draws a node smaller than a tile, with its corner at (x, y) of the rows. */
static void draw(const parser *state, size_t line, uint64_t *rows, int x, int y) {
    int level = level_of(state, line);
    if (level <= BLOCK_LEVEL) {
        for (uint64_t cells = value_of(state, line).number; cells != 0; cells >>= 8) {
            rows[y++] |= (cells & 0xff) << x;
        }
        return;
    }
    for (int quadrant = 0, half = 1 << (level - 1); quadrant < 4; quadrant++) {
        draw(state, child_of(state, line, quadrant), rows, x + quadrant % 2 * half,
             y + quadrant / 2 * half);
    }
}

static viv_status make_node(const parser *state, int level, family children, viv_node **made) {
    viv_node *node = NULL;
    VIV_TRY(viv_builder_new_node(&state->reader->pen.builder, level, &node, state->reader->error));
    for (int quadrant = 0, half = VIV_TILE_SIDE / 2; quadrant < 4; quadrant++) {
        uint32_t line = children.lines[quadrant];
        if (level == VIV_TILE_LEVEL) {
            draw(state, line, ((viv_leaf *)node)->rows, quadrant % 2 * half, quadrant / 2 * half);
        } else {
            ((viv_branch *)node)->children[quadrant] = viv_node_retain(value_of(state, line).node);
        }
    }
    *made = viv_node_finish(node);
    return VIV_OK;
}

static viv_status add_parent(parser *state, int level, family children) {
    value made = {0};
    bool empty = true;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        uint64_t child = value_of(state, children.lines[quadrant]).number;
        empty &= child == 0;
        if (level <= BLOCK_LEVEL) {
            made.number |= child << ((quadrant % 2 + quadrant / 2 * 8) << (level - 1));
        }
    }
    if (!empty && is_tree_level(level)) {
        VIV_TRY(make_node(state, level, children, &made.node));
    } else if (!empty && level > BLOCK_LEVEL) {
        VIV_TRY(VIV_APPEND(&state->families, children, state->reader->error));
        made.number = state->families.count;
    }
    viv_status status = add_line(state, level, made);
    if (status != VIV_OK && is_tree_level(level)) {
        viv_node_release(made.node);
    }
    return status;
}

/* The new plane is empty in all the lines so far. */
static viv_status add_plane(parsers *all) {
    viv_account *account = &all->reader->pen.builder.account;
    parser *state = &all->planes[all->count++];
    *state = (parser){.reader = all->reader,
                      .values.account = account,
                      .levels.account = account,
                      .families.account = account};
    VIV_TRY(add_line(state, 0, (value){0}));
    for (size_t line = 1; line < all->planes->levels.count; line++) {
        VIV_TRY(add_line(state, level_of(all->planes, line), (value){0}));
    }
    return VIV_OK;
}

/* Multi-state algorithms, as for LifeHistory, end in 2x2 squares of states. */
static viv_status add_states(parsers *all, const int64_t states[4]) {
    unsigned codes[4];
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        VIV_TRY(viv_reader_code_state(all->reader, states[quadrant], &codes[quadrant]));
        while (codes[quadrant] >> all->count != 0) {
            VIV_TRY(add_plane(all));
        }
    }
    for (int plane = 0; plane < all->count; plane++) {
        value made = {0};
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            made.number |= (uint64_t)(codes[quadrant] >> plane & 1)
                           << (quadrant % 2 + quadrant / 2 * 8);
        }
        VIV_TRY(add_line(&all->planes[plane], 1, made));
    }
    return VIV_OK;
}

static viv_status read_branch(parsers *all, viv_span line) {
    const parser *state = all->planes;
    viv_error *error = state->reader->error;
    viv_span rest = line;
    int64_t numbers[5];
    bool sound = true;
    for (int i = 0; i < 5 && sound; i++) {
        sound = viv_take_integer(&rest, &numbers[i]) && numbers[i] >= (i == 0);
    }
    if (!sound || !viv_made_of(rest, "")) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX,
                        "'%.*s' is not a macrocell node, which is a level and four children",
                        VIV_QUOTE(line));
    }
    if (numbers[0] > DEEPEST_LEVEL) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "a macrocell node's level can be at most %d",
                        DEEPEST_LEVEL);
    }
    int level = (int)numbers[0];
    if (level == 1) {
        return add_states(all, numbers + 1);
    }
    family children;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        size_t child = (size_t)numbers[1 + quadrant];
        if (child >= state->values.count || (child != 0 && level_of(state, child) != level - 1)) {
            return VIV_FAIL(error, VIV_ERR_SYNTAX, "node %zu is not an earlier node of level %d",
                            child, level - 1);
        }
        children.lines[quadrant] = (uint32_t)child;
    }
    for (int plane = 0; plane < all->count; plane++) {
        VIV_TRY(add_parent(&all->planes[plane], level, children));
    }
    return VIV_OK;
}

/* Reads a leaf of 8x8 cells, such as ".**$**$.*$". */
static viv_status read_block(parsers *state, viv_span line) {
    uint64_t cells = 0;
    if (!viv_dots_read_block(line, state->reader->source.text.end, &cells)) {
        return VIV_FAIL(state->reader->error, VIV_ERR_SYNTAX,
                        "'%.*s' is not a macrocell leaf, which is 8x8 cells in '.', '*' and '$'",
                        VIV_QUOTE(line));
    }
    for (int plane = 0; plane < state->count; plane++) {
        VIV_TRY(add_line(&state->planes[plane], BLOCK_LEVEL, (value){plane == 0 ? cells : 0}));
    }
    return VIV_OK;
}

static viv_status read_hash_line(parsers *state, viv_span line) {
    viv_span rest = line;
    if (viv_take_word(&rest, "#G")) {
        VIV_TRY(viv_reader_set_generation(state->reader, rest));
    } else if (viv_take_word(&rest, "#FRAME") || viv_take_word(&rest, "#FRAMES")) {
        state->timeline = true;
    } else {
        bool is_rule = false;
        VIV_TRY(viv_keep_inline_rule(state->reader, line, &is_rule));
        return is_rule ? VIV_OK : viv_reader_read_hash_line(state->reader, line);
    }
    return viv_reader_pass_line(state->reader, line);
}

static viv_status read_lines(parsers *state) {
    viv_reader *reader = state->reader;
    bool signed_already = false;
    for (viv_span line; viv_reader_next_line(reader, &line);) {
        bool is_node =
            viv_is_digit(*line.at) || *line.at == '.' || *line.at == '*' || *line.at == '$';
        if (!is_node && viv_next_pattern_starts(reader, &line)) {
            break;
        }
        viv_span rest = line;
        viv_skip_blanks(&rest);
        if (*rest.at == '#') {
            VIV_TRY(read_hash_line(state, line));
            continue;
        }
        if (!signed_already && viv_starts_with(rest, "[M2]")) {
            signed_already = true;
        } else {
            reader->progress = VIV_IN_CELLS;
            VIV_TRY(viv_is_digit(*rest.at) ? read_branch(state, rest) : read_block(state, rest));
        }
        VIV_TRY(viv_reader_pass_line(reader, line));
    }
    return VIV_OK;
}

/* A root may be larger than the plane, if all that lies outside it is empty. */
static viv_status shrink_to_plane(const parser *state, size_t root, family *quarters) {
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        uint32_t line = child_of(state, root, quadrant);
        for (int level = level_of(state, root); level > PLANE_LEVEL; level--) {
            for (int outer = 0; outer < 4; outer++) {
                if (outer != 3 - quadrant &&
                    value_of(state, child_of(state, line, outer)).number != 0) {
                    return VIV_FAIL_OFF_THE_PLANE(state->reader->error);
                }
            }
            line = child_of(state, line, 3 - quadrant);
        }
        quarters->lines[quadrant] = line;
    }
    return VIV_OK;
}

static viv_status make_root(const parser *state, size_t root, viv_node **node) {
    int level = level_of(state, root);
    if (is_tree_level(level)) {
        *node = viv_node_retain(value_of(state, root).node);
        return VIV_OK;
    }
    if (level >= PLANE_LEVEL) {
        family quarters;
        VIV_TRY(shrink_to_plane(state, root, &quarters));
        return make_node(state, PLANE_LEVEL, quarters, node);
    }
    viv_node *tile = NULL;
    VIV_TRY(viv_builder_new_node(&state->reader->pen.builder, VIV_TILE_LEVEL, &tile,
                                 state->reader->error));
    draw(state, root, ((viv_leaf *)tile)->rows, 0, 0);
    *node = viv_node_finish(tile);
    return VIV_OK;
}

static viv_status take_tree(const parser *state, size_t root, viv_tree *tree) {
    VIV_TRY(make_root(state, root, &tree->root));
    /* The root's south-east child starts at (0, 1). */
    uint64_t half = UINT64_C(1) << (viv_min(level_of(state, root), PLANE_LEVEL) - 1);
    tree->x = -half;
    tree->y = 1 - half;
    const viv_node *node = tree->root;
    if (node != NULL && node->level == PLANE_LEVEL &&
        (node->left == 0 || node->bottom == 2 * half - 1)) {
        return VIV_FAIL_OFF_THE_PLANE(state->reader->error);
    }
    return VIV_OK;
}

static viv_status take_planes(const parsers *all) {
    const parser *state = all->planes;
    viv_reader *reader = all->reader;
    size_t root = state->values.count - 1;
    if (root == 0) {
        return VIV_OK;
    }
    /* A file that was cut off still ends in a sound tree, but has other nodes of that level. */
    if (level_of(state, root) <= state->highest_before_last && !all->timeline) {
        return VIV_FAIL(reader->error, VIV_ERR_SYNTAX,
                        "the macrocell file is cut off: its last node is not its root");
    }
    if (all->timeline) {
        viv_reader_add_notice(reader, "it holds a timeline, whose earlier frames are dropped");
    }
    reader->lineless = true;
    for (int plane = 0; plane < all->count; plane++) {
        VIV_TRY(take_tree(&all->planes[plane], root, &reader->planes[plane]));
    }
    return VIV_OK;
}

static void free_parser(parser *state) {
    for (size_t line = 0; line < state->values.count; line++) {
        if (is_tree_level(level_of(state, line))) {
            viv_node_release(value_of(state, line).node);
        }
    }
    VIV_FREE_LIST(&state->values);
    VIV_FREE_LIST(&state->levels);
    VIV_FREE_LIST(&state->families);
}

viv_status viv_read_macrocell(viv_reader *reader) {
    parsers all = {.reader = reader};
    reader->header.placed = true;
    viv_status status = add_plane(&all);
    if (status == VIV_OK) {
        status = read_lines(&all);
    }
    if (status == VIV_OK) {
        status = take_planes(&all);
    }
    for (int plane = 0; plane < all.count; plane++) {
        free_parser(&all.planes[plane]);
    }
    return status;
}
