#include "sim/tower/tower.h"

static const double NEARLY_UPRIGHT = 0.99;

double tower_split(const Scene *scene, const Vessel *vessel) {
    return vessel->tower == SCENE_NONE ? 0.5 : scene->towers.items[vessel->tower].split;
}

bool tower_holds(const Tank *tank, const TimeStep *moment) {
    return tank->vessel->tower != SCENE_NONE && tank->state.pour == SCENE_NONE &&
           tank->state.up.y >= NEARLY_UPRIGHT && moment->up.y >= NEARLY_UPRIGHT;
}

uint32_t tower_glass_below(const Scene *scene, const Vessel *vessel, Lip lip) {
    const Tower *tower = &scene->towers.items[vessel->tower];
    const uint32_t row = vessel->row + 1;
    if (row == tower->rows) {
        return SCENE_NONE;
    }
    return tower->first_vessel + row * (row + 1) / 2 + vessel->column + (lip == LIP_RIGHT);
}
