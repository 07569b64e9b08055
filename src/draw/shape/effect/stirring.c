#include "draw/shape/effect/stirring.h"

#include "draw/shape/stream_owner.h"

static bool boils(const Scene *scene, const Frame *frame, const FrameVessel *state) {
    bool any = false;
    for (uint32_t i = 0; i < state->layers.count; i++) {
        const FrameLayer *layer = &frame->layers.items[state->layers.first + i];
        any = any || liquid_is_molten(&scene->liquids.items[layer->liquid]);
    }
    return any;
}

static void stir_vessel(const Shaper *shaper, uint32_t index, bool struck, bool far) {
    const Vessel *vessel = &shaper->scene->vessels.items[index];
    const FrameVessel *state = &shaper->frame->vessels.items[index];
    const bool boiling = !far && boils(shaper->scene, shaper->frame, state);
    if (state->layers.count == 0 || !(struck || boiling)) {
        return;
    }
    const Shaper own = shaper_for(shaper, vessel->object);
    const Box bounds = outline_bounds_posed(vessel->shape->hull, state->pose);
    const double width = box_size(vessel->shape->bounds).x;
    if (!own.style->decoration || stirring_shown(&own, width / 4) == 0 ||
        !shaper_wants(&own, PASS_LIQUID, box_grow(bounds, width))) {
        return;
    }
    const Shaper facing = shaper_projected(&own);
    for (uint32_t part = 0; part < contents_count(&own, index); part++) {
        SCOPED_BY(contents_free) Contents contents = contents_part(&own, index, part);
        if (contents.layer_count > 0) {
            contents_stir(&own, &contents);
            (far ? stirring_rings : stirring_boil)(&facing, &contents);
            stirring_impacts(&facing, &contents, far);
        }
    }
}

static void stir_vessels(const Shaper *shaper, bool far) {
    const Frame *frame = shaper->frame;
    bool *struck = mem_alloc(frame->vessels.count, sizeof *struck);
    for (size_t i = 0; i < frame->impacts.count; i++) {
        struck[frame->impacts.items[i].vessel] = true;
    }
    for (uint32_t i = 0; i < frame->vessels.count; i++) {
        stir_vessel(shaper, i, struck[i], far);
    }
    mem_free(struck);
}

void stirring_behind_streams(const Shaper *shaper) {
    stir_vessels(shaper, true);
}

void stirring_shapes(const Shaper *shaper) {
    const Frame *frame = shaper->frame;
    stir_vessels(shaper, false);
    const Shaper facing = shaper_projected(shaper);
    for (size_t i = 0; i < frame->streams.count; i++) {
        const FrameStream *stream = &frame->streams.items[i];
        const Shaper own = shaper_for(&facing, stream_object(shaper->scene, stream));
        if (own.style->decoration && stream->nodes.count > 1) {
            stirring_stream(&own, stream);
        }
    }
}
