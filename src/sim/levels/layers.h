// The stack of liquids in one vessel.
#pragma once

#include "scene/scene.h"

// Some of one liquid. Like all that is archived, it has no padding.
typedef struct Portion {
    Volume volume;
    Color color; // counts only once it is `blended`; until then it follows its liquid's
    uint32_t liquid, blended;
} Portion;

typedef struct Layer {
    Portion portion;
    Volume before; // its volume when the step began
    double fed;    // when liquid last joined it
    double shown;  // when its "?" began to fade: HUGE_VAL not yet, -HUGE_VAL never hidden
    uint64_t fill; // the keyframed fill that keeps it even when empty, or SCENE_NONE
    Volume asked;  // what that fill's keyframes last called for
} Layer;

typedef ARRAY(Layer) Layers; // bottom first

Color portion_color(const Scene *scene, const Portion *portion, double time);
// Adds to what is held, and blends their colours if they differ.
void portion_join(Portion *held, const Scene *scene, Portion portion, double time);
// 1 while it shows as "?", easing to 0.
double layer_hidden(const Layer *layer, double time);

Volume layers_volume(const Layers *layers);
Volume layers_volume_of(const Layers *layers, uint32_t liquid);
// What lies just over the lowest `depth` of the stack, or else on top.
const Liquid *layers_liquid_at(const Layers *layers, const Scene *scene, Volume depth);
// Of the top layer, with the layers of the same liquid that it touches.
Volume layers_top_volume(const Layers *layers);

// Notes each layer's volume, and drops the empty ones.
void layers_begin_step(Layers *layers);
void layers_add(Layers *layers, const Scene *scene, Layering layering, Portion portion,
                double time);
// The same for liquid that comes in over the lowest `depth` of the stack, rather than from above.
void layers_add_at(Layers *layers, const Scene *scene, Layering layering, Portion portion,
                   Volume depth, double time);
// Adds to the top layer of its liquid, wherever that is, and never mixes with another.
void layers_merge(Layers *layers, const Scene *scene, Layering layering, Portion portion);
// Takes one liquid from the top down. Returns how much of `most` there was.
Volume layers_remove(Layers *layers, uint32_t liquid, Volume most);
// Takes at most `most` from one layer: the first above the lowest `depth` of the stack.
Portion layers_take(Layers *layers, Volume depth, Volume most);
// The same from the top layer.
Portion layers_skim(Layers *layers, Volume most);
// Lets at most `most` sink below lighter liquid. Returns whether any did.
bool layers_sink(Layers *layers, const Scene *scene, Volume most, double time);
// Starts to show the hidden layers that have reached the top.
void layers_reveal(Layers *layers, double time);
