// Nodes with pressures, and links whose flow grows with the pressure across them. One solve finds
// the pressures at which each node passes on all that it gets, which makes a step implicit.
// Pressures are in dyn/cm² above the atmosphere, and flows in ml for the step.
#pragma once

#include <stdbool.h>

#include "base/memory.h"
#include "base/vec2.h"

// The node whose pressure is always 0.
#define ATMOSPHERE_NODE 0

typedef struct Passing {
    double flow, slope; // the slope is by the pressure, and never negative
} Passing;

typedef struct Link Link;
typedef Passing LinkLaw(const Link *link, double pressure);

struct Link {
    uint32_t nodes[2]; // flow is from the first to the second
    double drive;      // adds to the difference of their pressures
    // With no `law`, that takes linear * flow + square * flow², and stops at the `limits`.
    double linear, square[2]; // the second is for flow that runs backwards
    double one_way[2];        // adds to `linear`, likewise
    Interval limits;
    LinkLaw *law;
    const void *of; // for the law
    Passing passing;
    uint32_t next; // the solver's own
};

typedef struct CircuitNode {
    double pressure;
    uint32_t joined; // a node that it is one with, or itself
    // The solver's own.
    uint32_t first;
    double excess, noise, diagonal, pivot, step, residual, smoothed, way, product;
} CircuitNode;

typedef struct Circuit {
    ARRAY(CircuitNode) nodes;
    ARRAY(Link) links;
    uint64_t work; // links looked at so far
} Circuit;

// Leaves only ATMOSPHERE_NODE.
void circuit_clear(Circuit *circuit);
// The pressure is a first guess.
uint32_t circuit_node(Circuit *circuit, double pressure);
uint32_t circuit_link(Circuit *circuit, Link link);
// Makes two nodes one.
void circuit_join(Circuit *circuit, uint32_t a, uint32_t b);
// The node that stands for all that are one with this.
uint32_t circuit_root(Circuit *circuit, uint32_t node);
// Sets every node's pressure and every link's `passing`.
void circuit_solve(Circuit *circuit);
void circuit_free(Circuit *circuit);
