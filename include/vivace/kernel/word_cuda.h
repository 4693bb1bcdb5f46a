/* Words of 32 cells, one for each CUDA thread, with three-input gates.
 *
 * Without nvcc it is plain C, so that kernels can also run on emulated warps. */
#ifndef VIVACE_KERNEL_WORD_CUDA_H
#define VIVACE_KERNEL_WORD_CUDA_H

#include <stdint.h>

typedef uint32_t viv_word;

#define VIV_STRUCT(name)                                                                           \
    typedef struct name name;                                                                      \
    struct name

/* 0 or 1 in every bit. */
#define VIV_SPLAT(bit) (0 - (viv_word)(bit))

/* Any function of one word, from a table known only at run time. As ~c is -c - 1, that is one
 * multiply-add, and a GPU's multipliers work beside its logic units. */
#define VIV_GATE1(c, table)                                                                        \
    ((c) * (viv_word)(((table) >> 1 & 1) - ((table)&1)) + VIV_SPLAT((table)&1))

#ifdef __CUDACC__

#define VIV_FN static __device__ __forceinline__ __attribute__((unused))
/* An array stays in registers only if every loop over it is unrolled. */
#define VIV_UNROLLED _Pragma("unroll")
#define VIV_ROLLED _Pragma("unroll 1")

template <int table> VIV_FN viv_word viv_lop3(viv_word a, viv_word b, viv_word c) {
    viv_word result;
    asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(a), "r"(b), "r"(c), "n"(table));
    return result;
}
#define VIV_GATE3(a, b, c, table) viv_lop3<table>(a, b, c)

#else

#define VIV_FN static inline __attribute__((always_inline, unused))
#define VIV_UNROLLED
#define VIV_ROLLED

VIV_FN viv_word viv_lop1(int table, viv_word c) {
    return (c & VIV_SPLAT(table >> 1 & 1)) | (~c & VIV_SPLAT(table & 1));
}

VIV_FN viv_word viv_lop2(int table, viv_word b, viv_word c) {
    return (b & viv_lop1(table >> 2, c)) | (~b & viv_lop1(table, c));
}

VIV_FN viv_word viv_lop3(int table, viv_word a, viv_word b, viv_word c) {
    return (a & viv_lop2(table >> 4, b, c)) | (~a & viv_lop2(table, b, c));
}
#define VIV_GATE3(a, b, c, table) viv_lop3(table, a, b, c)

#endif

#endif
