#include "base/hash.h"
#include "sim/levels/compartments.h"
#include "sim/state.h"
#include "sim/stream/steady.h"

static const double IMPACT_INTERVAL = 1.0 / 30;
// A huge tower makes impacts less often, so that about this many are alive at most.
static const double MOST_IMPACTS = 8192;
// Ideal liquid that has found nothing after falling for this many seconds is lost.
static const double LONGEST_FALL = 30;

void flow_into_vessel(World *world, uint32_t vessel, Portion portion) {
    Tank *tank = &world->tanks[vessel];
    layers_add(&tank->layers, world->scene, tank->vessel->layering, portion, world->moment.time);
    world->awake[vessel] = true;
}

// At a point of the world, which picks the compartment.
static void land_in_vessel(World *world, uint32_t vessel, Vec2 at, Portion portion) {
    Tank *tank = &world->tanks[vessel];
    compartment_add(tank, room_at(tank, pose_to_own(tank->state.to, at)), portion, VOLUME_UNLIMITED,
                    world->moment.time);
    world->awake[vessel] = true;
}

void flow_into_particles(World *world, Portion portion, Transfer transfer) {
    transfer.kind = TRANSFER_TO_PARTICLES;
    transfer.vessel = SCENE_NONE;
    transfer.liquid = portion.liquid;
    transfer.color = portion_color(world->scene, &portion, world->moment.time);
    transfer.volume = portion.volume;
    if (world->rehearsal) {
        ARRAY_PUSH(&world->rehearsal->particles, transfer);
        world->lost += portion.volume;
    } else {
        particles_receive(world->particles, &transfer);
    }
}

static void deliver(World *world, const Jet *jet, const Parcel *parcel) {
    const Scene *scene = world->scene;
    const Portion *portion = &parcel->portion;
    if (portion->volume == 0) {
        return;
    }
    if (parcel->state == PARCEL_ON_SURFACE || parcel->state == PARCEL_ON_FLOOR) {
        afloat_catch(world, parcel->inside, parcel->at, *portion);
        land_in_vessel(world, parcel->inside, parcel->at, *portion);
    } else if (parcel->state == PARCEL_IN_PIPE) {
        conduit_receive(&world->network.conduits[parcel->bound / 2], parcel->bound % 2, *portion);
    } else if (parcel->state == PARCEL_ON_PARTICLES) {
        const uint32_t object = jet->source == STREAM_TAP ? scene->taps.items[jet->from].object
                                : jet->source == STREAM_PIPE
                                    ? scene->pipes.items[jet->from].object
                                    : scene->vessels.items[jet->from].object;
        flow_into_particles(world, *portion,
                            (Transfer){.object = object,
                                       .at = parcel->at,
                                       .velocity = parcel->velocity,
                                       .width = parcel_width(parcel)});
    } else {
        world->lost += portion->volume;
    }
}

static void splash(World *world, Jet *jet, const Parcel *parcel) {
    Tank *tank = &world->tanks[parcel->inside];
    const TimeStep *moment = &world->moment;
    const Vec2 at = pose_to_own(tank->state.to, parcel->at);
    if (world->scene->physics == PHYSICS_NATURAL) {
        tank_stir(tank, at, parcel_width(parcel) * parcel->mobility, moment);
    }
    if (moment->time - jet->state.impact > world->impact_interval - moment->timestep / 2) {
        jet->state.impact = moment->time;
        const uint64_t jet_hash = hash_mix(world->scene->seed, (uint64_t)(jet - world->jets.items));
        const FrameImpact impact = {.id = hash_mix(jet_hash, (uint64_t)world->steps),
                                    .vessel = parcel->inside,
                                    .liquid = parcel->portion.liquid,
                                    .color =
                                        portion_color(world->scene, &parcel->portion, moment->time),
                                    .time = moment->time,
                                    .at = at,
                                    .speed = vec2_length(parcel->velocity),
                                    .width = parcel_width(parcel)};
        ARRAY_PUSH(&world->impacts, impact);
    }
}

// A parcel is the head of one step's flow, which goes on arriving until the next parcel does.
// If each landed whole, a step would get now none and now two, and a volume's slope would spike.
static Volume arrive(const TimeStep *moment, Jet *jet, const Parcel *parcel) {
    const double time = moment->time + parcel->landing * moment->timestep;
    const double gap = (time - jet->state.arrival) / moment->timestep;
    jet->state.arrival = time;
    // In an even stream, the next is as many steps behind it as it was behind the last.
    const double share = (1 - parcel->landing) / (fabs(gap - 1) < 0.5 ? gap : 1);
    return parcel->state == PARCEL_ON_PARTICLES || share >= 1
               ? parcel->portion.volume
               : (Volume)((double)parcel->portion.volume * share);
}

static void hand_over(World *world, const Jet *jet, Parcel *parcel, Volume volume) {
    Parcel part = *parcel;
    part.portion.volume = volume;
    deliver(world, jet, &part);
    parcel->portion.volume -= volume;
}

// Where a stream changes liquid, the last of the one goes in before the first of the next.
static void hand_over_in_turn(World *world, Jet *jet, Parcel *parcel, Volume volume) {
    Parcel *ahead = parcel;
    while (ahead > jet->parcels.items && ahead[-1].portion.volume > 0 &&
           ahead[-1].state == parcel->state && ahead[-1].inside == parcel->inside) {
        ahead--;
    }
    for (; ahead < parcel; ahead++) {
        if (ahead->portion.liquid != parcel->portion.liquid) {
            const Volume part = volume_min(volume, ahead->portion.volume);
            hand_over(world, jet, ahead, part);
            volume -= part;
        }
    }
    hand_over(world, jet, parcel, volume);
}

static void move_parcel(World *world, Jet *jet, Parcel *parcel) {
    flight_advance(&world->air, parcel);
    world->flights++;
    // Links and splashes are only for the picture.
    if (!world->rehearsal && parcel->linked && parcel > jet->parcels.items &&
        flight_parted(&world->air, parcel - 1, parcel)) {
        parcel->linked = false;
    }
    if (parcel->state == PARCEL_FALLING) {
        return;
    }
    if (!world->rehearsal &&
        (parcel->state == PARCEL_ON_SURFACE || parcel->state == PARCEL_ON_FLOOR) &&
        !afloat_shelters(world, parcel->inside, parcel->at)) {
        splash(world, jet, parcel);
    }
    hand_over_in_turn(world, jet, parcel, arrive(&world->moment, jet, parcel));
}

static void arrive_at_once(World *world, const Jet *jet, Parcel parcel) {
    if (parcel.bound != SCENE_NONE && !world->tanks[parcel.bound].state.shut) {
        const Tank *target = &world->tanks[parcel.bound];
        land_in_vessel(world, parcel.bound, pose_to_world(target->state.to, target->glass->mouth),
                       parcel.portion);
        return;
    }
    world->air.frozen = true;
    const int64_t steps = (int64_t)(LONGEST_FALL / world->moment.timestep) + 1;
    for (int64_t step = 0; step < steps && parcel.state == PARCEL_FALLING; step++) {
        flight_advance(&world->air, &parcel);
        world->flights++;
    }
    world->air.frozen = false;
    deliver(world, jet, &parcel);
}

static void move_parcels(World *world, Jet *jet) {
    for (size_t i = 0; i < jet->parcels.count; i++) {
        Parcel *parcel = &jet->parcels.items[i];
        if (parcel->state != PARCEL_FALLING) {
            flight_carry(&world->air, parcel);
            hand_over(world, jet, parcel, parcel->portion.volume);
        }
    }
    jet_tidy(jet);
    for (size_t i = 0; i < jet->parcels.count; i++) {
        if (jet->parcels.items[i].state == PARCEL_FALLING) {
            move_parcel(world, jet, &jet->parcels.items[i]);
        }
    }
}

// The parcels of a steady jet stood still in this step, and now have to make up for it.
static void unsteady(World *world, Jet *jet) {
    if (jet->state.steady) {
        steady_end(jet, world->moment.timestep);
        move_parcels(world, jet);
    }
}

// Ideal liquid arrives at once, so a new stream is whole from the start: as if it had been running.
static void lay_stream(World *world, Jet *jet, const Nozzle *nozzle, Parcel parcel) {
    const double timestep = world->moment.timestep;
    SCOPED ARRAY(Parcel) path = {0};
    world->air.frozen = true;
    while (parcel.state == PARCEL_FALLING && (double)path.count * timestep < LONGEST_FALL) {
        flight_advance(&world->air, &parcel);
        world->flights++;
        ARRAY_PUSH(&path, parcel);
        parcel.born -= timestep;
    }
    world->air.frozen = false;
    jet->parcels.count = 0;
    for (size_t i = path.count; i-- > 0;) {
        Parcel *laid = jet_append(jet, nozzle, path.items[i]);
        laid->linked = jet->state.fed && !flight_parted(&world->air, laid - 1, laid);
        laid->landing = laid->state == PARCEL_FALLING ? 1 : 0;
        jet->state.fed = true;
    }
}

// A stream from one compartment's part of a mouth may lie on the other lip's side. Once the mouth
// is whole again that stream ends, rather than slide across to its own.
static void end_if_astray(const World *world, Jet *jet) {
    if ((jet->source != STREAM_LEFT_LIP && jet->source != STREAM_RIGHT_LIP) || jet->mouth > 0) {
        return;
    }
    const Tank *tank = &world->tanks[jet->from];
    const Vec2 middle = tank->glass->mouth;
    const Vec2 lip =
        spill_lip(tank->glass->shape, jet->source == STREAM_LEFT_LIP ? LIP_LEFT : LIP_RIGHT);
    if (tank->compartments.count == 1 && !jet->state.fed &&
        vec2_dot(vec2_sub(jet->state.nozzle.spout.at, middle), vec2_unit(vec2_sub(lip, middle))) <
            -1e-6 * tank->glass->size) {
        jet->state.attached = false;
    }
}

void flow_from_jet(World *world, Jet *jet, const Nozzle *nozzle, Portion portion) {
    end_if_astray(world, jet);
    JetState *state = &jet->state;
    if (world->rehearsal && !nozzle->promised) {
        world->rehearsal->ran_free = true;
    }
    if (state->steady && (state->fed || steady_matches(jet, nozzle, portion))) {
        Parcel landed = jet->parcels.items[0];
        landed.portion = portion;
        deliver(world, jet, &landed);
        state->fed = true;
        return;
    }
    unsteady(world, jet);
    const Nozzle eased = jet_ease(jet, nozzle, world->moment.timestep);
    Parcel parcel = jet_launch(jet, &world->air, &eased, portion);
    if (world->scene->physics == PHYSICS_IDEAL) {
        arrive_at_once(world, jet, parcel);
        parcel.portion.volume = 0;
        if (state->fed || world->steps == 0) {
            return;
        }
        if (!state->attached && !world->rehearsal) {
            lay_stream(world, jet, &eased, parcel);
            return;
        }
    }
    move_parcel(world, jet, jet_append(jet, &eased, parcel));
    state->fed = true;
}

Nozzle flow_nozzle(const World *world, const Tank *tank, Spout spout, uint32_t bound) {
    return (Nozzle){.spout = spout,
                    .pose = tank->state.from,
                    .velocity = tank_velocity(tank, spout.at, world->moment.timestep),
                    .size = tank->glass->size,
                    .bound = bound};
}

void flow_advance(World *world) {
    size_t running = 0;
    world->before.falling = 0;
    for (size_t j = world_live_jet(world, 0); j < world->jets.count;
         j = world_live_jet(world, j + 1)) {
        Jet *jet = &world->jets.items[j];
        if (jet->parcels.count == 0) {
            continue;
        }
        running++;
        if (!jet->state.steady) {
            world->before.falling += jet_volume(jet);
            move_parcels(world, jet);
            continue;
        }
        jet->state.paused += world->moment.timestep;
        if (jet->parcels.items[0].state == PARCEL_ON_SURFACE) {
            splash(world, jet, &jet->parcels.items[0]);
        }
    }
    world->impact_interval =
        maths_max(IMPACT_INTERVAL, (double)running * FRAME_IMPACT_LIFE / MOST_IMPACTS);
}

// An empty parcel marks the end of a stream.
static void launch_tail(World *world, Jet *jet) {
    const TimeStep *moment = &world->moment;
    Nozzle nozzle = jet->state.nozzle;
    nozzle.pose = pose_of_source(world, jet, moment->time);
    Portion tail = jet->parcels.items[jet->parcels.count - 1].portion;
    tail.volume = 0;
    const Parcel parcel = jet_launch(jet, &world->air, &nozzle, tail);
    move_parcel(world, jet, jet_append(jet, &nozzle, parcel));
}

void flow_let_go(World *world) {
    for (size_t j = world_live_jet(world, 0); j < world->jets.count;
         j = world_live_jet(world, j + 1)) {
        Jet *jet = &world->jets.items[j];
        if (jet->state.attached && !jet->state.fed && jet->parcels.count > 0) {
            unsteady(world, jet);
            launch_tail(world, jet);
        }
        if (jet->state.fed && world->still && !jet->state.steady) {
            steady_watch(jet, &world->air);
        }
        jet->state.attached = jet->state.fed;
        jet->state.fed = false;
    }
}

void flow_book_transfers(World *world) {
    for (size_t i = 0; i < world->transfers.count; i++) {
        const Transfer *transfer = &world->transfers.items[i];
        if (transfer->kind == TRANSFER_SUPPLIED) {
            world->supplied += transfer->volume;
        } else if (transfer->kind == TRANSFER_LOST) {
            world->lost += transfer->volume;
        } else if (transfer->kind == TRANSFER_TO_VESSEL && transfer->volume > 0) {
            const bool blended = world->scene->liquids.items[transfer->liquid].mixes;
            land_in_vessel(world, transfer->vessel, transfer->at,
                           (Portion){transfer->volume, transfer->color, transfer->liquid, blended});
        }
    }
    world->transfers.count = 0;
}
