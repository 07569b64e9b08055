#include "draw/shape/vessel/contents.h"

#include "base/hash.h"
#include "draw/shape/above/glass_view.h"
#include "draw/shape/above/layer_views.h"
#include "draw/shape/vessel/cutouts.h"
#include "draw/shape/vessel/profile.h"
#include "draw/shape/vessel/rivulet.h"
#include "draw/tones.h"
#include "geom/derive.h"

enum { RIPPLE_POINTS = 96 };

static const double RIPPLE_LIFE = 0.9;

double contents_top(const Contents *contents, uint32_t layer, double x) {
    return outline_height_at(outline_of(&contents->tops[layer]), x);
}

static double mean_top(const Contents *contents, uint32_t layer) {
    const bool bent = contents->pool.count > 0 && layer + 1 == contents->layer_count;
    const Points *top = bent ? &contents->pool : &contents->tops[layer];
    double sum = 0;
    for (size_t i = 0; i < top->count; i++) {
        sum += top->items[i].y;
    }
    return sum / (double)top->count + (bent ? contents->rise : 0);
}

Vec2 contents_range(const Contents *contents, uint32_t layer) {
    return vec2(mean_top(contents, layer),
                layer > 0 ? mean_top(contents, layer - 1) : contents->box.low.y);
}

static Outline outline_filled(const Contents *contents) {
    return contents->region.count > 0 ? contents->region : contents->profile->shape->cavity.inside;
}

static Outline region_of(const Frame *frame, uint32_t vessel, uint32_t part) {
    const Slice own =
        frame->compartments.items[frame->vessels.items[vessel].compartments.first + part].outline;
    return (Outline){frame->points.items + own.first, own.count};
}

uint32_t contents_part_near(const Frame *frame, uint32_t vessel, Vec2 own) {
    uint32_t best = 0;
    double least = HUGE_VAL;
    for (uint32_t part = 0; part < frame->vessels.items[vessel].compartments.count; part++) {
        const Outline region = region_of(frame, vessel, part);
        const double distance =
            outline_contains(region, own) ? 0 : outline_distance(region, true, own);
        best = distance < least ? part : best;
        least = maths_min(least, distance);
    }
    return best;
}

bool contents_are_decorated(const Shaper *shaper, const Contents *contents) {
    return shaper->style->decoration &&
           contents->profile->size > (shaper->style->pixelated ? 4 : 10) * shaper->pixel;
}

Vec2 contents_chord(const Contents *contents, double y) {
    const Box chord = outline_chord(outline_filled(contents), contents->pose, y);
    return vec2(chord.low.x, chord.high.x);
}

static void gather_splashes(const Shaper *shaper, Contents *contents) {
    const Frame *frame = shaper->frame;
    for (size_t i = 0; i < frame->impacts.count; i++) {
        const FrameImpact *impact = &frame->impacts.items[i];
        if (impact->vessel != contents->vessel || impact->time > frame->time ||
            contents_part_near(frame, impact->vessel, impact->at) != contents->part) {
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
    const double all = volume_ml(contents->volume);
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

// To the line that fits best, weighted by the breadth of a round surface.
static void straighten(Contents *contents, uint32_t layer) {
    enum { SAMPLES = 24 };
    Points *top = &contents->tops[layer];
    const Vec2 chord = contents_chord(contents, mean_top(contents, layer));
    const double middle = (chord.x + chord.y) / 2, half = (chord.y - chord.x) / 2;
    if (top->count <= 2 || !(half > 0)) {
        return;
    }
    double weight = 0, height = 0, moment = 0, spread = 0;
    for (int32_t i = 0; i < SAMPLES; i++) {
        const double out = (2 * i + 1.0) / SAMPLES - 1, breadth = sqrt(1 - out * out);
        const double y = contents_top(contents, layer, middle + out * half);
        weight += breadth;
        height += breadth * y;
        moment += breadth * out * y;
        spread += breadth * out * out;
    }
    top->items[1] = top->items[top->count - 1];
    top->count = 2;
    for (size_t i = 0; i < 2; i++) {
        top->items[i].y = height / weight + moment / spread * (top->items[i].x - middle) / half;
    }
}

// A wave of the side view would run right across a round surface, and crumple its edge. So from
// above only the slosh is kept.
static void keep_slosh(Contents *contents) {
    const bool round = contents->glass.view && glassware_looks_round(contents->profile->shape);
    for (uint32_t layer = 0; layer < contents->layer_count && round; layer++) {
        straighten(contents, layer);
    }
}

uint32_t contents_count(const Shaper *shaper, uint32_t vessel) {
    const uint32_t count = shaper->frame->vessels.items[vessel].compartments.count;
    return count > 0 ? count : 1;
}

Contents contents_near(const Shaper *shaper, uint32_t vessel, Vec2 own) {
    return contents_part(shaper, vessel, contents_part_near(shaper->frame, vessel, own));
}

Contents contents_part(const Shaper *shaper, uint32_t vessel, uint32_t part) {
    const Frame *frame = shaper->frame;
    const FrameVessel *state = &frame->vessels.items[vessel];
    Contents contents = {.vessel = vessel,
                         .part = part,
                         .profile = profile_of(shaper, vessel),
                         .volume = state->volume,
                         .level = {.cosine = state->up.y, .sine = -state->up.x}};
    Slice layers = state->layers;
    const FrameLayer *all = frame->layers.items;
    if (state->compartments.count > 0) {
        const FrameCompartment *own = &frame->compartments.items[state->compartments.first + part];
        layers = own->layers;
        all = frame->compartment_layers.items;
        contents.volume = own->volume;
        contents.region = region_of(frame, vessel, part);
    }
    contents.layers = layers.count > 0 ? all + layers.first : NULL;
    contents.layer_count = layers.count;
    const Vec2 across = pose_unturn(contents.level, vec2(state->pose.cosine, state->pose.sine));
    contents.pose = (Pose){pose_unturn(contents.level, state->pose.origin), 0, across.x, across.y};
    const Outline inside = contents.profile->shape->cavity.inside;
    contents.box = outline_bounds_posed(outline_filled(&contents), contents.pose);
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
    keep_slosh(&contents);
    rivulet_add(&contents, state->runoff);
    return contents;
}

bool contents_stir(const Shaper *shaper, Contents *contents) {
    gather_splashes(shaper, contents);
    const double swell = swell_strength(shaper, contents);
    const bool stirred = (contents->splashes.count > 0 && !contents->glass.view) || swell > 0;
    if (stirred) {
        rivulet_remove(contents);
        add_ripples(shaper, contents, swell);
        keep_slosh(contents);
        rivulet_add(contents, shaper->frame->vessels.items[contents->vessel].runoff);
    }
    return stirred;
}

void contents_free(Contents *contents) {
    for (uint32_t layer = 0; layer < contents->layer_count; layer++) {
        ARRAY_FREE(&contents->tops[layer]);
    }
    mem_free(contents->tops);
    ARRAY_FREE(&contents->pool);
    mem_free(contents->grounds);
    ARRAY_FREE(&contents->splashes);
}

Color layer_color(const FrameLayer *layer) {
    return layer->hidden > 0 ? color_mix(layer->color, color_rgb(0x59607a), layer->hidden)
                             : layer->color;
}

double layer_glow(const Scene *scene, const FrameLayer *layer) {
    return scene->liquids.items[layer->liquid].glow * (1 - layer->hidden);
}

static double level_height(const Frame *frame, const Contents *contents, const FrameLayer *layer) {
    const Vec2 *top = frame->points.items + layer->top.first;
    return pose_unturn(contents->level, vec2_lerp(top[0], top[layer->top.count - 1], 0.5)).y;
}

// Makes a layer's shading that of its liquid in the whole vessel.
static void share_shading(const Frame *frame, const Contents *contents, uint32_t liquid,
                          LayerShape *shape) {
    const FrameVessel *vessel = &frame->vessels.items[contents->vessel];
    const double floor =
        outline_bounds_posed(contents->profile->shape->cavity.inside, contents->pose).low.y;
    Volume volume = 0;
    shape->shaded = vec2(-HUGE_VAL, HUGE_VAL);
    for (uint32_t part = 0; part < vessel->compartments.count; part++) {
        const Slice own = frame->compartments.items[vessel->compartments.first + part].layers;
        for (uint32_t i = 0; i < own.count; i++) {
            const FrameLayer *layer = &frame->compartment_layers.items[own.first + i];
            if (layer->liquid == liquid) {
                const double low = i > 0 ? level_height(frame, contents, layer - 1) : floor;
                shape->shaded =
                    vec2(maths_max(shape->shaded.x, level_height(frame, contents, layer)),
                         maths_min(shape->shaded.y, low));
                volume += layer->volume;
            }
        }
    }
    shape->share = volume_ml(volume) / volume_ml(vessel->volume);
}

static bool is_lidded(const Contents *contents) {
    const Glassware *shape = contents->profile->shape;
    const Outline inside = shape->cavity.inside;
    bool lidded = true;
    for (size_t i = shape->closed; i <= shape->mouth_count; i++) {
        const size_t edge = i > 0 ? shape->mouths[i - 1] : inside.count - 1;
        const Box mouth = outline_bounds_posed(
            (Outline){(Vec2[]){inside.points[edge], outline_next(inside, edge)}, 2},
            contents->pose);
        const double slack = 0.03 * box_size(contents->box).y;
        lidded = lidded && (mouth.high.y < contents->box.high.y - slack ||
                            mouth.low.y > contents->box.high.y + slack);
    }
    return lidded;
}

const LayersShape *contents_layers(const Shaper *shaper, const Contents *contents) {
    const double all = volume_ml(contents->volume);
    SCOPED LayerShape *layers = mem_resize(NULL, contents->layer_count, sizeof *layers);
    for (uint32_t i = 0; i < contents->layer_count; i++) {
        const FrameLayer *layer = &contents->layers[i];
        const Vec2 range = contents_range(contents, i);
        const double clarity =
            shaper->style->shading == SHADING_SMOOTH
                ? shaper->scene->liquids.items[layer->liquid].clarity * (1 - layer->hidden)
                : 0;
        layers[i] = (LayerShape){
            .top = shaper_outline(shaper, outline_of(&contents->tops[i])),
            .high = range.x,
            .low = range.y,
            .shaded = range,
            .chord =
                layer->hidden > 0 ? contents_chord(contents, (range.x + range.y) / 2) : vec2(0, 0),
            .color =
                tone_clear(contents->grounds ? contents->grounds[i] : layer_color(layer), clarity),
            .clarity = clarity,
            .bleed = shaper->style->shading == SHADING_SMOOTH && i + 1 < contents->layer_count
                         ? shaper->scene->liquids.items[layer->liquid].bleed * (1 - layer->hidden) *
                               (1 - layer[1].hidden)
                         : 0,
            .share = volume_ml(layer->volume) / all,
            .glow = layer_glow(shaper->scene, layer),
            .hidden = layer->hidden};
        if (contents->region.count > 0) {
            share_shading(shaper->frame, contents, layer->liquid, &layers[i]);
        }
    }
    // A compartment reaches a little into the next, and is cut back to whole pixels there.
    Points region = {0};
    if (contents->region.count > 0) {
        derive_offset(contents->region, true, 0.75 * shaper->pixel, &region);
    }
    LayersShape shape = {.profile = contents->profile,
                         .level = contents->level,
                         .pose = contents->pose,
                         .box = contents->box,
                         .layers = SHAPE_ARRAY(shaper, layers, contents->layer_count),
                         .count = contents->layer_count,
                         .region = shaper_outline(shaper, outline_of(&region)),
                         .hollows = cutouts_hollows(shaper, contents),
                         .seams = cutouts_seams(shaper, contents),
                         .lidded = is_lidded(contents)};
    ARRAY_FREE(&region);
    const uint32_t object = shaper->scene->vessels.items[contents->vessel].object;
    shape.endless = !shaper->scene->objects.items[object].visible &&
                    contents->profile->shape->cavity.form == FORM_SLAB;
    if (contents->glass.view) {
        shape.above = layer_views(shaper, contents->glass, &shape);
    }
    return SHAPE_ARRAY(shaper, &shape, 1);
}
