#include "draw/style/paints.h"

#include "draw/style/shape_paints.h"

static Paint *const PAINTS[SHAPE_KIND_COUNT] = {
    [SHAPE_GLASS_BACK] = paint_glass_back,
    [SHAPE_GLASS_FRONT] = paint_glass_front,
    [SHAPE_GLASS_FAR] = paint_glass_far,
    [SHAPE_GLASS_NEAR] = paint_glass_near,
    [SHAPE_FAR_RIM] = paint_far_rim,
    [SHAPE_WARE] = paint_ware,
    [SHAPE_WARE_FAR] = paint_ware_far,
    [SHAPE_WARE_INSIDE] = paint_ware_inside,
    [SHAPE_INSIDE] = paint_inside,
    [SHAPE_LINING] = paint_lining,
    [SHAPE_CORK] = paint_cork,
    [SHAPE_LAYERS] = paint_layers,
    [SHAPE_LAYERS_ABOVE] = paint_layers_above,
    [SHAPE_CONTENTS] = paint_contents,
    [SHAPE_HEAD] = paint_head,
    [SHAPE_LENS] = paint_lens,
    [SHAPE_SEAL] = paint_seal,
    [SHAPE_REFRACTION] = paint_refraction,
    [SHAPE_LAYER_MASK] = paint_layer_mask,
    [SHAPE_SHADOW] = paint_shadow,
    [SHAPE_FLOOR_LIGHT] = paint_floor_light,
    [SHAPE_HALO] = paint_halo,
    [SHAPE_STREAM] = paint_stream,
    [SHAPE_TONGUE] = paint_tongue,
    [SHAPE_NOZZLE] = paint_nozzle,
    [SHAPE_WALL] = paint_wall,
    [SHAPE_WALL_TOP] = paint_wall_top,
    [SHAPE_WALL_SHADOW] = paint_wall_shadow,
    [SHAPE_BORE] = paint_bore,
    [SHAPE_SHEEN] = paint_sheen,
    [SHAPE_TUBE] = paint_tube,
    [SHAPE_TUBE_LIQUID] = paint_tube_liquid,
    [SHAPE_TUBE_MASK] = paint_tube_mask,
    [SHAPE_PIECE] = paint_piece,
    [SHAPE_BODY] = paint_body,
    [SHAPE_ROPE] = paint_rope,
    [SHAPE_PIN] = paint_pin,
    [SHAPE_CUBE] = paint_cube,
    [SHAPE_PROP] = paint_prop,
    [SHAPE_DRAIN] = paint_drain,
    [SHAPE_FIELD] = paint_field,
    [SHAPE_FLUID] = paint_fluid,
    [SHAPE_FLUID_MASK] = paint_fluid_mask,
    [SHAPE_EFFECT] = paint_effect,
    [SHAPE_SKETCH] = paint_sketch,
    [SHAPE_DOTS] = paint_dots,
    [SHAPE_IMAGE] = paint_image,
};

// Even an empty cel costs its area, so what a style leaves out is not given one.
static bool is_painted(const Style *style, uint64_t kind) {
    switch (kind) {
    case SHAPE_GLASS_BACK:
    case SHAPE_GLASS_FRONT:
        return glass_has_side(style, kind == SHAPE_GLASS_FRONT);
    case SHAPE_WALL_SHADOW:
        return style->solids.shadow > 0;
    case SHAPE_SHEEN:
        return style->shading == SHADING_SMOOTH && style->gloss > 0;
    case SHAPE_BORE:
        return style->solids.bore > 0;
    default:
        return true;
    }
}

Paint *paint_for(const Style *style, uint64_t kind) {
    return is_painted(style, kind) ? PAINTS[kind] : NULL;
}
