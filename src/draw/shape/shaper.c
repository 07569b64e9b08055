#include "draw/shape/shaper.h"

Shaper shaper_at_depth(const Shaper *shaper, double depth) {
    Shaper flat = *shaper;
    flat.projected = false;
    flat.depth = depth;
    flat.view = (Box){pitch_unproject(shaper->pitch, shaper->picture.low, depth),
                      pitch_unproject(shaper->pitch, shaper->picture.high, depth)};
    return flat;
}

Shaper shaper_facing(const Shaper *shaper, Vec2 about, double depth) {
    Shaper facing = *shaper;
    // A pitch that only shifts.
    facing.pitch = (Pitch){1, shaper->pitch.sine > 0};
    return shaper_at_depth(&facing, about.y - pitch_project(shaper->pitch, about, depth).y);
}

Shaper shaper_projected(const Shaper *shaper) {
    Shaper projected = *shaper;
    projected.projected = true;
    projected.view = shaper->picture;
    return projected;
}

Shaper shaper_styled(const Shaper *shaper, const Style *style) {
    const Scene *scene = shaper->scene;
    const double shown = box_size(shaper->picture).y;
    const double block = maths_max(round(scene->pixel_size * shaper->height / scene->height), 1);
    Shaper styled = *shaper;
    styled.style = style;
    styled.pixel = shown / shaper->height * (style->pixelated ? block : 1);
    styled.line = maths_max(shown / 720, styled.pixel);
    styled.opacity = 1;
    styled.plane = PLANE_USUAL;
    return styled;
}

Shaper shaper_for(const Shaper *shaper, uint32_t object) {
    const Object *described = &shaper->scene->objects.items[object];
    Shaper own = shaper_styled(shaper, described->style);
    own.opacity = shaper_opacity(shaper, object);
    if (described->type == OBJECT_VESSEL) {
        own.plane = (Plane)shaper->frame->vessels.items[described->index].plane;
    }
    return own;
}

double shaper_opacity(const Shaper *shaper, uint32_t object) {
    if (shaper->shown && !shaper->shown[object]) {
        return 0;
    }
    const Object *described = &shaper->scene->objects.items[object];
    const Frame *frame = shaper->frame;
    const bool annotation = object_is_annotation(described->type);
    const Showing showing = presence_at(&described->presence, frame->video_time);
    // An annotation draws itself stroke by stroke. The others follow their traced outline.
    const double opacity = showing.opacity * (annotation ? described->visible
                                                         : maths_smoothstep(0.5, 1, showing.drawn));
    const double time = annotation ? frame->video_time : frame->time;
    return described->opacity.count > 0
               ? opacity * maths_clamp(track_number(&described->opacity, time), 0, 1)
               : opacity;
}

double shaper_phase(const Shaper *shaper, double period, double offset) {
    const Frame *frame = shaper->frame;
    if (frame->loop > 0) {
        period = frame->loop / maths_max(round(frame->loop / period), 1);
    }
    const double cycles = frame->time / period + offset;
    return cycles - floor(cycles);
}

bool shaper_wants(const Shaper *shaper, Pass pass, Box bounds) {
    // A speck would not show, and its textures would shrink past what pixman's numbers hold.
    const Vec2 size = box_size(bounds);
    return (shaper->passes >> pass & 1) && shaper->opacity > 0 &&
           maths_max(size.x, size.y) >= shaper->pixel / 4 &&
           box_overlaps(shaper->view, box_grow(bounds, 2 * shaper->pixel));
}

void shaper_add(const Shaper *shaper, DrawItem item) {
    if (!shaper_wants(shaper, item.pass, item.bounds)) {
        return;
    }
    const bool side_on = shaper->foreshortened.sine > 0;
    const Pitch pitch = side_on ? shaper->foreshortened : shaper->pitch;
    if (side_on || (!shaper->projected && pitch.sine > 0)) {
        item.pitch = pitch;
        item.depth = shaper->depth;
        item.anchor = pitch_project(item.pitch, item.anchor, item.depth);
        item.bounds = (Box){pitch_project(item.pitch, item.bounds.low, item.depth),
                            pitch_project(item.pitch, item.bounds.high, item.depth)};
    }
    if (item.pass != PASS_OVERLAY && shaper->scene->cut_below > -HUGE_VAL) {
        // An item is painted only within its bounds and two pixels more.
        const double cut = pitch_project(pitch, vec2(0, shaper->scene->cut_below), 0).y;
        if (item.bounds.high.y <= cut + 2.5 * shaper->pixel) {
            return;
        }
        item.bounds.low.y = maths_max(item.bounds.low.y, cut + 2.5 * shaper->pixel);
    }
    item.style = shaper->style;
    item.pixel = shaper->pixel;
    item.line = shaper->line;
    item.opacity = shaper->opacity;
    // A stream still goes in behind the liquid and the front glass of its target.
    item.plane = item.pass < PASS_BACK || item.pass > PASS_FRONT              ? PLANE_USUAL
                 : shaper->plane == PLANE_CARRIED && item.pass <= PASS_STREAM ? PLANE_TARGET
                                                                              : shaper->plane;
    ARRAY_PUSH(&shaper->list->items, item);
}

Outline shaper_outline(const Shaper *shaper, Outline outline) {
    return (Outline){SHAPE_ARRAY(shaper, outline.points, outline.count), outline.count};
}

Area shaper_area(const Shaper *shaper, const Loops *loops) {
    return (Area){SHAPE_ARRAY(shaper, loops->points.items, loops->points.count),
                  SHAPE_ARRAY(shaper, loops->ends.items, loops->ends.count), loops->ends.count};
}

void *shaper_adopt(const Shaper *shaper, void *block) {
    ARRAY_PUSH(&shaper->list->blocks, block);
    return block;
}

Area shaper_adopt_area(const Shaper *shaper, Loops loops) {
    return (Area){shaper_adopt(shaper, loops.points.items), shaper_adopt(shaper, loops.ends.items),
                  loops.ends.count};
}
