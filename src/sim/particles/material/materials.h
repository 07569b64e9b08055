// What the liquids in play are like, in the solver's units, and where on the grid each one is.
#pragma once

#include "scene/scene.h"
#include "sim/bodies/units.h"
#include "sim/particles/grid/grid.h"

// One liquid, with lengths in cells and densities in g/ml.
typedef struct Substance {
    Material material;
    float density, viscosity, tension, gravity;
    float stiffness; // jelly's shear modulus, over its density
    float strength;  // the most shear stress that sand bears, as a share of its pressure
    float friction;  // against walls
    bool stressed;   // its particles carry a `Stress`
    bool mixes;
    bool porous; // air gets through it, round it or into its place
    bool clings; // too thick for air to get between it and a wall
} Substance;

// The least and the greatest of each property, among the liquids that have had particles.
typedef struct Mixture {
    Interval density, viscosity, tension, gravity;
    double thickest;  // viscosity over density
    double stiffest;  // of jelly
    uint32_t present; // a bit for each material
    bool stressed, rubs, mixes, mortal, porous;
} Mixture;

// A field as it is during one substep, in cells.
typedef struct Draught {
    const Field *field;
    Pose pose;
    Box box;
    Vec2 push;
    double pull, swirl;
} Draught;

typedef struct Materials {
    ARRAY(Substance) substances; // one for each of the scene's liquids
    ARRAY(uint8_t) seen;         // likewise: whether it has had particles
    Mixture mixture;
    ARRAY(Draught) draughts;
    // For spreading properties over the grid.
    ARRAY(Motion) carriers;
    Planes planes;
    float *densities[2], *gravities[2], *faces[2];
    float *viscosity; // of each cell
    Skin skin;
} Materials;

// Sets `mixture`.
void materials_survey(Materials *materials, const Scene *scene);
// To be called for the liquid of each new particle.
void materials_meet(Materials *materials, const Scene *scene, uint32_t liquid);
void materials_archive(Materials *materials, const Scene *scene, Archive *archive);
void materials_free(Materials *materials);

// Places the fields. Returns the most that they and `gravity` accelerate any particle.
double materials_place_fields(Materials *materials, const Scene *scene, Units units, double time,
                              Vec2 gravity);
Vec2 materials_acceleration(const Materials *materials, Units units, Vec2 gravity, uint32_t liquid,
                            Vec2 at);

static inline bool interval_is_wide(Interval interval) {
    return interval.low < interval.high;
}
