/* Each lane is a fiber with its own stack. The fibers start through ucontext but switch by the
 * compiler's setjmp, which makes no system call and which sanitizers leave alone. */
#include "cuda/fake/warp.h"

#include "cuda/fake/fake.h"

#include <ucontext.h>

enum {
    LANES = 32,
    STACK_BYTES = 128 << 10,
    /* What a lane waits at, if not a kind of shuffle. */
    AT_VOTE = -1,
    AT_END = -2
};

fake_index gridDim, blockDim, blockIdx, threadIdx;

typedef struct fiber {
    void *resume[5];
    bool started;
    fake_index block, thread;
    uint64_t meetings;
    /* A lane may reach the next meeting before the others have read this one's, so two of each. */
    uint64_t values[2];
    int places[2];
    _Alignas(64) char stack[STACK_BYTES];
} fiber;

static struct {
    fiber lanes[LANES];
    int running;
    void *finished[5];
    void (*thread)(void);
    unsigned skipped;
    bool backwards;
} warp;

static void run_lane(void);

static __attribute__((noinline, noreturn)) void jump_to(void **place) {
    __builtin_longjmp(place, 1);
}

static __attribute__((noinline)) void start_running_lane(void) {
    fiber *lane = &warp.lanes[warp.running];
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = lane->stack, .ss_size = sizeof lane->stack};
    context.uc_link = NULL;
    makecontext(&context, run_lane, 0);
    lane->started = true;
    setcontext(&context);
}

/* Returns once every other lane has had a turn. */
static __attribute__((noinline)) void take_turns(void) {
    if (__builtin_setjmp(warp.lanes[warp.running].resume) == 0) {
        warp.running = (warp.running + 1) % LANES;
        if (!warp.lanes[warp.running].started) {
            start_running_lane();
        }
        jump_to(warp.lanes[warp.running].resume);
    }
}

/* Returns which of each lane's two values it brought. */
static uint64_t meet(uint32_t lanes, uint64_t value, int place) {
    fake_require(lanes == UINT32_MAX, "only shuffles and votes of whole warps are emulated");
    int index = warp.running;
    fiber *lane = &warp.lanes[index];
    uint64_t turn = lane->meetings++ % 2;
    lane->values[turn] = value;
    lane->places[turn] = place;
    take_turns();
    blockIdx = lane->block;
    threadIdx = lane->thread;
    fake_require(warp.lanes[(index + 1) % LANES].places[turn] == place,
                 "all lanes of a warp must reach the same shuffle or vote");
    return turn;
}

uint64_t fake_shuffle(uint32_t lanes, uint64_t value, fake_shuffle_kind kind, int operand) {
    uint64_t turn = meet(lanes, value, (int)kind);
    int index = warp.running;
    operand &= LANES - 1;
    int other = kind == FAKE_UP     ? index - operand
                : kind == FAKE_DOWN ? index + operand
                : kind == FAKE_XOR  ? index ^ operand
                                    : operand;
    return other >= 0 && other < LANES ? warp.lanes[other].values[turn] : value;
}

uint32_t fake_ballot(uint32_t lanes, bool vote) {
    uint64_t turn = meet(lanes, vote, AT_VOTE);
    uint32_t votes = 0;
    for (int i = 0; i < LANES; i++) {
        votes |= (uint32_t)warp.lanes[i].values[turn] << i;
    }
    return votes;
}

static void run_lane(void) {
    unsigned index = (unsigned)warp.running;
    fiber *lane = &warp.lanes[index];
    uint64_t warps_in_block = blockDim.x * blockDim.y / LANES;
    uint64_t warps = warps_in_block * gridDim.x * gridDim.y;
    for (uint64_t done = 0; done < warps - warp.skipped; done++) {
        uint64_t number = warp.backwards ? warps - 1 - done : warp.skipped + done;
        uint64_t block = number / warps_in_block;
        unsigned thread = (unsigned)(number % warps_in_block) * LANES + index;
        blockIdx = lane->block =
            (fake_index){(unsigned)(block % gridDim.x), (unsigned)(block / gridDim.x)};
        threadIdx = lane->thread = (fake_index){thread % blockDim.x, thread / blockDim.x};
        warp.thread();
        meet(UINT32_MAX, 0, AT_END);
    }
    if (index + 1 < LANES) {
        take_turns();
    }
    jump_to(warp.finished);
}

void fake_run_warps(fake_index blocks, fake_index threads, unsigned skipped, bool backwards,
                    void (*thread)(void)) {
    fake_require(threads.x * threads.y % LANES == 0, "only whole warps are emulated");
    gridDim = blocks;
    blockDim = threads;
    warp.thread = thread;
    warp.skipped = skipped;
    warp.backwards = backwards;
    warp.running = 0;
    for (int i = 0; i < LANES; i++) {
        warp.lanes[i].started = false;
        warp.lanes[i].meetings = 0;
    }
    if (__builtin_setjmp(warp.finished) == 0) {
        start_running_lane();
    }
}
