/* How each operation's time grows with its input. */
#ifndef VIV_BENCH_GROWTH_H
#define VIV_BENCH_GROWTH_H

#include "../bench.h"

typedef struct subject {
    const bench_setup *setup;
    const viv_pattern *pattern;
    bool is_wide;       /* for plaintext and PNG */
    bool is_spread_out; /* for what takes time or room by the area */
} subject;

/* Ends the program if the call, which takes `&error`, fails. */
#define GROWTH_DO(call) bench_require(call, &error)

void growth_start_lap(void);
/* Notes the time since the last lap under this name, and starts the next lap. */
void growth_lap(const char *name, ...) __attribute__((format(printf, 1, 2)));

void growth_time_commands(const subject *input);
void growth_time_formats(const subject *input);
void growth_time_engine(const subject *input, viv_engine engine);
void growth_time_player(const subject *input, viv_engine engine);

#endif
