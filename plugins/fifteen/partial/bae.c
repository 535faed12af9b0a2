/* BAE*, a best-first search from both the start and the goals, for a partial goal.
 *
 * A node's priority is twice its depth, plus its potential going forward, and minus it going
 * backward. That never falls along a path, and a position's two priorities sum to twice the length
 * of the best solution through it. So once the least priorities in the two queues sum to more than
 * twice a length, the ends have met on any solution so short.
 *
 * The table has only the even positions, which halves it and its cache misses. Every move has an
 * even end, so no meeting is missed, and a duplicate is caught at most one move later. */
#include "node.h"

enum { FORWARD, BACKWARD, ENDS };

/* With fewer tiles left out, searching each whole goal with additive tables is faster. */
enum { FEWEST_LEFT_OUT = 4 };

/* The priorities in a queue differ by less than BUCKETS: a move adds at most 4, and those of two
 * goals differ by at most twice the steps between their blanks. */
enum { BUCKETS = 2 * MOST_TRACKED_CELLS, CHUNK_NODES = 2000, BATCH = 256, PREFETCHED = 24 };

typedef struct chunk {
    struct chunk *next;
    size_t count;
    node nodes[CHUNK_NODES];
} chunk;

typedef struct queue {
    chunk *buckets[BUCKETS]; /* stacks, by priority modulo BUCKETS */
    unsigned least;          /* no priority is lower */
    size_t count;
} queue;

typedef struct child {
    node node;
    unsigned priority;
} child;

typedef struct search {
    se_host *host;
    graph *graph;
    layout layout;
    queue queues[ENDS];

    /* Open addressing. The two ends' nodes of one position lie in one run of slots. */
    node *slots;
    unsigned slot_bits;
    size_t stored;

    se_distance best;   /* the length of the shortest known solution, or SE_NEVER */
    se_distance stride; /* between the lengths of solutions: 2 if the blank ends in one cell */
    node meeting;       /* on that solution, with its forward depth; 0 if it is the engine's */
} search;

/* ---- The table ---- */

/* It grows fourfold until it is large, and then twofold. */
enum { FIRST_SLOT_BITS = 12, LARGE_SLOT_BITS = 22, POLLED_SLOT_BITS = 18 };

/* How full the table may be, and so about how many slots a lookup passes. */
enum { MOST_EIGHTHS = 5, USUAL_RUN = 4 };
_Static_assert(DIRECTIONS *BATCH < (8 - MOST_EIGHTHS) << (FIRST_SLOT_BITS - 3), "a batch fits");

static inline size_t first_slot(const search *self, packed position) {
    return (size_t)(position * UINT64_C(0x9E3779B97F4A7C15) >> (64 - self->slot_bits));
}

static inline size_t next_slot(const search *self, size_t slot) {
    return (slot + 1) & (((size_t)1 << self->slot_bits) - 1);
}

/* A run often goes on into the next cache line. */
ALWAYS_INLINE void prefetch_run(const search *self, packed position) {
    const size_t slot = first_slot(self, position);
    __builtin_prefetch(&self->slots[slot]);
    __builtin_prefetch(&self->slots[next_slot(self, slot + USUAL_RUN)]);
}

static void store_again(search *self, const node *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (nodes[i] != 0) {
            size_t slot = first_slot(self, position_of(self->layout, nodes[i]));
            while (self->slots[slot] != 0) {
                slot = next_slot(self, slot);
            }
            self->slots[slot] = nodes[i];
        }
    }
}

/* False at a limit, after which the table can only be released. */
static bool grow_table(search *self, unsigned bits) {
    se_host *host = self->host;
    node *old = self->slots;
    const size_t old_count = old != NULL ? (size_t)1 << self->slot_bits : 0;
    const bool can_count = (uint64_t)sizeof(node) << bits <= SIZE_MAX;
    self->slots = can_count ? host->allocate(host, sizeof(node) << bits) : NULL;
    self->slot_bits = bits;
    bool going = self->slots != NULL;
    const size_t part = (size_t)1 << se_smaller(bits, POLLED_SLOT_BITS);
    for (size_t done = 0; going && done >> bits == 0; done += part) {
        memset(self->slots + done, 0, part * sizeof(node));
        going = host->keep_going(host, 0);
    }
    for (size_t done = 0; going && done < old_count; done += part) {
        store_again(self, old + done, old_count < part ? old_count : part);
        going = host->keep_going(host, 0);
    }
    host->release(host, old);
    return going;
}

static bool make_room(search *self) {
    const unsigned bits = self->slot_bits;
    return self->stored <= (size_t)MOST_EIGHTHS << (bits - 3) ||
           grow_table(self, bits + (bits < LARGE_SLOT_BITS ? 2 : 1));
}

static void meet(search *self, node one, node other) {
    if (depth_of(self->layout, one) + depth_of(self->layout, other) < self->best) {
        self->best = depth_of(self->layout, one) + depth_of(self->layout, other);
        self->meeting = tag_of(self->layout, one) == FORWARD ? one : other;
    }
}

/* The slot for a node, or NULL if its end has been there as soon. It notes a meeting. */
static inline node *find_slot(search *self, node sought) {
    node *own = NULL;
    size_t slot = first_slot(self, position_of(self->layout, sought));
    for (node held; (held = self->slots[slot]) != 0; slot = next_slot(self, slot)) {
        if (position_of(self->layout, held ^ sought) != 0) {
            continue;
        }
        if (tag_of(self->layout, held) != tag_of(self->layout, sought)) {
            meet(self, sought, held);
        } else if (held <= sought) {
            return NULL;
        } else {
            own = &self->slots[slot];
        }
    }
    return own != NULL ? own : &self->slots[slot];
}

/* ---- The queues ---- */

static inline bool enqueue(queue *open, se_host *host, child added) {
    chunk **top = &open->buckets[added.priority % BUCKETS];
    if (*top == NULL || (*top)->count == CHUNK_NODES) {
        chunk *fresh = host->allocate(host, sizeof *fresh);
        if (fresh == NULL) {
            return false;
        }
        fresh->next = *top;
        fresh->count = 0;
        *top = fresh;
    }
    (*top)->nodes[(*top)->count++] = added.node;
    open->count++;
    return true;
}

static void drop_chunk(chunk **top, se_host *host) {
    chunk *next = (*top)->next;
    host->release(host, *top);
    *top = next;
}

/* Raises `least` to the lowest priority there is. False if there is none. */
static bool settle(queue *open) {
    while (open->count > 0 && open->buckets[open->least % BUCKETS] == NULL) {
        open->least++;
    }
    return open->count > 0;
}

/* ---- Searching ---- */

/* The children of some nodes, by whether their parents are odd. */
typedef struct batch {
    size_t counts[2];
    child children[2][DIRECTIONS * BATCH + 1];
} batch;

/* Leaves out the move back. */
ALWAYS_INLINE void list_children(const search *self, unsigned end, node parent, unsigned priority,
                                 batch *restrict listed) {
    const graph *moves = self->graph;
    const packed position = position_of(self->layout, parent);
    const surroundings seen = look_around(moves, position);
    const unsigned back =
        depth_of(self->layout, parent) > 0 ? opposite(tag_of(self->layout, parent)) : DIRECTIONS;
    const int sign = end == FORWARD ? 1 : -1;
    const bool odd = is_odd(moves, position);
    size_t count = listed->counts[odd];
#pragma GCC unroll 4
    for (direction going = UP; going <= RIGHT; going++) {
        const packed next = after_move(moves, position, seen, going);
        const int rise = 2 + sign * change_of_potential(moves, position, seen, going);
        listed->children[odd][count] =
            (child){make_node(self->layout, next, going, depth_of(self->layout, parent) + 1),
                    priority + (unsigned)rise};
        count += (next != position) & (going != back);
    }
    listed->counts[odd] = count;
}

/* Stores a node and gives true, unless it is a duplicate or is only to be looked up. */
static inline bool store(search *self, unsigned end, node added, bool is_needed) {
    const node stored = make_node(self->layout, position_of(self->layout, added), end,
                                  depth_of(self->layout, added));
    node *slot = find_slot(self, stored);
    if (slot == NULL || !is_needed) {
        return false;
    }
    self->stored += *slot == 0;
    *slot = stored;
    return true;
}

/* Queues those that are new and whose priority is at most `most`. False at a limit. */
static bool add_children(search *self, unsigned end, const batch *listed, uint64_t most) {
    queue *open = &self->queues[end];
    const child *odd = listed->children[false];
    const child *even = listed->children[true];
    const size_t count = listed->counts[true];
    bool going = make_room(self);
    for (size_t i = 0; going && i < count && i < PREFETCHED; i++) {
        prefetch_run(self, position_of(self->layout, even[i].node));
    }
    for (size_t i = 0; going && i < listed->counts[false]; i++) {
        going = odd[i].priority > most || enqueue(open, self->host, odd[i]);
    }
    for (size_t i = 0; going && i < count; i++) {
        if (i + PREFETCHED < count) {
            prefetch_run(self, position_of(self->layout, even[i + PREFETCHED].node));
        }
        going = !store(self, end, even[i].node, even[i].priority <= most) ||
                enqueue(open, self->host, even[i]);
    }
    return going && self->host->keep_going(self->host, listed->counts[false] + count);
}

/* Expands some nodes of the least priority together, so that their cache misses overlap. False at a
 * limit, which may be that of a node's depth. */
static bool expand_batch(search *self, unsigned end) {
    queue *open = &self->queues[end];
    chunk **top = &open->buckets[open->least % BUCKETS];
    batch listed;
    listed.counts[false] = listed.counts[true] = 0;
    for (unsigned taken = 0; taken < BATCH && (*top)->count > 0; taken++, open->count--) {
        const node parent = (*top)->nodes[--(*top)->count];
        if (depth_of(self->layout, parent) == self->layout.deepest) {
            return false;
        }
        list_children(self, end, parent, open->least, &listed);
    }
    if ((*top)->count == 0) {
        drop_chunk(top, self->host);
    }
    /* Past this, a node is on no better solution, unless the other end has expanded it. */
    const uint64_t most = 2 * (uint64_t)(self->best - self->stride) - self->queues[!end].least;
    return add_children(self, end, &listed, most);
}

/* It is expanded at once, since the other end could pass over an odd one. */
static bool add_root(search *self, const se_puzzle *puzzle, unsigned end, packed position) {
    const unsigned priority = (unsigned)abs(potential_of(self->graph, puzzle, position));
    batch listed;
    listed.counts[false] = listed.counts[true] = 0;
    self->queues[end].least = se_smaller(self->queues[end].least, priority);
    (void)store(self, end, position, true);
    list_children(self, end, position, priority, &listed);
    return add_children(self, end, &listed, UINT64_MAX);
}

static bool add_roots(search *self, const se_puzzle *puzzle) {
    const graph *moves = self->graph;
    bool going = add_root(self, puzzle, FORWARD, moves->start);
    for (uint64_t left = moves->blank_ends; going && left != 0; left &= left - 1) {
        going = add_root(self, puzzle, BACKWARD, moves->homes | (packed)__builtin_ctzll(left));
    }
    return going;
}

/* Gives true once no solution is shorter than `best`. The end with the shorter queue goes on, and
 * finishes its priority. */
static bool close_gap(search *self, se_proof *proof) {
    queue *ends = self->queues;
    const se_distance first = ends[FORWARD].least; /* the start's heuristic */
    while (settle(&ends[FORWARD]) && settle(&ends[BACKWARD])) {
        se_distance lower = (ends[FORWARD].least + ends[BACKWARD].least + 1) / 2;
        lower += (lower + first) % self->stride;
        if (lower >= self->best) {
            break;
        }
        const unsigned end = ends[BACKWARD].count < ends[FORWARD].count ? BACKWARD : FORWARD;
        bool going = proof->raise_lower(proof, lower);
        while (going && lower < self->best &&
               ends[end].buckets[ends[end].least % BUCKETS] != NULL) {
            going = expand_batch(self, end);
        }
        if (!going) {
            return false;
        }
    }
    return true;
}

/* ---- The solution ---- */

/* Finds `depth` moves that lead from a position to a root of that end, through stored nodes. */
static bool trace(search *self, unsigned end, packed position, unsigned depth, direction *path) {
    const graph *moves = self->graph;
    if (depth == 0) {
        return end == FORWARD ? position == moves->start : is_goal(moves, position);
    }
    for (direction going = UP; going <= RIGHT; going++) {
        const packed next = after_move(moves, position, look_around(moves, position), going);
        const bool may_lead =
            is_odd(moves, next) ||
            find_slot(self, make_node(self->layout, next, end, depth - 1)) == NULL;
        if (next != position && may_lead && trace(self, end, next, depth - 1, path + 1)) {
            *path = going;
            return true;
        }
    }
    return false;
}

/* It takes a copy, since a lookup may note a meeting that is none. */
static bool emit_solution(search self) {
    const packed middle = position_of(self.layout, self.meeting);
    const unsigned forward = depth_of(self.layout, self.meeting);
    const unsigned length = self.best;
    direction path[2 * DEEPEST];
    bool going = trace(&self, FORWARD, middle, forward, path) &&
                 trace(&self, BACKWARD, middle, length - forward, path + forward);
    for (unsigned made = 0; going && made < length; made++) {
        const direction next = made < forward ? opposite(path[forward - 1 - made]) : path[made];
        going = self.host->emit(self.host, push(next, 1));
    }
    return going;
}

static se_outcome run(search *self, const se_puzzle *puzzle, se_proof *proof) {
    self->layout = make_layout(self->graph);
    self->stride = __builtin_popcountll(self->graph->blank_ends) == 1 ? 2 : 1;
    if (!grow_table(self, FIRST_SLOT_BITS) || !add_roots(self, puzzle) || !close_gap(self, proof)) {
        return SE_STOPPED;
    }
    if (self->best == SE_NEVER) {
        return SE_EXHAUSTED;
    }
    (void)proof->raise_lower(proof, self->best);
    return self->meeting != 0 && emit_solution(*self) ? SE_FOUND : SE_STOPPED;
}

se_outcome search_from_both_ends(const se_puzzle *puzzle, se_host *host, se_proof *proof) {
    if (metric_of(puzzle) != METRIC_TILE || !fits_graph(puzzle) ||
        count_left_out(puzzle) < FEWEST_LEFT_OUT) {
        return SE_DECLINED;
    }
    search self = {.host = host,
                   .graph = make_graph(puzzle, host),
                   .queues = {{.least = UINT32_MAX}, {.least = UINT32_MAX}},
                   .best = proof->upper};
    const se_outcome outcome = self.graph != NULL ? run(&self, puzzle, proof) : SE_STOPPED;
    for (unsigned i = 0; i < ENDS * BUCKETS; i++) {
        for (chunk **top = &self.queues[i / BUCKETS].buckets[i % BUCKETS]; *top != NULL;) {
            drop_chunk(top, host);
        }
    }
    host->release(host, self.slots);
    host->release(host, self.graph);
    return outcome;
}
