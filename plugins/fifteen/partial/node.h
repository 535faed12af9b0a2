/* A node of BAE*, in one word: a position, a tag and a depth, from the lowest bit. In the table the
 * tag is the node's end, and in a queue the direction of its last move. No node is 0, since its
 * cells differ. */
#ifndef FIFTEEN_PARTIAL_NODE_H
#define FIFTEEN_PARTIAL_NODE_H

#include "graph.h"

typedef uint64_t node;

enum { TAG_BITS = 2, DEEPEST = 1023 };

typedef struct layout {
    packed position_mask;
    uint16_t tag_shift;
    uint16_t deepest; /* at most DEEPEST, and 127 for the largest positions */
} layout;

static inline layout make_layout(const graph *moves) {
    const unsigned bits = (moves->tiles + 1) * moves->cell_bits;
    const uint64_t room = UINT64_MAX >> (bits + TAG_BITS);
    return (layout){((packed)1 << bits) - 1, (uint16_t)bits,
                    (uint16_t)(room < DEEPEST ? room : DEEPEST)};
}

static inline node make_node(layout bits, packed position, unsigned tag, unsigned depth) {
    return position | (node)(depth << TAG_BITS | tag) << bits.tag_shift;
}

static inline packed position_of(layout bits, node of) {
    return of & bits.position_mask;
}

static inline unsigned tag_of(layout bits, node of) {
    return (unsigned)(of >> bits.tag_shift) & ((1U << TAG_BITS) - 1);
}

static inline unsigned depth_of(layout bits, node of) {
    return (unsigned)(of >> bits.tag_shift) >> TAG_BITS;
}

#endif
