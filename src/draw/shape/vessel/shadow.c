#include "draw/shape/vessel/shadow.h"

#include "draw/shape/vessel/floor_light.h"
#include "draw/shape/vessel/halo.h"
#include "draw/shape/vessel/profile.h"
#include "draw/shape/wall_top.h"
#include "geom/spread.h"

static void add_patch(const Shaper *shaper, PatchShape patch) {
    const Box bounds = {vec2_sub(patch.center, patch.radii), vec2_add(patch.center, patch.radii)};
    shaper_add(shaper, (DrawItem){.shape = SHAPE_OF(shaper, SHAPE_SHADOW, &patch),
                                  .pass = patch.wall.count > 0           ? PASS_FRONT
                                          : box_size(patch.ground).x > 0 ? PASS_BACK
                                                                         : PASS_SHADOW,
                                  .bounds = bounds});
}

// A vessel that is not keyframed stands on something; one that is hovers over the scene's floor.
static double ground_under(const Scene *scene, const Vessel *vessel) {
    if (!placement_is_still(&vessel->placement)) {
        return scene->extent.low.y;
    }
    return outline_bounds_posed(vessel->shape->hull, placement_pose(&vessel->placement, 0)).low.y;
}

// Lays a plain shadow on the floor, round a footprint of these half-widths. It falls away from the
// light, but ends where it does from the side, which is as far as the automatic camera leaves room.
static void lay_down(const Shaper *shaper, Vec2 footprint, PatchShape *patch) {
    const Pitch pitch = shaper->pitch;
    const double away = -shaper->style->light.x, girth = maths_min(footprint.x, footprint.y);
    patch->center = pitch_project(
        pitch, vec2(patch->center.x + 0.3 * away * girth, patch->center.y), 0.15 * girth);
    patch->radii.x -= 0.3 * fabs(away) * girth;
    patch->radii.y = patch->radii.y * pitch.cosine + 1.5 * footprint.y * pitch.sine;
}

// From left to right, about the middle of its bulk, so that a spout does not draw it aside.
static Interval belly_of(const Shaper *shaper, uint32_t index) {
    const Glassware *shape = shaper->scene->vessels.items[index].shape;
    const Pose pose = shaper->frame->vessels.items[index].pose;
    const Box box = outline_bounds_posed(shape->silhouette, pose);
    Vec2 own = spread_of(shape->silhouette, (Pose){.cosine = 1}).center;
    own.x = shape->blown ? shape->blown->axis : own.x;
    const double middle = pose_to_world(pose, own).x;
    const double half = maths_min(middle - box.low.x, box.high.x - middle);
    return (Interval){middle - half, middle + half};
}

// As it is from the side; it has no strength if there is none.
static PatchShape shadow_of(const Shaper *shaper, uint32_t index) {
    const Scene *scene = shaper->scene;
    const Vessel *vessel = &scene->vessels.items[index];
    // A closed vessel with nothing behind it is an orb or a bar in a game's interface.
    const bool bare = scene->background.kind == BACKGROUND_COLOR && scene->background.color.a == 0;
    const bool stands =
        vessel->hole_count == 0 && !(bare && vessel->shape->closed) &&
        !glassware_is_meter(vessel->shape) &&
        (vessel->tower == SCENE_NONE || vessel->row + 1 == scene->towers.items[vessel->tower].rows);
    if (!stands || vessel->shape->capacity == 0 || !scene->objects.items[vessel->object].visible) {
        return (PatchShape){0};
    }
    const Box box =
        outline_bounds_posed(vessel->shape->silhouette, shaper->frame->vessels.items[index].pose);
    const double ground = ground_under(scene, vessel), size = profile_of(shaper, index)->size;
    const double lift = maths_max(box.low.y - ground, 0) / size;
    const double fade = maths_smoothstep(2.5, 0, lift);
    const Interval belly = belly_of(shaper, index);
    return (PatchShape){
        .center = {(belly.low + belly.high) / 2, ground},
        .radii = {(belly.high - belly.low) * 0.62 + 0.3 * size, 0.15 * size * (1 + 0.3 * lift)},
        .strength = fade * fade,
        .color =
            color_fade(halo_mean_color(shaper, index, false), !vessel_is_opaque(shaper, index))};
}

// How near to a wall's top a foot must be to stand on it.
static double footing(const Shaper *shaper, uint32_t index) {
    return 0.15 * profile_of(shaper, index)->size;
}

static void add_shadow(const Shaper *shaper, uint32_t index) {
    const Glassware *shape = shaper->scene->vessels.items[index].shape;
    PatchShape patch = shadow_of(shaper, index);
    if (!(patch.strength > 0)) {
        return;
    }
    const bool raised = wall_top_under(shaper, patch.center, footing(shaper, index), &patch.ground);
    if (shaper_is_above(shaper)) {
        const Interval belly = belly_of(shaper, index);
        const Vec2 footprint = {(belly.high - belly.low) / 2,
                                glassware_half_depth(shape) + shape->thickness};
        if (shaper->style->shading == SHADING_SMOOTH) {
            floor_light_shapes(shaper, index, &patch, footprint);
        } else {
            lay_down(shaper, footprint, &patch);
            add_patch(shaper, patch);
        }
    } else if (!raised) {
        add_patch(shaper, patch);
    }
}

bool shadow_is_raised(const Shaper *shaper, uint32_t vessel) {
    const Vessel *own = &shaper->scene->vessels.items[vessel];
    const Vec2 foot = {shaper->frame->vessels.items[vessel].pose.origin.x,
                       ground_under(shaper->scene, own)};
    Box top;
    return shaper->scene->walls.count > 0 &&
           wall_top_under(shaper, foot, footing(shaper, vessel), &top);
}

void shadow_shapes_on(const Shaper *shaper, Area wall) {
    const Box bounds = area_bounds(wall);
    for (uint32_t i = 0; i < shaper->frame->vessels.count; i++) {
        const Shaper own = shaper_for(shaper, shaper->scene->vessels.items[i].object);
        PatchShape patch =
            own.style->shadow > 0 && own.opacity > 0 ? shadow_of(&own, i) : (PatchShape){0};
        Box top;
        if (patch.strength > 0 && box_contains(box_grow(bounds, footing(&own, i)), patch.center) &&
            wall_top_under(&own, patch.center, footing(&own, i), &top)) {
            patch.wall = wall;
            patch.radii.y *= 1.6;
            add_patch(&own, patch);
        }
    }
}

void shadow_shapes(const Shaper *shaper, uint32_t vessel) {
    if (shaper->style->shadow > 0) {
        add_shadow(shaper, vessel);
    }
    if (shaper->style->glow > 0) {
        halo_shapes(shaper, vessel);
    }
}
