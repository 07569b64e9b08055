// Shadows and halos.
#include "draw/raster/fringe.h"
#include "draw/raster/path.h"
#include "draw/style/shape_paints.h"

// In lines.
static const double SHADOW_DROP = 6, SHADOW_BLUR = SOLID_REACH - 6;

static void draw_shadow(const Canvas *canvas, const PatchShape *patch) {
    const Color dark =
        color_fade(color_rgb(canvas->light_ground ? 0x2a3350 : 0x03040e), canvas->style->shadow);
    if (canvas->style->shading != SHADING_SMOOTH) {
        cairo_translate(canvas->cairo, patch->center.x, patch->center.y);
        cairo_scale(canvas->cairo, 0.72 * patch->radii.x, 0.55 * patch->radii.y);
        canvas_disc(canvas, vec2(0, 0), sqrt(patch->strength));
        canvas_fill(canvas, color_fade(dark, 0.2));
        return;
    }
    const double strength = patch->strength * (canvas->light_ground ? 0.5 : 1);
    gradient_glow(canvas, patch->center, patch->radii, color_fade(dark, 0.62 * strength));
    gradient_glow(canvas, vec2_sub(patch->center, vec2(0, 0.3 * patch->radii.y)),
                  vec2_scale(patch->radii, 0.55),
                  color_fade(patch->color, 0.4 * patch->strength * canvas->style->shadow));
}

void paint_shadow(const Canvas *canvas, const void *shape) {
    const PatchShape *patch = shape;
    cairo_save(canvas->cairo);
    if (patch->wall.count > 0) {
        canvas_area(canvas, patch->wall, true);
        cairo_clip(canvas->cairo);
    }
    draw_shadow(canvas, patch);
    cairo_restore(canvas->cairo);
    if (box_size(patch->ground).x > 0) {
        path_box(canvas->cairo, patch->ground);
        canvas_keep(canvas);
    }
}

void paint_halo(const Canvas *canvas, const void *shape) {
    const HaloShape *halo = shape;
    const double slope = halo->lean * halo->radii.y / halo->radii.x;
    cairo_transform(canvas->cairo,
                    &(cairo_matrix_t){1, slope, 0, 1, halo->center.x, halo->center.y});
    gradient_glow(canvas, vec2(0, 0),
                  vec2(halo->radii.x, halo->radii.y * sqrt(1 - halo->lean * halo->lean)),
                  color_fade(halo->color, 0.7 * canvas->style->glow));
}

// Nested strokes, each of which replaces the fainter one under it.
void paint_wall_shadow(const Canvas *canvas, const void *shape) {
    const SolidShape *wall = shape;
    const Color color = color_fade(color_rgb(0x03040f), (canvas->light_ground ? 0.14 : 0.3) *
                                                            canvas->style->solids.shadow);
    cairo_translate(canvas->cairo, -canvas->style->light.x / 1.5 * SHADOW_DROP * canvas->line,
                    -SHADOW_DROP * canvas->line);
    if (canvas->style->shading == SHADING_SMOOTH) {
        fringe_paint(canvas, wall->area, SHADOW_BLUR * canvas->line, color);
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    canvas_area(canvas, wall->area, true);
    canvas_fill(canvas, color);
}
