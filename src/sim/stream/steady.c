#include "sim/stream/steady.h"

// Widths that differ by less than this share look the same.
static const double UNSEEN = 0.04;

static bool looks_the_same(double width, double usual) {
    return fabs(width - usual) <= UNSEEN * usual;
}

static bool is_same_liquid(const Portion *a, const Portion *b) {
    return a->liquid == b->liquid && !a->blended && !b->blended;
}

// A level that rises would move the stream's end.
static bool ends_for_good(const Parcel *parcel, const Airspace *air) {
    if (parcel->state != PARCEL_ON_SURFACE) {
        return parcel->state == PARCEL_GONE;
    }
    const TankState *target = &air->tanks[parcel->inside].state;
    return target->volume >= target->hold;
}

void steady_watch(Jet *jet, const Airspace *air) {
    JetState *state = &jet->state;
    if (jet->source == STREAM_TAP || jet->parcels.count == 0) {
        return;
    }
    if (!looks_the_same(state->nozzle.spout.width, state->usual)) {
        state->usual = state->nozzle.spout.width;
        state->changed = air->moment->time;
    }
    const Parcel *parcels = jet->parcels.items;
    bool steady =
        parcels[0].born > maths_max(state->changed, state->began) && ends_for_good(parcels, air);
    for (size_t i = 1; i < jet->parcels.count && steady; i++) {
        steady = parcels[i].linked && is_same_liquid(&parcels[i].portion, &parcels[0].portion);
    }
    state->steady = steady;
}

bool steady_matches(const Jet *jet, const Nozzle *nozzle, Portion portion) {
    return looks_the_same(nozzle->spout.width, jet->state.nozzle.spout.width) &&
           is_same_liquid(&portion, &jet->parcels.items[0].portion);
}

void steady_end(Jet *jet, double timestep) {
    for (size_t i = 0; i < jet->parcels.count; i++) {
        jet->parcels.items[i].born += jet->state.paused - timestep;
    }
    jet->state.paused = 0;
    jet->state.usual = 0;
    jet->state.steady = false;
}
