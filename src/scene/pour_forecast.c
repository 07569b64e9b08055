#include "scene/pour_forecast.h"

#include "scene/runoff.h"

typedef struct Stratum {
    uint32_t liquid;
    Volume volume;
} Stratum;

typedef struct Contents {
    ARRAY(Stratum) strata; // bottom first; neighbours differ
    Volume volume, hold;
    double busy; // until when it is being poured into
    bool known;
    bool shuffled; // its layers have sunk, mixed or come at once, so only their sum is known
} Contents;

struct Forecast {
    const Scene *scene;
    Contents *contents; // one for each vessel
    Runoff *runoff;
};

static void add(const Scene *scene, const Vessel *vessel, Contents *contents, Stratum stratum) {
    Stratum *top =
        contents->strata.count > 0 ? &contents->strata.items[contents->strata.count - 1] : NULL;
    contents->volume += stratum.volume;
    if (top && top->liquid == stratum.liquid) {
        top->volume += stratum.volume;
    } else if (stratum.volume > 0) {
        const Liquid *liquids = scene->liquids.items, *liquid = &liquids[stratum.liquid];
        const bool sinks = top && vessel->layering == LAYERING_DENSITY &&
                           liquid->density > liquids[top->liquid].density;
        const bool mixes = top && liquid->mixes && liquids[top->liquid].mixes;
        contents->shuffled = contents->shuffled || sinks || mixes;
        ARRAY_PUSH(&contents->strata, stratum);
    }
}

// Returns whether none of it will leave, but by a pour.
static bool fill(const Scene *scene, const Vessel *vessel, Contents *contents) {
    const Placement *placement = &vessel->placement;
    bool stays = !vessel->particles && vessel->hole_count == 0 && placement->angle.count <= 1 &&
                 placement->spin == 0;
    contents->known = true;
    contents->hold =
        spill_hold(vessel->shape, pose_unturn(placement_pose(placement, 0), vec2(0, 1)));
    for (size_t i = 0; i < vessel->fill_count; i++) {
        const Track *amount = &vessel->fills[i].amount;
        stays = stays && amount->count <= 1;
        add(scene, vessel, contents,
            (Stratum){vessel->fills[i].liquid, volume_from_ml(track_number(amount, 0))});
    }
    return stays && contents->volume <= contents->hold + SPILL_SLACK;
}

Forecast *forecast_create(const Scene *scene) {
    Forecast *forecast = mem_alloc(1, sizeof *forecast);
    *forecast =
        (Forecast){scene, mem_alloc(scene->vessels.count, sizeof(Contents)), runoff_create(scene)};
    for (uint32_t i = 0; i < scene->vessels.count; i++) {
        if (!fill(scene, &scene->vessels.items[i], &forecast->contents[i])) {
            runoff_spill(forecast->runoff, i, -HUGE_VAL);
        }
    }
    return forecast;
}

void forecast_destroy(Forecast *forecast) {
    for (size_t i = 0; i < forecast->scene->vessels.count; i++) {
        ARRAY_FREE(&forecast->contents[i].strata);
    }
    runoff_destroy(forecast->runoff);
    mem_free(forecast->contents);
    mem_free(forecast);
}

static bool is_known(const Forecast *forecast, uint32_t vessel, double time) {
    return forecast->contents[vessel].known && !runoff_has_reached(forecast->runoff, vessel, time);
}

bool forecast_is_certain(const Forecast *forecast) {
    return !runoff_exists(forecast->runoff);
}

static void pour_in(Forecast *forecast, uint32_t vessel, Stratum stratum, double time) {
    Contents *contents = &forecast->contents[vessel];
    const size_t strata = contents->strata.count;
    add(forecast->scene, &forecast->scene->vessels.items[vessel], contents, stratum);
    contents->shuffled =
        contents->shuffled || (contents->strata.count > strata && time < contents->busy);
}

static void take_doses(Forecast *forecast, double time) {
    for (Dose dose; runoff_take_dose(forecast->runoff, time, &dose);) {
        Contents *contents = &forecast->contents[dose.vessel];
        if (!contents->known || contents->volume + dose.volume > contents->hold + SPILL_SLACK) {
            runoff_spill(forecast->runoff, dose.vessel, dose.times.low);
            continue;
        }
        pour_in(forecast, dose.vessel, (Stratum){dose.liquid, dose.volume}, dose.times.low);
        contents->busy = maths_max(contents->busy, dose.times.high);
    }
}

bool forecast_stock(Forecast *forecast, const Pour *pour, PourStock *stock) {
    take_doses(forecast, pour->time);
    const Contents *from = &forecast->contents[pour->from], *into = &forecast->contents[pour->into];
    const size_t count = from->strata.count;
    const bool room_known = is_known(forecast, pour->into, pour->time);
    *stock = (PourStock){from->volume, count > 0 ? from->strata.items[count - 1].volume : 0,
                         room_known ? into->hold - into->volume : into->hold};
    return is_known(forecast, pour->from, pour->time) && !from->shuffled &&
           (room_known || pour->amount != VOLUME_UNLIMITED);
}

static void move(Forecast *forecast, const Pour *pour, Volume amount) {
    Contents *from = &forecast->contents[pour->from], *into = &forecast->contents[pour->into];
    while (amount > 0 && from->strata.count > 0) {
        Stratum *top = &from->strata.items[from->strata.count - 1];
        const Stratum moved = {top->liquid, volume_min(top->volume, amount)};
        amount -= moved.volume;
        from->volume -= moved.volume;
        top->volume -= moved.volume;
        from->strata.count -= top->volume == 0;
        pour_in(forecast, pour->into, moved, pour_phase_start(pour, POUR_FLOW));
    }
    into->busy = maths_max(into->busy, pour_phase_start(pour, POUR_PHASES));
}

// Whether liquid may fall into the vessel while it is carried.
static bool passes_under_runoff(const Forecast *forecast, const Pour *pour) {
    const Vessel *vessel = &forecast->scene->vessels.items[pour->from];
    const Pose home = placement_pose(&vessel->placement, pour->time);
    Box way = pour->extent;
    way.low.y = maths_min(pose_to_world(home, spill_lip(vessel->shape, pour->lip)).y,
                          pour_mouth(forecast->scene, pour, pour->time).y) +
                vessel->shape->thickness;
    return runoff_has_crossed(forecast->runoff, way, pour_phase_start(pour, POUR_PHASES));
}

void forecast_apply(Forecast *forecast, const Pour *pour, Volume amount) {
    if (pour->refused || !pour->foreseen) {
        forecast->contents[pour->from].known = forecast->contents[pour->into].known = false;
    } else {
        move(forecast, pour, amount);
    }
    if (!pour->refused && !forecast_is_certain(forecast) && passes_under_runoff(forecast, pour)) {
        runoff_spill(forecast->runoff, pour->from, pour->time);
    }
    if (pour_may_overflow(forecast->scene, pour)) {
        runoff_spill(forecast->runoff, pour->into, pour->time);
    }
}
