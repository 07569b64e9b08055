#include "draw/annotation/pen.h"

#include "draw/glyph.h"
#include "draw/palette.h"
#include "geom/curve.h"

// In ems.
static const double OUTLINE_WIDTH = 0.2, WRITTEN_RISE = 0.18;

Color pen_color(const Canvas *canvas, const Track *track, Color usual) {
    return track->count > 0 ? track_color(track, canvas->frame->video_time) : usual;
}

Color pen_ink(const Canvas *canvas) {
    return canvas->light ? palette_ink() : palette_white(1);
}

Color pen_contrast(Color color) {
    return color_luma(color) > 0.4 ? palette_ink() : palette_white(1);
}

double pen_drawn(const Canvas *canvas, uint32_t object) {
    const Presence *presence = &canvas->scene->objects.items[object].presence;
    return presence_at(presence, canvas->frame->video_time).drawn;
}

// Several letters are on their way in at once.
static double written(size_t index, size_t count, double drawn) {
    const double wave = maths_max(3, (double)count / 4);
    return maths_smoothstep(0, wave, drawn * ((double)count - 1 + wave) - (double)index);
}

static void add_mark(const Canvas *canvas, const Mark *mark, Vec2 at, double em) {
    cairo_t *cairo = canvas->cairo;
    const Vec2 size = vec2_scale(mark->size, em);
    if (!mark->font) {
        const Vec2 corners[] = {
            at, {at.x + size.x, at.y}, vec2_add(at, size), {at.x, at.y + size.y}};
        canvas_path(canvas, (Outline){corners, COUNT_OF(corners)}, true);
        return;
    }
    const Vec2 unit = vec2_scale(size, 1.0 / hb_face_get_upem(hb_font_get_face(mark->font)));
    cairo_save(cairo);
    cairo_transform(cairo, &(cairo_matrix_t){unit.x, 0, mark->slant ? LETTERING_SLANT * unit.y : 0,
                                             unit.y, at.x, at.y});
    glyph_path(cairo, mark->font, mark->glyph);
    cairo_restore(cairo);
}

static bool look_alike(const Mark *a, const Mark *b) {
    return a->font == b->font && a->swell == b->swell && a->ink.given == b->ink.given &&
           color_pack(a->ink.color) == color_pack(b->ink.color);
}

// Neighbours are filled as one path, or joined letters would show seams.
static void paint_marks(const Canvas *canvas, const Lettering *lettering, Vec2 origin, double em,
                        Nib nib, bool outlines) {
    const size_t count = lettering->marks.count;
    for (size_t i = 0; i < count; i++) {
        const Mark *mark = &lettering->marks.items[i];
        const double share = written(i, count, nib.drawn);
        if (share <= 0) {
            break;
        }
        const Vec2 at = vec2(mark->at.x, mark->at.y - WRITTEN_RISE * (1 - share));
        add_mark(canvas, mark, vec2_along(origin, at, em), em);
        if (i + 1 < count && written(i + 1, count, nib.drawn) == 1 && look_alike(mark, mark + 1)) {
            continue;
        }
        const Color color = outlines ? nib.outline : mark->ink.given ? mark->ink.color : nib.color;
        const double width = (mark->swell + (outlines ? OUTLINE_WIDTH : 0)) * em;
        canvas_color(canvas, color_fade(color, share));
        if (!outlines) {
            cairo_fill_preserve(canvas->cairo);
        }
        if (width > 0) {
            canvas_line_width(canvas, width);
            cairo_stroke_preserve(canvas->cairo);
        }
        cairo_new_path(canvas->cairo);
    }
}

void pen_letters(const Canvas *canvas, const Lettering *lettering, Vec2 origin, double em,
                 Nib nib) {
    if (em / canvas->pixel < 0.01) {
        return;
    }
    if (nib.outline.a > 0) {
        paint_marks(canvas, lettering, origin, em, nib, true);
    }
    paint_marks(canvas, lettering, origin, em, nib, false);
}

void pen_label(const Canvas *canvas, const SetLabel *label, Nib nib) {
    canvas_enter(canvas, label->mounted.pose);
    pen_letters(canvas, &label->lettering, label->origin, label->em, nib);
    cairo_restore(canvas->cairo);
}

// Liang and Barsky's clipping. False if nothing is left.
static bool clip_segment(Box box, Vec2 *from, Vec2 *to) {
    const Vec2 start = *from, way = vec2_sub(*to, *from);
    const double rates[] = {-way.x, way.x, -way.y, way.y};
    const double rooms[] = {start.x - box.low.x, box.high.x - start.x, start.y - box.low.y,
                            box.high.y - start.y};
    double enters = 0, leaves = 1;
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        if (!isfinite(rates[i]) || (rates[i] == 0 && rooms[i] < 0)) {
            return false;
        }
        enters = rates[i] < 0 ? maths_max(enters, rooms[i] / rates[i]) : enters;
        leaves = rates[i] > 0 ? maths_min(leaves, rooms[i] / rates[i]) : leaves;
    }
    *from = enters > 0 ? vec2_along(start, way, enters) : *from;
    *to = leaves < 1 ? vec2_along(start, way, leaves) : *to;
    return enters <= leaves;
}

void pen_line(const Canvas *canvas, Outline line, Stroke stroke) {
    cairo_t *cairo = canvas->cairo;
    const double most = box_size(canvas->view).y;
    stroke.width = maths_min(stroke.width, most);
    stroke.clip = box_intersection(stroke.clip, box_grow(canvas->view, most));
    Vec2 reached = vec2(NAN, NAN);
    for (size_t i = 1; i < line.count; i++) {
        Vec2 from = line.points[i - 1], to = line.points[i];
        if (clip_segment(stroke.clip, &from, &to)) {
            if (from.x != reached.x || from.y != reached.y) {
                cairo_move_to(cairo, from.x, from.y);
            }
            cairo_line_to(cairo, to.x, to.y);
            reached = to;
        }
    }
    const double unit = maths_max(stroke.width, 1.5 * canvas->line);
    cairo_set_dash(cairo, (double[]){2.5 * unit, 3.6 * unit}, stroke.dashed ? 2 : 0, 0);
    canvas_stroke(canvas, stroke.color, stroke.width);
    cairo_set_dash(cairo, NULL, 0, 0);
}

void pen_part(const Canvas *canvas, Outline line, double from, double to, Stroke stroke) {
    if (line.count < 2 || !(to > from)) {
        return;
    }
    Points part = {0};
    ARRAY_PUSH(&part, outline_point_along(line, from));
    double along = 0;
    for (size_t i = 1; i < line.count; i++) {
        along += vec2_distance(line.points[i - 1], line.points[i]);
        if (along > from && along < to) {
            ARRAY_PUSH(&part, line.points[i]);
        }
    }
    ARRAY_PUSH(&part, outline_point_along(line, to));
    pen_line(canvas, outline_of(&part), stroke);
    ARRAY_FREE(&part);
}

void pen_plate(const Canvas *canvas, Box box, double radius) {
    const Vec2 size = box_size(box);
    radius = maths_min(radius, maths_min(size.x, size.y) / 2);
    const Box inner = box_grow(box, -radius);
    const Vec2 centers[] = {
        inner.high, {inner.low.x, inner.high.y}, inner.low, {inner.high.x, inner.low.y}};
    Points points = {0};
    for (int32_t i = 0; i < 4; i++) {
        curve_arc(&points, centers[i], vec2(radius, radius), 90.0 * i, 90.0 * (i + 1), 12);
    }
    canvas_path(canvas, outline_of(&points), true);
    ARRAY_FREE(&points);
}
