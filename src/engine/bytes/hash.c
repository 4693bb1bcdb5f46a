/* HashLife for more states. A step is a series of descents, which grow longer while they are quick,
 * or while short steps are a notable part of their work. */
#include "engine/bytes/bytes.h"
#include "engine/bytes/tree.h"

enum {
    FIRST_INCREMENT = 16,
    /* A descent stops after this much work, for the deadline and the cancel token. */
    SLICE_WORK = 1 << 19,
    LEAST_SLICE_WORK = 1 << 16,
    QUICK_WORK = 1 << 24,
    SHORT_WORK_SHARE = 32,
    SUMMARY_SHARE = 8
};

static const uint64_t SOFT_LIMIT = 200 << 20;

static viv_status start(void *engine, const viv_engine_setup *setup, viv_error *error) {
    viv_state_tree *tree = engine;
    tree->limits = setup->options.limits;
    tree->code = setup->code;
    tree->soft_limit = SOFT_LIMIT;
    tree->summary_account = viv_account_of(&tree->limits);
    tree->summary_account.limit /= SUMMARY_SHARE;
    tree->summaries = viv_table_of(1, sizeof(viv_node), &tree->summary_account);
    viv_tree_set_root(tree, viv_tree_square(tree, 0, VIV_LOWEST_ROOT_LEVEL));
    viv_limits rest = tree->limits;
    rest.memory -= tree->summary_account.limit;
    VIV_TRY(viv_leaf_form_of(&tree->form, setup, error));
    return viv_nodes_open(&tree->nodes, tree->form.bytes, &rest, error);
}

static void close_engine(void *engine) {
    viv_state_tree *tree = engine;
    viv_table_free(&tree->summaries);
    viv_nodes_close(&tree->nodes);
}

static uint64_t next_gain(const void *engine) {
    const viv_state_tree *tree = engine;
    return tree->descent.generations != 0 ? tree->descent.generations
           : tree->increment != 0         ? tree->increment
                                          : FIRST_INCREMENT;
}

static void begin_descent(viv_state_tree *tree, uint64_t remaining) {
    viv_tree_set_root(tree, viv_root_square(tree));
    tree->increment = next_gain(tree);
    tree->descent.generations = remaining / 2 < tree->increment ? remaining : tree->increment;
    tree->descent.first_work = tree->work;
    tree->descent.short_work = 0;
}

static void lengthen_descents(viv_state_tree *tree) {
    const uint64_t work = tree->work - tree->descent.first_work;
    if (tree->descent.generations >= tree->increment && tree->increment < VIV_MAX_GENERATION / 4) {
        tree->increment *= 4 * tree->descent.short_work > work                  ? 4
                           : SHORT_WORK_SHARE * tree->descent.short_work > work ? 2
                           : work < QUICK_WORK                                  ? 2
                                                                                : 1;
    }
}

/* Gives up the descent, but keeps its results. Returns false if none can be shorter. */
static bool shorten_descents(viv_state_tree *tree) {
    const uint64_t tried = tree->descent.generations;
    viv_tree_set_root(tree, viv_root_square(tree));
    tree->increment = tried > 1 ? UINT64_C(1) << (62 - __builtin_clzll(tried)) : 1;
    return tried > 1;
}

/* Does a slice of work, and takes any generations that it completes from `*remaining`. */
static viv_status work_on_descent(viv_state_tree *tree, uint64_t *remaining, viv_error *error) {
    if (tree->descent.generations == 0 || tree->descent.generations > *remaining) {
        begin_descent(tree, *remaining);
    }
    VIV_TRY(viv_tree_make_room(tree, error));
    const uint64_t generations = tree->descent.generations;
    viv_state_square square = viv_root_square(tree);
    while (square.level < VIV_TOP_LEVEL && generations > UINT64_C(1) << (square.level - 1)) {
        square = viv_tree_widen(tree, square);
    }
    /* The result is half as wide, and must have room for the cells to spread. */
    square = viv_tree_widen(tree, viv_tree_widen(tree, square));
    if (!viv_nodes_have_room(&tree->nodes)) {
        return VIV_OK;
    }
    const viv_node_id result = viv_tree_advance(tree, square.id, square.level, generations);
    if (result == VIV_NO_NODE) {
        return VIV_OK;
    }
    square = viv_tree_trim(tree, viv_tree_square(tree, result, square.level - 1));
    VIV_TRY(viv_tree_check_on_plane(tree, square, error));
    lengthen_descents(tree);
    viv_tree_set_root(tree, square);
    *remaining -= generations;
    return VIV_OK;
}

static viv_status step_for(void *engine, uint64_t *generations, uint64_t work, double deadline,
                           viv_error *error) {
    viv_state_tree *tree = engine;
    uint64_t remaining = *generations;
    viv_status status = VIV_OK;
    const uint64_t first_work = tree->work;
    while (remaining > 0 && tree->work - first_work < work && status == VIV_OK) {
        const uint64_t before = tree->work;
        const uint64_t left = work - (before - first_work);
        tree->last_work = before + (left > SLICE_WORK ? SLICE_WORK : left + LEAST_SLICE_WORK);
        status = viv_check_cancel(tree->limits.cancel, error);
        if (status == VIV_OK && tree->held[0] == 0) {
            remaining = 0;
        } else if (status == VIV_OK) {
            status = work_on_descent(tree, &remaining, error);
        }
        /* A shorter descent may stay on the plane, or within the budget. */
        if ((status == VIV_ERR_LIMIT || status == VIV_ERR_MEMORY) && shorten_descents(tree)) {
            status = VIV_OK;
        }
        if (tree->form.loop != NULL) {
            viv_rule_code_note_work(tree->code, (tree->work - before) / 4);
        }
        if (deadline != VIV_NO_DEADLINE && viv_now() >= deadline) {
            break;
        }
    }
    *generations -= remaining;
    return status;
}

static void drop_caches(void *engine) {
    viv_state_tree *tree = engine;
    viv_tree_set_root(tree, viv_root_square(tree));
    viv_tree_collect(tree, false);
    viv_nodes_shrink(&tree->nodes);
}

static uint64_t bytes_held(const void *engine) {
    const viv_state_tree *tree = engine;
    return tree->nodes.account.used + tree->summary_account.used;
}

static uint64_t work(const void *engine) {
    return ((const viv_state_tree *)engine)->work;
}

const viv_engine_table viv_byte_hash_engine = {.kind = VIV_ENGINE_HASH,
                                               .name = "hash",
                                               .families = VIV_BYTE_FAMILIES,
                                               .grids = 1U << VIV_GRID_PLANE,
                                               .state_bytes = sizeof(viv_state_tree),
                                               .start = start,
                                               .close = close_engine,
                                               .step_for = step_for,
                                               .next_gain = next_gain,
                                               .bytes = bytes_held,
                                               .work = work,
                                               .load = viv_tree_load,
                                               .save = viv_tree_save,
                                               .drop_caches = drop_caches,
                                               .read_states = viv_tree_read,
                                               .blit_states = viv_tree_blit,
                                               .measure = viv_tree_measure,
                                               .shade = viv_tree_shade};
