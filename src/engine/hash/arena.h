/* The nodes of the quadtree, each kept once and known by a 32-bit id.
 *
 * Leaves of 32x32 cells lie in one array and branches in another, in about the order they were
 * made. Id 0 is the empty node of every level. Each array has an index, at most half full, that
 * finds a node by its contents.
 *
 * A branch of level n remembers its `result`: its middle, 2^(n-2) generations on. Anything else
 * about a branch is the result of a "note", an entry among the branches whose key is the branch and
 * a topic. A topic up to 2^62 is a number of generations, and such a note is a "short step". A
 * branch or a short step is a "task". */
#ifndef VIV_ENGINE_HASH_ARENA_H
#define VIV_ENGINE_HASH_ARENA_H

#include "base/number.h"
#include "base/os/os.h"
#include "engine/hash/base_case.h"

#include <string.h>

typedef uint32_t viv_id;

/* A heading is a hint that a leaf's cells are ships, and which way they go. See streams.c. */
typedef enum viv_heading {
    VIV_NO_HEADING,
    VIV_FORWARD,
    VIV_BACKWARD
} viv_heading;

/* A leaf's id is this flag, then its viv_heading in two bits, and then its number. */
#define VIV_LEAF_FLAG UINT32_C(0x80000000)
enum {
    VIV_LEAF_NUMBER_BITS = 29,
    VIV_LEAF_NUMBER_MASK = (1 << VIV_LEAF_NUMBER_BITS) - 1
};

/* A result has one of these until it is known. A claim only spares others the work. */
#define VIV_UNKNOWN UINT32_MAX
#define VIV_CLAIMED (UINT32_MAX - 1)

typedef union viv_hash_key {
    viv_id children[4]; /* bit 0 of the index is east, and bit 1 south */
    struct {
        uint64_t topic;
        viv_id branch;
        viv_id mark; /* VIV_UNKNOWN, which no child is */
    } note;
    uint64_t words[2];
} viv_hash_key;

typedef struct viv_hash_branch {
    viv_hash_key key;
    viv_id result;
    uint16_t used;    /* the epoch in which the result was last asked for */
    uint8_t headings; /* those of its leaves, or 0 if not yet known; see streams.c */
} viv_hash_branch;

typedef struct viv_node_set {
    viv_region items, slots;
    uint32_t count;
    uint32_t block_end; /* in a thread's copy, `count` runs up to this */
    uint32_t touched;   /* the highest `stop` since memory was last given back */
    uint32_t stop;      /* there is room while `count` is below this */
    int bits;           /* the index has 2^bits slots */
} viv_node_set;

enum {
    VIV_LEAVES,
    VIV_BRANCHES,
    VIV_NODE_KINDS
};

enum {
    VIV_LARGEST_BATCH = 128,
    VIV_MOST_LAG = VIV_LEAF_LEVEL - 1
};

typedef struct viv_hash_arena viv_hash_arena;

/* A rule with more states has leaves of its own, each made of a few nodes. See engine/bytes. */
typedef struct viv_other_leaves {
    int tile_level; /* that of a branch of four of them */
    int lag;        /* a whole step is halved so many times, for a rule with a longer range */
    int nodes;      /* of each kind in a leaf, at most */
    const void *context;
    /* Gives the middles of up to nine tiles for each task of a batch. */
    void (*advance)(const void *context, viv_hash_arena *arena, const viv_hash_key *tiles,
                    int count, int generations, viv_id *middles);
    /* Gives the live cells of a branch of 64x64, or with marks all that are not in state 0. */
    void (*read_rows)(const void *context, const viv_hash_arena *arena, viv_id branch,
                      bool with_marks, uint64_t rows[64]);
} viv_other_leaves;

struct viv_hash_arena {
    viv_node_set sets[VIV_NODE_KINDS];
    uint64_t budget;
    /* Room is enough for each thread to do a stage of a batch, or for a walk down all levels. */
    int threads, batch;
    uint16_t epoch; /* counts the times that room was added, and is never UINT16_MAX */
    /* Threads add nodes through copies of the arena, which take blocks of ids from this one. */
    viv_hash_arena *original;
    viv_other_leaves other; /* for two states, this has no functions */
};

/* Opens the arena with no room in it yet. Close it even after a failure. */
viv_status viv_arena_open(viv_hash_arena *arena, uint64_t budget, viv_error *error);
void viv_arena_close(viv_hash_arena *arena);
/* Gives the most memory that the arena may have touched, with the room that it has. */
uint64_t viv_arena_bytes(const viv_hash_arena *arena);
/* Gives back the pages past the nodes and their room. */
void viv_arena_give_back_pages(viv_hash_arena *arena);
/* Gives the memory that the nodes would take with the smallest indexes that hold them. */
uint64_t viv_arena_least_bytes(const viv_hash_arena *arena);
/* Adds room, unless all would then take more than `limit` bytes. An index whose `bits` this changes
 * must be filled again. */
bool viv_arena_add_room(viv_hash_arena *arena, uint64_t limit);
/* Call this after dropping nodes. It takes away all room, and may make the indexes smaller. */
void viv_arena_shrink(viv_hash_arena *arena, bool indexes_too);

/* Takes away all room, so that the next room is enough for so many threads. */
void viv_arena_expect_threads(viv_hash_arena *arena, int threads);

/* Gives a thread's copy. While there are copies, only they may be used. */
viv_hash_arena viv_arena_copy(viv_hash_arena *arena);
/* Fills the ids that a copy took but did not use with empty nodes, which no index holds. */
void viv_arena_end_copy(viv_hash_arena *copy);
/* Gives a copy a new block of ids. */
void viv_arena_take_block(viv_hash_arena *copy, int kind);

/* The next five are in index.c. They find nodes or add them, for which there must be room. */
viv_id viv_arena_branch(viv_hash_arena *arena, viv_hash_key key);
viv_id viv_arena_tile(viv_hash_arena *arena, const uint64_t rows[64]);
/* These are much faster than one call a node. They take up to nine for each task of a batch. */
void viv_arena_branches(viv_hash_arena *arena, const viv_hash_key *keys, int count, viv_id *ids);
void viv_arena_leaves(viv_hash_arena *arena, const viv_hash_leaf *leaves, int count, viv_id *ids);
/* Enters the nodes from `first` to before `end` in their index. Threads may do so side by side. */
void viv_arena_index(const viv_hash_arena *arena, int kind, uint32_t first, uint32_t end);

/* A tile is a branch of four leaves. This turns one into plain rows. */
void viv_arena_read_tile(const viv_hash_arena *arena, viv_id tile, uint64_t rows[64]);

static inline bool viv_arena_has_room(const viv_hash_arena *arena) {
    return arena->sets[VIV_LEAVES].count < arena->sets[VIV_LEAVES].stop &&
           arena->sets[VIV_BRANCHES].count < arena->sets[VIV_BRANCHES].stop;
}

static inline viv_hash_branch *viv_branch_at(const viv_hash_arena *arena, viv_id id) {
    return (viv_hash_branch *)arena->sets[VIV_BRANCHES].items.start + id;
}

static inline viv_hash_leaf *viv_leaf_at(const viv_hash_arena *arena, viv_id id) {
    return (viv_hash_leaf *)arena->sets[VIV_LEAVES].items.start + (id & VIV_LEAF_NUMBER_MASK);
}

static inline viv_id viv_child(const viv_hash_arena *arena, viv_id branch, int quadrant) {
    return viv_branch_at(arena, branch)->key.children[quadrant];
}

static inline bool viv_is_note(const viv_hash_key *key) {
    return key->note.mark == VIV_UNKNOWN;
}

static inline viv_hash_key viv_note_key(viv_id branch, uint64_t topic) {
    return branch == 0 ? (viv_hash_key){0} : (viv_hash_key){.note = {topic, branch, VIV_UNKNOWN}};
}

static inline bool viv_is_known(viv_id result) {
    return result < VIV_CLAIMED;
}

/* While threads step, results are reached only through these three. */
static inline viv_id viv_result_of(const viv_hash_branch *branch) {
    return __atomic_load_n(&branch->result, __ATOMIC_ACQUIRE);
}

static inline void viv_set_result(viv_hash_branch *branch, viv_id result) {
    __atomic_store_n(&branch->result, result, __ATOMIC_RELEASE);
}

/* A needless write would take the cache line away from other threads. */
static inline void viv_mark_used(viv_hash_branch *branch, uint16_t epoch) {
    if (__atomic_load_n(&branch->used, __ATOMIC_RELAXED) != epoch) {
        __atomic_store_n(&branch->used, epoch, __ATOMIC_RELAXED);
    }
}

static inline viv_id viv_with_heading(viv_id leaf, viv_heading heading) {
    return leaf != 0 ? leaf | (viv_id)heading << VIV_LEAF_NUMBER_BITS : 0;
}

static inline viv_heading viv_heading_of(viv_id leaf) {
    return (viv_heading)((leaf & ~VIV_LEAF_FLAG) >> VIV_LEAF_NUMBER_BITS);
}

static inline uint32_t *viv_set_slots(const viv_node_set *set) {
    return (uint32_t *)set->slots.start;
}

/* A node may lie across two cache lines. */
static inline void viv_prefetch_branch(const viv_hash_arena *arena, viv_id id) {
    __builtin_prefetch(viv_branch_at(arena, id));
    __builtin_prefetch(&viv_branch_at(arena, id)->used);
}

static inline viv_hash_tile viv_tile_of(const viv_hash_arena *arena, const viv_hash_key *key) {
    viv_hash_tile tile;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        tile.quadrants[quadrant] = viv_leaf_at(arena, key->children[quadrant]);
    }
    return tile;
}

#endif
