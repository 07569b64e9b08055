// The table of traced values agrees with the manual, and with itself.
#include <string.h>

#include "support/sandbox.h"
#include "trace/table.h"

// The names in the first column of the manual's table, in full and each with a space on both sides.
// One that starts with a dot belongs to the same thing as the one before.
static const char *documented(void) {
    const char *page = sandbox_read(PROJECT_DIR "/docs/commands.md", NULL);
    const char *names = " ", *owner = "";
    for (const char *line = strstr(strstr(page, "## The trace"), "\n| `"); line[1] == '|';
         line = strchr(line + 1, '\n')) {
        const char *end = strchr(line + 2, '|');
        for (const char *at = line; (at = strchr(at, '`')) && at < end;) {
            const char *name = sandbox_format("%.*s", (int)strcspn(at + 1, "`"), at + 1);
            const char *dot = strrchr(name, '.');
            at += strlen(name) + 2;
            names = sandbox_format("%s%s%s ", names, dot == name ? owner : "", name);
            owner = dot > name ? sandbox_format("%.*s", (int)(dot - name), name) : owner;
        }
    }
    return names;
}

static void the_manual_lists_what_is_printed(void **state) {
    const char *names = " ";
    for (const TraceGroup *group = TRACE_GROUPS; group->name; group++) {
        for (const TracedValue *value = NULL; (value = trace_next(group, TRACE_PRINTED, value));) {
            names = sandbox_format("%s%s%s%s%s ", names, group->name, *group->name ? "." : "",
                                   group->count ? "NAME." : "", value->name);
        }
    }
    assert_string_equal(documented(), sandbox_format("%sparticles.points ", names));
}

static void no_two_columns_of_a_group_have_one_name(void **state) {
    for (const TraceGroup *group = TRACE_GROUPS; group->name; group++) {
        const char *names = " ";
        for (const TracedValue *value = NULL; (value = trace_next(group, TRACE_LIVE, value));) {
            for (uint32_t part = 0; trace_part(value, part); part++) {
                assert_null(strstr(names, sandbox_format(" %s ", trace_part(value, part))));
                names = sandbox_format("%s%s ", names, trace_part(value, part));
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(the_manual_lists_what_is_printed),
        sandbox_test(no_two_columns_of_a_group_have_one_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
