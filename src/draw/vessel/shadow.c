#include "draw/vessel/shadow.h"

#include "draw/vessel/subject.h"

typedef struct Patch {
    Vec2 center, radii;
    double strength;
} Patch;

static Box box_of(Patch patch) {
    return (Box){vec2_sub(patch.center, patch.radii), vec2_add(patch.center, patch.radii)};
}

// A vessel that is not keyframed stands on something; one that is hovers over the scene's floor.
static double ground_under(const Canvas *canvas, const Vessel *vessel) {
    if (!placement_is_still(&vessel->placement)) {
        return canvas->scene->extent.low.y;
    }
    return outline_bounds_posed(vessel->shape->hull, placement_pose(&vessel->placement, 0)).low.y;
}

static Patch shadow_patch(const Canvas *canvas, const Subject *subject) {
    const Vessel *vessel = subject->vessel;
    const bool stands = vessel->hole_count == 0 &&
                        (vessel->tower == SCENE_NONE ||
                         vessel->row + 1 == canvas->scene->towers.items[vessel->tower].rows);
    const Box box = outline_bounds_posed(subject->shape->silhouette, subject->pose);
    const double ground = ground_under(canvas, vessel), size = subject->look->size;
    const double lift = maths_max(box.low.y - ground, 0) / size;
    const double fade = maths_smoothstep(2.5, 0, lift);
    return (Patch){vec2(box_center(box).x, ground),
                   vec2(box_size(box).x * 0.62 + 0.3 * size, 0.15 * size * (1 + 0.3 * lift)),
                   stands && vessel->shape->capacity > 0 ? fade * fade : 0};
}

// The layers' colours, weighted by their share of the vessel and by how much they glow if asked.
static Color mean_color(const Canvas *canvas, const Subject *subject, bool glowing) {
    Color sum = {0};
    for (uint32_t i = 0; i < subject->layer_count; i++) {
        const FrameLayer *layer = &subject->layers[i];
        const double glow = canvas->scene->liquids.items[layer->liquid].glow * (1 - layer->hidden);
        const double weight = (glowing ? glow : 1) * volume_ml(layer->volume) /
                              maths_max(volume_ml(subject->shape->capacity), 1e-9);
        if (weight > 0) {
            const double total = sum.a + weight;
            sum = color_mix(sum, subject_layer_color(layer), weight / total);
            sum.a = total;
        }
    }
    sum.a = maths_min(sqrt(sum.a), 1);
    return sum;
}

static void draw_shadow(const Canvas *canvas, uint32_t vessel) {
    const Subject subject = subject_of(canvas, vessel);
    const Patch patch = shadow_patch(canvas, &subject);
    const Color dark = color_rgb(canvas->light ? 0x2a3350 : 0x03040e);
    if (canvas->style == STYLE_TOON) {
        cairo_translate(canvas->cairo, patch.center.x, patch.center.y);
        cairo_scale(canvas->cairo, 0.72 * patch.radii.x, 0.55 * patch.radii.y);
        canvas_disc(canvas, vec2(0, 0), sqrt(patch.strength));
        canvas_fill(canvas, color_fade(dark, 0.2));
        return;
    }
    const double strength = patch.strength * (canvas->light ? 0.5 : 1);
    canvas_glow(canvas, patch.center, patch.radii, color_fade(dark, 0.62 * strength));
    canvas_glow(canvas, vec2_sub(patch.center, vec2(0, 0.3 * patch.radii.y)),
                vec2_scale(patch.radii, 0.55),
                color_fade(mean_color(canvas, &subject, false), 0.4 * patch.strength));
}

static Patch halo_patch(const Canvas *canvas, const Subject *subject) {
    Box box = outline_bounds_posed(subject->shape->cavity.inside, subject->pose);
    const double level = canvas->frame->vessels.items[subject->index].level;
    box.high.y = maths_clamp(level, box.low.y, box.high.y);
    Vec2 radii = vec2_scale(box_size(box_grow(box, 0.65 * subject->look->size)), 0.62);
    // A sprite's edge would cut the glow off in a straight line, so there it ends sooner.
    const Background *background = &canvas->scene->background;
    if (background->kind == BACKGROUND_COLOR && background->color.a == 0) {
        const Vec2 low = vec2_sub(box_center(box), canvas->view.low);
        const Vec2 high = vec2_sub(canvas->view.high, box_center(box));
        radii = vec2(maths_clamp(maths_min(low.x, high.x), 0.2 * radii.x, radii.x),
                     maths_clamp(maths_min(low.y, high.y), 0.2 * radii.y, radii.y));
    }
    return (Patch){box_center(box), radii, mean_color(canvas, subject, true).a};
}

static void draw_halo(const Canvas *canvas, uint32_t vessel) {
    const Subject subject = subject_of(canvas, vessel);
    const Patch patch = halo_patch(canvas, &subject);
    canvas_glow(canvas, patch.center, patch.radii,
                color_fade(mean_color(canvas, &subject, true), 0.7));
}

void shadow_list(const Canvas *canvas, uint32_t vessel, uint64_t state, DrawList *list) {
    if (canvas->style != STYLE_GLASS && canvas->style != STYLE_TOON) {
        return;
    }
    const Subject subject = subject_of(canvas, vessel);
    const uint32_t object = subject.vessel->object;
    const Patch shadow = shadow_patch(canvas, &subject);
    if (shadow.strength > 0 && canvas->scene->objects.items[object].visible) {
        ARRAY_PUSH(list, (DrawItem){object, PASS_SHADOW, draw_shadow, vessel, box_of(shadow), state,
                                    false});
    }
    const Patch halo = halo_patch(canvas, &subject);
    if (halo.strength > 0 && canvas->style == STYLE_GLASS) {
        ARRAY_PUSH(list,
                   (DrawItem){object, PASS_SHADOW, draw_halo, vessel, box_of(halo), state, false});
    }
}
