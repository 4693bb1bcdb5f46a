/* The fake driver's reading of PTX. It runs only the circuits that the engine has put in, and the
 * rest of the pass comes from the same source as the template did. */
#ifndef VIV_TESTS_CUDA_FAKE_PTX_H
#define VIV_TESTS_CUDA_FAKE_PTX_H

#include "circuit/circuit.h"

typedef struct fake_ptx {
    int version; /* such as 80 for 8.0 */
    int rows;
    bool alternates;
    viv_circuit circuits[2];
} fake_ptx;

/* Ends the process at any line of a circuit that it does not know. */
void fake_ptx_read(fake_ptx *ptx, const char *text);
uint32_t fake_ptx_run(const viv_circuit *circuit, const uint32_t inputs[VIV_FIRST_GATE]);

#endif
