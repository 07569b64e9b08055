// What the readers of objects that are an area about a centre share.
#pragma once

#include "scene/read/figure.h"

typedef struct AreaSpec {
    ObjectSpec base;
    Figure figure;
    Vec2 size;
    double scale;
} AreaSpec;

#define CENTER_KEY(Struct, member)                                                                 \
    POINT_KEY("at", Struct, member),                                                               \
        .otherwise = "`[0, 0]`, or where its points or its part of an SVG are",                    \
        .about = "The centre of its bounding box."
#define VELOCITY_KEY(Struct, member)                                                               \
    KEY("velocity", Struct, member, KEY_POINT), .measure = &MEASURE_SPEED,                         \
                                                .range = {-1e6, 1e6, false}, .fallback = "[0, 0]"

// Its figure at its size, about its centre. Without `at`, it also sets where that centre is.
Figure area_fit(Loader *loader, const AreaSpec *area, Vec2 *at);
// For what is placed once and then moves by itself.
void area_note_start(Loader *loader, Region region, Pose pose);
