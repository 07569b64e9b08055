// The cost of a particle as their number grows, on one thread: the first half second of the dam
// break at three spacings. Exits 1 past a limit.
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

#include "sim/state.h"
#include "support/play.h"

// In ns per particle and substep. A short run is repeated, so that it is not one lucky moment.
static double measure(double spacing, size_t *count) {
    const clock_t start = clock();
    uint64_t moves = 0;
    while (moves < 50000000) {
        Play play = play_start(scene_from_format(
            "particles: {spacing: %g}\nobjects:\n"
            "- {type: vessel, shape: box, size: [400, 300], at: [200, 0], closed: true,"
            " particles: true}\n- {type: blob, size: [100, 200], at: [50, 100]}",
            spacing));
        for (int frame = 0; frame <= 30; frame++) {
            *count = play_at(&play, frame / 60.0)->particles.count;
        }
        moves += particles_counts(play.world->particles).moves;
        play_end(&play);
    }
    return (double)(clock() - start) * (1e9 / CLOCKS_PER_SEC) / (double)moves;
}

int main(void) {
    static const double SPACINGS[] = {1.4142, 0.4472, 0.14142};
    bool holds = true;
    double before = 0;
    puts("| Particles | ns per particle and substep | Over the row above | Peak MB |\n"
         "| --- | --- | --- | --- |");
    for (size_t i = 0; i < COUNT_OF(SPACINGS); i++) {
        size_t count = 0;
        const double cost = measure(SPACINGS[i], &count);
        struct rusage usage;
        getrusage(RUSAGE_SELF, &usage);
        const double megabytes = (double)usage.ru_maxrss * 1024e-6;
        printf("| %zu | %.1f | ", count, cost);
        if (i > 0) {
            printf("%.2f× ", cost / before);
        }
        printf("| %.0f |\n", megabytes);
        fflush(stdout);
        holds = holds && (i == 0 || cost <= 1.5 * before) && megabytes < 400;
        before = cost;
    }
    return !holds;
}
