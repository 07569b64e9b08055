// A source of liquid and the chain of parcels that has left it.
#pragma once

#include "frame/frame.h"
#include "sim/stream/flight.h"
#include "sim/tilt/outflow.h"

// Where a jet's source is when the step begins, and how it moves.
typedef struct Nozzle {
    Spout spout;
    Pose pose;
    Vec2 velocity;
    double size;    // of what it leaves; a fall of about this much thins the stream noticeably
    uint64_t bound; // the vessel that its parcels are steered into, or SCENE_NONE
} Nozzle;

typedef struct JetState {
    Nozzle nozzle;     // that liquid last left
    Spout before;      // the nozzle's, a step earlier
    double impact;     // when it last made one
    uint32_t attached; // liquid left in the last step
    uint32_t fed;      // liquid has left in this step
} JetState;

typedef struct Jet {
    StreamSource source;
    uint32_t from;         // the tap or the vessel
    ARRAY(Parcel) parcels; // oldest first
    JetState state;
} Jet;

// A parcel at the source, about to be moved through the step.
Parcel jet_launch(const Jet *jet, const Airspace *air, const Nozzle *nozzle, Portion portion);
// Adds a launched parcel to the chain.
Parcel *jet_append(Jet *jet, const Nozzle *nozzle, Parcel parcel);
// Drops landed parcels that no stream ends on, and carries the others along with their vessels.
void jet_tidy(Jet *jet, const Airspace *air);
Volume jet_volume(const Jet *jet);

// Appends its unbroken runs, at the share `blend` of the step; `pose` is the source's then. The
// frame's vessels must be there already.
void jet_snapshot(const Jet *jet, const Scene *scene, Pose pose, double blend, Frame *frame);
void jet_archive(Jet *jet, Archive *archive);
