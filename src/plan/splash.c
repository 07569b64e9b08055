#include "plan/splash.h"

#include "scene/spill.h"

// An eased move is at most about so much faster than an even one.
static const double EASED_SPEED = 3;
// Past so many tests of one spray against another's box, all is taken to be wet.
static const double MOST_TESTS = 2e7;

// What particles may leave in any direction, with the energy of a fall from `top`.
typedef struct Spray {
    Box box;
    double top;   // -HUGE_VAL while it is dry
    double base;  // the lowest that they leave from, and so the fastest
    double sill;  // particles that stay below this height are not turned by it, nor get into it
    double fling; // how high its own motion may throw them
    bool queued;
} Spray;

struct Splash {
    const Scene *scene;
    double gravity;
    ARRAY(Spray) sprays; // the vessels, walls and bodies, and then one source for each object
    size_t first_source;
    ARRAY(size_t) queue; // sprays that have grown
    double tests;
    bool wild;       // particles do not simply fall
    bool everywhere; // they may be anywhere by now
};

static double head_of(const Splash *splash, double speed) {
    return speed * speed / (2 * splash->gravity);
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

static void add_spray(Splash *splash, const Placement *placement, Box box, double sill,
                      double base) {
    const double turning = maths_radians(fastest_change(&placement->angle) + fabs(placement->spin));
    const double speed = fastest_change(&placement->at) + turning * vec2_length(box_size(box));
    ARRAY_PUSH(&splash->sprays,
               (Spray){box, -HUGE_VAL, base, sill, .fling = head_of(splash, speed)});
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

Splash *splash_create(const Scene *scene) {
    Splash *splash = mem_alloc(1, sizeof *splash);
    *splash = (Splash){scene, maths_max(-track_point(&scene->gravity, 0).y, 1e-9),
                       .wild = is_wild(scene)};
    for (size_t i = 0; i < scene->vessels.count; i++) {
        const Glassware *shape = scene->vessels.items[i].shape;
        const Placement *placement = &scene->vessels.items[i].placement;
        const Vec2 lips[] = {spill_lip(shape, LIP_LEFT), spill_lip(shape, LIP_RIGHT)};
        const Box box = placement_swept(placement, shape->hull);
        const Box mouth = shape->closed ? box : placement_swept(placement, (Outline){lips, 2});
        const bool runs_over =
            !scene->vessels.items[i].particles && scene->vessels.items[i].hole_count == 0;
        add_spray(splash, placement, box, mouth.low.y, runs_over ? mouth.low.y : box.low.y);
    }
    for (size_t i = 0; i < scene->walls.count; i++) {
        const Wall *wall = &scene->walls.items[i];
        Box box = box_empty();
        for (size_t line = 0; line < wall->line_count; line++) {
            box = box_union(box, placement_swept(&wall->placement, wall->lines[line]));
        }
        box = box_grow(box, wall->thickness);
        add_spray(splash, &wall->placement, box, box.low.y, box.low.y);
    }
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const Body *body = &scene->bodies.items[i];
        const Box box = outline_bounds_posed(body->hull, body->pose);
        add_spray(splash, &(Placement){0}, box, box.low.y, box.low.y);
    }
    splash->first_source = splash->sprays.count;
    for (size_t i = 0; i < scene->objects.count; i++) {
        ARRAY_PUSH(&splash->sprays, (Spray){box_empty(), .top = -HUGE_VAL, .base = HUGE_VAL});
    }
    return splash;
}

void splash_destroy(Splash *splash) {
    ARRAY_FREE(&splash->sprays);
    ARRAY_FREE(&splash->queue);
    mem_free(splash);
}

static void wet(Splash *splash, size_t index, Box box, double top) {
    Spray *spray = &splash->sprays.items[index];
    top = spray->fling > 0 ? maths_max(top, box.high.y + spray->fling) : top;
    const bool grows = top > spray->top || !box_contains(spray->box, box.low) ||
                       !box_contains(spray->box, box.high);
    spray->top = maths_max(spray->top, top);
    spray->box = box_union(spray->box, box);
    if (grows && !spray->queued) {
        spray->queued = true;
        ARRAY_PUSH(&splash->queue, index);
    }
}

static void launch(Splash *splash, uint32_t object, Box box, Vec2 velocity) {
    Spray *source = &splash->sprays.items[splash->first_source + object];
    source->base = maths_min(source->base, box.low.y);
    wet(splash, splash->first_source + object, box,
        box.high.y + head_of(splash, vec2_length(velocity)));
}

void splash_receive(Splash *splash, const Transfer *transfer) {
    launch(splash, transfer->object,
           box_grow((Box){transfer->at, transfer->at}, transfer->width / 2), transfer->velocity);
}

// By the parabola of safety, which bounds all throws of one speed.
static bool comes_down_on(const Spray *spray, Box box, double y) {
    if (spray->top <= y) {
        return false;
    }
    const double range = 2 * sqrt((spray->top - spray->base) * (spray->top - y));
    return spray->box.low.x - range <= box.high.x && spray->box.high.x + range >= box.low.x;
}

static void rain(Splash *splash, size_t source) {
    const Scene *scene = splash->scene;
    Spray *spray = &splash->sprays.items[source];
    spray->queued = false;
    splash->tests += (double)splash->first_source;
    splash->everywhere = splash->wild || splash->tests > MOST_TESTS;
    for (size_t i = 0; i < splash->first_source && !splash->everywhere; i++) {
        const Spray *met = &splash->sprays.items[i];
        if (i != source && comes_down_on(spray, met->box, met->sill)) {
            // Particles that join a vessel's layers lose their energy, and can only run over.
            const bool absorbs = i < scene->vessels.count && !scene->vessels.items[i].particles;
            wet(splash, i, met->box, absorbs ? met->box.high.y : spray->top);
        }
    }
}

void splash_spread(Splash *splash, double time, bool streams) {
    const Scene *scene = splash->scene;
    for (size_t i = 0; i < scene->blobs.count; i++) {
        const Blob *blob = &scene->blobs.items[i];
        for (size_t loop = 0; loop < blob->region.loop_count && blob->time < time; loop++) {
            launch(splash, blob->object, outline_bounds_posed(blob->region.loops[loop], blob->pose),
                   blob->velocity);
        }
    }
    for (size_t i = 0; i < splash->first_source; i++) {
        const Box box = splash->sprays.items[i].box;
        const bool body = i >= splash->first_source - scene->bodies.count;
        if (i < scene->vessels.count ? scene->vessels.items[i].particles : body && streams) {
            wet(splash, i, box, box.high.y);
        }
    }
    for (size_t i = 0; i < splash->queue.count; i++) {
        rain(splash, splash->queue.items[i]);
    }
    splash->queue.count = 0;
}

bool splash_exists(const Splash *splash) {
    return splash->tests > 0;
}

bool splash_reaches(const Splash *splash, uint32_t vessel) {
    return splash->everywhere || splash->sprays.items[vessel].top > -HUGE_VAL;
}

bool splash_crosses(const Splash *splash, Box box) {
    bool crosses = false;
    for (size_t i = 0; i < splash->sprays.count && !crosses; i++) {
        crosses = comes_down_on(&splash->sprays.items[i], box, box.low.y);
    }
    return crosses;
}
