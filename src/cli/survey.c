#include "cli/survey.h"

#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/ownership.h"
#include "golden/approval.h"

typedef struct Survey {
    const Arguments *arguments;
    bool hashing;
    uint64_t hash; // of names and contents, never of paths, which differ between machines
} Survey;

static void add_text(Survey *survey, const char *text) {
    survey->hash = hash_bytes(survey->hash, text, strlen(text) + 1);
}

static void add_file(Survey *survey, const char *path) {
    survey->hash = hash_mix(survey->hash, survey->hashing ? file_digest(path) : 0);
}

static void add_options(Survey *survey) {
    const uint64_t own =
        OPTION_BIT(OPTION_SHARD) | OPTION_BIT(OPTION_GOLDEN) | OPTION_BIT(OPTION_REPORT) |
        OPTION_BIT(OPTION_JUNIT) | OPTION_BIT(OPTION_JSON) | OPTION_BIT(OPTION_OUTPUT) |
        OPTION_BIT(OPTION_CACHE) | OPTION_BIT(OPTION_THREADS) | OPTION_BIT(OPTION_QUIET);
    add_text(survey, POURTRAIT_VERSION);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Words *values = &survey->arguments->values[id];
        for (size_t i = 0; i < values->count && !(own & OPTION_BIT(id)); i++) {
            add_text(survey, OPTIONS[id].name);
            add_text(survey, values->items[i]);
        }
    }
}

// Its errors are told when its turn comes.
static void add_scene(Survey *survey, const char *path) {
    const Words *sets = &survey->arguments->values[OPTION_SET];
    Text report = {0};
    Scene *scene =
        scene_open(path, (SceneOverrides){sets->items, sets->count}, &report, &(ErrorKind){0});
    char *role = mem_format("the scene '%s' reads", path);
    ownership_add_input(path, "is one of the scenes");
    add_file(survey, path);
    for (size_t i = 0; scene && i < scene->files.count; i++) {
        ownership_add_input(scene->files.items[i], role);
        add_file(survey, scene->files.items[i]);
    }
    mem_free(role);
    if (scene) {
        scene_free(scene);
    }
    ARRAY_FREE(&report);
}

static void add_subject(Survey *survey, const Subject *subject) {
    add_text(survey, subject->name);
    if (subject->path) {
        add_scene(survey, subject->path);
    }
    Listing goldens = {0};
    folder_list(subject->folder, ".png", false, &goldens, &(Error){0});
    ARRAY_PUSH(&goldens.names, MANIFEST_NAME);
    for (size_t i = 0; i < goldens.names.count; i++) {
        char *path = folder_join(subject->folder, goldens.names.items[i]);
        ownership_add_input(path, "is among the goldens");
        add_text(survey, goldens.names.items[i]);
        add_file(survey, path);
        mem_free(path);
    }
    listing_free(&goldens);
}

// With `anywhere`, all of the --golden folder counts, and otherwise only the scenes' folders in it.
static bool check_place(const Suite *suite, const char *what, const char *path, bool anywhere,
                        Error *error) {
    if (!path || !folder_holds(suite->goldens, path)) {
        return true;
    }
    char *route = folder_route(suite->goldens, path);
    bool among = anywhere || !route[0];
    for (size_t i = 0; i < suite->scenes.count && !among; i++) {
        const char *name = suite->scenes.items[i].name;
        among = strncmp(route, name, strlen(name)) == 0 && route[strlen(name)] == '/';
    }
    mem_free(route);
    return !among ||
           error_set(error, ERROR_INPUT,
                     "%s cannot go among the goldens in '%s'; choose another place than '%s'", what,
                     suite->goldens, path);
}

static bool check_places(const Suite *suite, const Judge *judge, Error *error) {
    // A --golden folder around the working directory holds much besides goldens.
    const bool own = !folder_holds(suite->goldens, ".");
    return check_place(suite, "a report", judge->reports.page, own, error) &&
           check_place(suite, "a report", judge->reports.junit, false, error) &&
           check_place(suite, "a report", judge->reports.json, false, error) &&
           check_place(suite, "the pictures of failures", judge->pictures, own && !judge->unasked,
                       error);
}

bool survey_prepare(const Arguments *arguments, const Judge *judge, const Suite *suite, Shard shard,
                    Results *results, Error *error) {
    const bool filtered = arguments_has(arguments, OPTION_FILTER);
    // Runs of part of a suite may share a folder of pictures, and so may runs that write no page.
    Scope scope = {.sources = {suite->goldens},
                   .scenes = true,
                   .whole = shard.count == 1 && !filtered && judge->reports.page &&
                            !arguments_has(arguments, OPTION_OUTPUT)};
    for (size_t i = shard.first; i < shard.end; i++) {
        ARRAY_PUSH(&scope.cases, suite->scenes.items[i].name);
    }
    for (size_t i = 0; i < suite->orphans.count && shard.number == 1; i++) {
        ARRAY_PUSH(&scope.cases, suite->orphans.items[i].name);
    }
    const bool sharded = arguments_has(arguments, OPTION_SHARD);
    Survey survey = {.arguments = arguments, .hashing = sharded && judge->reports.json};
    Listing pictures = {0};
    failure_pictures_list(judge->pictures, &scope, &pictures);
    // Loading every scene takes time, so it is left out where no file could be lost.
    if (survey.hashing || pictures.names.count > 0 || reports_displace(&judge->reports)) {
        add_options(&survey);
        for (size_t i = 0; i < suite->scenes.count; i++) {
            add_subject(&survey, &suite->scenes.items[i]);
        }
        for (size_t i = 0; i < suite->orphans.count; i++) {
            add_subject(&survey, &suite->orphans.items[i]);
        }
    }
    if (sharded) {
        results->shard = (ShardLabel){(size_t)shard.number, (size_t)shard.count,
                                      arena_format(&results->arena, "%016" PRIx64, survey.hash)};
    }
    results->refused = !check_places(suite, judge, error);
    for (size_t i = 0; i < scope.cases.count && !results->refused; i++) {
        results->refused = !approval_check(judge, scope.cases.items[i], error);
    }
    const bool ready = !results->refused && judge_prepare(judge, &scope, results, error) &&
                       (!scope.whole || approval_withdraw_all(judge->pictures, error));
    listing_free(&pictures);
    ARRAY_FREE(&scope.cases);
    return ready;
}
