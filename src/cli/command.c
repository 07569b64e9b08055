#include "cli/command.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "keys/names.h"

bool command_takes(const Command *command, OptionId option) {
    return (command->options | OPTION_BIT(OPTION_QUIET) | OPTION_BIT(OPTION_HELP)) &
           OPTION_BIT(option);
}

const Command *command_find(const char *name, Error *error) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(name, COMMANDS[i].name) == 0) {
            return &COMMANDS[i];
        }
        suggestion_offer(&suggestion, COMMANDS[i].name);
    }
    if (suggestion.best) {
        error_set(error, ERROR_INPUT, "there is no command '%s'; did you mean '%s'?", name,
                  suggestion.best);
    } else if (strchr(name, '.')) {
        error_set(error, ERROR_INPUT, "a command must come first, as in 'pourtrait render %s'",
                  name);
    } else {
        error_set(error, ERROR_INPUT, "there is no command '%s'; 'pourtrait --help' lists them",
                  name);
    }
    return NULL;
}

ExitStatus command_status(const Error *error) {
    static const ExitStatus STATUSES[] = {[ERROR_NONE] = EXIT_DONE,
                                          [ERROR_INPUT] = EXIT_BAD_INPUT,
                                          [ERROR_SYSTEM] = EXIT_UNFINISHED,
                                          [ERROR_INTERRUPTED] = EXIT_INTERRUPTED};
    if (error->kind != ERROR_NONE && error->message[0]) {
        fprintf(stderr, "pourtrait: error: %s\n", error->message);
    }
    return STATUSES[error->kind];
}

bool command_print(const char *text, size_t count, Error *error) {
    if (fwrite(text, 1, count, stdout) == count && fflush(stdout) == 0) {
        return true;
    }
    return errno == EPIPE ? error_set(error, ERROR_NONE, "the pipe is closed")
                          : error_set(error, ERROR_SYSTEM, "cannot write to standard output: %s",
                                      strerror(errno));
}
