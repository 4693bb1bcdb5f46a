#include "bench.h"

void bench_crawlers(const bench_setup *setup) {
    (void)setup;
}
