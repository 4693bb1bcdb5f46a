/* Words of 32 cells, in GLSL ES 3.00. This file goes after #version and before circuit.h. */
#ifndef VIVACE_KERNEL_WORD_GLSL_H
#define VIVACE_KERNEL_WORD_GLSL_H

/* A fragment shader's integers may otherwise have only 16 bits. */
precision highp int;

#define viv_word uint
#define VIV_FN
#define VIV_STRUCT(name) struct name

/* 0 or 1 in every bit. */
#define VIV_SPLAT(bit) uint(-(bit))

#endif
