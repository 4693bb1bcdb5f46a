/* What the words of all CPU targets share. Include one of those, or word_cpu.h.
 *
 * A word is VIV_LANES lanes of 64 bits; operators and shifts work on each lane. Each target also
 * gives viv_lanes_up, where lane i + 1 gets lane i and the last wraps round, and viv_lanes_down. */
#ifndef VIVACE_KERNEL_WORD_C_H
#define VIVACE_KERNEL_WORD_C_H

#include <stdint.h>

#define VIV_FN static inline __attribute__((always_inline, unused))
/* The first line hides a CUDA word's struct of the same name, in an outer namespace. */
#define VIV_STRUCT(name)                                                                           \
    struct name;                                                                                   \
    typedef struct name name;                                                                      \
    struct name

#if VIV_LANES == 1
typedef uint64_t viv_word;
#else
typedef uint64_t viv_word __attribute__((vector_size(8 * VIV_LANES)));
#endif

/* `bits` in every lane. */
VIV_FN viv_word viv_broadcast(uint64_t bits) {
    viv_word none = {0};
    return none | bits;
}

/* From and to lanes that need not be aligned. */
VIV_FN viv_word viv_load(const uint64_t *lanes) {
    viv_word word;
    __builtin_memcpy(&word, lanes, sizeof word);
    return word;
}

VIV_FN void viv_store(uint64_t *lanes, viv_word word) {
    __builtin_memcpy(lanes, &word, sizeof word);
}

/* 0 or 1 in every bit. */
#define VIV_SPLAT(bit) viv_broadcast(0 - (uint64_t)(bit))

#endif
