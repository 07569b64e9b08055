#include "draw/particles/dots.h"

#include "base/hash.h"
#include "draw/palette.h"
#include "draw/particles/stamp.h"

// A velocity is drawn as the way that it covers in this many seconds, up to a length in lines.
static const double LOOK_AHEAD = 1.0 / 60, LONGEST = 30;
// Velocities are drawn about this many lines apart.
static const double APART = 11;

static double opacity_of(const Canvas *canvas, const FrameParticle *particle) {
    const Box seen = box_grow(canvas->view, canvas->scene->particles.spacing);
    const bool drawn = canvas->scene->objects.items[particle->object].style == STYLE_DEBUG &&
                       box_contains(seen, vec2(particle->x, particle->y));
    return drawn ? canvas_opacity(canvas, particle->object) : 0;
}

static void draw_dots(const Canvas *canvas, const FrameParticles *particles, double weight) {
    const double spacing = canvas->scene->particles.spacing;
    const Stamp stamp = stamp_begin(canvas);
    for (size_t i = 0; i < particles->count; i++) {
        const FrameParticle *particle = &particles->items[i];
        const double opacity = weight * opacity_of(canvas, particle);
        if (opacity > 0) {
            stamp_ring(&stamp, vec2(particle->x, particle->y), 0,
                       0.46 * spacing * sqrt(particle->share / 255.0),
                       color_fade(color_unpack(particle->color), opacity));
        }
    }
    stamp_end(&stamp);
    const double apart = APART * canvas->line / spacing;
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_BUTT);
    for (size_t i = 0; i < particles->count; i++) {
        const FrameParticle *particle = &particles->items[i];
        if (hash_unit(hash_mix(0, particle->id)) * apart * apart >= 1) {
            continue;
        }
        const Vec2 at = vec2(particle->x, particle->y), velocity = vec2(particle->vx, particle->vy);
        const double length = maths_min(LOOK_AHEAD * vec2_length(velocity), LONGEST * canvas->line);
        const Color color = canvas->light ? palette_ink() : color_rgb(0xffe066);
        canvas_path(canvas,
                    (Outline){(const Vec2[]){at, vec2_along(at, vec2_unit(velocity), length)}, 2},
                    false);
        canvas_stroke(canvas, color_fade(color, 0.85 * weight * opacity_of(canvas, particle)),
                      canvas->line);
    }
}

void dots_draw(const Canvas *canvas, uint32_t index) {
    (void)index;
    const Frame *frame = canvas->frame;
    draw_dots(canvas, &frame->particles, 1 - frame->overlap_share);
    draw_dots(canvas, &frame->overlap, frame->overlap_share);
}
