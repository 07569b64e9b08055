#include "sim/particles/solids/friction.h"
#include "sim/particles/grid/bands.h"

// Coulomb's law, on the velocity that the faces would have if the pressure stayed as it was.
static void rub_wall(Particles *particles, const WallCut *cut) {
    const Mac *mac = &particles->grid.mac;
    double friction = 0;
    double density = 0;
    for (size_t k = 0; k < (size_t)mac->count[cut->cell]; k++) {
        const Substance *substance =
            particle_substance(particles, cell_particle(mac, cut->cell, k));
        friction += substance->friction / mac->count[cut->cell];
        density += substance->density / mac->count[cut->cell];
    }
    if (friction == 0) {
        return;
    }
    const Substep *now = &particles->now;
    const double head = mac->pressure[cut->cell] / density +
                        cut_sign(cut) * cut->reach * now->forcing.gravity[cut->side / 2] * now->dt;
    const double most = friction * maths_max(head, 0) / 2;
    const Steps steps = strips_steps(&mac->strips, cut->cell / STRIP);
    const size_t a = 1 - cut->side / 2;
    for (size_t i = 0; i < 2; i++) {
        const size_t face = cut->cell + (size_t)(i ? steps.fore[a] : 0);
        const size_t back = cut->cell + (size_t)(i ? 0 : steps.back[a]);
        const double speed = mac->velocity[a][face] + mac->change[a][face] +
                             mac->ease[a][face] * (mac->pressure[back] - mac->pressure[face]);
        const double change =
            mac->open[a][face] * maths_clamp(cut->velocity[a] - speed, -most, most);
        // Only faces that pressure reaches have a `change`.
        (mac->ease[a][face] > 0 ? mac->change : mac->velocity)[a][face] += (float)change;
    }
}

void friction_apply(Particles *particles) {
    if (particles->materials.mixture.rubs) {
        cuts_visit(particles, rub_wall);
    }
}
