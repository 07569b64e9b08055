#include "sim/levels/compartments.h"
#include "sim/network/network.h"

// Of a lock exchange: each way, this share of the gap's area times the speed of its internal wave.
static const double LOCK_EXCHANGE = 0.25;

// A band of a gap that has different liquids on its two sides.
typedef struct Mismatch {
    Interval band;
    double lift;      // the difference of their densities, over their mean
    double viscosity; // the greater
} Mismatch;

static Mismatch find_mismatch(const Bath *baths, Interval gap) {
    Mismatch worst = {0};
    for (size_t i = 0; i < baths[0].strata.count; i++) {
        for (size_t k = 0; k < baths[1].strata.count; k++) {
            const Stratum *a = &baths[0].strata.items[i], *b = &baths[1].strata.items[k];
            const double low = maths_max(i > 0 ? a[-1].top : gap.low, k > 0 ? b[-1].top : gap.low);
            const Interval band = {maths_max(low, gap.low),
                                   maths_min(maths_min(a->top, b->top), gap.high)};
            const double lift = 2 * fabs(a->density - b->density) / (a->density + b->density);
            if (lift * (band.high - band.low) > worst.lift * (worst.band.high - worst.band.low)) {
                worst = (Mismatch){band, lift, maths_max(a->viscosity, b->viscosity)};
            }
        }
    }
    return worst;
}

static void exchange(Tank *tank, const PartitionCut *cut, Mismatch mismatch,
                     const TimeStep *moment) {
    const Cavity *cavity = &tank->glass->shape->cavity;
    const double height = mismatch.band.high - mismatch.band.low;
    Volume below[2];
    double rooms[2];
    for (size_t side = 0; side < 2; side++) {
        const double low =
            room_cut(tank, cut->sides[side], tank->state.up, mismatch.band.low).volume;
        rooms[side] =
            room_cut(tank, cut->sides[side], tank->state.up, mismatch.band.high).volume - low;
        below[side] = volume_from_ml(low + rooms[side] / 4);
    }
    double ml = rooms[0] * rooms[1] / maths_max(rooms[0] + rooms[1], 1e-12);
    if (tank->scene->physics == PHYSICS_NATURAL) {
        const double breadth =
            cavity->form == FORM_SLAB ? cavity->depth : MATHS_PI * fabs(cut->sill.x - cavity->axis);
        const double mobility =
            liquid_mobility(&(Liquid){.density = 1, .viscosity = mismatch.viscosity});
        // As over a weir, the last of it is not left to trickle for ever.
        const double section = breadth * maths_max(height, 0.05 * tank->glass->size);
        ml = maths_min(ml, LOCK_EXCHANGE * section * mobility * moment->timestep *
                               sqrt(tank->state.gravity * mismatch.lift * height));
    }
    const Portion given = compartment_take(tank, cut->sides[0], below[0], volume_from_ml(ml));
    const Portion back = compartment_take(tank, cut->sides[1], below[1], given.volume);
    if (given.volume > 0) {
        compartment_add(tank, cut->sides[1], given, below[1], moment->time);
    }
    if (back.volume > 0) {
        compartment_add(tank, cut->sides[0], back, below[0], moment->time);
    }
    compartments_settle(tank);
}

void exchange_layers(Tank *tank, const TimeStep *moment) {
    if (tank->vessel->layering != LAYERING_DENSITY || tank->layers.count < 2) {
        return;
    }
    Bath baths[2] = {0};
    for (size_t i = 0; i < tank->partition.cuts.count; i++) {
        const PartitionCut *cut = &tank->partition.cuts.items[i];
        room_bath(tank, cut->sides[0], &baths[0]);
        room_bath(tank, cut->sides[1], &baths[1]);
        const Mismatch mismatch = find_mismatch(
            baths, (Interval){room_height(tank, cut->sill), room_height(tank, cut->lintel)});
        if (mismatch.lift > 0) {
            exchange(tank, cut, mismatch, moment);
        }
    }
    ARRAY_FREE(&baths[0].strata);
    ARRAY_FREE(&baths[1].strata);
}
