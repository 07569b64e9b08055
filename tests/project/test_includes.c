// Includes point one way, and each library stays in the modules that it belongs to.
#include <ftw.h>
#include <string.h>

#include "base/file.h"
#include "support/check.h"

typedef struct Rule {
    const char *name, *allowed; // words with a space on both sides
} Rule;

// Each module, and those that it may include besides itself.
static const Rule MODULES[] = {
    {"base", ""},
    {"geom", " base "},
    {"keys", " base "},
    {"asset", " base geom "},
    {"typeset", " base geom keys asset "},
    {"frame", " base geom "},
    {"scene", " base geom keys asset typeset "},
    {"sim", " base geom keys scene frame "},
    {"draw", " base geom keys asset typeset scene frame "},
    {"sink", " base geom frame "},
    {"compare", " base geom asset "},
    {"run", " base geom keys asset typeset scene frame sim draw sink compare "},
    {"cli", " base geom keys asset typeset scene frame sim draw sink compare run "},
};

// How a library's headers start, and the modules that may include them.
static const Rule LIBRARIES[] = {
    {"libav", " sink "},
    {"libsw", " sink "},
    {"cairo", " asset draw compare run "},
    {"yaml", " keys "},
};

static int files, faults;

static bool allows(const Rule *rule, const char *module) {
    char *word = mem_format(" %s ", module);
    const bool found = strstr(rule->allowed, word);
    mem_free(word);
    return found;
}

static const Rule *module_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(MODULES); i++) {
        const size_t length = strlen(MODULES[i].name);
        if (strncmp(path, MODULES[i].name, length) == 0 && path[length] == '/') {
            return &MODULES[i];
        }
    }
    return NULL;
}

// `header` starts with its quote or bracket.
static bool may_include(const char *path, const char *header) {
    const Rule *module = module_of(path);
    if (!module) {
        return false;
    }
    if (header[0] == '"') {
        const Rule *other = module_of(header + 1);
        return other && (other == module || allows(module, other->name));
    }
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++) {
        if (strncmp(header + 1, LIBRARIES[i].name, strlen(LIBRARIES[i].name)) == 0) {
            return allows(&LIBRARIES[i], module->name);
        }
    }
    return true;
}

static int check_file(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    const char *extension = strrchr(path, '.');
    if (kind != FTW_F || !extension || !strchr("ch", extension[1]) || extension[2]) {
        return 0;
    }
    Bytes text = {0};
    Error error;
    assert_true(file_read(path, SIZE_MAX, &text, &error));
    const char *directive = "#include ";
    for (const char *at = strstr((char *)text.items, directive); at;
         at = strstr(at + 1, directive)) {
        const char *header = at + strlen(directive);
        if (!may_include(path + strlen(PROJECT_DIR "/src/"), header)) {
            print_error("%s may not include %.*s\n", path, (int)strcspn(header, "\n"), header);
            faults++;
        }
    }
    files++;
    ARRAY_FREE(&text);
    return 0;
}

static void includes_point_one_way(void **state) {
    assert_int_equal(nftw(PROJECT_DIR "/src", check_file, 16, 0), 0);
    assert_true(files > 50);
    assert_int_equal(faults, 0);
}

static void the_rules_catch_a_wrong_include(void **state) {
    assert_false(may_include("base/x.c", "\"geom/box.h\""));
    assert_false(may_include("sim/tilt/x.c", "<cairo.h>"));
    assert_false(may_include("sim/x.c", "\"../draw/canvas.h\""));
    assert_false(may_include("run/x.c", "<libavcodec/avcodec.h>"));
    assert_true(may_include("draw/x.c", "\"frame/frame.h\""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(includes_point_one_way),
        cmocka_unit_test(the_rules_catch_a_wrong_include),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
