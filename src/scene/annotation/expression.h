// Arithmetic on the measures that the trace holds.
#pragma once

#include "keys/quantity.h"

// One measure. Those that belong to a vessel run from GAUGE_X to GAUGE_LAYER_LIQUID.
typedef enum GaugeKind {
    GAUGE_FRAME,
    GAUGE_TIME,
    GAUGE_VIDEO_TIME,
    GAUGE_HASH, // a word
    GAUGE_SUPPLIED,
    GAUGE_HELD,
    GAUGE_FALLING,
    GAUGE_IN_PARTICLES,
    GAUGE_LOST,
    GAUGE_PARTICLE_COUNT,
    GAUGE_BODY_X,
    GAUGE_BODY_Y,
    GAUGE_BODY_ANGLE,
    GAUGE_X,
    GAUGE_Y,
    GAUGE_ANGLE,
    GAUGE_CAPACITY,
    GAUGE_VOLUME,
    GAUGE_FILL,
    GAUGE_LEVEL,
    GAUGE_HEIGHT,
    GAUGE_HEIGHT_SHARE, // of the upright inside's
    GAUGE_SLOPE,
    GAUGE_ROW,
    GAUGE_COLUMN,
    GAUGE_LAYER_COUNT,
    GAUGE_LAYER_VOLUME,
    GAUGE_LAYER_LEVEL,
    GAUGE_LAYER_LIQUID, // a word
    GAUGE_OWN,          // the x of a chart's formula, or what an arrow measures
} GaugeKind;

// As an index: whichever vessel the text is on.
#define GAUGE_SELF UINT32_MAX

typedef struct Gauge {
    GaugeKind kind;
    uint32_t index; // of the vessel or the body
    uint32_t layer;
} Gauge;

typedef struct Operation {
    const char *name;
    uint32_t operands; // 1 or 2
    double (*apply)(double a, double b);
} Operation;

// The signs + - * / ^, then negation, and then the functions.
enum { OPERATION_NEGATE = 5, OPERATION_COUNT = 23 };
extern const Operation OPERATIONS[OPERATION_COUNT];

typedef enum TermKind { TERM_NUMBER, TERM_GAUGE, TERM_OPERATION } TermKind;

typedef struct Term {
    TermKind kind;
    double number;
    Gauge gauge;
    const Operation *operation;
} Term;

enum { EXPRESSION_MOST_TERMS = 256 };

// No terms is none.
typedef struct Expression {
    const Term *terms; // each operation after its operands
    size_t count;
    const Measure *measure; // NULL when it has no known unit
} Expression;

typedef double GaugeReader(const void *context, Gauge gauge);

// NaN where it has no value, as for 1 / 0.
double expression_value(Expression expression, GaugeReader *read, const void *context);
// Whether it is just one gauge, of this kind.
bool expression_is(Expression expression, GaugeKind kind);
