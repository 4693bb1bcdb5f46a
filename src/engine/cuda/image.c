/* Embeds the compiled kernels. The driver reads their header in place, so it must be aligned. */
#include "engine/cuda/board.h"

__asm__(".pushsection .rodata\n"
        ".balign 64\n"
        ".global viv_cuda_image\n"
        ".hidden viv_cuda_image\n"
        "viv_cuda_image:\n"
        ".incbin \"" VIV_CUDA_FATBIN "\"\n"
        ".popsection");
