/* Making a small circuit from a truth table. The same calls always give the same circuit. */
#ifndef VIV_CIRCUIT_SYNTHESIS_H
#define VIV_CIRCUIT_SYNTHESIS_H

#include "circuit/circuit.h"

/* Makes a first circuit quickly, from gates of 2 or 3 inputs. The empty block must give 0. */
viv_status viv_circuit_first(viv_circuit *circuit, const viv_truth *truth, int gate_inputs,
                             viv_error *error);

enum {
    VIV_IMPROVEMENTS = 32
};

/* Tries to make the circuit cheaper, and leaves it as it is if that fails for any reason. The
 * attempts are numbered from 0 to VIV_IMPROVEMENTS - 1, and should be made in that order. An
 * attempt may leave another circuit of the same cost, which is a better start for the next. */
void viv_circuit_improve(viv_circuit *circuit, int attempt);
/* Gives the time that an attempt would take, in about nanoseconds. It is 0 if the attempt would
 * do nothing. */
uint64_t viv_improvement_work(const viv_circuit *circuit, int attempt);

#endif
