/* Listing, checking and making moves. */
#include "lattice.h"

enum { LONGEST_BORDER = MOST_NEIGHBOURS * MOST_COINS };

/* The empty sites that touch a coin, in reading order. */
typedef struct border {
    unsigned count;
    site at[LONGEST_BORDER];
    uint8_t touching[LONGEST_BORDER];
    site region[LONGEST_BORDER]; /* only where coins slide */
} border;

/* The regions that a coin can step into. Its own site is all that it frees by leaving, so these are
 * all that it can slide to. */
typedef struct exits {
    unsigned count;
    site region[MOST_NEIGHBOURS];
} exits;

/* The coins' neighbours in each direction are in reading order, so this merges those lists. */
static void find_border(const lattice *table, const coin *coins, border *edge) {
    const site end = UINT64_MAX;
    unsigned merged[MOST_NEIGHBOURS] = {0};
    edge->count = 0;
    for (;;) {
        site heads[MOST_NEIGHBOURS];
        site least = end;
        for (unsigned direction = 0; direction < table->degree; direction++) {
            const bool has_more = merged[direction] < table->coin_count;
            heads[direction] =
                has_more ? site_of(coins[merged[direction]]) + table->around[direction] : end;
            least = heads[direction] < least ? heads[direction] : least;
        }
        if (least == end) {
            return;
        }
        unsigned touching = 0;
        for (unsigned direction = 0; direction < table->degree; direction++) {
            merged[direction] += heads[direction] == least;
            touching += heads[direction] == least;
        }
        if (!has_coin(table, coins, least)) {
            edge->at[edge->count] = least;
            edge->touching[edge->count++] = (uint8_t)touching;
        }
    }
}

/* A site mostly shares its region with a neighbour that came before it, which saves a walk. */
static site inherit_region(const lattice *table, const coin *coins, const border *edge,
                           unsigned index) {
    const site at = edge->at[index];
    for (unsigned direction = 0; direction < table->degree / 2; direction++) {
        const unsigned earlier = count_before(edge->at, index, at + table->around[direction]);
        if (edge->at[earlier] == at + table->around[direction] &&
            lattice_can_step(table, coins, at, direction)) {
            return edge->region[earlier];
        }
    }
    return lattice_region(table, coins, at);
}

/* `edge` may be NULL. */
static exits find_exits(const lattice *table, const coin *coins, const border *edge, site from) {
    exits found = {0};
    for (unsigned direction = 0; table->slides && direction < table->degree; direction++) {
        const site next = from + table->around[direction];
        if (lattice_can_step(table, coins, from, direction)) {
            /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): `next` is on the edge */
            found.region[found.count++] =
                edge != NULL ? edge->region[count_before(edge->at, edge->count, next)]
                             : lattice_region(table, coins, next);
        }
    }
    return found;
}

static bool leads_to(const exits *ways_out, site region) {
    bool found = false;
    for (unsigned i = 0; i < ways_out->count; i++) {
        found |= ways_out->region[i] == region;
    }
    return found;
}

void lattice_list_moves(const se_puzzle *puzzle, const void *position, se_move_list *list) {
    const lattice *table = puzzle->data;
    const coin *coins = position;
    border edge;
    find_border(table, coins, &edge);
    for (unsigned i = 0; table->slides && i < edge.count; i++) {
        edge.region[i] = inherit_region(table, coins, &edge, i);
    }
    for (unsigned index = 0; index < table->coin_count; index++) {
        const site from = site_of(coins[index]);
        const exits ways_out = find_exits(table, coins, &edge, from);
        for (unsigned i = 0; i < edge.count; i++) {
            if (edge.touching[i] >= table->touch &&
                (edge.touching[i] > table->touch || steps_between(table, from, edge.at[i]) > 1) &&
                (!table->slides || leads_to(&ways_out, edge.region[i]))) {
                se_add_move(list, carry(coins, index, edge.at[i]));
            }
        }
    }
}

/* A coin that touches enough others can have come from any empty site of the span. */
void lattice_list_unmoves(const se_puzzle *puzzle, const void *position, se_move_list *list) {
    const lattice *table = puzzle->data;
    const span *reach = &table->span;
    const coin *coins = position;
    if (reach->size > MOST_LISTED_SITES) {
        return;
    }
    site empty[MOST_LISTED_SITES];
    site regions[MOST_LISTED_SITES];
    unsigned count = 0;
    for (uint32_t i = 0; i < reach->size; i++) {
        const site at = site_in(reach->frame, reach->cells[i]);
        if (!has_coin(table, coins, at)) {
            regions[count] = table->slides ? lattice_region(table, coins, at) : 0;
            empty[count++] = at;
        }
    }
    for (unsigned index = 0; index < table->coin_count; index++) {
        if (count_touching(table, coins, site_of(coins[index])) < table->touch) {
            continue;
        }
        const exits ways_out = find_exits(table, coins, NULL, site_of(coins[index]));
        for (unsigned i = 0; i < count; i++) {
            if (!table->slides || leads_to(&ways_out, regions[i])) {
                se_add_move(list, carry(coins, index, empty[i]));
            }
        }
    }
}

void lattice_move(const se_puzzle *puzzle, void *position, se_move move) {
    const lattice *table = puzzle->data;
    coin *coins = position;
    unsigned hole = carried_coin(move);
    const coin moved = coins[hole] + site_of(move);
    for (; hole > 0 && coins[hole - 1] > moved; hole--) {
        coins[hole] = coins[hole - 1];
    }
    for (; hole + 1 < table->coin_count && coins[hole + 1] < moved; hole++) {
        coins[hole] = coins[hole + 1];
    }
    coins[hole] = moved;
}

static bool check_touch(const lattice *table, unsigned touching, se_message *why) {
    if (touching >= table->touch) {
        return true;
    }
    if (touching <= 1) {
        se_say(why, "it would touch %s coin", touching == 0 ? "no other" : "only one");
    } else {
        se_say(why, "it would touch only %u coins", touching);
    }
    return se_say(why, ", and must touch at least %u", table->touch);
}

static bool check_path(const lattice *table, const coin *coins, site from, site to,
                       se_message *why) {
    const exits ways_out = find_exits(table, coins, NULL, from);
    if (ways_out.count == 0) {
        return se_say(why, "the coin is shut in by its neighbours, so it cannot slide");
    }
    return leads_to(&ways_out, lattice_region(table, coins, to)) ||
           se_say(why, "the coin cannot slide there, since other coins block every path");
}

bool lattice_check_move(const se_puzzle *puzzle, const void *position, se_move move,
                        se_message *why) {
    const lattice *table = puzzle->data;
    const coin *coins = position;
    if (carried_coin(move) >= table->coin_count) {
        return se_say(why, "there is no such coin");
    }
    const site from = site_of(coins[carried_coin(move)]);
    const site to = landing_site(coins, move);
    if (to == from) {
        return se_say(why, "the coin would stay where it is");
    }
    if (table->is_triangular &&
        (row_of(to) + column_of(to) + row_of(from) + column_of(from)) % 2 != 0) {
        return se_say(why, "r%dc%d lies between two sites of the triangular lattice",
                      row_of(to) + 1, column_of(to) + 1);
    }
    if (has_coin(table, coins, to)) {
        return se_say(why, "there is already a coin on r%dc%d", row_of(to) + 1, column_of(to) + 1);
    }
    const unsigned others =
        count_touching(table, coins, to) - (steps_between(table, from, to) == 1);
    return check_touch(table, others, why) &&
           (!table->slides || check_path(table, coins, from, to, why));
}
