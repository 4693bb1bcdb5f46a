#include "circuit/recipes.h"

#include "circuit/decompose.h"
#include "circuit/invariants.h"

enum {
    CELLS = VIV_FULL_BLOCK,
    COUNTS = VIV_BLOCK_CENTRE | 15 << VIV_WIRE_ONES,
    /* These have an octal digit for each line. */
    HEXAGON = 0673,
    MIRRORED_HEXAGON = 0376
};

static viv_rows nearest_life_like(const viv_truth *truth) {
    int votes[2][VIV_BLOCK_CELLS + 1] = {{0}};
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        votes[(block & VIV_BLOCK_CENTRE) != 0][viv_count_bits(block)] +=
            viv_truth_at(truth, block) ? 1 : -1;
    }
    viv_rows nearest = {0};
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        viv_truth_set(&nearest.truth, block,
                      votes[(block & VIV_BLOCK_CENTRE) != 0][viv_count_bits(block)] > 0);
    }
    return nearest;
}

static bool reads_only(const viv_truth *truth, unsigned cells) {
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        if (viv_truth_at(truth, block) != viv_truth_at(truth, block & cells)) {
            return false;
        }
    }
    return true;
}

static viv_rows least_images(void) {
    viv_rows rows = {0};
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        bool least = true;
        for (viv_symmetry symmetry = VIV_FLIP_X; symmetry < VIV_SYMMETRY_COUNT; symmetry++) {
            least = least && viv_block_transformed(block, symmetry) >= block;
        }
        viv_truth_set(&rows.truth, block, least);
    }
    return rows;
}

static void list(viv_recipes *recipes, viv_recipe recipe) {
    recipes->list[recipes->count++] = recipe;
}

viv_recipes viv_recipes_for(const viv_truth *truth) {
    viv_recipes recipes = {.function.truth = *truth,
                           .nearest_life_like = nearest_life_like(truth),
                           .distinct = viv_all_rows(),
                           .useful = VIV_ALL_GIVEN};
    if (viv_truth_equal(truth, &recipes.nearest_life_like.truth)) {
        recipes.useful = COUNTS;
        list(&recipes, (viv_recipe){VIV_FROM_COUNTS});
        return recipes;
    }
    bool hexagonal = reads_only(truth, HEXAGON);
    bool mirrored = reads_only(truth, MIRRORED_HEXAGON);
    bool isotropic = viv_truth_symmetries(truth) == (1U << VIV_SYMMETRY_COUNT) - 1;
    if (isotropic) {
        recipes.distinct = least_images();
        list(&recipes, (viv_recipe){VIV_FROM_SQUARE});
    }
    if (hexagonal || mirrored) {
        list(&recipes, (viv_recipe){mirrored ? VIV_FROM_MIRRORED_HEXAGON : VIV_FROM_HEXAGON});
        list(&recipes, (viv_recipe){VIV_FROM_CELLS});
    } else if (isotropic) {
        list(&recipes, (viv_recipe){VIV_FROM_SQUARE, VIV_BRANCH_ON_LIFE_LIKE});
        list(&recipes, (viv_recipe){VIV_FROM_SQUARE, VIV_XOR_WITH_LIFE_LIKE});
    } else {
        list(&recipes, (viv_recipe){VIV_FROM_SIX_CELLS});
        list(&recipes, (viv_recipe){VIV_FROM_ALL_GIVEN, VIV_XOR_WITH_LIFE_LIKE});
    }
    list(&recipes, (viv_recipe){VIV_FROM_ALL_GIVEN});
    return recipes;
}

static viv_wires given(uint32_t wires) {
    return (viv_wires){.words = {wires}};
}

static viv_wires add_wires(viv_network *network, viv_recipe recipe) {
    switch (recipe.wires) {
    case VIV_FROM_COUNTS:
        return given(COUNTS);
    case VIV_FROM_CELLS:
        return given(CELLS);
    case VIV_FROM_ALL_GIVEN:
        return given(VIV_ALL_GIVEN);
    case VIV_FROM_SQUARE:
        return viv_add_square_invariants(network);
    default:
        return viv_add_hexagon_invariants(network, recipe.wires == VIV_FROM_MIRRORED_HEXAGON);
    }
}

/* The first 19 gates make every function of cells 6 to 8 one gate away. Branching on the other six
 * cells leaves 64 such functions, and has 63 branches of two gates: 209 gates at most. */
static int decompose_plainly(viv_network *network, viv_rows function) {
    static const uint8_t TABLES[] = {VIV_GATE_AND, VIV_GATE_OR, VIV_GATE_XOR, VIV_GATE_AND_NOT,
                                     VIV_GATE_B & ~VIV_GATE_A};
    viv_network_clear(network);
    for (int i = 0; i < 7; i++) {
        int of_two = i < 5 ? viv_network_join(network, TABLES[i], 7, 8) : i + 2;
        viv_network_join(network, VIV_GATE_AND, 6, of_two);
        viv_network_join(network, VIV_GATE_AND_NOT, 6, of_two);
    }
    viv_basis basis = {network->taken, given(077), false, viv_all_rows()};
    return viv_decompose(network, function, &basis);
}

static int decompose(viv_network *network, const viv_recipes *recipes, viv_recipe recipe) {
    viv_network_clear(network);
    viv_wires wires = add_wires(network, recipe);
    viv_rows function = recipes->function;
    int life_like = VIV_WIRE_ZERO;
    if (recipe.life_like != VIV_IGNORE_LIFE_LIKE) {
        int first = VIV_FIRST_GATE + network->gate_count;
        viv_basis counts = {given(COUNTS), given(COUNTS), true, viv_all_rows()};
        life_like = viv_decompose(network, recipes->nearest_life_like, &counts);
        wires.words[0] |= COUNTS;
        for (int wire = first; wire < VIV_FIRST_GATE + network->gate_count; wire++) {
            viv_wires_add(&wires, wire);
        }
    }
    bool xored = recipe.life_like == VIV_XOR_WITH_LIFE_LIKE && life_like >= VIV_FIRST_GATE;
    if (xored) {
        function = viv_rows_xor(function, recipes->nearest_life_like);
    }
    viv_basis basis = {wires, wires, true,
                       recipe.wires == VIV_FROM_SQUARE ? recipes->distinct : viv_all_rows()};
    int output = viv_decompose(network, function, &basis);
    if (xored && output != VIV_NO_WIRE) {
        output = viv_network_join(network, VIV_GATE_XOR, life_like, output);
    }
    return output;
}

void viv_follow_recipe(viv_network *network, const viv_recipes *recipes, int index,
                       viv_circuit *circuit) {
    viv_recipe recipe = recipes->list[index];
    int output =
        recipe.wires == VIV_FROM_SIX_CELLS ? VIV_NO_WIRE : decompose(network, recipes, recipe);
    /* The other recipes may fill the network, which this one cannot. */
    network->output =
        output != VIV_NO_WIRE ? output : decompose_plainly(network, recipes->function);
    viv_network_store(network, circuit);
}
