#include "cuda/fake/ptx.h"

#include "cuda/fake/fake.h"
#include "engine/cuda/layout.h"
#include "engine/cuda/ptx.h"

#include <stdlib.h>

static bool skips(const char **at, const char *words) {
    bool found = strncmp(*at, words, strlen(words)) == 0;
    *at += found ? strlen(words) : 0;
    return found;
}

/* Reads these words, and then a number below the limit. */
static int number_after(const char **at, const char *words, int limit) {
    fake_require(*at != NULL && skips(at, words), "the PTX has a line that is not emulated");
    char *end = NULL;
    long number = strtol(*at, &end, 10);
    fake_require(end != *at && number >= 0 && number < limit, "a number in the PTX is wrong");
    *at = end;
    return (int)number;
}

static const char *read_circuit(fake_circuit *circuit, const char *at) {
    int wire = VIV_FIRST_GATE;
    for (; skips(&at, ".reg .b32 "); wire++) {
        fake_gate *gate = &circuit->gates[wire - VIV_FIRST_GATE];
        fake_require(number_after(&at, "wire", VIV_FIRST_GATE + VIV_MOST_GATES) == wire &&
                         number_after(&at, ";\nlop3.b32 wire", wire + 1) == wire,
                     "each gate must write the next register");
        for (int i = 0; i < 3; i++) {
            gate->inputs[i] = number_after(&at, ", wire", wire);
        }
        int table = number_after(&at, ", ", 256);
        for (int i = 0; i < 8; i++) {
            gate->results[i] = (table >> i & 1) != 0 ? UINT32_MAX : 0;
        }
        fake_require(skips(&at, ";\n"), "lop3 takes five operands");
    }
    circuit->gate_count = wire - VIV_FIRST_GATE;
    circuit->output = number_after(&at, "mov.b32 next, wire", wire);
    return at;
}

/* Reads the circuit after each such heading, and gives their number. */
static int read_copies(fake_circuit *circuit, const char *text, const char *heading) {
    const char *first = strstr(text, heading);
    fake_require(first != NULL, "the PTX lacks a circuit");
    size_t length = (size_t)(read_circuit(circuit, first + strlen(heading)) - first);
    int count = 0;
    for (const char *at = first; at != NULL; at = strstr(at + 1, heading), count++) {
        fake_require(strncmp(at, first, length + 1) == 0, "each word must get the same circuit");
    }
    return count;
}

static void read_name(fake_ptx *ptx, const char *text) {
    static const char *const names[] = {[FAKE_TWO_STATES] = VIV_CUDA_RULE_PASS_NAME,
                                        [FAKE_GENERATIONS] = VIV_CUDA_GENERATIONS_PASS_NAME,
                                        [FAKE_HISTORY] = VIV_CUDA_HISTORY_PASS_NAME};
    const char *entry = strstr(text, ".entry ");
    for (int kind = FAKE_TWO_STATES; kind <= FAKE_HISTORY && entry != NULL; kind++) {
        const char *at = entry;
        if (skips(&at, ".entry ") && skips(&at, names[kind]) && *at == '(') {
            ptx->kind = kind;
            ptx->name = names[kind];
        }
    }
    fake_require(ptx->name != NULL, "the PTX has no pass");
}

void fake_ptx_read(fake_ptx *ptx, const char *text) {
    fake_require(strstr(text, VIV_CUDA_MARK) == NULL, "a mark is left in the PTX");
    const char *at = strstr(text, "\n.version ");
    ptx->version = 10 * number_after(&at, "\n.version ", 100);
    ptx->version += number_after(&at, ".", 10);
    read_name(ptx, text);
    int words = read_copies(&ptx->circuits[0], text, "// circuit " VIV_CUDA_MARK_EVEN "\n");
    int loops = ptx->kind == FAKE_HISTORY ? 2 : 1;
    ptx->rows = words / VIV_CUDA_LINE_WORDS / loops;
    if (ptx->kind == FAKE_TWO_STATES) {
        at = strstr(text, "mov.b32 alternates, ");
        ptx->alternates = number_after(&at, "mov.b32 alternates, ", 2);
        fake_require(read_copies(&ptx->circuits[1], text, "// circuit " VIV_CUDA_MARK_ODD "\n") ==
                         words,
                     "each word needs both circuits");
    } else {
        fake_require(ptx->rows == VIV_CUDA_STATE_ROWS, "each word needs the circuit");
    }
}

static uint32_t choose(uint32_t mask, uint32_t zero, uint32_t one) {
    return zero ^ (mask & (zero ^ one));
}

uint32_t fake_ptx_run(const fake_circuit *circuit, const uint32_t inputs[VIV_FIRST_GATE]) {
    uint32_t wires[VIV_FIRST_GATE + VIV_MOST_GATES];
    memcpy(wires, inputs, VIV_FIRST_GATE * sizeof *inputs);
    for (int i = 0; i < circuit->gate_count; i++) {
        const fake_gate *gate = &circuit->gates[i];
        uint32_t a = wires[gate->inputs[0]];
        uint32_t rest[4];
        for (int k = 0; k < 4; k++) {
            rest[k] = choose(a, gate->results[k], gate->results[4 + k]);
        }
        uint32_t b = wires[gate->inputs[1]];
        wires[VIV_FIRST_GATE + i] = choose(wires[gate->inputs[2]], choose(b, rest[0], rest[2]),
                                           choose(b, rest[1], rest[3]));
    }
    return wires[circuit->output];
}
