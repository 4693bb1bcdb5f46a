/* Every form of loop, as machine code and on the interpreter, against its truth table. */
#include "circuit/synthesis.h"
#include "jit/loop.h"
#include "support/support.h"

#include <stdalign.h>

enum {
    MOST_LANES = 8,
    MOST_PAIRS = 3,
    ROW_WORDS = 2 * MOST_PAIRS + 3,
    ROWS = VIV_LOOP_ROWS + 2
};

typedef struct words {
    alignas(64) uint64_t lanes[ROWS * ROW_WORDS * MOST_LANES];
} words;

#define INTERPRETER(cpu, suffix) [cpu] = viv_interpret_##suffix,
static viv_loop_function *const INTERPRETERS[VIV_CPU_COUNT] = {VIV_EACH_CPU(INTERPRETER)};

static int lanes_of(viv_cpu cpu) {
    return cpu >= VIV_CPU_AVX512 ? 8 : cpu == VIV_CPU_AVX2 ? 4 : cpu == VIV_CPU_PORTABLE ? 1 : 2;
}

/* `at` is the lane that gets the result. Past the end of a lane, cells are dead. */
static unsigned block_at(const uint64_t *at, int bit, viv_loop_form form, int lanes) {
    unsigned block = 0;
    for (int cell = 0; cell < VIV_BLOCK_CELLS; cell++) {
        int place = form == VIV_ROWS_UPWARDS ? 2 - cell % 3 : cell % 3;
        int row = form == VIV_SHIFTED_WORDS ? 0 : place;
        int from = form == VIV_SHIFTED_WORDS ? bit + place - 1 : bit;
        int lane = (row * ROW_WORDS + cell / 3 - 1) * lanes;
        block |= (unsigned)(from >= 0 && from < 64 && (at[lane] >> from & 1) != 0) << cell;
    }
    return block;
}

static words expected_of(const words *before, const viv_truth *truth, viv_loop_form form, int lanes,
                         int pairs) {
    words after = *before;
    for (int row = 0; row < (form == VIV_SHIFTED_WORDS ? 1 : VIV_LOOP_ROWS); row++) {
        const int first = (row * ROW_WORDS + 1) * lanes;
        for (int lane = first; lane < first + 2 * pairs * lanes; lane++) {
            after.lanes[lane] = 0;
            for (int bit = 0; bit < 64; bit++) {
                unsigned block = block_at(before->lanes + lane, bit, form, lanes);
                after.lanes[lane] |= (uint64_t)viv_truth_at(truth, block) << bit;
            }
        }
    }
    return after;
}

static void check_loop(const viv_loop *loop, const viv_truth *truth, viv_loop_form form,
                       viv_cpu cpu, viv_random *random) {
    static alignas(64) uint64_t scratch[VIV_SCRATCH_WORDS * MOST_LANES];
    const int lanes = lanes_of(cpu);
    const int pairs = (int)viv_random_between(random, 1, MOST_PAIRS);
    words before;
    for (size_t i = 0; i < COUNT_OF(before.lanes); i++) {
        before.lanes[i] = viv_random_next(random);
    }
    const words expected = expected_of(&before, truth, form, lanes, pairs);
    viv_loop_function *const functions[] = {loop->function, INTERPRETERS[cpu]};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        words found = before;
        functions[i](found.lanes + lanes, (ptrdiff_t)8 * lanes * ROW_WORDS, (size_t)pairs, scratch,
                     &loop->program);
        assert_memory_equal(&found, &expected, sizeof found);
    }
}

static void check_table(viv_truth truth, viv_random *random) {
    viv_truth_set(&truth, 0, false);
    viv_circuit circuits[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(viv_circuit_first(&circuits[i], &truth, 2 + i, &test_error));
    }
    for (viv_cpu cpu = VIV_CPU_PORTABLE; cpu < VIV_CPU_COUNT; cpu++) {
        for (viv_loop_form form = 0; form <= VIV_ROWS_UPWARDS && viv_cpu_available(cpu); form++) {
            viv_loop loop;
            assert_ok(viv_loop_compile(&loop, &circuits[viv_loop_gate_inputs(cpu) - 2], form, cpu,
                                       &test_error));
            assert_int_equal(loop.code_bytes > 0, cpu != VIV_CPU_PORTABLE);
            check_loop(&loop, &truth, form, cpu, random);
            viv_loop_free(&loop);
        }
    }
}

/* These include the rules that kill every cell, or only move them. */
TEST(tables_without_gates) {
    viv_random random = {.seed = 1};
    for (int wire = 0; wire < VIV_FIRST_GATE; wire++) {
        check_table(viv_wire_truth(wire), &random);
    }
}

TEST(tables_of_a_few_cells) {
    viv_random random = {.seed = 2};
    for (int i = 0; i < 40; i++) {
        uint64_t bits = viv_random_next(&random);
        unsigned cells = (unsigned)(bits & bits >> VIV_BLOCK_CELLS) % VIV_BLOCKS;
        viv_truth truth = {{0}};
        for (unsigned block = 0; block < VIV_BLOCKS; block++) {
            viv_truth_set(&truth, block,
                          viv_random_at(bits, block & cells) % 2 == 1 && block & cells);
        }
        check_table(truth, &random);
    }
}

/* These have the largest circuits, and so spill the most. */
TEST(random_tables) {
    viv_random random = {.seed = 3};
    for (int i = 0; i < 12; i++) {
        viv_truth truth;
        for (int word = 0; word < VIV_TRUTH_WORDS; word++) {
            truth.words[word] = viv_random_next(&random);
        }
        check_table(truth, &random);
    }
}
