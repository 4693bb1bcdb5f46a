/* A rank sends a report, which is a pile and then a report_tail, and is answered with a grant.
 * MPI's own waits spin, so these test and sleep. A failure in MPI ends the whole job. */
#include "jobs/cluster.h"

#include "base/number.h"

#include <limits.h>
#include <mpi.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    REPORT_TAG = 1,
    GRANT_TAG,
    NOTICE_TAG,
    FINALIZE_SECONDS = 30,
    SHORTEST_NAP = 50000, /* nanoseconds */
    LONGEST_NAP = 10000000,
    HEAD_START = 300000000
};

/* A rank asks for this much work beyond a unit for each thread, and reports at least this often. */
static const double AHEAD_SECONDS = 0.1;
static const double REPORT_SECONDS = 0.25;

typedef struct report_tail {
    uint64_t wanted;
    bool is_last;
    viv_error reason;
} report_tail;

typedef struct grant {
    unit_span span;
    bool is_last, stop;
} grant;

static void nap(long *nanoseconds) {
    *nanoseconds = viv_clamp(*nanoseconds * 2, SHORTEST_NAP, LONGEST_NAP);
    nanosleep(&(struct timespec){.tv_nsec = *nanoseconds}, NULL);
}

static void sleep_until_done(MPI_Request request) {
    int done = 0;
    for (long length = 0; MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE), !done;) {
        nap(&length);
    }
}

static void await(MPI_Request *request) {
    sleep_until_done(*request);
    MPI_Wait(request, MPI_STATUS_IGNORE);
}

static void *or_abort(void *memory) {
    if (memory == NULL) {
        fputs("vivace: out of memory\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
        abort();
    }
    return memory;
}

static cluster_seat own;
static bool spans_hosts; /* known to rank 0 */

static void send_to(int rank, int tag, const void *bytes, size_t size) {
    MPI_Request request;
    if (size > INT_MAX) {
        fputs("vivace: a unit's results are too many for one MPI message; use --shard\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    MPI_Isend(bytes, (int)size, MPI_BYTE, rank, tag, MPI_COMM_WORLD, &request);
    await(&request);
}

static void receive_from(int rank, int tag, void *bytes, size_t size) {
    MPI_Request request;
    MPI_Irecv(bytes, (int)size, MPI_BYTE, rank, tag, MPI_COMM_WORLD, &request);
    await(&request);
}

static void broadcast(void *bytes, size_t size) {
    if (own.rank != 0) {
        receive_from(0, NOTICE_TAG, bytes, size);
        return;
    }
    MPI_Request *requests = or_abort(calloc((size_t)own.ranks, sizeof(MPI_Request)));
    for (int rank = 1; rank < own.ranks; rank++) {
        MPI_Isend(bytes, (int)size, MPI_BYTE, rank, NOTICE_TAG, MPI_COMM_WORLD, &requests[rank]);
    }
    for (int rank = 1; rank < own.ranks; rank++) {
        await(&requests[rank]);
    }
    free(requests);
}

typedef struct whereabouts {
    char host[MPI_MAX_PROCESSOR_NAME];
    cpu_set_t cores;
} whereabouts;

static whereabouts here;

/* The launcher may have bound the ranks of a host to cores of their own, or not at all. */
static cluster_seat seat_of(int rank, const whereabouts *all) {
    cluster_seat seat = {.rank = rank, .ranks = own.ranks};
    int sharers = 1;
    int before = 0;
    for (int other = 0; other < own.ranks; other++) {
        if (other != rank && strcmp(all[other].host, all[rank].host) == 0) {
            cpu_set_t both;
            CPU_AND(&both, &all[other].cores, &all[rank].cores);
            seat.on_host += other < rank;
            sharers += CPU_COUNT(&both) > 0;
            before += other < rank && CPU_COUNT(&both) > 0;
        }
    }
    int cores = CPU_COUNT(&all[rank].cores);
    seat.cores = (int)viv_max(1, cores / sharers + (before < cores % sharers));
    return seat;
}

static void assign_seats(void) {
    whereabouts *all = or_abort(calloc((size_t)own.ranks, sizeof *all));
    all[0] = here;
    for (int rank = 1; rank < own.ranks; rank++) {
        receive_from(rank, NOTICE_TAG, &all[rank], sizeof *all);
        spans_hosts |= strcmp(all[rank].host, here.host) != 0;
    }
    for (int rank = 1; rank < own.ranks; rank++) {
        cluster_seat seat = seat_of(rank, all);
        send_to(rank, NOTICE_TAG, &seat, sizeof seat);
    }
    own = seat_of(0, all);
    free(all);
}

static void join(cluster_seat *seat) {
    int provided = 0;
    int length = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
    if (provided < MPI_THREAD_SERIALIZED) {
        fputs("vivace: this MPI was built without support for threads\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    MPI_Comm_rank(MPI_COMM_WORLD, &own.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &own.ranks);
    MPI_Get_processor_name(here.host, &length);
    sched_getaffinity(0, sizeof here.cores, &here.cores);
    if (own.rank == 0) {
        assign_seats();
    } else {
        send_to(0, NOTICE_TAG, &here, sizeof here);
        receive_from(0, NOTICE_TAG, &own, sizeof own);
    }
    *seat = own;
}

static volatile sig_atomic_t exit_code;

static void give_up(int signal) {
    (void)signal;
    _exit(exit_code);
}

/* Over TCP, MPICH 4.0 with UCX spins in MPI_Finalize for ever if a peer's goodbye was answered
 * before that call, or if two ranks have talked only one way. So ranks talk to rank 0 alone, that
 * lets the others get there first, and an alarm ends what still hangs. */
static int leave(int code) {
    broadcast(&code, sizeof code);
    if (spans_hosts) {
        nanosleep(&(struct timespec){.tv_nsec = HEAD_START}, NULL);
    }
    exit_code = code;
    signal(SIGALRM, give_up);
    alarm(FINALIZE_SECONDS);
    MPI_Finalize();
    return code;
}

static void share(char **text) {
    uint64_t size = own.rank == 0 && *text != NULL ? strlen(*text) + 1 : 0;
    broadcast(&size, sizeof size);
    if (own.rank != 0) {
        *text = size > 0 ? or_abort(malloc(size)) : NULL;
    }
    if (size > 0) {
        broadcast(*text, size);
    }
}

/* A long report arrives only as its sender wakes, so many may be on their way. */
typedef struct arrival {
    MPI_Request request;
    int rank;
    job_pile report;
} arrival;

static bool start_receiving(arrival *next) {
    int found = 0;
    int size = 0;
    MPI_Message message;
    MPI_Status status;
    MPI_Improbe(MPI_ANY_SOURCE, REPORT_TAG, MPI_COMM_WORLD, &found, &message, &status);
    if (found) {
        MPI_Get_count(&status, MPI_BYTE, &size);
        *next = (arrival){.rank = status.MPI_SOURCE};
        MPI_Imrecv(or_abort(pile_extend(&next->report, (size_t)size)), size, MPI_BYTE, &message,
                   &next->request);
    }
    return found;
}

/* True if the rank has left. */
static bool answer(job_desk *desk, const arrival *from) {
    report_tail tail;
    size_t size = from->report.size - sizeof tail;
    memcpy(&tail, from->report.bytes + size, sizeof tail);
    desk_hand_in(desk, from->report.bytes, size);
    if (tail.reason.code != VIV_OK) {
        desk_stop(desk, &tail.reason);
    }
    if (!tail.is_last) {
        /* Less towards the end, so that all finish together. */
        uint64_t fair = desk_waiting_units(desk) / (2 * (uint64_t)own.ranks) + 1;
        grant reply;
        memset(&reply, 0, sizeof reply);
        reply.span = desk_take(desk, tail.wanted < fair ? tail.wanted : fair);
        reply.is_last = desk_waiting_units(desk) == 0;
        reply.stop = viv_cancel_requested(desk_cancel(desk));
        send_to(from->rank, GRANT_TAG, &reply, sizeof reply);
    }
    return tail.is_last;
}

static viv_status serve(job_desk *desk, void *context, viv_error *error) {
    (void)context;
    (void)error;
    arrival *arrivals = or_abort(calloc((size_t)own.ranks, sizeof *arrivals));
    int arriving = 0;
    long nap_length = 0;
    for (int present = own.ranks - 1; present > 0;) {
        /* A probe may only fetch what the next one finds. */
        bool busy = start_receiving(&arrivals[arriving]);
        busy = busy || start_receiving(&arrivals[arriving]);
        arriving += busy;
        for (int i = arriving - 1; i >= 0; i--) {
            int done = 0;
            MPI_Test(&arrivals[i].request, &done, MPI_STATUS_IGNORE);
            if (done) {
                present -= answer(desk, &arrivals[i]);
                pile_free(&arrivals[i].report);
                arrivals[i] = arrivals[--arriving];
                busy = true;
            }
        }
        if (busy) {
            nap_length = 0;
        } else {
            nap(&nap_length);
        }
    }
    free(arrivals);
    return VIV_OK;
}

static void send_report(job_pile *report, const desk_state *state, uint64_t wanted) {
    report_tail tail;
    memset(&tail, 0, sizeof tail);
    tail.wanted = wanted;
    tail.is_last = state->finished;
    tail.reason = state->reason;
    if (tail.reason.code != VIV_OK && tail.reason.code != VIV_ERR_CANCELLED) {
        viv_error_prefix(&tail.reason, "rank %d, on %s", own.rank, here.host);
    }
    memcpy(or_abort(pile_extend(report, sizeof tail)), &tail, sizeof tail);
    send_to(0, REPORT_TAG, report->bytes, report->size);
}

static void relay(job_desk *desk, int threads, const viv_cancel *cancel) {
    job_pile report = {0};
    double start = viv_now();
    uint64_t low = (uint64_t)threads;
    for (desk_state state;;) {
        desk_collect(desk, REPORT_SECONDS, low, &report, &state);
        double rate = (double)state.taken / (viv_now() - start + AHEAD_SECONDS);
        uint64_t ahead = (uint64_t)(rate * AHEAD_SECONDS);
        uint64_t stock = (uint64_t)threads + ahead;
        send_report(&report, &state, stock > state.waiting ? stock - state.waiting : 0);
        if (state.finished) {
            break;
        }
        grant reply;
        receive_from(0, GRANT_TAG, &reply, sizeof reply);
        desk_offer(desk, reply.span);
        bool stop = reply.stop || viv_cancel_requested(cancel);
        if (stop) {
            desk_stop(desk, &(viv_error){VIV_ERR_CANCELLED, "interrupted"});
        } else if (reply.is_last) {
            desk_close(desk);
        }
        low = stop || reply.is_last ? 0 : (stock + 1) / 2;
    }
    pile_free(&report);
}

const cluster_calls *const job_cluster = &(const cluster_calls){join, leave, share, serve, relay};
