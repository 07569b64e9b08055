// A scene played in a world, one frame at a time. Every frame's ledger is checked.
#pragma once

#include "sim/world.h"
#include "support/check.h"
#include "support/scenes.h"

typedef struct Play {
    Scene *scene;
    World *world;
    Frame frame;
} Play;

// Takes over the scene.
Play play_start(Scene *scene);
void play_end(Play *play);
// Fails the test unless the accounts add up, to the nanolitre, and every number is finite.
const Frame *play_at(Play *play, double time);

// Of the last frame.
const FrameVessel *play_vessel(const Play *play, size_t vessel);
const FrameLayer *play_layer(const Play *play, size_t vessel, size_t layer);
double play_ml(const Play *play, size_t vessel);
// A vessel's layers, bottom first, as "water 50, oil 12.5". It lasts until the next call.
const char *play_layers(const Play *play, size_t vessel);

// A test of generated scenes, which prints the one that failed. It starts each with property_start.
#define property_test(function) cmocka_unit_test_teardown(function, property_explain)
Play property_start(const char *yaml);
int property_explain(void **state);
// How many seeds a property test tries: `usual`, or POURTRAIT_ROUNDS for a longer search.
uint64_t property_rounds(uint64_t usual);
// As YAML: a random outline from one rim to the other, which may bulge and have pockets. It lasts
// until the next call.
const char *random_outline(uint64_t *seed);
// The name of a preset with a mouth.
const char *random_preset(uint64_t *seed);
// Of the first so many.
const char *random_preset_of(uint64_t *seed, size_t count);
