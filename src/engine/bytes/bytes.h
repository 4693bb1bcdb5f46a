/* The engines for rules of range 1 with more than two states. */
#ifndef VIV_ENGINE_BYTES_BYTES_H
#define VIV_ENGINE_BYTES_BYTES_H

#include "engine/engine.h"

enum {
    VIV_BYTE_FAMILIES = 1 << VIV_FAMILY_SUPER | 1 << VIV_FAMILY_TABLE
};

/* Dense and sparse are two names for one stepper. */
extern const viv_engine_table viv_byte_auto_engine, viv_byte_dense_engine, viv_byte_sparse_engine,
    viv_byte_hash_engine;

#endif
