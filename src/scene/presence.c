#include "scene/presence.h"

#include "base/maths.h"

// A frame's time may be a rounding short of the moment at which something cuts in or out.
static const double SAME_TIME = 1e-9;
static const double FADING_TIME = 0.5, DRAWING_TIME = 1;

Showing presence_at(const Presence *presence, double video_time) {
    const double since = video_time - presence->times.from, left = presence->times.to - video_time;
    if (!presence->timed || since < -SAME_TIME || left < SAME_TIME) {
        return (Showing){!presence->timed, 1};
    }
    const Transition transition = since < left ? presence->enter : presence->exit;
    const double usual = transition == TRANSITION_DRAW ? DRAWING_TIME : FADING_TIME;
    const double length =
        maths_min(presence->length > 0 ? presence->length : usual, (since + left) / 2);
    const double share =
        transition == TRANSITION_CUT ? 1 : maths_clamp(maths_min(since, left) / length, 0, 1);
    return transition == TRANSITION_DRAW ? (Showing){share > 0, share}
                                         : (Showing){maths_smoothstep(0, 1, share), 1};
}
