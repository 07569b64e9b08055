#include "scene/pour_forecast.h"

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
    *forecast = (Forecast){scene, mem_alloc(scene->vessels.count, sizeof(Contents))};
    // Liquid that runs free may end up in any vessel.
    bool calm = scene->taps.count == 0 && scene->blobs.count == 0 && scene->gravity.count <= 1;
    for (size_t i = 0; i < scene->vessels.count; i++) {
        calm = fill(scene, &scene->vessels.items[i], &forecast->contents[i]) && calm;
    }
    for (uint32_t i = 0; i < scene->vessels.count && !calm; i++) {
        forecast_forget(forecast, i);
    }
    return forecast;
}

void forecast_destroy(Forecast *forecast) {
    for (size_t i = 0; i < forecast->scene->vessels.count; i++) {
        ARRAY_FREE(&forecast->contents[i].strata);
    }
    mem_free(forecast->contents);
    mem_free(forecast);
}

bool forecast_stock(const Forecast *forecast, const Pour *pour, PourStock *stock) {
    const Contents *from = &forecast->contents[pour->from], *into = &forecast->contents[pour->into];
    const size_t count = from->strata.count;
    *stock = (PourStock){from->volume, count > 0 ? from->strata.items[count - 1].volume : 0,
                         into->hold - into->volume};
    return from->known && !from->shuffled && into->known;
}

void forecast_apply(Forecast *forecast, const Pour *pour, Volume amount) {
    Contents *from = &forecast->contents[pour->from], *into = &forecast->contents[pour->into];
    while (amount > 0 && from->strata.count > 0) {
        Stratum *top = &from->strata.items[from->strata.count - 1];
        const Stratum moved = {top->liquid, volume_min(top->volume, amount)};
        amount -= moved.volume;
        from->volume -= moved.volume;
        top->volume -= moved.volume;
        from->strata.count -= top->volume == 0;
        const size_t strata = into->strata.count;
        add(forecast->scene, &forecast->scene->vessels.items[pour->into], into, moved);
        into->shuffled = into->shuffled || (into->strata.count > strata &&
                                            pour_phase_start(pour, POUR_FLOW) < into->busy);
    }
    into->busy = maths_max(into->busy, pour_phase_start(pour, POUR_PHASES));
}

void forecast_forget(Forecast *forecast, uint32_t vessel) {
    forecast->contents[vessel].known = false;
}
