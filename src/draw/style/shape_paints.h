// The paint of each kind of shape. Each takes the type that ShapeKind names.
#pragma once

#include "draw/compose/cel.h"
#include "draw/raster/gradient.h"
#include "draw/shape/shapes.h"
#include "draw/tones.h"

Paint paint_glass_back, paint_glass_front, paint_lining, paint_cork, paint_nozzle;
Paint paint_layers, paint_contents, paint_seal, paint_refraction, paint_shadow, paint_halo;
Paint paint_floor_light, paint_inside, paint_layer_mask, paint_fluid_mask;
Paint paint_stream, paint_tongue, paint_fluid, paint_dots, paint_effect;
Paint paint_wall, paint_wall_shadow, paint_bore, paint_sheen, paint_body, paint_drain, paint_field;
Paint paint_glass_far, paint_glass_near, paint_far_rim, paint_layers_above, paint_lens,
    paint_wall_top;
Paint paint_ware, paint_ware_far, paint_ware_inside;
Paint paint_rope, paint_pin, paint_cube, paint_prop, paint_head;
Paint paint_tube, paint_tube_liquid, paint_tube_mask, paint_piece;
Paint paint_sketch, paint_image;

// Whether that style has anything to paint on that side of the liquid.
bool glass_has_side(const Style *style, bool front);

// An outline of `lines` fine lines, but in a style that slims them, no more than `most` cm.
static inline double outline_width(const Canvas *canvas, double lines, double most) {
    return maths_min(lines * canvas->line, canvas->style->outline.slims ? most : HUGE_VAL);
}
