// Where annotations are and what they say at one moment. The painter asks this with a frame's
// measures, and the camera's fitting with guesses.
#pragma once

#include "geom/pitch.h"
#include "scene/annotation/annotations.h"
#include "trace/table.h"

typedef struct Stage {
    const Scene *scene;
    const struct Frame *frame; // NULL before the simulation
    double time, video_time;
    Pitch pitch;
    Box view;      // in the picture's plane, as is all that is set or mounted
    uint32_t self; // the vessel that TRACED_SELF means
    double own;    // the x of a chart's formula, or what an arrow measures
} Stage;

// With no view yet.
Stage stage_of_frame(const Scene *scene, const struct Frame *frame);
// The simulated time of a row of the charts' history.
double stage_sample_time(const Scene *scene, size_t row);
// Sets `view` from the camera, for a picture of this size.
void stage_look(Stage *stage, int32_t width, int32_t height);

double stage_value(const Stage *stage, Expression expression);
double stage_distance(const Stage *stage, Distance distance); // in cm
// In the world.
Vec2 stage_place(const Stage *stage, const Place *place);
void stage_write(const Stage *stage, const LiveValue *value, Text *out);
// `setting` lacks only its typeface and its values.
Lettering stage_letter(const Stage *stage, const Wording *wording, Setting setting);
// The same, wrapped at `width` ems unless that is 0, centred and with the usual spacing.
Lettering stage_phrase(const Stage *stage, const Wording *wording, double width);

// A box that is in place: it runs from `box.low` to `box.high` in the frame of `pose`.
typedef struct Mounted {
    Pose pose;
    Box box;
} Mounted;

// `gap` is how far it keeps from what it follows.
Mounted stage_mount(const Stage *stage, const Mount *mount, Vec2 size, double gap, double angle);
Box mounted_bounds(Mounted mounted);
Mounted stage_chart(const Stage *stage, const Chart *chart);
Mounted stage_illustration(const Stage *stage, const Illustration *illustration);

typedef struct SetLabel {
    Mounted mounted; // with the backdrop's margin, if it has one
    Lettering lettering;
    Vec2 origin; // of the lettering, in the mounted frame
    double em;   // cm
} SetLabel;

// The caller frees its lettering.
SetLabel stage_label(const Stage *stage, const Label *label);
// With every stroke that sticks out of its box.
Box set_label_bounds(const SetLabel *set);
