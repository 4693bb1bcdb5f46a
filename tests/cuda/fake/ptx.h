/* The fake driver's reading of PTX. It runs only the circuits that the engine has put in, and the
 * rest of the pass comes from the same source as the template did. */
#ifndef VIV_TESTS_CUDA_FAKE_PTX_H
#define VIV_TESTS_CUDA_FAKE_PTX_H

#include "circuit/circuit.h"

typedef struct fake_gate {
    int inputs[3];
    uint32_t results[8]; /* each bit of lop3's table, in all places of a word */
} fake_gate;

typedef struct fake_circuit {
    int gate_count, output;
    fake_gate gates[VIV_MOST_GATES];
} fake_circuit;

typedef struct fake_ptx {
    int version; /* such as 80 for 8.0 */
    enum {
        FAKE_TWO_STATES,
        FAKE_GENERATIONS,
        FAKE_HISTORY
    } kind;
    const char *name; /* of the kernel */
    int rows;
    bool alternates;
    fake_circuit circuits[2];
} fake_ptx;

/* Ends the process at any line of a circuit that it does not know. */
void fake_ptx_read(fake_ptx *ptx, const char *text);
uint32_t fake_ptx_run(const fake_circuit *circuit, const uint32_t inputs[VIV_FIRST_GATE]);

#endif
