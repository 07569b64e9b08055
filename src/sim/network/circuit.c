// The balance is the lowest point of a convex function, so Newton's method with a search along each
// step always gets there. Steps come from conjugate gradients, whose cost is linear in the links.
#include "sim/network/circuit.h"

enum { MOST_NEWTON_STEPS = 60, MOST_SEARCHES = 80, NO_LINK = INT32_MAX };
// In ml: less than the ledger can count.
static const double UNCOUNTED = 2e-7;
// Gives a node a slope even when all its links are at their limits.
static const double LEAST_SLOPE = 1e-14;

void circuit_clear(Circuit *circuit) {
    circuit->nodes.count = circuit->links.count = 0;
    circuit_node(circuit, 0);
}

uint32_t circuit_node(Circuit *circuit, double pressure) {
    const uint32_t node = (uint32_t)circuit->nodes.count;
    ARRAY_PUSH(&circuit->nodes, (CircuitNode){.pressure = pressure, .joined = node});
    return node;
}

uint32_t circuit_link(Circuit *circuit, Link link) {
    ARRAY_PUSH(&circuit->links, link);
    return (uint32_t)circuit->links.count - 1;
}

uint32_t circuit_root(Circuit *circuit, uint32_t node) {
    CircuitNode *nodes = circuit->nodes.items;
    while (nodes[node].joined != node) {
        nodes[node].joined = nodes[nodes[node].joined].joined;
        node = nodes[node].joined;
    }
    return node;
}

void circuit_join(Circuit *circuit, uint32_t a, uint32_t b) {
    a = circuit_root(circuit, a);
    b = circuit_root(circuit, b);
    circuit->nodes.items[a > b ? a : b].joined = a > b ? b : a;
}

static Passing resist(const Link *link, double pressure) {
    const double square = link->square[pressure < 0];
    const double linear = link->linear + link->one_way[pressure < 0];
    const double root = sqrt(linear * linear + 4 * square * fabs(pressure));
    const double flow = 2 * pressure / (linear + root);
    const double held = maths_clamp(flow, link->limits.low, link->limits.high);
    return (Passing){held, held == flow && link->limits.low < link->limits.high ? 1 / root : 0};
}

// At the share `along` of the step. Gives the convex function's first two derivatives along it.
static Passing evaluate(Circuit *circuit, double along) {
    const CircuitNode *nodes = circuit->nodes.items;
    Passing total = {0};
    for (size_t i = 0; i < circuit->links.count; i++) {
        Link *link = &circuit->links.items[i];
        const CircuitNode *a = &nodes[link->nodes[0]], *b = &nodes[link->nodes[1]];
        const double step = a->step - b->step;
        const double pressure = a->pressure - b->pressure + link->drive + along * step;
        link->passing = link->law ? link->law(link, pressure) : resist(link, pressure);
        total.flow += link->passing.flow * step;
        total.slope += link->passing.slope * step * step;
    }
    circuit->work += circuit->links.count;
    return total;
}

// Returns whether every node balances.
static bool tot_up(Circuit *circuit) {
    CircuitNode *nodes = circuit->nodes.items;
    for (size_t i = 0; i < circuit->nodes.count; i++) {
        nodes[i].excess = 0;
        nodes[i].noise = UNCOUNTED;
        nodes[i].diagonal = LEAST_SLOPE;
    }
    for (size_t i = 0; i < circuit->links.count; i++) {
        const Link *link = &circuit->links.items[i];
        for (size_t end = 0; end < 2 && link->nodes[0] != link->nodes[1]; end++) {
            CircuitNode *node = &nodes[link->nodes[end]];
            node->excess += end ? link->passing.flow : -link->passing.flow;
            node->diagonal += link->passing.slope;
            node->noise += 1e-11 * fabs(link->passing.flow) +
                           1e-14 * link->passing.slope * (fabs(node->pressure) + fabs(link->drive));
        }
    }
    bool balanced = true;
    for (size_t i = 1; i < circuit->nodes.count; i++) {
        balanced = balanced && fabs(nodes[i].excess) <= nodes[i].noise;
    }
    return balanced;
}

static uint32_t lower_node(const Link *link) {
    return link->nodes[link->nodes[0] > link->nodes[1]];
}

// Incomplete Cholesky with no fill. Returns the product of `residual` and `smoothed`.
static double precondition(Circuit *circuit) {
    CircuitNode *nodes = circuit->nodes.items;
    const Link *links = circuit->links.items;
    for (size_t i = 1; i < circuit->nodes.count; i++) {
        double sum = nodes[i].residual;
        for (uint32_t k = nodes[i].first; k != NO_LINK; k = links[k].next) {
            sum += links[k].passing.slope * nodes[lower_node(&links[k])].smoothed;
        }
        nodes[i].smoothed = sum * nodes[i].pivot;
    }
    double product = 0;
    for (size_t i = circuit->nodes.count; i-- > 1;) {
        for (uint32_t k = nodes[i].first; k != NO_LINK; k = links[k].next) {
            CircuitNode *lower = &nodes[lower_node(&links[k])];
            lower->smoothed += links[k].passing.slope * nodes[i].smoothed * lower->pivot;
        }
        product += nodes[i].residual * nodes[i].smoothed;
    }
    return product;
}

// Sets each `product` from the `way`s, and returns their product.
static double multiply(Circuit *circuit) {
    CircuitNode *nodes = circuit->nodes.items;
    double curvature = 0;
    for (size_t i = 1; i < circuit->nodes.count; i++) {
        nodes[i].product = LEAST_SLOPE * nodes[i].way;
        curvature += nodes[i].product * nodes[i].way;
    }
    for (size_t i = 0; i < circuit->links.count; i++) {
        const Link *link = &circuit->links.items[i];
        const double across = nodes[link->nodes[0]].way - nodes[link->nodes[1]].way;
        nodes[link->nodes[0]].product += link->passing.slope * across;
        nodes[link->nodes[1]].product -= link->passing.slope * across;
        curvature += link->passing.slope * across * across;
    }
    circuit->work += circuit->links.count;
    return curvature;
}

static void find_step(Circuit *circuit) {
    CircuitNode *nodes = circuit->nodes.items;
    const Link *links = circuit->links.items;
    for (size_t i = 1; i < circuit->nodes.count; i++) {
        double pivot = nodes[i].diagonal;
        for (uint32_t k = nodes[i].first; k != NO_LINK; k = links[k].next) {
            const double slope = links[k].passing.slope;
            pivot -= slope * slope * nodes[lower_node(&links[k])].pivot;
        }
        nodes[i].pivot = 1 / maths_max(pivot, 1e-14 * nodes[i].diagonal);
        nodes[i].residual = nodes[i].excess;
        nodes[i].step = nodes[i].way = 0;
    }
    double first = 0, last = HUGE_VAL;
    for (size_t round = 0; round < 20 + circuit->nodes.count; round++) {
        const double size = precondition(circuit);
        first = round == 0 ? size : first;
        if (!(size > 1e-12 * first)) {
            return;
        }
        for (size_t i = 1; i < circuit->nodes.count; i++) {
            nodes[i].way = nodes[i].smoothed + size / last * nodes[i].way;
        }
        const double stride = size / multiply(circuit);
        for (size_t i = 1; i < circuit->nodes.count; i++) {
            nodes[i].step += stride * nodes[i].way;
            nodes[i].residual -= stride * nodes[i].product;
        }
        last = size;
    }
}

// Goes about as far along the step as is best. Returns whether that changed anything.
static bool take_step(Circuit *circuit) {
    CircuitNode *nodes = circuit->nodes.items;
    double descent = 0;
    for (size_t i = 1; i < circuit->nodes.count; i++) {
        descent += nodes[i].excess * nodes[i].step;
    }
    Interval bracket = {0, 1};
    double along = 1;
    for (int32_t round = 1; round <= MOST_SEARCHES; round++) {
        const Passing at = evaluate(circuit, along);
        if (fabs(at.flow) <= 0.1 * descent || (round == 1 && at.flow < 0) ||
            round == MOST_SEARCHES || bracket.high - bracket.low < 1e-15 * bracket.high) {
            break;
        }
        *(at.flow < 0 ? &bracket.low : &bracket.high) = along;
        const double newton = at.slope > 0 ? along - at.flow / at.slope : -1;
        const bool inside = newton > bracket.low && newton < bracket.high && round % 4 != 0;
        along = inside ? newton : (bracket.low + bracket.high) / (bracket.low > 0 ? 2 : 8);
    }
    bool moved = false;
    for (size_t i = 1; i < circuit->nodes.count; i++) {
        const double change = along * nodes[i].step;
        moved = moved || fabs(change) > 1e-11 + 1e-15 * fabs(nodes[i].pressure);
        nodes[i].pressure += change;
    }
    return moved;
}

void circuit_solve(Circuit *circuit) {
    CircuitNode *nodes = circuit->nodes.items;
    for (size_t i = 0; i < circuit->nodes.count; i++) {
        nodes[i].first = NO_LINK;
    }
    // Each link between two unknowns is listed with the later of them.
    for (uint32_t i = 0; i < circuit->links.count; i++) {
        Link *link = &circuit->links.items[i];
        const uint32_t a = link->nodes[0] = circuit_root(circuit, link->nodes[0]);
        const uint32_t b = link->nodes[1] = circuit_root(circuit, link->nodes[1]);
        if (a != b && lower_node(link) != ATMOSPHERE_NODE) {
            link->next = nodes[a > b ? a : b].first;
            nodes[a > b ? a : b].first = i;
        }
    }
    evaluate(circuit, 0);
    for (int32_t round = 0; round < MOST_NEWTON_STEPS && !tot_up(circuit); round++) {
        find_step(circuit);
        if (!take_step(circuit)) {
            break;
        }
    }
    for (uint32_t i = 1; i < circuit->nodes.count; i++) {
        nodes[i].pressure = nodes[circuit_root(circuit, i)].pressure;
    }
}

void circuit_free(Circuit *circuit) {
    ARRAY_FREE(&circuit->nodes);
    ARRAY_FREE(&circuit->links);
}
