// What a game needs to know beside the pictures: where the vessels are in each frame, what happens
// when, and the angles at which each vessel spills.
#pragma once

#include "sheet/spec.h"

// One clip at one scale. Set the first three members, and give it the clip's frames in order.
typedef struct ClipData {
    const Variant *variant;
    const VariantClip *clip;
    Lens lens;
    Text head, frames, events;
    size_t count;               // of the frames so far
    double time;                // of the last of them
    ARRAY(FrameStream) running; // in it: one for each source, and whether any of it has landed
} ClipData;

void data_add_frame(ClipData *data, const Frame *frame);
// Appends the clip as a member of a JSON object, and frees it. `vessels` is from data_vessels().
void data_finish(ClipData *data, const char *vessels, Text *out);
// What stays the same in every frame, as a JSON object.
void data_vessels(const Scene *scene, const VariantClip *clip, Text *out);
// A whole file, around the members that data_finish() gave.
void data_file(double scale, const char *clips, Text *out);
bool data_is_ours(const char *text);
