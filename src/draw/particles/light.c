#include "draw/particles/light.h"

#include "draw/palette.h"

// As shares of the scene's extent: the depth that is half dark, how far a wall's shade reaches, and
// how far in from its edge a body is rounded.
static const double HALF_DARK = 0.11, WALL_SHADE = 0.028, CUSHION = 0.016;
// What a node passes on to the one beside it, and in air to the one below.
static const float SIDEWAYS = 0.72F, THROUGH_AIR = 0.6F;

static double scene_span(const Cloud *cloud) {
    const Vec2 size = box_size(cloud->scene->extent);
    return maths_max(maths_max(size.y, size.x / 2) / cloud->lattice.cell, 30);
}

static void spread_sideways(const Lattice *lattice, NodeRun run, float *depth) {
    for (size_t i = run.first + 1; i < run.end; i++) {
        depth[i] += lattice->flags[i - 1] & NODE_RIGHT ? SIDEWAYS * (depth[i - 1] - depth[i]) : 0;
    }
    for (size_t i = run.end - 1; i > run.first; i--) {
        depth[i - 1] +=
            lattice->flags[i - 1] & NODE_RIGHT ? SIDEWAYS * (depth[i] - depth[i - 1]) : 0;
    }
}

// Light comes down row by row and scatters sideways, so a falling stream stays bright, and neither
// a splash nor a bubble changes a pool suddenly.
static float *find_deep(const Cloud *cloud) {
    const Lattice *lattice = &cloud->lattice;
    float *depth = lattice_plane(lattice);
    for (size_t r = lattice->runs.count; r-- > 0;) {
        const NodeRun run = lattice->runs.items[r];
        for (size_t i = run.first; i < run.end; i++) {
            const float wet = (float)maths_smoothstep(0.2, 0.75, cloud->density[i]);
            const float above = depth[i + (size_t)lattice->columns];
            depth[i] = lattice->flags[i] & NODE_SOLID
                           ? 0.97F * above + 0.55F
                           : (above + wet) * (THROUGH_AIR + (1 - THROUGH_AIR) * wet);
        }
        spread_sideways(lattice, run, depth);
    }
    const float half = (float)(HALF_DARK * scene_span(cloud));
    for (size_t r = 0; r < lattice->runs.count; r++) {
        for (size_t i = lattice->runs.items[r].first; i < lattice->runs.items[r].end; i++) {
            depth[i] /= depth[i] + half;
        }
    }
    lattice_blur(lattice, depth, 2);
    cloud_extend(cloud, depth);
    return depth;
}

static void take_nearer(float *plane, size_t node, size_t from, float step) {
    plane[node] = plane[from] - step > plane[node] ? plane[from] - step : plane[node];
}

// A distance transform that falls from 1 at the solids, in two sweeps.
static float *find_contact(const Cloud *cloud) {
    const Lattice *lattice = &cloud->lattice;
    const size_t up = (size_t)lattice->columns;
    const float step = (float)(1 / (WALL_SHADE * scene_span(cloud) + 1)), slant = 1.414F * step;
    float *near = lattice_plane(lattice);
    for (size_t r = 0; r < lattice->runs.count; r++) {
        for (size_t i = lattice->runs.items[r].first; i < lattice->runs.items[r].end; i++) {
            near[i] = lattice->room[i] != 1 ? 1 : 0;
            take_nearer(near, i, i - up - 1, slant);
            take_nearer(near, i, i - up + 1, slant);
            take_nearer(near, i, i - up, step);
            take_nearer(near, i, i - 1, step);
        }
    }
    for (size_t r = lattice->runs.count; r-- > 0;) {
        for (size_t i = lattice->runs.items[r].end; i-- > lattice->runs.items[r].first;) {
            take_nearer(near, i, i + up - 1, slant);
            take_nearer(near, i, i + up + 1, slant);
            take_nearer(near, i, i + up, step);
            take_nearer(near, i, i + 1, step);
        }
    }
    lattice_blur(lattice, near, 1);
    return near;
}

static float *find_thin(const Cloud *cloud) {
    const Lattice *lattice = &cloud->lattice;
    float *thin = lattice_plane(lattice);
    for (size_t r = 0; r < lattice->runs.count; r++) {
        for (size_t i = lattice->runs.items[r].first; i < lattice->runs.items[r].end; i++) {
            thin[i] = (float)maths_smoothstep(0.75, 0.2, cloud->density[i]);
        }
    }
    cloud_extend(cloud, thin);
    return thin;
}

static float *find_facing(const Cloud *cloud, const float *thin) {
    const Lattice *lattice = &cloud->lattice;
    const size_t up = (size_t)lattice->columns;
    const float reach = (float)(CUSHION * scene_span(cloud));
    float *height = lattice_plane(lattice);
    for (size_t r = 0; r < lattice->runs.count; r++) {
        for (size_t i = lattice->runs.items[r].first; i < lattice->runs.items[r].end; i++) {
            height[i] = 1 - thin[i];
        }
    }
    // Once would leave streaks where a wall ends.
    lattice_smear(lattice, height, 0.65F * reach);
    lattice_smear(lattice, height, 0.65F * reach);
    float *facing = lattice_plane(lattice);
    for (size_t r = 0; r < lattice->runs.count; r++) {
        for (size_t i = lattice->runs.items[r].first; i < lattice->runs.items[r].end; i++) {
            const float right = lattice->flags[i] & NODE_RIGHT ? height[i + 1] - height[i] : 0;
            const float below = lattice->flags[i - up] & NODE_UP ? height[i - up] - height[i] : 0;
            facing[i] = (float)maths_clamp(2.8 * reach * (0.75 * right + 0.66 * below), -1, 1);
        }
    }
    mem_free(height);
    lattice_blur(lattice, facing, 2);
    cloud_extend(cloud, facing);
    return facing;
}

// The local mean of `values`, blurred further.
static float *find_mean(const Cloud *cloud, const float *values, int32_t passes) {
    float *plane = cloud_spread(cloud, values);
    lattice_divide(&cloud->lattice, plane, cloud->mass);
    lattice_blur(&cloud->lattice, plane, passes);
    cloud_extend(cloud, plane);
    return plane;
}

static bool glows(const Cloud *cloud) {
    bool any = false;
    for (size_t i = 0; i < cloud->points.count && !any; i++) {
        any = cloud_liquid(cloud, i)->glow > 0;
    }
    return any;
}

Light light_find(const Cloud *cloud) {
    float *thin = find_thin(cloud);
    Light light = {thin, find_deep(cloud), find_contact(cloud), find_facing(cloud, thin), NULL,
                   NULL};
    float *values = mem_alloc(cloud->points.count, sizeof *values);
    for (size_t i = 0; i < cloud->points.count; i++) {
        values[i] = (float)light_foam(cloud, i);
    }
    light.foam = find_mean(cloud, values, 0);
    if (glows(cloud)) {
        for (size_t i = 0; i < cloud->points.count; i++) {
            values[i] = (float)(2 * cloud_random(cloud, i, 1) - 1);
        }
        light.mottle = find_mean(cloud, values, 6);
    }
    mem_free(values);
    return light;
}

void light_free(Light *light) {
    mem_free(light->thin);
    mem_free(light->deep);
    mem_free(light->contact);
    mem_free(light->facing);
    mem_free(light->foam);
    mem_free(light->mottle);
}

double light_foam(const Cloud *cloud, size_t index) {
    // Any runny liquid traps some air; `foam` adds to that.
    const Liquid *liquid = cloud_liquid(cloud, index);
    const double runny =
        liquid->material == MATERIAL_FLUID ? 0.75 / (1 + liquid->viscosity / 60) : 0;
    const double foamy = maths_lerp(runny, 1, liquid->foam);
    return foamy * cloud_particle(cloud, index)->foam / 255;
}

// As a camera sees a brighter source of the same colour.
static Color heated(Color color, double heat) {
    const double gain = 1 + 1.5 * heat, floor = 0.14 * heat;
    return (Color){maths_min(color.r * gain + floor, 1), maths_min(color.g * gain + floor, 1),
                   maths_min(color.b * gain + floor, 1), color.a};
}

// 1 for yellows and whites, which turn muddy long before a blue does.
static double warmth(Color color) {
    return maths_smoothstep(0.3, 0.8, maths_min(color.r, color.g));
}

Color light_tone(const Light *light, size_t node, const Liquid *liquid, Color color,
                 double border) {
    const double thin = light->thin[node], deep = light->deep[node];
    const double contact = light->contact[node] * light->contact[node] * (1 - thin);
    const double lit = maths_max(light->facing[node], 0), unlit = lit - light->facing[node];
    if (liquid->material == MATERIAL_SAND) {
        return palette_shade(palette_tint(color, 0.15 * lit),
                             0.32 * deep + 0.14 * contact + 0.25 * unlit);
    }
    if (liquid->material == MATERIAL_JELLY) {
        const double dark = 0.75 * deep + 0.25 * contact + 0.7 * maths_max(thin, border);
        return palette_shade(palette_tint(color, 0.12 + 0.3 * lit + 0.45 * unlit * (1 - thin)),
                             maths_min(dark, 1));
    }
    const double dark = maths_min(0.85 * deep + contact * (0.14 + 0.25 * deep) + 0.5 * unlit, 1) *
                        (1 - 0.55 * warmth(color));
    Color tone = palette_shade(
        palette_tint(color, 0.08 * (1 - dark) + 0.22 * lit + 0.17 * thin + 0.2 * border), dark);
    tone.g *= 1 - 0.3 * dark * warmth(color) * maths_max(color.g - color.b, 0); // towards amber
    tone = color_mix(tone, palette_tint(color, 0.55), 0.55 * light->foam[node] * (1 - 0.6 * deep));
    if (light->mottle && liquid->glow > 0) {
        const double vein = maths_smoothstep(0.07, 0, fabsf(light->mottle[node]));
        const double heat = 0.7 * vein + 0.3 - 1.6 * deep - 0.5 * contact + 0.25 * thin;
        const Color hot =
            heat > 0 ? heated(color, heat) : palette_shade(color, maths_min(-heat, 1));
        tone = color_mix(tone, hot, liquid->glow);
    }
    return tone;
}

Color light_band(const Liquid *liquid, Color color) {
    color.a = 1; // it is drawn ATOP, so the liquid keeps its own
    const double tint = liquid->material == MATERIAL_FLUID ? 0.66 : 0.3;
    return color_mix(palette_tint(color, tint), heated(color, 1.3), liquid->glow);
}
