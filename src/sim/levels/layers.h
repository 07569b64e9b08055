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
// 1 while it shows as "?", easing to 0.
double layer_hidden(const Layer *layer, double time);

Volume layers_volume(const Layers *layers);
// Of the top layer, with the layers of the same liquid that it touches.
Volume layers_top_volume(const Layers *layers);

// Notes each layer's volume, and drops the empty ones.
void layers_begin_step(Layers *layers);
void layers_add(Layers *layers, const Scene *scene, Layering layering, Portion portion,
                double time);
// Takes at most `most` from one layer: the first above the lowest `depth` of the stack.
Portion layers_take(Layers *layers, Volume depth, Volume most);
// The same from the top layer.
Portion layers_skim(Layers *layers, Volume most);
// Lets at most `most` sink below lighter liquid. Returns whether any did.
bool layers_sink(Layers *layers, const Scene *scene, Volume most, double time);
// Starts to show the hidden layers that have reached the top.
void layers_reveal(Layers *layers, double time);
