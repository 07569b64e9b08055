#include "sim/levels/runoff.h"

#include "sim/levels/outflow.h"

// The flow is its mean over so many seconds.
static const double MEMORY = 0.08;

double runoff_depth(const Tank *tank, const Pour *pour, PourTilt tilt, const Decanting *decanting,
                    const TimeStep *moment, double time) {
    const Volume passed =
        decant_kept(tank, decanting, pour_drained_angle(pour, tilt, time - MEMORY)) -
        decant_kept(tank, decanting, pour_drained_angle(pour, tilt, time));
    if (passed <= 0) {
        return 0;
    }
    const double rate = volume_ml(passed) / MEMORY;
    return outflow_lip_spout(tank, tank->scene, moment, pour->lip, rate).width / 2;
}
