#include <string.h>

#include "cli/arguments.h"
#include "cli/help.h"
#include "scene/catalog.h"

static bool compose(const Arguments *arguments, Text *text, Error *error) {
    const char *form = arguments_value(arguments, OPTION_AS);
    if (form && strcmp(form, "man") == 0) {
        help_manual_page(text);
    } else if (form && strcmp(form, "bash") == 0) {
        help_bash_completion(text);
    } else if (form && strcmp(form, "reference") == 0) {
        catalog_reference(text);
    } else if (form) {
        return error_set(error, ERROR_INPUT, "--as takes 'man', 'bash' or 'reference', not '%s'",
                         form);
    } else if (arguments->operands.count == 0) {
        help_program(text);
    } else {
        const Command *command = command_find(arguments->operands.items[0], error);
        if (!command) {
            return false;
        }
        help_command(command, text);
    }
    return true;
}

ExitStatus command_help(const Arguments *arguments) {
    Text text = {0};
    Error error = {0};
    if (compose(arguments, &text, &error)) {
        command_print(text.items, text.count, &error);
    }
    ARRAY_FREE(&text);
    return command_status(&error);
}
