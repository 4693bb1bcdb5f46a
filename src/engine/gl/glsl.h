/* A rule's circuits as GLSL. */
#ifndef VIV_ENGINE_GL_GLSL_H
#define VIV_ENGINE_GL_GLSL_H

#include "engine/engine.h"

/* Defines the functions `even_circuit` and, if the rule alternates, `odd_circuit`. They take the
 * wires before the first gate. The caller frees the text, even on failure. */
viv_status viv_gl_glsl_new(char **glsl, const viv_engine_setup *setup, viv_error *error);

#endif
