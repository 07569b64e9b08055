#include <inttypes.h>
#include <stdio.h>

#include "cli/arguments.h"
#include "sink/join.h"

ExitStatus command_join(const Arguments *arguments) {
    const Words *parts = &arguments->operands;
    const char *output = arguments_value(arguments, OPTION_OUTPUT);
    Error error = {0};
    int64_t frames = 0;
    if (arguments->values[OPTION_OUTPUT].count != 1) {
        error_set(&error, ERROR_INPUT, "join needs one output, as in -o whole.mp4");
    } else if (join_parts(parts->items, parts->count, output, &frames, &error) &&
               !arguments_has(arguments, OPTION_QUIET)) {
        fprintf(stderr, "%s: %" PRId64 " frames from %zu part%s\n", output, frames, parts->count,
                parts->count == 1 ? "" : "s");
    }
    return command_status(&error);
}
