// A stream while it is being shaped.
#pragma once

#include "draw/shape/shaper.h"
#include "geom/ribbon.h"

// A point of its centre line.
typedef struct JetPoint {
    RibbonPoint ribbon;
    double born;          // when it left its source
    double pooled, proud; // as in a StreamPoint
    Vec2 side;            // likewise; 0 until it is known
} JetPoint;

typedef ARRAY(JetPoint) JetLine;
