#include "draw/shape/vessel/contents.h"

#include "base/hash.h"
#include "draw/shape/above/glass_view.h"
#include "draw/shape/above/layer_views.h"
#include "draw/shape/vessel/profile.h"

enum { RIPPLE_POINTS = 96 };

static const double RIPPLE_LIFE = 0.9;

double contents_top(const Contents *contents, uint32_t layer, double x) {
    return outline_height_at(outline_of(&contents->tops[layer]), x);
}

static double mean_top(const Contents *contents, uint32_t layer) {
    const Points *top = &contents->tops[layer];
    double sum = 0;
    for (size_t i = 0; i < top->count; i++) {
        sum += top->items[i].y;
    }
    return sum / (double)top->count;
}

Vec2 contents_range(const Contents *contents, uint32_t layer) {
    return vec2(mean_top(contents, layer),
                layer > 0 ? mean_top(contents, layer - 1) : contents->box.low.y);
}

Vec2 contents_chord(const Contents *contents, double y) {
    const Box chord = outline_chord(contents->profile->shape->cavity.inside, contents->pose, y);
    return vec2(chord.low.x, chord.high.x);
}

static void gather_splashes(const Shaper *shaper, Contents *contents) {
    const Frame *frame = shaper->frame;
    for (size_t i = 0; i < frame->impacts.count; i++) {
        const FrameImpact *impact = &frame->impacts.items[i];
        if (impact->vessel != contents->vessel || impact->time > frame->time) {
            continue;
        }
        // A thick liquid folds in quietly, and a fast, wide stream stirs up the most.
        const double viscosity = shaper->scene->liquids.items[impact->liquid].viscosity;
        const double force = sqrt(impact->width * impact->speed / 45) / (1 + viscosity / 400);
        const double size = contents->profile->size;
        const double left = 1 - impact->faded;
        ARRAY_PUSH(&contents->splashes,
                   (Splash){impact, pose_to_world(contents->pose, impact->at),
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

// Each splash sends a small wave to either side. From above it sends out rings instead.
static double ripple_at(const Contents *contents, double x) {
    const double size = contents->profile->size;
    double sum = 0;
    for (size_t i = 0; i < contents->splashes.count && !contents->glass.view; i++) {
        const Splash *splash = &contents->splashes.items[i];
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
static double swell_strength(const Shaper *shaper, const Contents *contents) {
    const double all = volume_ml(shaper->frame->vessels.items[contents->vessel].volume);
    double sum = 0;
    for (uint32_t i = 0; i < contents->layer_count; i++) {
        const FrameLayer *layer = &contents->layers[i];
        sum += shaper->scene->liquids.items[layer->liquid].waves * volume_ml(layer->volume) / all;
    }
    return sum;
}

// Two trains that run against each other. Each fits the surface a whole number of times, and so
// adds no area.
static double swell_at(const Shaper *shaper, Vec2 chord, double x) {
    const double width = maths_max(chord.y - chord.x, shaper->pixel),
                 across = (x - chord.x) / width;
    return width * (0.04 * maths_sin(MATHS_TAU * (across - shaper_phase(shaper, 2, 0))) +
                    0.014 * maths_sin(MATHS_TAU * (2 * across + shaper_phase(shaper, 1.1, 0.3))));
}

static void add_ripples(const Shaper *shaper, Contents *contents, double swell) {
    const uint32_t count = contents->layer_count;
    const double surface = mean_top(contents, count - 1), size = contents->profile->size;
    // Waves stay small in a puddle, and under the brim.
    const double room = maths_min(0.3 * (surface - contents->box.low.y), 0.06 * size);
    const double most = maths_min(room, maths_max(contents->brim - surface, 0));
    if (!(most > 0)) {
        return;
    }
    const Vec2 chord = swell > 0 ? contents_chord(contents, surface) : vec2(0, 0);
    swell *=
        maths_smoothstep(0, 0.1 * size, contents->box.high.y - surface); // a full orb has no room
    Vec2 ripple[RIPPLE_POINTS];
    for (int32_t i = 0; i < RIPPLE_POINTS; i++) {
        const double share = (i - 1.0) / (RIPPLE_POINTS - 3);
        const double x = maths_lerp(contents->box.low.x, contents->box.high.x, share);
        const double height =
            ripple_at(contents, x) + (swell > 0 ? swell * swell_at(shaper, chord, x) : 0);
        ripple[i] = vec2(x, height * most / sqrt(most * most + height * height));
    }
    for (uint32_t layer = 0; layer < count; layer++) {
        const double depth = (surface - mean_top(contents, layer)) / (0.15 * size);
        Points rippled = {0};
        for (int32_t i = 0; i < RIPPLE_POINTS; i++) {
            const double y = contents_top(contents, layer, ripple[i].x);
            ARRAY_PUSH(&rippled, vec2(ripple[i].x, y + ripple[i].y / (1 + depth * depth)));
        }
        ARRAY_FREE(&contents->tops[layer]);
        contents->tops[layer] = rippled;
    }
}

Contents contents_of(const Shaper *shaper, uint32_t vessel) {
    const Frame *frame = shaper->frame;
    const FrameVessel *state = &frame->vessels.items[vessel];
    Contents contents = {.vessel = vessel,
                         .profile = profile_of(shaper, vessel),
                         .layers =
                             state->layers.count ? &frame->layers.items[state->layers.first] : NULL,
                         .layer_count = state->layers.count,
                         .level = {.cosine = frame->up.y, .sine = -frame->up.x}};
    const Vec2 across = pose_unturn(contents.level, vec2(state->pose.cosine, state->pose.sine));
    contents.pose = (Pose){pose_unturn(contents.level, state->pose.origin), 0, across.x, across.y};
    const Outline inside = contents.profile->shape->cavity.inside;
    contents.box = outline_bounds_posed(inside, contents.pose);
    contents.brim =
        contents.profile->shape->closed
            ? HUGE_VAL
            : maths_min(pose_to_world(contents.pose, inside.points[0]).y,
                        pose_to_world(contents.pose, inside.points[inside.count - 1]).y);
    if (shaper_is_above(shaper)) {
        contents.glass = glass_above(shaper, contents.profile, state->pose);
    }
    contents.tops = mem_alloc(contents.layer_count, sizeof *contents.tops);
    for (uint32_t layer = 0; layer < contents.layer_count; layer++) {
        const Slice top = contents.layers[layer].top;
        ARRAY_RESIZE(&contents.tops[layer], top.count);
        for (uint32_t i = 0; i < top.count; i++) {
            contents.tops[layer].items[i] =
                pose_unturn(contents.level, frame->points.items[top.first + i]);
        }
    }
    return contents;
}

bool contents_stir(const Shaper *shaper, Contents *contents) {
    gather_splashes(shaper, contents);
    const double swell = swell_strength(shaper, contents);
    const bool stirred = (contents->splashes.count > 0 && !contents->glass.view) || swell > 0;
    if (stirred) {
        add_ripples(shaper, contents, swell);
    }
    return stirred;
}

void contents_free(Contents *contents) {
    for (uint32_t layer = 0; layer < contents->layer_count; layer++) {
        ARRAY_FREE(&contents->tops[layer]);
    }
    mem_free(contents->tops);
    ARRAY_FREE(&contents->splashes);
}

Color layer_color(const FrameLayer *layer) {
    return layer->hidden > 0 ? color_mix(layer->color, color_rgb(0x59607a), layer->hidden)
                             : layer->color;
}

double layer_glow(const Scene *scene, const FrameLayer *layer) {
    return scene->liquids.items[layer->liquid].glow * (1 - layer->hidden);
}

const LayersShape *contents_layers(const Shaper *shaper, const Contents *contents) {
    const double all = volume_ml(shaper->frame->vessels.items[contents->vessel].volume);
    LayerShape *layers = mem_resize(NULL, contents->layer_count, sizeof *layers);
    for (uint32_t i = 0; i < contents->layer_count; i++) {
        const FrameLayer *layer = &contents->layers[i];
        const Vec2 range = contents_range(contents, i);
        layers[i] = (LayerShape){.top = shaper_outline(shaper, outline_of(&contents->tops[i])),
                                 .high = range.x,
                                 .low = range.y,
                                 .chord = layer->hidden > 0
                                              ? contents_chord(contents, (range.x + range.y) / 2)
                                              : vec2(0, 0),
                                 .color = layer_color(layer),
                                 .share = volume_ml(layer->volume) / all,
                                 .glow = layer_glow(shaper->scene, layer),
                                 .hidden = layer->hidden};
    }
    LayersShape shape = {.profile = contents->profile,
                         .level = contents->level,
                         .pose = contents->pose,
                         .box = contents->box,
                         .layers = SHAPE_ARRAY(shaper, layers, contents->layer_count),
                         .count = contents->layer_count,
                         .region = shaper_outline(shaper, contents->region)};
    if (contents->glass.view) {
        shape.above = layer_views(shaper, contents->glass, &shape);
    }
    mem_free(layers);
    return SHAPE_ARRAY(shaper, &shape, 1);
}
