#include "draw/shape/vessel/floor_light.h"

#include "draw/shape/vessel/contents.h"
#include "draw/shape/vessel/halo.h"
#include "draw/shape/vessel/profile.h"
#include "geom/spread.h"

// In girths: how far a shadow falls to the side and to the front, and how far its blur or a glow
// reaches past a belly.
static const Vec2 CAST = {1.05, 0.6};
static const double BLUR = 0.6, GLOW_REACH = 1.5;

static Footprint footprint_of(const Glassware *shape, double x, Vec2 half) {
    const double girth = maths_min(half.x, half.y);
    return (Footprint){{x, 0}, half, glassware_looks_round(shape) ? girth : 0.25 * girth};
}

// The part of the belly that has liquid over it: in a tipped bottle, one end.
static Footprint under_liquid(const Shaper *shaper, uint32_t vessel, double middle, Vec2 belly) {
    const Glassware *shape = shaper->scene->vessels.items[vessel].shape;
    const FrameVessel *state = &shaper->frame->vessels.items[vessel];
    if (belly.x <= 1.01 * belly.y || state->volume == 0) {
        return footprint_of(shape, 0, belly);
    }
    const AreaSpread liquid = spread_between(shape->cavity.inside, state->pose, shaper->frame->up,
                                             (Interval){-HUGE_VAL, state->level});
    const double half = maths_clamp(1.8 * sqrt(liquid.xx), belly.y, belly.x);
    return footprint_of(shape,
                        maths_clamp(liquid.center.x - middle, half - belly.x, belly.x - half),
                        vec2(half, belly.y));
}

// The part of the floor that a light may use without being cut off. The automatic camera leaves
// some room. A camera that stays still shows how much more there is.
static Box room_for(const Shaper *shaper, const FloorLightShape *light, double size) {
    const Vec2 belly = light->belly.half;
    const Camera *camera = &shaper->scene->camera;
    const double side = 1.12 * belly.x + 0.27 * size;
    const double front =
        (1.55 * belly.y * shaper->pitch.sine + 0.14 * size * shaper->pitch.cosine) / light->squash;
    const Box least = {{-side, -HUGE_VAL}, {side, front}}, view = shaper->picture;
    if (camera->at.count > 1 || camera->height.count > 1) {
        return (Box){{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}};
    }
    return box_union(least, (Box){{view.low.x - light->origin.x, 0},
                                  {view.high.x - light->origin.x,
                                   (light->origin.y - view.low.y) / light->squash}});
}

// The light that reaches the floor has come through the lowest layers.
static Color caustic_color(const Shaper *shaper, uint32_t vessel) {
    const FrameVessel *state = &shaper->frame->vessels.items[vessel];
    const double most = 0.1 * volume_ml(shaper->scene->vessels.items[vessel].shape->capacity);
    Color sum = {0};
    double counted = 0;
    for (uint32_t i = 0; i < state->layers.count && counted < most; i++) {
        const FrameLayer *layer = &shaper->frame->layers.items[state->layers.first + i];
        const double ml = maths_min(volume_ml(layer->volume), most - counted);
        counted += ml;
        sum = counted > 0 ? color_mix(sum, layer_color(layer), ml / counted) : sum;
    }
    sum.a = counted > 0 ? sqrt(counted / most) : 0;
    return sum;
}

void floor_light_shapes(const Shaper *shaper, uint32_t vessel, const PatchShape *side, Vec2 belly) {
    const Glassware *shape = shaper->scene->vessels.items[vessel].shape;
    const Pose pose = shaper->frame->vessels.items[vessel].pose;
    const Pitch pitch = shaper->pitch;
    const double size = profile_of(shaper, vessel)->size, girth = maths_min(belly.x, belly.y);
    const double low = outline_bounds_posed(shape->silhouette, pose).low.y;
    const Box sole = outline_chord(shape->silhouette, pose, low + 0.035 * size);
    const double half = box_size(sole).x / 2, clear = !vessel_is_opaque(shaper, vessel);
    // At a pitch of 0 it still has some height.
    const double squash = maths_max(pitch.sine, 0.12 + 0.5 * pitch.sine);
    FloorLightShape light = {
        .origin = pitch_project(pitch, side->center, 0),
        .squash = squash,
        .foot = footprint_of(
            shape, box_center(sole).x - side->center.x,
            vec2(half, glassware_looks_round(shape) ? maths_min(half, belly.y) : belly.y)),
        .belly = footprint_of(shape, 0, belly),
        .liquid = under_liquid(shaper, vessel, side->center.x, belly),
        .clear = clear,
        .strength = side->strength,
        .contact = maths_smoothstep(0.2 * size, 0, low - side->center.y),
        .caustic = color_fade(caustic_color(shaper, vessel), clear),
        .glow = color_fade(halo_mean_color(shaper, vessel, true), clear * shaper->style->glow)};
    light.glow_radii = vec2_add(light.liquid.half, vec2(GLOW_REACH * girth, GLOW_REACH * girth));
    Box room = room_for(shaper, &light, size);
    // The last pixel is left clear.
    const Vec2 pixel = {shaper->pixel / 2, shaper->pixel / (2 * squash)};
    room = (Box){vec2_add(room.low, pixel), vec2_sub(room.high, pixel)};
    const bool on_wall = box_size(side->ground).x > 0;
    if (on_wall) {
        const Box top = side->ground;
        room = box_intersection(
            room, (Box){{top.low.x - light.origin.x, (light.origin.y - top.high.y) / squash},
                        {top.high.x - light.origin.x, (light.origin.y - top.low.y) / squash}});
    }
    // With less room the shadow is shorter.
    const double away = maths_clamp(-shaper->style->light.x / 0.6, -1, 1);
    const Vec2 spare = {(away < 0 ? -room.low.x : room.high.x) - belly.x, room.high.y - belly.y};
    // One that can hold no light stays close.
    const Vec2 most = vec2_scale(CAST, girth * (0.45 + 0.55 * clear));
    light.cast =
        vec2(away * maths_clamp(0.62 * spare.x, 0, most.x), maths_clamp(0.55 * spare.y, 0, most.y));
    const Box under = box_union((Box){vec2_scale(belly, -1), belly},
                                (Box){vec2_sub(light.foot.center, light.foot.half),
                                      vec2_add(light.foot.center, light.foot.half)});
    const Box far = {vec2_sub(light.cast, belly), vec2_add(light.cast, belly)};
    light.reach = box_union(box_grow(under, (light.glow.a > 0 ? GLOW_REACH : BLUR) * girth),
                            box_grow(far, BLUR * girth));
    light.reach = box_intersection(light.reach, room);
    if (box_size(light.reach).x > 0 && box_size(light.reach).y > 0) {
        const Box bounds = {
            vec2_add(light.origin, vec2(light.reach.low.x, -squash * light.reach.high.y)),
            vec2_add(light.origin, vec2(light.reach.high.x, -squash * light.reach.low.y))};
        shaper_add(shaper, (DrawItem){.shape = SHAPE_OF(shaper, SHAPE_FLOOR_LIGHT, &light),
                                      .pass = on_wall ? PASS_BACK : PASS_SHADOW,
                                      .bounds = bounds});
    }
}
