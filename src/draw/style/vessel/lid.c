#include "draw/style/vessel/lid.h"

#include "draw/style/vessel/glaze.h"

enum { MOST_TEXELS = 80, SHADOW_STEPS = 4 };

// The shade in the joint under it. It narrows, so as to stay on what the piece stands on.
static void draw_joint(const Canvas *canvas, const CorkShape *piece, Area body, Sight sight) {
    const Box box = outline_bounds(piece->lid);
    const Vec2 foot = pitch_project(sight.pitch, pose_to_world(sight.pose, vec2(0, box.low.y)), 0);
    const Vec2 down = pitch_project(sight.pitch, pose_turn(sight.pose, vec2(0, -1)), 0);
    const bool smooth = canvas->style->shading == SHADING_SMOOTH;
    const int32_t steps = smooth ? SHADOW_STEPS : 1;
    for (int32_t i = 1; i <= steps; i++) {
        const double reach = (smooth ? 0.2 : 0.12) * piece->length * i / steps;
        const Vec2 at = vec2_along(foot, down, reach);
        const double scale = 1 - 0.5 * reach / box.high.x;
        cairo_save(canvas->cairo);
        cairo_translate(canvas->cairo, at.x, at.y);
        cairo_scale(canvas->cairo, scale, scale);
        cairo_translate(canvas->cairo, -foot.x, -foot.y);
        canvas_area(canvas, body, true);
        canvas_fill(canvas, smooth ? color_fade(tone_shade(piece->color, 1.1),
                                                0.42 * canvas->style->contrast / i)
                                   : tone_shade(piece->color, 0.32));
        cairo_restore(canvas->cairo);
    }
}

void lid_draw(const Canvas *canvas, const CorkShape *piece) {
    const Style *style = canvas->style;
    const Sight sight = {piece->world, piece->pitch, -HUGE_VAL};
    SCOPED Points side = {0};
    for (size_t i = 0; i < piece->lid.count; i++) {
        ARRAY_PUSH(&side, pose_to_world(sight.pose, piece->lid.points[i]));
    }
    const Area body =
        piece->above.body.count > 0 ? piece->above.body : (Area){side.items, &side.count, 1};
    const Glaze glaze = {(Ware)piece->ware, piece->color, style->light, 0, 0};
    const double line = style->outline.fittings * canvas->line;
    if (line == 0) {
        draw_joint(canvas, piece, body, sight);
    }
    if (style->shading == SHADING_SMOOTH) {
        SCOPED_BY(bulge_free) Bulge bulge = bulge_make(sight, body, canvas->pixel, MOST_TEXELS);
        bulge_add_turned(&bulge, piece->lid, 0);
        glaze_use(canvas, &bulge, glaze);
        canvas_area(canvas, body, true);
        cairo_fill(canvas->cairo);
    } else {
        const double width = box_size(outline_bounds(piece->lid)).x;
        glaze_fill_tones(canvas, body, glaze, vec2(0.28 * width, 0.06 * width));
    }
    canvas_area(canvas, body, true);
    canvas_stroke(canvas, style->ink, maths_min(line, 0.3 * piece->length));
}
