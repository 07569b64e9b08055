#include "scene/annotation/annotations.h"
#include "sim/froth.h"
#include "sim/levels/runoff.h"
#include "sim/levels/surface.h"
#include "sim/plumes.h"
#include "sim/stream/runs.h"

static void take_ledger(const World *world, Blend *blend, Frame *frame) {
    Ledger *ledger = &frame->ledger;
    *ledger = (Ledger){0};
    for (size_t i = 0; i < frame->layers.count; i++) {
        ledger->held += frame->layers.items[i].volume;
    }
    afloat_snapshot(world, blend, frame);
    for (size_t i = 0; i < frame->pipes.count; i++) {
        ledger->held += frame->pipes.items[i].volume;
    }
    Volume falling = 0;
    for (size_t i = 0; i < world->jets.count; i++) {
        falling += jet_volume(&world->jets.items[i]);
    }
    const Volume particles = world->particles ? particles_volume(world->particles) : 0;
    ledger->falling = blend_volume(blend, world->before.falling, falling);
    ledger->particles = blend_volume(blend, world->before.particles, particles);
    ledger->lost = blend_volume(blend, world->before.lost, world->lost);
    Blend apart = {.share = blend->share};
    ledger->supplied = blend_volume(&apart, world->before.supplied, world->supplied);
}

static void take_pours(const World *world, Frame *frame) {
    FrameVessel *vessels = frame->vessels.items;
    for (size_t i = 0; i < frame->vessels.count; i++) {
        if (world->tanks[i].state.pour == SCENE_NONE) {
            continue;
        }
        const Pour *pour = &world->scene->pours.items[world->tanks[i].state.pour];
        vessels[i].lift = pour_lift(pour, frame->time);
        const PourState *state = &world->pours[world->tanks[i].state.pour];
        const double depth = runoff_depth(&world->tanks[i], pour, state->tilt, &state->decanting,
                                          &world->moment, frame->time);
        vessels[i].runoff = pour->lip == LIP_LEFT ? -depth : depth;
        if (pour->in_front || pour->crosses_tap) {
            vessels[pour_site(pour)].plane = PLANE_TARGET;
            vessels[i].plane = PLANE_CARRIED;
        }
    }
}

static void take_levels(const World *world, double time, double blend, Frame *frame) {
    const Scene *scene = world->scene;
    frame_clear(frame);
    frame->time = time;
    const Vec2 up = vec2_unit(vec2_lerp(world->up_before, world->moment.up, blend));
    frame->up = scene->gravity.count > 1 && vec2_dot(up, up) > 0 ? up : world->moment.up;

    Blend volumes = {.share = blend};
    for (uint32_t i = 0; i < scene->vessels.count; i++) {
        const Tank *tank = &world->tanks[i];
        surface_snapshot(tank, scene, pose_of_vessel(world, i, time), &volumes, frame);
    }
    gauges_snapshot(world, &volumes, frame);
    take_pours(world, frame);
    take_ledger(world, &volumes, frame);
    probes_snapshot(world, frame);
}

// A value of a frame that only the end of a step knows.
typedef struct Reading {
    double *value;
    bool blended;
} Reading;
typedef ARRAY(Reading) Readings;

// A vessel with a piston is shown as a step leaves it, so the pressures in it are too.
static bool is_by_piston(const Scene *scene, const Frame *frame, Vec2 at) {
    bool found = false;
    for (size_t i = 0; i < scene->pistons.count && !found; i++) {
        const size_t vessel = scene->pistons.items[i].vessel;
        found = box_contains(scene->vessels.items[vessel].shape->bounds,
                             pose_to_own(frame->vessels.items[vessel].pose, at));
    }
    return found;
}

static void list_readings(const Scene *scene, Frame *frame, Readings *readings) {
    for (size_t i = 0; i < frame->gauges.count; i++) {
        FrameGauge *gauge = &frame->gauges.items[i];
        const bool blended = !is_by_piston(scene, frame, gauge->at);
        ARRAY_PUSH(readings, (Reading){&gauge->pressure, blended});
        ARRAY_PUSH(readings, (Reading){&gauge->level, blended});
        ARRAY_PUSH(readings, (Reading){&gauge->speed, blended});
    }
    for (size_t i = 0; i < frame->probes.count; i++) {
        FrameGauge *probe = &frame->probes.items[i];
        ARRAY_PUSH(readings, (Reading){&probe->pressure, !is_by_piston(scene, frame, probe->at)});
    }
    for (size_t i = 0; i < frame->pipes.count; i++) {
        ARRAY_PUSH(readings, (Reading){&frame->pipes.items[i].flow, true});
    }
    for (size_t i = 0; i < frame->bodies.count; i++) {
        ARRAY_PUSH(readings, (Reading){&frame->bodies.items[i].submerged, true});
        ARRAY_PUSH(readings, (Reading){&frame->bodies.items[i].buoyancy, true});
        ARRAY_PUSH(readings, (Reading){&frame->bodies.items[i].tension, true});
    }
}

static void read_at_step(const World *world, StepReadings *values) {
    const Scene *scene = world->scene;
    values->count = 0;
    if (scene->gauges.count + scene->annotations->probes.count + scene->pipes.count +
            scene->bodies.count ==
        0) {
        return;
    }
    Frame frame = {0};
    SCOPED Readings readings = {0};
    take_levels(world, (double)world->steps * scene->timestep, 1, &frame);
    list_readings(scene, &frame, &readings);
    for (size_t i = 0; i < readings.count; i++) {
        ARRAY_PUSH(values, *readings.items[i].value);
    }
    frame_free(&frame);
}

void snapshot_note_readings(World *world) {
    read_at_step(world, &world->readings_before);
}

static void blend_readings(const World *world, double blend, Frame *frame) {
    const StepReadings *before = &world->readings_before;
    SCOPED StepReadings after = {0};
    SCOPED Readings readings = {0};
    read_at_step(world, &after);
    list_readings(world->scene, frame, &readings);
    for (size_t i = 0; i < after.count && before->count == after.count; i++) {
        if (readings.items[i].blended) {
            *readings.items[i].value = maths_lerp(before->items[i], after.items[i], blend);
        }
    }
}

void snapshot_take(const World *world, double time, double blend, Frame *frame) {
    take_levels(world, time, blend, frame);
    if (blend < 1) {
        blend_readings(world, blend, frame);
    }
    for (size_t i = 0; i < world->jets.count; i++) {
        const Jet *jet = &world->jets.items[i];
        if (jet->parcels.count > 0) {
            runs_snapshot(jet, &world->air, pose_of_source(world, jet, time), blend, frame);
        }
    }
    froth_snapshot(world, blend, frame);
    plumes_snapshot(world, frame);
    for (size_t i = 0; i < world->impacts.count; i++) {
        const FrameImpact *impact = &world->impacts.items[i];
        if (time - impact->time < FRAME_IMPACT_LIFE) {
            ARRAY_PUSH(&frame->impacts, *impact);
        }
    }
    if (world->particles) {
        particles_snapshot(world->particles, blend, frame);
    }
}
