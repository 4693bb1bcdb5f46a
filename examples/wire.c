/* wire: sends an electron along a wire in WireWorld, a rule with four states. */
#include <vivace/vivace.h>

#include <stdio.h>

enum {
    EMPTY,
    HEAD,
    TAIL,
    COPPER
};

enum {
    LENGTH = 12,
    GENERATIONS = 8
};

static viv_status print_wire(viv_universe *universe, viv_states *wire, viv_error *error) {
    viv_status status = viv_universe_read_states(universe, wire, error);
    for (int x = 0; x < LENGTH && status == VIV_OK; x++) {
        putchar(" @~="[wire->cells[x]]);
    }
    putchar('\n');
    return status;
}

int main(void) {
    uint8_t cells[LENGTH] = {TAIL, HEAD};
    for (int x = 2; x < LENGTH; x++) {
        cells[x] = COPPER;
    }
    viv_states wire = {.area = {0, 0, LENGTH, 1}, .stride = LENGTH, .cells = cells};
    viv_rule rule;
    viv_grid grid;
    viv_universe *universe = NULL;
    viv_error error;
    bool failed = viv_rule_parse("WireWorld", &rule, &grid, &error) ||
                  viv_universe_new(&universe, rule, grid, NULL, &error) ||
                  viv_universe_blit_states(universe, &wire, VIV_BLIT_SET, &error) ||
                  print_wire(universe, &wire, &error);
    for (int generation = 0; generation < GENERATIONS && !failed; generation++) {
        failed = viv_universe_step(universe, 1, VIV_NO_DEADLINE, &error) ||
                 print_wire(universe, &wire, &error);
    }
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
    }
    viv_universe_free(universe);
    return failed;
}
