// Turns what taps and streams deliver into particles.
#include "base/hash.h"
#include "sim/particles/state.h"

// A jet that has not been fed for this many seconds gives up its last, partial particle.
#define PATIENCE 0.1
// In cells: how far upstream a jet starts, so that one that has hit a wall is on the right side.
#define BACK_OFF 0.05
// Multiples of this spread most evenly over a unit range.
#define GOLDEN 0.6180339887498949

void particles_receive(Particles *particles, const Transfer *transfer) {
    Jet *jet = NULL;
    double nearest = 4 * particles->units.cell + transfer->width;
    for (size_t i = 0; i < particles->jets.count; i++) {
        Jet *other = &particles->jets.items[i];
        const double distance = vec2_distance(other->transfer.at, transfer->at);
        if (other->transfer.object == transfer->object &&
            other->transfer.liquid == transfer->liquid && distance < nearest) {
            nearest = distance;
            jet = other;
        }
    }
    if (!jet) {
        ARRAY_PUSH(&particles->jets, (Jet){0});
        jet = &particles->jets.items[particles->jets.count - 1];
    }
    const Volume waiting = jet->transfer.volume;
    jet->transfer = *transfer;
    jet->transfer.volume += waiting;
    jet->fresh += transfer->volume;
    jet->idle = 0;
}

// `lateness` is the share of the step that passes before it comes out.
static void emit(Particles *particles, Jet *jet, Volume volume, double time, double lateness) {
    const Transfer *transfer = &jet->transfer;
    const double cell = particles->units.cell;
    const Vec2 velocity = vec2_scale(transfer->velocity, 1 / cell);
    const double speed = vec2_length(velocity);
    const Vec2 ahead = speed > 0 ? vec2_unit(velocity) : vec2(0, -1);
    const Vec2 mouth = vec2_along(units_to_cells(particles->units, transfer->at), ahead, -BACK_OFF);
    // A particle is half a cell wide itself, and a single file of them falls in a straight line.
    const double spread = transfer->width / cell;
    const double width = spread * maths_smoothstep(0.25, 1, spread);
    const double phase = hash_unit(hash_mix(particles->scene->seed, transfer->object));
    const double across = fmod((double)jet->emitted++ * GOLDEN + phase, 1) - 0.5;
    const double behind = lateness * maths_max(speed * particles->scene->timestep, 0.1);
    const Vec2 at = vec2_along(vec2_along(mouth, ahead, -behind), vec2_left(ahead), across * width);
    particles_add(particles, transfer, volume, time, mouth, at, velocity);
    jet->transfer.volume -= volume;
}

void jets_emit(Particles *particles, double time) {
    size_t kept = 0;
    for (size_t i = 0; i < particles->jets.count; i++) {
        Jet *jet = &particles->jets.items[i];
        while (jet->transfer.volume >= particles->whole &&
               particles->store.motions.count <= PARTICLES_MOST) {
            const double still_to_come = (double)(jet->transfer.volume - particles->whole);
            emit(particles, jet, particles->whole, time,
                 1 - still_to_come / maths_max((double)jet->fresh, still_to_come + 1));
        }
        jet->fresh = 0;
        if ((double)jet->idle++ * particles->scene->timestep < PATIENCE) {
            particles->jets.items[kept++] = *jet;
        } else if (jet->transfer.volume > 0) {
            emit(particles, jet, jet->transfer.volume, time, 0);
        }
    }
    particles->jets.count = kept;
}
