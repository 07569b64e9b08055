#include "sim/particles/supply/jets.h"
#include "base/hash.h"
#include "sim/particles/particle.h"

// A jet that has not been fed for this many seconds gives up its last, partial particle.
#define PATIENCE 0.1
// In cells: how far upstream a jet starts, so that one that has hit a wall is on the right side.
#define BACK_OFF 0.05
// In cells: about how far a slow jet falls while it narrows.
#define NECK 4.0
// Viscosity over density, in cells² a step.
#define THICK 0.1
// Multiples of this spread most evenly over a unit range.
#define GOLDEN 0.6180339887498949

void particles_receive(Particles *particles, const Transfer *transfer) {
    Emitter *jet = NULL;
    double nearest = 4 * particles->units.size + transfer->width;
    for (size_t i = 0; i < particles->jets.count; i++) {
        Emitter *other = &particles->jets.items[i];
        const double distance = vec2_distance(other->transfer.at, transfer->at);
        if (other->transfer.object == transfer->object &&
            other->transfer.liquid == transfer->liquid && distance < nearest) {
            nearest = distance;
            jet = other;
        }
    }
    if (!jet) {
        ARRAY_PUSH(&particles->jets, (Emitter){0});
        jet = &particles->jets.items[particles->jets.count - 1];
    }
    const Volume waiting = jet->transfer.volume;
    jet->transfer = *transfer;
    jet->transfer.volume += waiting;
    jet->fresh += transfer->volume;
    jet->idle = 0;
}

// `lateness` is the share of the step that passes before it comes out.
static void emit(Particles *particles, Emitter *jet, Volume volume, double time, double lateness) {
    const Transfer *transfer = &jet->transfer;
    const double cell = particles->units.size;
    const double given = vec2_length(transfer->velocity) / cell;
    const Vec2 ahead = given > 0 ? vec2_unit(transfer->velocity) : vec2(0, -1);
    // A slow jet thins out before pressure can narrow it. A thin liquid is aimed inwards; a thick
    // one would resist that, so it starts as narrow and as fast as it is below its neck.
    const double gain =
        maths_max(vec2_dot(track_point(&particles->scene->gravity, time), ahead) / cell, 0);
    const Substance *substance = &particles->materials.substances.items[transfer->liquid];
    const bool thick =
        substance->viscosity * particles->scene->timestep > THICK * substance->density;
    const double speed = sqrt(given * given + (thick ? 2 * gain * NECK : 0));
    const double narrowing = gain / (speed + sqrt(gain * NECK) + 1e-9);
    const Vec2 velocity = vec2_scale(ahead, speed);
    const Vec2 mouth = vec2_along(units_point(particles->units, transfer->at), ahead, -BACK_OFF);
    // A particle is half a cell wide itself, and a single file of them falls in a straight line.
    const double spread = transfer->width / cell * (speed > given ? given / speed : 1);
    const double width = spread * maths_smoothstep(0.25, 1, spread);
    const double phase = hash_unit(hash_mix(particles->scene->seed, transfer->object));
    const double across = fmod((double)jet->emitted++ * GOLDEN + phase, 1) - 0.5;
    const double behind = lateness * maths_max(speed * particles->scene->timestep, 0.1);
    const Vec2 at = vec2_along(vec2_along(mouth, ahead, -behind), vec2_left(ahead), across * width);
    particles_add(particles, transfer, volume, time, mouth, at,
                  vec2_along(velocity, vec2_left(ahead), -across * width * narrowing));
    Motion *motion = &particles->store.motions.items[particles->store.motions.count - 1];
    const Vec2 strain = {narrowing * (ahead.x * ahead.x - ahead.y * ahead.y),
                         narrowing * 2 * ahead.x * ahead.y};
    vec2_put(motion->gradient[0], strain);
    vec2_put(motion->gradient[1], vec2(strain.y, -strain.x));
    jet->transfer.volume -= volume;
}

// A tap stops. What a stream brings has left its vessel already, and runs to waste.
static void refuse(const Scene *scene, Emitter *jet, Transfers *out) {
    Transfer refused = jet->transfer;
    refused.kind = TRANSFER_LOST;
    for (size_t i = 0; i < scene->taps.count; i++) {
        if (scene->taps.items[i].object == refused.object) {
            refused.kind = TRANSFER_SUPPLIED;
            refused.volume = -refused.volume;
        }
    }
    ARRAY_PUSH(out, refused);
    jet->transfer.volume = 0;
}

void jets_feel_room(Particles *particles) {
    for (size_t i = 0; i < particles->jets.count; i++) {
        Emitter *jet = &particles->jets.items[i];
        const Vec2 mouth = units_point(particles->units, jet->transfer.at);
        jet->choked = sealed_is_full(&particles->sealed, grid_find(&particles->grid, mouth));
    }
}

void jets_emit(Particles *particles, double time, Transfers *out) {
    size_t kept = 0;
    for (size_t i = 0; i < particles->jets.count; i++) {
        Emitter *jet = &particles->jets.items[i];
        if (jet->choked) {
            refuse(particles->scene, jet, out);
        }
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
