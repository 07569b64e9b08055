// The one table of traced values. JSON, CSV, live text, charts and sheet data all follow it.
#pragma once

#include "scene/annotation/expression.h"
#include "scene/scene.h"

struct Frame;

typedef enum TraceOutlet {
    TRACE_PRINTED = 1, // by `trace`, as JSON or CSV
    TRACE_LIVE = 2,    // in text and charts
    TRACE_SHEET = 4,
} TraceOutlet;

typedef enum TraceKind {
    TRACE_REAL,
    TRACE_LEVEL,  // a height against gravity, which a sheet gives as a row of pixels
    TRACE_POINT,  // as columns and as live values it is `x` and `y`, so a group has one of those
    TRACE_VOLUME, // printed from its integer, so that the ledger adds up to the last digit
    TRACE_COUNT,
    TRACE_LAYERS, // how many there are; in JSON, the list of them
    // From here on they are words.
    TRACE_NAME,
    TRACE_HASH,
    TRACE_COLOR,
} TraceKind;

// What a value is read from.
typedef struct TraceSource {
    const Scene *scene;
    const struct Frame
        *frame; // NULL before the simulation, which gives a guess for the camera to fit
    double time;
    uint32_t index, layer; // into the scene's array for the group, and among a vessel's layers
} TraceSource;

typedef union TraceDatum {
    double real;
    Vec2 point;
    int64_t whole;
    const char *name;
} TraceDatum;

typedef struct TraceGroup {
    const char *name; // "" for the values that stand alone
    const char *noun; // for messages
    // The rest is only for a group of named objects.
    ObjectType type;
    size_t (*count)(const Scene *scene);
    uint32_t (*object)(const Scene *scene, size_t index);
} TraceGroup;

typedef struct TracedValue {
    const TraceGroup *group;
    const char *name;
    TraceKind kind;
    const Measure *measure;
    TraceDatum (*read)(TraceSource of);
    uint32_t outlets;
} TracedValue;

// In the order of the JSON, and ended by one with no name. Layers come only within a vessel.
extern const TraceGroup TRACE_GROUPS[], *const TRACE_LAYER_GROUP;

// Goes through the values of a group that an outlet shows, from NULL to NULL.
const TracedValue *trace_next(const TraceGroup *group, TraceOutlet outlet, const TracedValue *last);
// It must exist.
const TracedValue *trace_find(const char *group, const char *name);
// Whether the expression is just that value.
bool trace_is(Expression expression, const char *group, const char *name);
// The name of one of a group's `count` objects, or NULL for one of another type.
const char *trace_member(const TraceGroup *group, const Scene *scene, size_t index);
// The name of a value's column, or NULL past the last: a point has two.
const char *trace_part(const TracedValue *value, uint32_t part);

static inline bool trace_is_word(const TracedValue *value) {
    return value->kind >= TRACE_NAME;
}

// From a frame, it has the six decimals that are printed.
double trace_number(const TracedValue *value, uint32_t part, TraceSource of);
void trace_word(const TracedValue *value, TraceSource of, Text *out);
