#include "scene/read/figure.h"
#include "scene/read/objects.h"

typedef struct GaugeSpec {
    ObjectSpec base;
    Gauge gauge;
} GaugeSpec;

static const Key GAUGE_ROWS[] = {
    {KEYS_OF(GaugeSpec, base, OBJECT_KEYS)},
    {POINT_KEY("at", GaugeSpec, gauge.at), .keyframed = true, .required = true,
     .about = "Where it measures."},
};
static const KeyTable GAUGE_KEYS = {
    "gauge", "a gauge", "Measures pressure, level and speed at a point.", KEY_ROWS(GAUGE_ROWS)};

static bool build_gauge(Loader *loader, ObjectSpec *base) {
    Gauge *gauge = &((GaugeSpec *)base)->gauge;
    const Scene *scene = loader->scene;
    const Vec2 origin = {0, 0};
    loader_note_poses(loader, &(Placement){.at = gauge->at}, (Outline){&origin, 1}, 0);
    const Vec2 all = box_size(scene->extent);
    gauge->radius = scene->gauges.count > 0 ? scene->gauges.items[0].radius
                                            : 0.06 * maths_max(maths_max(all.y, all.x / 1.8), 5);
    for (size_t i = 0; i < gauge->at.count && base->object.visible; i++) {
        const Vec2 dial = vec2_along(track_point(&gauge->at, gauge->at.keys[i].time), vec2(0, 1),
                                     GAUGE_RISE * gauge->radius);
        loader->fringe = box_union(loader->fringe, box_grow((Box){dial, dial}, gauge->radius));
    }
    gauge->object = base->number;
    OBJECT_ADD(loader, base, gauges, *gauge);
    return true;
}

const ObjectKind GAUGE_KIND = {&GAUGE_KEYS, sizeof(GaugeSpec), BUILD_SECOND, .build = build_gauge};
