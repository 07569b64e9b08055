#include "draw/shape/vessel/halo.h"

#include "draw/shape/vessel/contents.h"
#include "draw/shape/vessel/profile.h"
#include "geom/spread.h"

Color halo_mean_color(const Shaper *shaper, uint32_t vessel, bool glowing) {
    const Slice layers = shaper->frame->vessels.items[vessel].layers;
    const Volume capacity = shaper->scene->vessels.items[vessel].shape->capacity;
    Color sum = {0};
    for (uint32_t i = 0; i < layers.count; i++) {
        const FrameLayer *layer = &shaper->frame->layers.items[layers.first + i];
        const double weight = (glowing ? layer_glow(shaper->scene, layer) : 1) *
                              volume_ml(layer->volume) / maths_max(volume_ml(capacity), 1e-9);
        if (weight > 0) {
            const double total = sum.a + weight;
            sum = color_mix(sum, layer_color(layer), weight / total);
            sum.a = total;
        }
    }
    sum.a = maths_min(sqrt(sum.a), 1);
    return sum;
}

// The ellipse that is spread as the liquid is in the picture, and reaches past it on all sides.
static HaloShape halo_round(Pitch pitch, AreaSpread liquid, double size) {
    const double depth = 0.29 * size * pitch.sine;
    const double xx = liquid.xx, xy = liquid.xy * pitch.cosine,
                 yy = liquid.yy * pitch.cosine * pitch.cosine + depth * depth;
    // The square root of that matrix, scaled and with a margin.
    const double root = sqrt(maths_max(xx * yy - xy * xy, 0));
    const double scale = 2.15 / maths_max(sqrt(xx + yy + 2 * root), 1e-9 * size);
    const Vec2 across = {scale * (xx + root) + 0.81 * size, scale * xy},
               up = {scale * xy, scale * (yy + root) + 0.81 * size};
    const Vec2 radii = {vec2_length(across), vec2_length(up)};
    const double lean = vec2_dot(across, up) / (radii.x * radii.y);
    return (HaloShape){.center = pitch_project(pitch, liquid.center, 0),
                       .radii = radii,
                       .lean = fabs(lean) > 1e-6 ? lean : 0};
}

static void add_halo(const Shaper *shaper, HaloShape halo) {
    // A sprite's edge would cut the glow off in a straight line, so there it ends sooner.
    const Background *background = &shaper->scene->background;
    if (background->kind == BACKGROUND_COLOR && background->color.a == 0) {
        const Vec2 low = vec2_sub(halo.center, shaper->view.low);
        const Vec2 high = vec2_sub(shaper->view.high, halo.center), radii = halo.radii;
        halo.radii = vec2(maths_clamp(maths_min(low.x, high.x), 0.2 * radii.x, radii.x),
                          maths_clamp(maths_min(low.y, high.y), 0.2 * radii.y, radii.y));
    }
    shaper_add(shaper, (DrawItem){.shape = SHAPE_OF(shaper, SHAPE_HALO, &halo),
                                  .pass = PASS_SHADOW,
                                  .bounds = {vec2_sub(halo.center, halo.radii),
                                             vec2_add(halo.center, halo.radii)}});
}

// Each is as bright as all of them make the vessel, so a stack glows no less than one liquid.
void halo_shapes(const Shaper *shaper, uint32_t vessel) {
    const Frame *frame = shaper->frame;
    const double brightness = halo_mean_color(shaper, vessel, true).a;
    const GlassProfile *profile = profile_of(shaper, vessel);
    const FrameVessel *state = &frame->vessels.items[vessel];
    // A meter's liquid is drawn elsewhere than it is simulated.
    const bool meter = glassware_is_meter(profile->shape);
    const Vec2 up = meter ? state->up : frame->up;
    Interval heights = {-HUGE_VAL, -HUGE_VAL};
    for (uint32_t i = 0; i < state->layers.count && brightness > 0; i++) {
        const FrameLayer *layer = &frame->layers.items[state->layers.first + i];
        const double level = meter ? vec2_dot(frame->points.items[layer->top.first], up)
                             : i + 1 == state->layers.count ? state->level
                                                            : layer->level;
        heights = (Interval){heights.high, maths_max(level, heights.high)};
        // A film gives little light.
        const double body = maths_min(4 * volume_ml(layer->volume) / volume_ml(state->volume), 1);
        const double share =
            state->layers.count == 1 ? 1 : sqrt(body * layer_glow(shaper->scene, layer));
        if (share > 0) {
            const Outline inside = profile->shape->cavity.inside;
            HaloShape halo = halo_round(
                shaper->pitch, spread_between(inside, state->pose, up, heights), profile->size);
            halo.color = layer_color(layer);
            halo.color.a = brightness * share;
            add_halo(shaper, halo);
        }
    }
}
