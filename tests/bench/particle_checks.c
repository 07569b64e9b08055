// Prints the checks of docs/particles.md: all, the `slow` ones, or those that are named. Exits 1 if
// one is missed.
#include <stdio.h>
#include <string.h>

#include "particles/checks/checks.h"

static size_t run_checks(const char *name) {
    size_t count = 0;
    for (const Check *const *list = ALL_CHECKS; *list; list++) {
        for (const Check *check = *list; check->name; check++) {
            if (!name || strcmp(name, check->name) == 0 ||
                (check->slow && strcmp(name, "slow") == 0)) {
                check->run();
                count++;
            }
        }
    }
    return count;
}

int main(int count, char **arguments) {
    puts("| check | measured | must be |\n| --- | --- | --- |");
    for (int i = count > 1; i < count; i++) {
        if (run_checks(i ? arguments[i] : NULL) == 0) {
            fprintf(stderr, "There is no check '%s'.\n", arguments[i]);
            return 2;
        }
    }
    return readings_missed() > 0;
}
