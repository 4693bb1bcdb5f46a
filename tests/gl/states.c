/* What only the gl engine's passes make special under Generations and History. */
#include "support/checked_states.h"
#include "support/device.h"

/* The second shaders, and two more planes, join in with the first marks. */
TEST(history_gains_states_5_and_6_in_the_middle_of_a_run) {
    for (viv_grid_kind kind = VIV_GRID_TORUS; kind <= VIV_GRID_BOX; kind++) {
        viv_grid grid = {kind, 101, 43};
        checked_states both = checked_states_new((reference_rule){rule_named("LifeHistory")}, grid,
                                                 viv_grid_area(grid),
                                                 (viv_universe_options){.engine = VIV_ENGINE_GL});
        checked_states_edit_bitmap(&both, both.expected.area, VIV_BLIT_SET);
        /* The planes in use change places an odd number of times on one grid, and even on the
         * other. */
        checked_states_step(&both, 1);
        checked_states_step(&both, kind == VIV_GRID_TORUS ? 4 : 5);
        checked_states_compare(&both);
        checked_states_edit(&both, both.expected.area, VIV_BLIT_OR);
        checked_states_step(&both, 37);
        checked_states_compare(&both);
        checked_states_free(&both);
    }
}

int main(void) {
    skip_without(VIV_ENGINE_GL, VIV_CPU_AUTO);
    return run_listed_tests(NULL, NULL);
}
