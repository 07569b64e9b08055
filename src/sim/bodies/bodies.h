// The rigid-body solver. It knows no liquid. In each substep, whatever carries the bodies calls
// scenery_aim(), bodies_plan(), then for each body rigid_add_mass(), rigid_factorise() and
// bodies_push(), and last bodies_aim() and colliders_advance(). The colliders have their motion.
#pragma once

#include "base/archive.h"
#include "sim/bodies/scenery.h"

Bodies *bodies_create(const Scene *scene);
void bodies_destroy(Bodies *bodies);
void bodies_begin_step(Bodies *bodies, Box bounds);

// Sets each body's `impulse`, which the caller is to push it with, and takes its added mass away.
void bodies_plan(Bodies *bodies, Vec2 gravity, double dt);
// Liquid that moves with the body along the lever `arm`.
void rigid_add_mass(Rigid *rigid, Triple arm, double mass);
void rigid_factorise(Rigid *rigid);
// By an impulse that has been through rigid_scaled().
void bodies_push(Bodies *bodies, size_t body, Triple scaled);
// Solves the contacts again, and sets the colliders' goals.
void bodies_aim(Bodies *bodies, double dt);
// After that, a drop of mass 1 / `lightness` hits a body at a relative `velocity`.
void bodies_knock(Bodies *bodies, size_t body, Vec2 at, Vec2 velocity, double lightness);

double bodies_top_speed(const Bodies *bodies);
bool bodies_enclose(const Bodies *bodies, Vec2 at);
// In the world, at the share `blend` of the last step.
Pose bodies_pose(const Bodies *bodies, size_t index, double blend);
void bodies_archive(Bodies *bodies, Archive *archive);
