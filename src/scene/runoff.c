#include "scene/runoff.h"

#include <stdlib.h>

#include "scene/pour.h"
#include "scene/read/loader.h"

// The head of what runs over a lip, as a share of the vessel's size: upright, and tipped.
static const double UPRIGHT_HEAD = 0.04, TIPPED_HEAD = 0.5;
// The share of its fall that a stream turns sideways where it slides off glass.
static const double GLANCE = 0.25;
// An eased move is at most about so much faster than an even one.
static const double EASED_SPEED = 3;
// A stream takes at most so much longer to land than a stone would: up to THIN mPa·s, and above.
static const double THIN_FALL = 1.1, THICK_FALL = 2, THIN = 12;
// Past so many tests of a spray against a target, all is taken to be wet.
static const double MOST_TESTS = 2e7;

// Liquid that falls from a level line. A head is a speed, given as the fall that would make it.
typedef struct Spray {
    Interval x;
    double top;
    double head; // sideways
    double from; // HUGE_VAL while there is none
} Spray;

// Anything that liquid may land on, and what then leaves it.
typedef struct Target {
    Box box;
    double sill;  // liquid from no higher than this cannot get into it, or over it
    double fling; // the head that its own motion gives
    Spray spray;
    bool queued;
} Target;

struct Runoff {
    const Scene *scene;
    double gravity;
    ARRAY(Target) targets; // the vessels, and then walls and bodies
    ARRAY(Spray) sources;  // taps and blobs
    ARRAY(size_t) queue;   // targets whose spray has grown
    ARRAY(Dose) doses;     // the latest first
    double tests;
    bool wild;         // liquid does not simply fall
    double everywhere; // from when it may be anywhere
    bool exists;
};

static double head_of(const Runoff *runoff, double speed) {
    return speed * speed / (2 * runoff->gravity);
}

static double fastest_change(const Track *track) {
    double fastest = 0;
    for (size_t i = 1; i < track->count; i++) {
        const Keyframe *a = &track->keys[i - 1], *b = &track->keys[i];
        const Vec2 change = vec2(b->value[0] - a->value[0], b->value[1] - a->value[1]);
        fastest = maths_max(fastest, vec2_length(change) / maths_max(b->time - a->time, 1e-9));
    }
    return EASED_SPEED * fastest;
}

static Target target_of(const Runoff *runoff, const Placement *placement, Box box) {
    const double turning = maths_radians(fastest_change(&placement->angle) + fabs(placement->spin));
    const double speed = fastest_change(&placement->at) + turning * vec2_length(box_size(box));
    return (Target){
        .box = box, .sill = box.low.y, .fling = head_of(runoff, speed), .spray.from = HUGE_VAL};
}

static Box mouth_of(const Vessel *vessel) {
    const Vec2 lips[] = {spill_lip(vessel->shape, LIP_LEFT), spill_lip(vessel->shape, LIP_RIGHT)};
    return loader_swept(&vessel->placement, (Outline){lips, 2});
}

static void add_targets(Runoff *runoff) {
    const Scene *scene = runoff->scene;
    for (size_t i = 0; i < scene->vessels.count; i++) {
        const Vessel *vessel = &scene->vessels.items[i];
        Target target = target_of(runoff, &vessel->placement,
                                  loader_swept(&vessel->placement, vessel->shape->hull));
        // A neighbour's overflow leaves at the height of this mouth, but for rounding.
        target.sill = vessel->shape->closed ? target.sill : mouth_of(vessel).low.y + 1e-6;
        ARRAY_PUSH(&runoff->targets, target);
    }
    for (size_t i = 0; i < scene->walls.count; i++) {
        const Wall *wall = &scene->walls.items[i];
        Box box = box_empty();
        for (size_t line = 0; line < wall->line_count; line++) {
            box = box_union(box, loader_swept(&wall->placement, wall->lines[line]));
        }
        const Target target = target_of(runoff, &wall->placement, box_grow(box, wall->thickness));
        ARRAY_PUSH(&runoff->targets, target);
    }
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const Body *body = &scene->bodies.items[i];
        const Target target =
            target_of(runoff, &(Placement){0}, outline_bounds_posed(body->outline, body->pose));
        ARRAY_PUSH(&runoff->targets, target);
    }
}

// Where the spray may be once it has fallen to this height.
static Interval spread(Spray spray, double y) {
    const double thrown = 2 * sqrt(spray.head * maths_max(spray.top - y, 0));
    return (Interval){spray.x.low - thrown, spray.x.high + thrown};
}

static bool comes_down_on(Spray spray, Box box, double y) {
    const Interval x = spread(spray, y);
    return spray.from < HUGE_VAL && spray.top > y && x.low <= box.high.x && x.high >= box.low.x;
}

static void shed(Runoff *runoff, size_t index, double top, double head, double from) {
    Target *target = &runoff->targets.items[index];
    const Spray old = target->spray;
    const bool first = old.from == HUGE_VAL;
    if (!first && top <= old.top && head <= old.head && from >= old.from) {
        return;
    }
    target->spray = (Spray){{target->box.low.x, target->box.high.x},
                            first ? top : maths_max(top, old.top),
                            maths_max(head, old.head),
                            maths_min(from, old.from)};
    if (!target->queued) {
        target->queued = true;
        ARRAY_PUSH(&runoff->queue, index);
    }
}

// Particles keep their energy, and may be turned any way.
static void scatter(Runoff *runoff, size_t index, double top, double from) {
    const Target *target = &runoff->targets.items[index];
    top = target->fling > 0 ? maths_max(top, target->box.high.y + target->fling) : top;
    shed(runoff, index, top, top - target->box.low.y, from);
}

static void overflow(Runoff *runoff, size_t index, double glance, double from) {
    const Vessel *vessel = &runoff->scene->vessels.items[index];
    const Target *target = &runoff->targets.items[index];
    const Box mouth = mouth_of(vessel);
    const Vec2 size = box_size(vessel->shape->bounds);
    const bool level = box_size(mouth).y < 1e-6 && target->fling == 0;
    double head = (level ? UPRIGHT_HEAD : TIPPED_HEAD) * sqrt(size.x * size.y) + target->fling;
    double top = vessel->shape->closed ? target->box.high.y : mouth.high.y;
    if (vessel->hole_count > 0) {
        head += box_size(target->box).y;
    }
    shed(runoff, index, top + target->fling, head + glance, from);
}

// Whether all of it drops in at the mouth.
static bool lands_cleanly(const Vessel *vessel, Spray spray) {
    const Box mouth = mouth_of(vessel);
    const Interval x = spread(spray, mouth.low.y);
    return placement_is_still(&vessel->placement) && !vessel->shape->closed &&
           !vessel->cork.present && x.low > mouth.low.x && x.high < mouth.high.x;
}

static void land(Runoff *runoff, size_t index, Spray spray) {
    const Scene *scene = runoff->scene;
    if (index >= scene->vessels.count || scene->vessels.items[index].particles) {
        scatter(runoff, index, spray.top, spray.from);
        return;
    }
    const double fall = spray.top - runoff->targets.items[index].sill;
    const bool clean = lands_cleanly(&scene->vessels.items[index], spray);
    overflow(runoff, index, clean ? 0 : GLANCE * fall, spray.from);
}

// A tower's own streams are steered into the glasses below.
static bool steer(Runoff *runoff, size_t source, size_t index, double from) {
    const Scene *scene = runoff->scene;
    if (source >= scene->vessels.count || index >= scene->vessels.count) {
        return false;
    }
    const Vessel *above = &scene->vessels.items[source], *below = &scene->vessels.items[index];
    if (above->tower == SCENE_NONE || above->tower != below->tower || above->hole_count > 0) {
        return false;
    }
    if (below->row == above->row + 1 && below->column - above->column <= 1) {
        overflow(runoff, index, 0, from);
    }
    return true;
}

static void rain(Runoff *runoff, Spray spray, size_t source) {
    runoff->exists = true;
    runoff->tests += (double)runoff->targets.count;
    if (runoff->wild || runoff->tests > MOST_TESTS) {
        runoff->everywhere = runoff->wild ? maths_min(runoff->everywhere, spray.from) : -HUGE_VAL;
        return;
    }
    for (size_t i = 0; i < runoff->targets.count; i++) {
        const Target *target = &runoff->targets.items[i];
        if (i != source && !steer(runoff, source, i, spray.from) &&
            comes_down_on(spray, target->box, target->sill)) {
            land(runoff, i, spray);
        }
    }
}

static void follow(Runoff *runoff) {
    for (size_t i = 0; i < runoff->queue.count; i++) {
        const size_t index = runoff->queue.items[i];
        runoff->targets.items[index].queued = false;
        rain(runoff, runoff->targets.items[index].spray, index);
    }
    runoff->queue.count = 0;
}

static Spray thrown_from(const Runoff *runoff, Box box, Vec2 velocity, double from) {
    return (Spray){{box.low.x, box.high.x},
                   box.high.y + head_of(runoff, maths_max(velocity.y, 0)),
                   head_of(runoff, velocity.x),
                   from};
}

static Spray tap_spray(const Runoff *runoff, const Tap *tap) {
    Vec2 most = {0, 0};
    for (size_t i = 0; i < tap->velocity.count; i++) {
        const double *value = tap->velocity.keys[i].value;
        most = vec2(maths_max(most.x, fabs(value[0])), maths_max(most.y, value[1]));
    }
    const double moves = fastest_change(&tap->at);
    const Box box = loader_swept(&(Placement){.at = tap->at}, (Outline){&(Vec2){0, 0}, 1});
    Spray spray = thrown_from(runoff, box_grow(box, tap->width / 2),
                              vec2_add(most, vec2(moves, moves)), tap->from);
    // Particles keep the energy with which they come down, too.
    if (tap->particles) {
        const double down = tap->velocity.count > 0
                                ? vec2_length(track_point(&tap->velocity, 0))
                                : track_greatest(&tap->rate) / (tap->width * runoff->scene->depth);
        spray.top += head_of(runoff, down);
    }
    return spray;
}

// The vessel that takes all of a spray before anything else is in its way, or SCENE_NONE.
static uint32_t catcher_of(const Runoff *runoff, Spray spray) {
    const Scene *scene = runoff->scene;
    size_t first = SIZE_MAX;
    double highest = -HUGE_VAL, second = -HUGE_VAL;
    for (size_t i = 0; i < runoff->targets.count; i++) {
        const Target *target = &runoff->targets.items[i];
        if (comes_down_on(spray, target->box, target->box.low.y)) {
            second = maths_max(second, maths_min(highest, target->box.high.y));
            first = target->box.high.y > highest ? i : first;
            highest = maths_max(highest, target->box.high.y);
        }
    }
    const Vessel *vessel = first < scene->vessels.count ? &scene->vessels.items[first] : NULL;
    const double sill = vessel ? runoff->targets.items[first].sill : 0;
    return vessel && !vessel->particles && second < sill && spray.top > sill &&
                   lands_cleanly(vessel, spray)
               ? (uint32_t)first
               : SCENE_NONE;
}

static bool make_dose(Runoff *runoff, const Tap *tap, Spray spray) {
    const Scene *scene = runoff->scene;
    if (tap->particles || tap->end == HUGE_VAL || runoff->wild || scene->drains.count > 0) {
        return false;
    }
    const uint32_t vessel = catcher_of(runoff, spray);
    if (vessel >= runoff->targets.count) {
        return false;
    }
    const double drop = spray.top - runoff->targets.items[vessel].box.low.y;
    const bool thin = scene->liquids.items[tap->liquid].viscosity <= THIN;
    const double fall = (thin ? THIN_FALL : THICK_FALL) * sqrt(2 * drop / runoff->gravity);
    const Interval times = {tap->from, tap->end + scene->timestep + fall};
    for (size_t i = 0; i < scene->pours.count; i++) {
        const Pour *pour = &scene->pours.items[i];
        if (pour->time < times.high && pour_phase_start(pour, POUR_PHASES) > times.low) {
            return false;
        }
    }
    const double ml = track_integral(&tap->rate, tap->from, maths_min(tap->to, times.high));
    const Volume volume = volume_min(volume_from_ml(maths_min(ml, LIMIT_ML)), tap->amount);
    ARRAY_PUSH(&runoff->doses, (Dose){vessel, tap->liquid, volume, times});
    runoff->exists = true;
    return true;
}

static int compare_doses(const void *first, const void *second) {
    const Dose *a = first, *b = second;
    return (a->times.low < b->times.low) - (a->times.low > b->times.low);
}

static Spray blob_spray(const Runoff *runoff, const Blob *blob) {
    Box box = box_empty();
    for (size_t i = 0; i < blob->region.loop_count; i++) {
        box = box_union(box, outline_bounds_posed(blob->region.loops[i], blob->pose));
    }
    const Vec2 velocity = vec2(blob->velocity.x, fabs(blob->velocity.y));
    return thrown_from(runoff, box, velocity, blob->time);
}

static bool is_wild(const Scene *scene) {
    const Vec2 gravity = track_point(&scene->gravity, 0);
    bool wild =
        scene->gravity.count > 1 || gravity.x != 0 || gravity.y >= 0 || scene->fields.count > 0;
    for (size_t i = 0; i < scene->liquids.count; i++) {
        wild = wild || scene->liquids.items[i].gravity < 1;
    }
    return wild;
}

Runoff *runoff_create(const Scene *scene) {
    Runoff *runoff = mem_alloc(1, sizeof *runoff);
    const bool turns = scene->gravity.count > 1;
    *runoff = (Runoff){.scene = scene,
                       .gravity = maths_max(-track_point(&scene->gravity, 0).y, 1e-9),
                       .wild = is_wild(scene),
                       .everywhere = turns ? -HUGE_VAL : HUGE_VAL,
                       .exists = turns};
    add_targets(runoff);
    for (size_t i = 0; i < scene->taps.count; i++) {
        const Spray spray = tap_spray(runoff, &scene->taps.items[i]);
        if (!make_dose(runoff, &scene->taps.items[i], spray)) {
            ARRAY_PUSH(&runoff->sources, spray);
        }
    }
    if (runoff->doses.count > 0) {
        qsort(runoff->doses.items, runoff->doses.count, sizeof(Dose), compare_doses);
    }
    for (size_t i = 0; i < scene->blobs.count; i++) {
        ARRAY_PUSH(&runoff->sources, blob_spray(runoff, &scene->blobs.items[i]));
    }
    for (size_t i = 0; i < runoff->sources.count; i++) {
        rain(runoff, runoff->sources.items[i], SIZE_MAX);
    }
    follow(runoff);
    return runoff;
}

void runoff_destroy(Runoff *runoff) {
    ARRAY_FREE(&runoff->targets);
    ARRAY_FREE(&runoff->sources);
    ARRAY_FREE(&runoff->queue);
    ARRAY_FREE(&runoff->doses);
    mem_free(runoff);
}

bool runoff_take_dose(Runoff *runoff, double time, Dose *dose) {
    if (runoff->doses.count == 0 ||
        runoff->doses.items[runoff->doses.count - 1].times.low >= time) {
        return false;
    }
    *dose = runoff->doses.items[--runoff->doses.count];
    return true;
}

void runoff_spill(Runoff *runoff, uint32_t vessel, double time) {
    if (runoff->scene->vessels.items[vessel].particles) {
        scatter(runoff, vessel, runoff->targets.items[vessel].box.high.y, time);
    } else {
        overflow(runoff, vessel, 0, time);
    }
    follow(runoff);
}

bool runoff_exists(const Runoff *runoff) {
    return runoff->exists;
}

bool runoff_has_reached(const Runoff *runoff, uint32_t vessel, double time) {
    return maths_min(runoff->everywhere, runoff->targets.items[vessel].spray.from) < time;
}

bool runoff_has_crossed(const Runoff *runoff, Box box, double time) {
    bool crossed = false;
    for (size_t i = 0; i < runoff->sources.count + runoff->targets.count && !crossed; i++) {
        const Spray spray = i < runoff->sources.count
                                ? runoff->sources.items[i]
                                : runoff->targets.items[i - runoff->sources.count].spray;
        crossed = spray.from < time && comes_down_on(spray, box, box.low.y);
    }
    return crossed;
}
