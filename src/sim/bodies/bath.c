#include "sim/bodies/bath.h"

CavityCut immersed_cut(const Immersed *immersed, Vec2 up, double level) {
    const Vec2 own_up = pose_unturn(immersed->pose, up);
    const double own = level - vec2_dot(immersed->pose.origin, up);
    const double brim = immersed->hollow ? hollow_brim(immersed->bulk.pieces[0], own_up) : HUGE_VAL;
    const CavityCut cut = bulk_cut(&immersed->bulk, own_up, maths_min(own, brim));
    return (CavityCut){cut.volume - immersed->bilge, own < brim ? cut.area : 0};
}
