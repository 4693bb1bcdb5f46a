/* The engine for Larger than Life. docs/internals/states.md describes it. */
#ifndef VIV_ENGINE_LTL_LTL_H
#define VIV_ENGINE_LTL_LTL_H

#include "engine/engine.h"

/* These are one engine under two names. */
extern const viv_engine_table viv_ltl_sparse_engine, viv_ltl_dense_engine;

#endif
