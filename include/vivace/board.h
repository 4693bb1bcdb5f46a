/* A 64x64 torus of B3/S23 as a plain value, for search programs. docs/board.md is the manual.
 *
 *     viv_board board;
 *     viv_board_clear(&board);
 *     viv_board_set(&board, 0, 0, true);
 *     viv_board_step(&board);
 *
 * It is all inline, in the widest instruction set that the compiler's flags allow, and needs no
 * library. board_pattern.h converts to and from patterns, and board_warp.h is the form for CUDA. */
#ifndef VIVACE_BOARD_H
#define VIVACE_BOARD_H

#include <vivace/board_types.h>

/* A CUDA file keeps the name viv_word for the GPU's word, so the CPU's word and its copy of the
 * circuit go in a namespace, and their macros end with it. */
#if defined(__CUDACC__) && !defined(VIVACE_KERNEL_WORD_C_H)
#define VIV_BOARD_BESIDE_CUDA
#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif
#pragma push_macro("VIVACE_KERNEL_CIRCUIT_H")
#pragma push_macro("VIV_FN")
#pragma push_macro("VIV_STRUCT")
#pragma push_macro("VIV_SPLAT")
#pragma push_macro("VIV_SPLIT_XOR")
#pragma push_macro("VIV_GATE1")
#pragma push_macro("VIV_GATE3")
#undef VIVACE_KERNEL_CIRCUIT_H
#undef VIV_FN
#undef VIV_STRUCT
#undef VIV_SPLAT
#undef VIV_GATE1
#undef VIV_GATE3
#pragma nv_diagnostic push
#pragma nv_diag_suppress unrecognized_gcc_pragma
namespace viv_host {
#endif

#include <vivace/kernel/word_lanes.h>

#ifdef VIV_BOARD_BESIDE_CUDA
namespace boards {
#endif

#include <vivace/kernel/board_cpu.h>

#include <vivace/kernel/board_ops.h>

#include <vivace/kernel/board_target.h>

#ifdef VIV_BOARD_BESIDE_CUDA
}
}
using namespace viv_host::boards;
#pragma nv_diagnostic pop
#pragma pop_macro("VIVACE_KERNEL_CIRCUIT_H")
#pragma pop_macro("VIV_FN")
#pragma pop_macro("VIV_STRUCT")
#pragma pop_macro("VIV_SPLAT")
#pragma pop_macro("VIV_SPLIT_XOR")
#pragma pop_macro("VIV_GATE1")
#pragma pop_macro("VIV_GATE3")
#undef VIV_BOARD_BESIDE_CUDA
#endif

#endif
