// The parts of a vessel that are not its wall. User space is the vessel's own frame.
#pragma once

#include "draw/style/shape_paints.h"

// How a fitting is painted.
typedef struct Finish {
    Color fill, edge;
    double line; // the edge's width; 0 for none
    bool glossy;
    bool bold; // the wall beside it has a thick outline
} Finish;

// The first of its kind; NULL if there is none.
const GlasswarePart *fittings_part(const Glassware *shape, PartKind kind);

// Where no one knows what the picture will lie on, strokes the current path dark, under a light
// edge of width `line`. The path stays.
void fittings_underline(const Canvas *canvas, double line);
// Fills and edges the current path, in place of what was under it, and clears the path.
void fittings_paint(const Canvas *canvas, Finish finish);

// Goes behind what is on the cel.
void fittings_handle(const Canvas *canvas, const GlassProfile *profile, Finish finish);
void fittings_stem_light(const Canvas *canvas, const GlassProfile *profile);
// However thin a stem and its foot are, they show in whole pixels.
void fittings_pixel_stem(const Canvas *canvas, const GlassProfile *profile, Color color);
// The highlight, as an unbroken line of pixels.
void fittings_pixel_gloss(const Canvas *canvas, const GlassProfile *profile);
void fittings_marks(const Canvas *canvas, const GlassProfile *profile, Color color);
// The collar and the bail.
void fittings_rim(const Canvas *canvas, const GlassProfile *profile, Finish finish);
// In plain colours, with a lighter face.
void fittings_piece(const Canvas *canvas, const PieceView *piece, Finish finish);
