/* A rule's circuits as GLSL. */
#ifndef VIV_ENGINE_GL_GLSL_H
#define VIV_ENGINE_GL_GLSL_H

#include "circuit/circuit.h"

/* Takes circuits of two-input gates for even and odd generations. Gives text that defines the
 * functions `even_circuit` and, if they alternate, `odd_circuit`, which take the wires before the
 * first gate. The caller frees it. It is NULL if there is no memory. */
char *viv_gl_glsl_new(const viv_circuit circuits[2], bool alternates);

#endif
