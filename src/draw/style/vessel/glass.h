// What a vessel's glass has in common from the side and from above.
#pragma once

#include "draw/style/vessel/fittings.h"

// Widths. Fine lines thin down with the vessel, so that a great tower does not turn into a blot.
double glass_fine_line(const Canvas *canvas, const GlassShape *glass);
double glass_ink_line(const Canvas *canvas, const GlassShape *glass);
Color glass_clear_edge(const Canvas *canvas, Color tint);
// From 0 for clear or pale glass to 1: how much light its colour takes away.
double glass_stain(const GlassShape *glass);
// Of a wall or a rim that is seen edge on, given the colour and opacity that a clear one has.
Color glass_wall_color(const GlassShape *glass, Color color, double opacity);
// Its colour where it is seen face on, with light coming through.
Color glass_lit_through(const GlassShape *glass);
// What coloured glass lays over its contents.
Color glass_tint(const GlassShape *glass);
Color glass_pixel_inside(const Canvas *canvas, const GlassShape *glass);
// Makes the source light from the side, across the whole piece.
void glass_use_lit(const Canvas *canvas, Box box, double slope, Color color, double least);

// For these, user space is the frame of the profile.
void glass_fill_highlights(const Canvas *canvas, const GlassProfile *profile, Color color);
// A highlight on clear glass, which fades downwards.
void glass_fill_streak(const Canvas *canvas, Outline streak, double strength);
// Its lips and its pivot.
void glass_wireframe_points(const Canvas *canvas, const GlassShape *glass);
void glass_cut_slots(const Canvas *canvas, const GlassShape *glass);
