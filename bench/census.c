#include "bench.h"

void bench_census(const bench_setup *setup) {
    (void)setup;
}
