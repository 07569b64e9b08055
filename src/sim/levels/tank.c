#include "sim/levels/tank.h"

#include <string.h>

// The kinematic viscosity, in mm²/s, at which a liquid starts to seem thick.
static const double THICK = 300;
// For a whole vessel of dense liquid to sink, in seconds.
static const double SINKING_TIME = 2.5;
// How long the surface keeps turning with the glass, in seconds, for water and for the thickest.
static const double WATER_DRAG = 0.035, THICK_DRAG = 0.3;

double liquid_mobility(const Liquid *liquid) {
    // Thin liquids are all alike, so that the textbook's laws hold exactly for them.
    return maths_clamp(1.02 / sqrt(1 + liquid->viscosity / liquid->density / THICK), 0.02, 1);
}

double tank_mobility_between(const Tank *tank, const Scene *scene, Volume low, Volume high) {
    double sum = 0;
    Volume bottom = 0, counted = 0;
    for (size_t i = 0; i < tank->layers.count; i++) {
        const Portion *portion = &tank->layers.items[i].portion;
        const Volume part = volume_min(bottom + portion->volume, high) - volume_max(bottom, low);
        if (part > 0) {
            sum += (double)part * liquid_mobility(&scene->liquids.items[portion->liquid]);
            counted += part;
        }
        bottom += portion->volume;
    }
    return counted > 0 ? sum / (double)counted : 1;
}

double tank_mobility(const Tank *tank, const Scene *scene) {
    const Volume volume = tank->state.volume;
    return tank_mobility_between(tank, scene, volume - volume / 16 - 1, volume);
}

static CavityCut cut_of_tank(const void *room, Vec2 up, double level) {
    const Tank *tank = room;
    CavityCut cut = cavity_cut(&tank->glass->shape->cavity, up, level);
    for (size_t i = 0; i < tank->immersed.count; i++) {
        const CavityCut taken = immersed_cut(&tank->immersed.items[i], up, level);
        cut = (CavityCut){cut.volume - taken.volume, cut.area - taken.area};
    }
    return cut;
}

double tank_level_near(const Tank *tank, Vec2 up, double ml, double guess) {
    return room_level(cut_of_tank, tank, outline_range(tank->glass->shape->cavity.inside, up), up,
                      ml, guess);
}

static void find_level(Tank *tank, Volume volume) {
    TankState *state = &tank->state;
    state->volume = volume;
    state->level = volume >= tank->glass->whole
                       ? state->span.high
                       : tank_level_near(tank, state->up, volume_ml(volume), state->level);
}

void tank_settle(Tank *tank) {
    const Volume volume = layers_volume(&tank->layers);
    if (volume != tank->state.volume) {
        find_level(tank, volume);
    }
}

void tank_displace(Tank *tank) {
    TankState *state = &tank->state;
    const Glassware *shape = tank->glass->shape;
    state->hold = state->shut ? tank->glass->whole : spill_hold(shape, state->up);
    if (tank->immersed.count > 0) {
        const double brim =
            state->shut ? state->span.high : hollow_brim(shape->cavity.inside, state->up);
        state->hold = volume_from_ml(maths_max(cut_of_tank(tank, state->up, brim).volume, 0));
    }
    find_level(tank, layers_volume(&tank->layers));
}

void tank_bath(const Tank *tank, const Scene *scene, Vec2 own, Bath *bath) {
    (void)own;
    bath->up = tank->state.up;
    bath->gravity = tank->state.gravity;
    bath->strata.count = 0;
    Volume below = 0;
    for (size_t i = 0; i < tank->layers.count; i++) {
        const Portion *portion = &tank->layers.items[i].portion;
        const Liquid *liquid = &scene->liquids.items[portion->liquid];
        below += portion->volume;
        if (portion->volume > 0) {
            const double top = tank_level_near(tank, bath->up, volume_ml(below), tank->state.level);
            ARRAY_PUSH(&bath->strata,
                       (Stratum){top, liquid->density, liquid->viscosity,
                                 cavity_cut(&tank->glass->shape->cavity, bath->up, top).area});
        }
    }
}

static void orient(Tank *tank, const TimeStep *moment, double time) {
    TankState *state = &tank->state;
    const Vec2 up = pose_unturn(state->to, moment->up);
    state->gravity = moment->gravity;
    const bool shut = spill_is_shut(tank->vessel, time);
    if (up.x != state->up.x || up.y != state->up.y || shut != (state->shut != 0)) {
        const Glassware *shape = tank->glass->shape;
        state->up = up;
        state->shut = shut;
        state->span = outline_range(shape->cavity.inside, up);
        tank_displace(tank);
    }
}

Volume tank_start(Tank *tank, const Scene *scene, const TimeStep *moment) {
    const Vessel *vessel = tank->vessel;
    const Pose pose = placement_pose(&vessel->placement, 0);
    tank->state = (TankState){.earlier = pose, .from = pose, .to = pose, .pour = SCENE_NONE};
    tank->restless =
        !placement_is_still(&vessel->placement) || vessel->cork.present || scene->gravity.count > 1;
    for (size_t i = 0; i < vessel->fill_count && !vessel->particles; i++) {
        const Fill *fill = &vessel->fills[i];
        const bool keyframed = fill->amount.count > 1;
        const Layer layer = {.portion = {.volume = fill_volume(fill, 0), .liquid = fill->liquid},
                             .fed = -HUGE_VAL,
                             .shown = fill->hidden ? HUGE_VAL : -HUGE_VAL,
                             .fill = keyframed ? i : SCENE_NONE,
                             .asked = fill_volume(fill, 0)};
        ARRAY_PUSH(&tank->layers, layer);
        tank->restless = tank->restless || keyframed;
    }
    while (scene->physics == PHYSICS_IDEAL && vessel->layering == LAYERING_DENSITY &&
           layers_sink(&tank->layers, scene, VOLUME_UNLIMITED, -1)) {
    }
    layers_reveal(&tank->layers, -HUGE_VAL);
    layers_begin_step(&tank->layers);
    orient(tank, moment, 0);
    return tank->state.volume;
}

void tank_begin_step(Tank *tank, Pose pose, const TimeStep *moment) {
    TankState *state = &tank->state;
    state->earlier = state->from;
    state->from = state->to;
    state->to = pose;
    memcpy(state->waves_before, state->slosh.heights, sizeof state->waves_before);
    layers_begin_step(&tank->layers);
    orient(tank, moment, moment->time + moment->timestep / 2);
}

Vec2 tank_velocity(const Tank *tank, Vec2 own, double timestep) {
    const Vec2 moved =
        vec2_sub(pose_to_world(tank->state.to, own), pose_to_world(tank->state.from, own));
    return vec2_scale(moved, 1 / timestep);
}

Interval tank_chord(const Tank *tank, Vec2 up, double level) {
    const Outline inside = tank->glass->shape->cavity.inside;
    Interval chord = {HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < inside.count; i++) {
        const Vec2 a = inside.points[i], b = outline_next(inside, i);
        const double a_depth = level - vec2_dot(a, up), b_depth = level - vec2_dot(b, up);
        if ((a_depth > 0) != (b_depth > 0)) {
            const double across =
                vec2_dot(vec2_lerp(a, b, a_depth / (a_depth - b_depth)), right_of(up));
            chord = (Interval){maths_min(chord.low, across), maths_max(chord.high, across)};
        }
    }
    return chord;
}

static bool has_free_surface(const TankState *state) {
    return state->volume > 0 && state->volume < state->hold;
}

void tank_stir(Tank *tank, Vec2 at, double width, const TimeStep *moment) {
    TankState *state = &tank->state;
    if (!has_free_surface(state)) {
        return;
    }
    const Interval chord = tank_chord(tank, state->up, state->level);
    if (chord.high > chord.low) {
        const double share =
            (vec2_dot(at, right_of(state->up)) - chord.low) / (chord.high - chord.low);
        // A real stream wavers; a steady press would leave a frozen dent.
        const double phase = moment->time * sqrt(moment->gravity / tank->glass->size);
        const double across = 2 * share - 1 + 0.12 * maths_sin(1.3 * phase);
        slosh_press(&state->slosh, maths_clamp(across, -1, 1),
                    width * (0.1 + 0.06 * maths_sin(2.3 * phase)));
    }
}

// The slope at which the vessel's motion in this step would hold the surface.
static double lean_of(const Tank *tank, Vec2 middle, double mobility, const TimeStep *moment) {
    const TankState *state = &tank->state;
    const Vec2 moved_before =
        vec2_sub(pose_to_world(state->from, middle), pose_to_world(state->earlier, middle));
    const Vec2 gained = vec2_along(tank_velocity(tank, middle, moment->timestep), moved_before,
                                   -1 / moment->timestep);
    const double acceleration = vec2_dot(gained, right_of(moment->up)) / moment->timestep;
    const double spin = maths_radians(state->to.angle - state->from.angle) / moment->timestep;
    const double drag = maths_lerp(THICK_DRAG, WATER_DRAG, mobility);
    return (spin - moment->swing) * drag - acceleration / moment->gravity;
}

static void move_waves(Tank *tank, const Scene *scene, const TimeStep *moment) {
    TankState *state = &tank->state;
    if (!tank->restless && slosh_is_calm(&state->slosh)) {
        return;
    }
    if (!has_free_surface(state) || moment->gravity == 0) {
        state->slosh = (Slosh){0};
        return;
    }
    const Glassware *shape = tank->glass->shape;
    const Interval chord = tank_chord(tank, state->up, state->level);
    const Vec2 middle = vec2_along(vec2_scale(state->up, state->level), right_of(state->up),
                                   (chord.low + chord.high) / 2);
    const double lip = maths_min(vec2_dot(spill_lip(shape, LIP_LEFT), state->up),
                                 vec2_dot(spill_lip(shape, LIP_RIGHT), state->up));
    const double mobility = tank_mobility(tank, scene);
    const SloshBasin basin = {.width = maths_max(chord.high - chord.low, 0),
                              .depth = state->level - state->span.low,
                              .round = shape->cavity.form == FORM_ROUND,
                              .gravity = moment->gravity,
                              .mobility = mobility,
                              .lean = lean_of(tank, middle, mobility, moment),
                              .freeboard = (state->shut ? state->span.high : lip) - state->level};
    slosh_step(&state->slosh, &basin, moment->timestep);
}

bool tank_end_step(Tank *tank, const Scene *scene, const TimeStep *moment, bool waves) {
    const double end = moment->time + moment->timestep;
    const Slosh *slosh = &tank->state.slosh;
    bool rests = !tank->restless && slosh_is_calm(slosh);
    if (tank->vessel->layering == LAYERING_DENSITY) {
        const double sinks = (double)tank->glass->whole * moment->timestep / SINKING_TIME;
        layers_sink(&tank->layers, scene, (Volume)sinks + 1, end);
    }
    layers_reveal(&tank->layers, end);
    tank_settle(tank);
    if (waves) {
        move_waves(tank, scene, moment);
    }
    for (size_t i = 0; i < tank->layers.count; i++) {
        rests = rests && tank->layers.items[i].before == tank->layers.items[i].portion.volume;
    }
    return rests && tank->state.volume <= tank->state.hold + SPILL_SLACK;
}

void tank_archive(Tank *tank, Archive *archive) {
    ARCHIVE_VALUE(archive, tank->state);
    ARCHIVE_ARRAY(archive, &tank->layers);
}
