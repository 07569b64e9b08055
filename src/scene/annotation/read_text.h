// The keys that say how a text or a caption looks.
#pragma once

#include "scene/annotation/read_mount.h"
#include "scene/annotation/read_wording.h"

typedef struct LabelSpec {
    Label label;
    FontSpec font;
    DistanceSpec size, width;
} LabelSpec;

extern const KeyTable LABEL_KEYS;

// Completes the label but for its wording. `size` and `width` are the usual shares of the picture.
void label_settle(const Scene *scene, const Node *map, Mount mount, double size, double width,
                  LabelSpec *spec);
