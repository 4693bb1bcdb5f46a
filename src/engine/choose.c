/* The list of engines, and which of them runs a rule on a grid. */
#include "engine/bytes/bytes.h"
#include "engine/joined/joined.h"
#include "engine/ltl/ltl.h"
#include "engine/ltl/square.h"

static const viv_engine_table *const ENGINES[VIV_ENGINE_COUNT] = {
    [VIV_ENGINE_AUTO] = &viv_auto_engine,     [VIV_ENGINE_DENSE] = &viv_dense_engine,
    [VIV_ENGINE_SPARSE] = &viv_sparse_engine, [VIV_ENGINE_HASH] = &viv_hash_engine,
    [VIV_ENGINE_GL] = &viv_gl_engine,         [VIV_ENGINE_CUDA] = &viv_cuda_engine};

const char *viv_engine_name(viv_engine engine) {
    return (unsigned)engine < VIV_ENGINE_COUNT ? ENGINES[engine]->name : NULL;
}

/* One name can stand for several engines, each for its own rules and grids. */
static const viv_engine_table *const CANDIDATES[] = {
    /* For two states. All but HashLife also run Generations and History. */
    &viv_auto_engine, &viv_bounded_auto_engine, &viv_dense_engine, &viv_sparse_engine,
    &viv_hash_engine, &viv_gl_engine, &viv_cuda_engine,

    /* For tables and Super, and HashLife for all the other rules: */
    &viv_byte_auto_engine, &viv_byte_sparse_engine, &viv_byte_dense_engine, &viv_byte_hash_engine,

    /* For Larger than Life: */
    &viv_ltl_sparse_engine, &viv_ltl_dense_engine, NULL};

/* Gives the engine of that name that runs the rule on the grid. For `auto`, any will do. */
static const viv_engine_table *first_to_run(viv_engine wanted, const viv_compiled_rule *rule,
                                            viv_grid_kind grid) {
    for (const viv_engine_table *const *at = CANDIDATES; *at != NULL; at++) {
        /* A choice among the plane's engines is no use inside a margin. */
        bool is_misplaced = (*at)->kind == VIV_ENGINE_AUTO && grid != VIV_GRID_PLANE &&
                            (*at)->grids == 1U << VIV_GRID_PLANE;
        if ((wanted == (*at)->kind || wanted == VIV_ENGINE_AUTO) && !is_misplaced &&
            viv_engine_runs(*at, rule, grid)) {
            return *at;
        }
    }
    return NULL;
}

bool viv_engine_supports(viv_engine engine, viv_rule rule, viv_grid_kind grid) {
    if (viv_check_rule(rule, NULL) != VIV_OK || viv_grid_kind_name(grid) == NULL) {
        return false;
    }
    viv_compiled_rule compiled = viv_compile_rule(rule);
    return first_to_run(engine, &compiled, grid) != NULL;
}

static viv_status refuse(viv_engine kind, const viv_compiled_rule *rule, viv_error *error) {
    const viv_engine_table *table = ENGINES[kind];
    if (table->missing != NULL) {
        return VIV_FAIL(error, VIV_ERR_DEVICE, "this build has no %s engine, as %s", table->name,
                        table->missing);
    }
    if (kind == VIV_ENGINE_HASH && rule->family == VIV_FAMILY_LARGER_THAN_LIFE) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "the hash engine runs Larger than Life only on the plane, to a range of "
                        "%d, and where the background does not alternate",
                        VIV_LTL_SQUARE_MARGIN);
    }
    return first_to_run(kind, rule, VIV_GRID_TORUS) == NULL
               ? VIV_FAIL(error, VIV_ERR_UNSUPPORTED, "the %s engine does not run this rule",
                          table->name)
               : VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                          "the %s engine runs only on a torus, a box or another grid with edges, "
                          "not on the plane",
                          table->name);
}

viv_status viv_backend_choose(viv_backend *backend, const viv_engine_setup *setup,
                              viv_error *error) {
    viv_engine wanted = setup->options.engine;
    viv_grid_kind grid = setup->grid.kind;
    if (setup->rule.family == VIV_FAMILY_LARGER_THAN_LIFE && grid > VIV_GRID_BOX) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "Larger than Life runs on the plane, a torus or a box, and not on %s",
                        viv_grid_kind_name(grid));
    }
    const viv_engine_table *table = first_to_run(wanted, &setup->rule, grid);
    if (table == NULL) {
        return refuse(wanted, &setup->rule, error);
    }
    return grid == VIV_GRID_TUBE || grid == VIV_GRID_STRIP
               ? viv_open_endless(backend, table, setup, error)
               : viv_open_joined(backend, table, setup, error);
}
