#include "draw/vessel/bath.h"

#include "base/hash.h"

enum { RIPPLE_POINTS = 96 };

static const double RIPPLE_LIFE = 0.9;

bool bath_is_decorated(const Canvas *canvas, const Subject *subject) {
    const Style style = canvas->style;
    return (style == STYLE_GLASS || style == STYLE_TOON || style == STYLE_PIXEL) &&
           subject->look->size > 10 * canvas->pixel;
}

static double height_at(const Points *line, double x) {
    size_t low = 0, high = line->count - 1;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(line->items[middle].x <= x ? &low : &high) = middle;
    }
    const Vec2 a = line->items[low], b = line->items[high];
    return b.x > a.x ? maths_lerp(a.y, b.y, maths_clamp((x - a.x) / (b.x - a.x), 0, 1)) : a.y;
}

double bath_top(const Bath *bath, uint32_t layer, double x) {
    return height_at(&bath->tops[layer], x);
}

static double mean_top(const Bath *bath, uint32_t layer) {
    const Points *top = &bath->tops[layer];
    double sum = 0;
    for (size_t i = 0; i < top->count; i++) {
        sum += top->items[i].y;
    }
    return sum / (double)top->count;
}

Vec2 bath_range(const Bath *bath, uint32_t layer) {
    return vec2(mean_top(bath, layer), layer > 0 ? mean_top(bath, layer - 1) : bath->box.low.y);
}

Vec2 bath_chord(const Bath *bath, double y) {
    const Outline inside = bath->subject.shape->cavity.inside;
    Vec2 chord = vec2(bath->box.high.x, bath->box.low.x);
    for (size_t i = 0; i < inside.count; i++) {
        const Vec2 a = pose_to_world(bath->pose, inside.points[i]);
        const Vec2 b = pose_to_world(bath->pose, outline_next(inside, i));
        if ((a.y < y) != (b.y < y)) {
            const double x = maths_lerp(a.x, b.x, (y - a.y) / (b.y - a.y));
            chord = vec2(maths_min(chord.x, x), maths_max(chord.y, x));
        }
    }
    return chord.x <= chord.y ? chord : vec2(bath->box.low.x, bath->box.high.x);
}

static void gather_splashes(const Canvas *canvas, Bath *bath) {
    const Frame *frame = canvas->frame;
    for (size_t i = 0; i < frame->impacts.count; i++) {
        const FrameImpact *impact = &frame->impacts.items[i];
        if (impact->vessel != bath->subject.index || impact->time > frame->time) {
            continue;
        }
        // A thick liquid folds in quietly, and a fast, wide stream stirs up the most.
        const double viscosity = canvas->scene->liquids.items[impact->liquid].viscosity;
        const double force = sqrt(impact->width * impact->speed / 45) / (1 + viscosity / 400);
        const double size = bath->subject.look->size;
        const double left = 1 - impact->faded;
        ARRAY_PUSH(&bath->splashes,
                   (Splash){impact, pose_to_world(bath->pose, impact->at),
                            frame->time - impact->time,
                            left * maths_min(maths_min(force, 1.3) * 0.45 * sqrt(size), 0.3 * size),
                            left * 1.3 * impact->width * maths_smoothstep(100, 5000, viscosity)});
    }
}

// A crest between two troughs, over -1 to 1, that adds no area.
static double wavelet(double x) {
    const double left = 1 - x * x;
    return left > 0 ? left * left * left * (1 - 9 * x * x) : 0;
}

// The heaps of all the splashes of a running stream add up to about `heap`.
static double heap_at(const Splash *splash, double life, double out) {
    const double share = 12 * life * (1 - life) * (1 - life) / (RIPPLE_LIFE * 30);
    const double across = out / (splash->impact->width * (0.6 + 3 * life));
    return splash->heap * share / ((1 + across * across) * (1 + across * across));
}

// Each splash sends a small wave to either side.
static double ripple_at(const Bath *bath, double x) {
    const double size = bath->subject.look->size;
    double sum = 0;
    for (size_t i = 0; i < bath->splashes.count; i++) {
        const Splash *splash = &bath->splashes.items[i];
        const double left = 1 - splash->age / RIPPLE_LIFE;
        if (left <= 0) {
            continue;
        }
        const double strength = 2 * hash_unit(hash_mix(splash->impact->id, 0)) - 0.55;
        const double height =
            0.085 * splash->reach * strength * left * left * maths_smoothstep(0, 0.07, splash->age);
        const double run = 0.95 * size * splash->age, length = size * (0.2 + 0.14 * splash->age);
        const double out = x - splash->at.x;
        sum += height * (wavelet((out - run) / length) + wavelet((out + run) / length));
        sum += splash->heap > 0 ? heap_at(splash, 1 - left, out) : 0;
    }
    return sum;
}

// Each liquid counts by its share, so that a first drop changes nothing.
static double swell_strength(const Canvas *canvas, const Subject *subject) {
    const double all = volume_ml(canvas->frame->vessels.items[subject->index].volume);
    double sum = 0;
    for (uint32_t i = 0; i < subject->layer_count; i++) {
        const FrameLayer *layer = &subject->layers[i];
        sum += canvas->scene->liquids.items[layer->liquid].waves * volume_ml(layer->volume) / all;
    }
    return sum;
}

// Two trains that run against each other. Each fits the surface a whole number of times, and so
// adds no area.
static double swell_at(const Canvas *canvas, Vec2 chord, double x) {
    const double width = maths_max(chord.y - chord.x, canvas->pixel),
                 across = (x - chord.x) / width;
    return width * (0.04 * maths_sin(MATHS_TAU * (across - canvas_phase(canvas, 2, 0))) +
                    0.014 * maths_sin(MATHS_TAU * (2 * across + canvas_phase(canvas, 1.1, 0.3))));
}

static void add_ripples(const Canvas *canvas, Bath *bath, double swell) {
    const uint32_t count = bath->subject.layer_count;
    const double surface = mean_top(bath, count - 1), size = bath->subject.look->size;
    // Waves stay small in a puddle, and under the brim.
    const double room = maths_min(0.3 * (surface - bath->box.low.y), 0.06 * size);
    const double most = maths_min(room, maths_max(bath->brim - surface, 0));
    if (!(most > 0)) {
        return;
    }
    const Vec2 chord = swell > 0 ? bath_chord(bath, surface) : vec2(0, 0);
    swell *= maths_smoothstep(0, 0.1 * size, bath->box.high.y - surface); // a full orb has no room
    Vec2 ripple[RIPPLE_POINTS];
    for (int32_t i = 0; i < RIPPLE_POINTS; i++) {
        const double share = (i - 1.0) / (RIPPLE_POINTS - 3);
        const double x = maths_lerp(bath->box.low.x, bath->box.high.x, share);
        const double height =
            ripple_at(bath, x) + (swell > 0 ? swell * swell_at(canvas, chord, x) : 0);
        ripple[i] = vec2(x, height * most / sqrt(most * most + height * height));
    }
    for (uint32_t layer = 0; layer < count; layer++) {
        const double depth = (surface - mean_top(bath, layer)) / (0.15 * size);
        Points rippled = {0};
        for (int32_t i = 0; i < RIPPLE_POINTS; i++) {
            const double y = bath_top(bath, layer, ripple[i].x);
            ARRAY_PUSH(&rippled, vec2(ripple[i].x, y + ripple[i].y / (1 + depth * depth)));
        }
        ARRAY_FREE(&bath->tops[layer]);
        bath->tops[layer] = rippled;
    }
}

Bath bath_make(const Canvas *canvas, uint32_t vessel, bool stirred) {
    const Frame *frame = canvas->frame;
    Bath bath = {.subject = subject_of(canvas, vessel),
                 .level = {.cosine = frame->up.y, .sine = -frame->up.x}};
    const Subject *subject = &bath.subject;
    const Vec2 across = pose_unturn(bath.level, vec2(subject->pose.cosine, subject->pose.sine));
    bath.pose = (Pose){pose_unturn(bath.level, subject->pose.origin), 0, across.x, across.y};
    const Outline inside = subject->shape->cavity.inside;
    bath.box = outline_bounds_posed(inside, bath.pose);
    bath.brim = subject->shape->closed
                    ? HUGE_VAL
                    : maths_min(pose_to_world(bath.pose, inside.points[0]).y,
                                pose_to_world(bath.pose, inside.points[inside.count - 1]).y);
    bath.tops = mem_alloc(subject->layer_count, sizeof *bath.tops);
    for (uint32_t layer = 0; layer < subject->layer_count; layer++) {
        const Span top = subject->layers[layer].top;
        for (uint32_t i = 0; i < top.count; i++) {
            const Vec2 point = frame->points.items[top.first + i];
            ARRAY_PUSH(&bath.tops[layer], pose_unturn(bath.level, point));
        }
    }
    if (stirred && subject->layer_count > 0 && bath_is_decorated(canvas, subject)) {
        gather_splashes(canvas, &bath);
        const double swell = swell_strength(canvas, subject);
        if (bath.splashes.count > 0 || swell > 0) {
            add_ripples(canvas, &bath, swell);
        }
    }
    return bath;
}

void bath_free(Bath *bath) {
    for (uint32_t layer = 0; layer < bath->subject.layer_count; layer++) {
        ARRAY_FREE(&bath->tops[layer]);
    }
    mem_free(bath->tops);
    ARRAY_FREE(&bath->splashes);
}

void bath_path(const Canvas *canvas, const Bath *bath, uint32_t layer, double depth) {
    const Points *top = &bath->tops[layer];
    const Box around = box_grow(bath->box, 4 * canvas->pixel);
    Points area = {0};
    ARRAY_PUSH(&area, vec2(around.low.x, top->items[0].y));
    points_append(&area, outline_of(top));
    ARRAY_PUSH(&area, vec2(around.high.x, top->items[top->count - 1].y));
    if (depth == HUGE_VAL) {
        ARRAY_PUSH(&area, vec2(around.high.x, around.low.y));
        ARRAY_PUSH(&area, around.low);
    } else {
        for (size_t i = top->count; i-- > 0;) {
            ARRAY_PUSH(&area, vec2(top->items[i].x, top->items[i].y - depth));
        }
    }
    canvas_path(canvas, outline_of(&area), true);
    ARRAY_FREE(&area);
}
