#include "../bench.h"

void bench_board(const bench_setup *setup) {
    (void)setup;
}
