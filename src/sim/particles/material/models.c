#include "sim/particles/material/models.h"

#include <assert.h>

// Into grams, centimetres and seconds.
#define POISE_PER_MPA_S 0.01
// In cm/s².
#define STANDARD_GRAVITY 981.0
// Viscosity over density, in cells² a step. Liquid this thick is as good as solid.
#define THICKEST 1e4

extern const MaterialModel JELLY_MODEL, SAND_MODEL;
static const MaterialModel *const MODELS[] = {
    [MATERIAL_FLUID] = &(const MaterialModel){0},
    [MATERIAL_JELLY] = &JELLY_MODEL,
    [MATERIAL_SAND] = &SAND_MODEL,
};

static Substance substance_of(const Liquid *liquid, double cell, double timestep) {
    const double viscosity = liquid->viscosity * POISE_PER_MPA_S / (cell * cell);
    Substance substance = {
        .material = liquid->material,
        .density = (float)liquid->density,
        .viscosity = (float)maths_min(viscosity, THICKEST * liquid->density / timestep),
        .tension = (float)(liquid->tension / (cell * cell * cell)),
        .gravity = (float)liquid->gravity,
        .mixes = liquid->mixes,
        // Viscosity outweighs inertia in a cell that falls by its own size.
        .clings = liquid->material == MATERIAL_FLUID &&
                  viscosity > liquid->density * sqrt(STANDARD_GRAVITY / cell),
        .porous = liquid->material != MATERIAL_FLUID || liquid->lifetime < HUGE_VAL,
    };
    assert(liquid->material < COUNT_OF(MODELS));
    if (MODELS[liquid->material]->describe) {
        MODELS[liquid->material]->describe(&substance, liquid, cell);
    }
    return substance;
}

void models_describe(Materials *materials, const Scene *scene, Units units) {
    for (size_t i = 0; i < scene->liquids.count; i++) {
        ARRAY_PUSH(&materials->substances,
                   substance_of(&scene->liquids.items[i], units.size, scene->timestep));
        ARRAY_PUSH(&materials->seen, 0);
    }
    materials_survey(materials, scene);
}

void models_run(Particles *particles, ModelStage stage) {
    for (size_t i = 0; i < COUNT_OF(MODELS); i++) {
        if ((particles->materials.mixture.present >> i & 1) && MODELS[i]->stages[stage]) {
            MODELS[i]->stages[stage](particles);
        }
    }
}
