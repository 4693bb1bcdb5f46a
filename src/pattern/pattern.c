#include <vivace/states.h>

#include "base/error.h"
#include "pattern/bits.h"
#include "pattern/notice.h"
#include "pattern/stack.h"
#include "pattern/states.h"
#include "rule/rule.h"

#include <stdlib.h>
#include <string.h>

struct viv_pattern {
    viv_tree planes[VIV_MOST_PLANES];
    unsigned top_state;
    viv_header header;
    char *notice;
    bool one_of_several;
    char text[]; /* the header's strings */
};

/* Drops levels that have only one child. */
static viv_tree trim(viv_tree tree) {
    viv_tree inner = tree;
    for (int quadrant = 0; quadrant < 4 && inner.root && inner.root->level > VIV_TILE_LEVEL;) {
        viv_tree child = viv_tree_child(inner, quadrant++);
        if (child.root != NULL && child.root->population == inner.root->population) {
            inner = child;
            quadrant = 0;
        }
    }
    viv_node_retain(inner.root);
    viv_node_release(tree.root);
    return inner;
}

static viv_status check_header(const viv_header *header, viv_rect bounds, viv_error *error) {
    VIV_TRY(viv_check_rule(header->rule, error));
    VIV_TRY(viv_check_grid(header->grid, error));
    if (header->generation > VIV_MAX_GENERATION) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "generations end at 2^62");
    }
    return viv_check_within_grid(bounds, header->grid, error);
}

static const char *or_empty(const char *text) {
    return text != NULL ? text : "";
}

static const char *keep_text(char **store, const char *text) {
    const char *kept = *store;
    *store = stpcpy(*store, or_empty(text)) + 1;
    return kept;
}

viv_status viv_check_top_state(unsigned top_state, viv_rule rule, viv_error *error) {
    char text[VIV_RULE_TEXT_SIZE];
    return top_state < (unsigned)viv_rule_states(rule)
               ? VIV_OK
               : VIV_FAIL(error, VIV_ERR_ARGUMENT,
                          "a cell is in state %u, but %.80s has only states 0 to %d", top_state,
                          viv_rule_text(rule, (viv_grid){0}, text), viv_rule_states(rule) - 1);
}

/* A bound that is too high for the rule is first made exact. */
static viv_status check_states(const viv_tree planes[VIV_MOST_PLANES], unsigned *top_state,
                               viv_rule rule, viv_error *error) {
    if (*top_state >= (unsigned)viv_rule_states(rule)) {
        unsigned code = 0;
        VIV_TRY(viv_find_top_code(planes, &code, error));
        *top_state = viv_state_of_code(code, viv_rule_marks(rule) != VIV_NO_MARKS);
    }
    return viv_check_top_state(*top_state, rule, error);
}

viv_status viv_pattern_from_planes(viv_pattern **pattern, const viv_tree planes[VIV_MOST_PLANES],
                                   unsigned top_state, const viv_header *header, viv_error *error) {
    viv_header fields = header != NULL ? *header : (viv_header){.rule = viv_rule_life()};
    viv_status status = check_header(&fields, viv_planes_extent(planes), error);
    status = status == VIV_OK ? check_states(planes, &top_state, fields.rule, error) : status;
    viv_pattern *made = NULL;
    if (status == VIV_OK) {
        made = malloc(sizeof *made + strlen(or_empty(fields.name)) +
                      strlen(or_empty(fields.author)) + strlen(or_empty(fields.comments)) + 3);
    }
    if (made == NULL) {
        viv_planes_release(planes);
        return status != VIV_OK ? status : VIV_FAIL_MEMORY(error);
    }
    char *store = made->text;
    made->top_state = 1;
    for (int plane = 0; plane < VIV_MOST_PLANES; plane++) {
        made->planes[plane] = trim(planes[plane]);
        made->top_state = plane > 0 && planes[plane].root != NULL ? top_state : made->top_state;
    }
    made->notice = NULL;
    made->one_of_several = false;
    made->header = fields;
    made->header.name = keep_text(&store, fields.name);
    made->header.author = keep_text(&store, fields.author);
    made->header.comments = keep_text(&store, fields.comments);
    *pattern = made;
    return VIV_OK;
}

viv_status viv_pattern_from_tree(viv_pattern **pattern, viv_tree tree, const viv_header *header,
                                 viv_error *error) {
    return viv_pattern_from_planes(pattern, (viv_tree[VIV_MOST_PLANES]){tree}, 1, header, error);
}

/* A two-state rule takes the live cells alone. */
static bool keeps_states(const viv_pattern *source, const viv_header *header) {
    return viv_pattern_has_states(source) && header != NULL && viv_rule_states(header->rule) > 2;
}

viv_status viv_pattern_derive(viv_pattern **pattern, const viv_pattern *source, int64_t dx,
                              int64_t dy, const viv_header *header, viv_error *error) {
    const bool keeps = keeps_states(source, header);
    if (keeps && (viv_rule_marks(header->rule) == VIV_NO_MARKS) !=
                     (viv_rule_marks(source->header.rule) == VIV_NO_MARKS)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT,
                        "the marks of a History or Super rule are not the states of other rules; "
                        "go by way of a two-state rule, which keeps the live cells");
    }
    viv_rect moved = keeps ? viv_pattern_extent(source) : viv_pattern_bounds(source);
    if (__builtin_add_overflow(moved.x, dx, &moved.x) ||
        __builtin_add_overflow(moved.y, dy, &moved.y)) {
        moved.x = INT64_MAX;
    }
    VIV_TRY(viv_check_rect(moved, error));
    viv_tree planes[VIV_MOST_PLANES] = {{0}};
    for (int plane = 0; plane < (keeps ? VIV_MOST_PLANES : 1); plane++) {
        viv_tree old = source->planes[plane];
        planes[plane] =
            (viv_tree){viv_node_retain(old.root), old.x + (uint64_t)dx, old.y + (uint64_t)dy};
    }
    return viv_pattern_from_planes(pattern, planes, keeps ? source->top_state : 1, header, error);
}

viv_status viv_pattern_on_grid(viv_pattern **pattern, const viv_pattern *source, viv_rule rule,
                               viv_grid grid, viv_error *error) {
    VIV_TRY(viv_check_grid(grid, error));
    viv_header header = source->header;
    header.rule = rule;
    viv_rect bounds =
        keeps_states(source, &header) ? viv_pattern_extent(source) : viv_pattern_bounds(source);
    bool stays = grid.kind == VIV_GRID_PLANE || viv_grid_equal(grid, header.grid) ||
                 (header.placed && viv_rect_contains(viv_grid_area(grid), bounds));
    header.grid = grid;
    return viv_pattern_derive(pattern, source, stays ? 0 : -(bounds.width / 2) - bounds.x,
                              stays ? 0 : -(bounds.height / 2) - bounds.y, &header, error);
}

void viv_pattern_free(viv_pattern *pattern) {
    if (pattern != NULL) {
        viv_planes_release(pattern->planes);
        free(pattern->notice);
        free(pattern);
    }
}

viv_status viv_pattern_set_notice(viv_pattern *pattern, const char *notice, bool one_of_several,
                                  viv_error *error) {
    pattern->notice = strdup(notice);
    pattern->one_of_several = one_of_several;
    return pattern->notice != NULL ? VIV_OK : VIV_FAIL_MEMORY(error);
}

const char *viv_read_notice(const viv_pattern *pattern) {
    return pattern->notice;
}

bool viv_pattern_is_one_of_several(const viv_pattern *pattern) {
    return pattern->one_of_several;
}

const viv_tree *viv_pattern_tree(const viv_pattern *pattern) {
    return pattern->planes;
}

unsigned viv_pattern_top_state(const viv_pattern *pattern) {
    return pattern->top_state;
}

bool viv_pattern_has_states(const viv_pattern *pattern) {
    return pattern->top_state > 1;
}

viv_rect viv_pattern_extent(const viv_pattern *pattern) {
    return viv_planes_extent(pattern->planes);
}

viv_placed_node viv_pattern_root(const viv_pattern *pattern) {
    return viv_tree_root(pattern->planes[0]);
}

viv_point viv_pattern_first_cell(const viv_pattern *pattern) {
    int64_t top = viv_pattern_bounds(pattern).y;
    viv_tree tree = pattern->planes[0];
    while (tree.root->level > VIV_TILE_LEVEL) {
        viv_tree child = {0};
        for (int quadrant = 0; child.root == NULL || viv_tree_bounds(child).y != top; quadrant++) {
            child = viv_tree_child(tree, quadrant);
        }
        tree = child;
    }
    uint64_t row = ((const viv_leaf *)tree.root)->rows[tree.root->top];
    return (viv_point){(int64_t)(tree.x + (uint64_t)__builtin_ctzll(row)), top};
}

const viv_header *viv_pattern_header(const viv_pattern *pattern) {
    return &pattern->header;
}

viv_count viv_pattern_population(const viv_pattern *pattern) {
    return viv_count_from(pattern->planes[0].root != NULL ? pattern->planes[0].root->population
                                                          : 0);
}

viv_rect viv_pattern_bounds(const viv_pattern *pattern) {
    return viv_tree_bounds(pattern->planes[0]);
}

static void read_tile(viv_tree tile, viv_rect common, viv_bitmap *bitmap) {
    const uint64_t *rows = ((const viv_leaf *)tile.root)->rows + ((uint64_t)common.y - tile.y);
    uint64_t skipped = (uint64_t)common.x - tile.x;
    uint64_t mask = viv_low_bits(common.width);
    int64_t column = common.x - bitmap->area.x;
    int64_t shift = column % 64;
    uint64_t *first = viv_bitmap_row(bitmap, common.y) + column / 64;
    for (int64_t i = 0; i < common.height; i++) {
        uint64_t *words = first + (size_t)i * bitmap->stride;
        uint64_t cells = rows[i] >> skipped & mask;
        words[0] |= cells << shift;
        if (shift + common.width > 64) {
            words[1] |= cells >> (64 - shift);
        }
    }
}

static void read_tree(viv_tree tree, viv_bitmap *bitmap) {
    viv_rect common = viv_rect_intersect(viv_tree_bounds(tree), bitmap->area);
    if (viv_rect_is_empty(common)) {
        return;
    }
    if (tree.root->level == VIV_TILE_LEVEL) {
        read_tile(tree, common, bitmap);
        return;
    }
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        read_tree(viv_tree_child(tree, quadrant), bitmap);
    }
}

void viv_pattern_read(const viv_pattern *pattern, viv_bitmap *bitmap) {
    viv_bitmap_clear(bitmap);
    read_tree(pattern->planes[0], bitmap);
}
