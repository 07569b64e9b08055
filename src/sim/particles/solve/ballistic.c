#include "sim/particles/solve/ballistic.h"

static uint32_t root_of(Flight *flights, uint32_t strip) {
    while (flights[strip].root != strip) {
        strip = flights[strip].root = flights[flights[strip].root].root;
    }
    return strip;
}

static void join(Flight *flights, uint32_t first, uint32_t second) {
    const uint32_t a = root_of(flights, first);
    const uint32_t b = root_of(flights, second);
    flights[a > b ? a : b].root = a > b ? b : a;
    flights[a > b ? b : a].walled |= flights[a > b ? a : b].walled;
}

static void add_strip(Flight *flight, const Mac *mac, const Forcing *forcing, size_t strip) {
    for (size_t a = 0; a < 2; a++) {
        for (size_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell++) {
            const float mass =
                mac->weight[a][cell] * (forcing->densities[a] ? forcing->densities[a][cell] : 1);
            const float gravity =
                forcing->gravities[a] ? forcing->gravities[a][cell] : forcing->gravity[a];
            flight->mass[a] += mass;
            flight->gain[a] +=
                mass * (mac->velocity[a][cell] - (mac->carried[a][cell] + gravity * forcing->dt));
        }
    }
}

void ballistic_mend(Particles *particles) {
    const Substep *now = &particles->now;
    const Mac *mac = &particles->grid.mac;
    // Where weight is the stronger force on a cell, the error is lost in the motion.
    if (!(now->tension > 0.1 * now->pull * now->forcing.density)) {
        return;
    }
    ARRAY_RESIZE(&particles->flights, mac->strips.count + 1);
    Flight *flights = particles->flights.items;
    for (uint32_t strip = 1; strip <= mac->strips.count; strip++) {
        const size_t cell = (size_t)strip * STRIP;
        flights[strip] = (Flight){strip, .walled = mac->walled[strip]};
        if (mac->strips.keys[strip - 1] + 1 == mac->strips.keys[strip] &&
            mac->weight[0][cell] > 0) {
            join(flights, strip - 1, strip);
        }
        if (mac->strips.down[strip] && particles->kernels->positive(mac->weight[1] + cell)) {
            join(flights, mac->strips.down[strip], strip);
        }
    }
    for (uint32_t strip = 1; strip <= mac->strips.count; strip++) {
        Flight *flight = &flights[root_of(flights, strip)];
        if (!flight->walled) {
            add_strip(flight, mac, &now->forcing, strip);
        }
    }
    for (uint32_t strip = 1; strip <= mac->strips.count; strip++) {
        const Flight *flight = &flights[root_of(flights, strip)];
        for (size_t a = 0; a < 2 && flight->mass[a] > 0; a++) {
            const float error = (float)(flight->gain[a] / flight->mass[a]);
            for (size_t lane = 0; lane < STRIP; lane++) {
                mac->velocity[a][(size_t)strip * STRIP + lane] -= error;
            }
        }
    }
}
