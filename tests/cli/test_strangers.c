// Runs every command in a folder of other people's files. A row need not know what its command
// writes: a first run finds that out, and then a stranger, or a link to an input, takes each place.
#include <cairo.h>
#include <fnmatch.h>
#include <ftw.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"
#include "cli/command.h"
#include "support/sandbox.h"

typedef struct Row {
    const char *line;       // after "pourtrait"
    const char *named;      // patterns of the files that the line names, and so may replace
    const char *before;     // a shell command that is run first
    const char *earlier;    // patterns of what `before` wrote, and the line may replace or remove
    const char *recorded;   // patterns of those that a record lists, whatever they now hold
    const char *in_the_way; // a tempting name that it does not write, yet is refused over
    int status;
    bool once; // a second run is refused
} Row;

#define RENDER "pourtrait render s.yaml -q "
#define UPDATE "pourtrait test s.yaml --golden g --update "
#define PAGED "--max-size 40"

static const Row ROWS[] = {
    {.line = "render s.yaml"},
    {.line = "render s.yaml --shard 2/2 --resume"},
    {.line = "render s.yaml -o v.mp4 -o v.gif -o v.srt -o v.png", .named = "v.*"},
    {.line = "render s.yaml -o f/ -o f/p%d.png --resume", .named = "f/000[01].png f/p[01].png"},
    {.line = "render s.yaml -o f/ --at 0.05", .named = "f/0.05s.png"},
    {.line = "render s.yaml --set 'outputs=[v.webp,f/]'", .named = "v.webp f/000[01].png"},
    {.line = "render s.yaml --set 'outputs=[v.webm,v.mov]' --shard 1/2"},
    {.line = "render s.yaml --set 'outputs=[v.gif,v.apng,v.webp,v.png]' --set fps=20 --shard 1/2"},
    {.line = "preview s.yaml"},
    {.line = "preview s.yaml -o v.png", .named = "v.png"},
    {.line = "trace s.yaml --csv"},
    {.line = "trace s.yaml --cache c", .named = "c/*/frame-*"},
    {.line = "join 1.mp4 2.mp4 -o v.mp4",
     .named = "v.mp4",
     .before = RENDER "--shard 1/2 -o 1.mp4 && " RENDER "--shard 2/2 -o 2.mp4"},
    {.line = "check s.yaml"},
    {.line = "new tower", .once = true},
    {.line = "new tower f/mine.yaml", .once = true},
    {.line = "schema"},
    {.line = "help render"},
    {.line = "sheet s.yaml"},
    {.line = "sheet s.yaml -o v.png --format json-hash,unity,libgdx --data --html --scale 1,2",
     .named = "v.png v.json v.png.meta v.atlas"},
    {.line = "sheet s.yaml -o v.png " PAGED, .named = "v.png v.json"},
    {.line = "sheet s.yaml -o v.png",
     .named = "v.png v.json",
     .before = "pourtrait sheet s.yaml -o v.png " PAGED,
     .earlier = "v.png v.json v-1.png v-1.json"},
    {.line = "test s.yaml --golden g --update", .in_the_way = "g/s/notes.png"},
    {.line = "test s.yaml --golden g --update --frames 0 --set cup.fill=10%",
     .before = UPDATE,
     .earlier = "g/s/*",
     .recorded = "g/s/000[01].png"},
    {.line = "test s.yaml --golden g --set cup.fill=10%", .before = UPDATE, .status = 1},
    {.line = "test s.yaml --golden g --approve d",
     .before = UPDATE "&& echo 'seed: 2' >>_base.yaml && sed -i s/50%/10%/ s.yaml && "
                      "! pourtrait test s.yaml --golden g -o d",
     .earlier = "g/s/*",
     .recorded = "g/s/000[01].png"},
    {.line = "test s.yaml --golden g --report r",
     .before = UPDATE "&& ! pourtrait test s.yaml --golden g --report r --set cup.fill=10%",
     .in_the_way = "r/pictures/s/0007.diff.png",
     .earlier = "r/*"},
    {.line = "diff back.png back.png"},
    {.line = "diff back.png other.png --report r --junit j.xml --json j.json -o d.png",
     .named = "j.xml d.png",
     .before = "pourtrait render s.yaml -q -o other.png",
     .status = 1},
    {.line = "diff one two -o d",
     .before = RENDER "-o one/ && " RENDER "-o two/ --set background=red",
     .status = 1},
    {.line = "test s.yaml --golden g --set cup.fill=10% --report r --junit j.xml --json j.json",
     .named = "j.xml",
     .in_the_way = "r/pictures/s/0007.diff.png",
     .before = UPDATE,
     .status = 1},
    {.line = "merge 1.json --report r --junit j.xml --json j.json",
     .named = "j.xml",
     .before = UPDATE "&& ! pourtrait test s.yaml --golden g --set cup.fill=10% -o p --json 1.json",
     .status = 1},
};

// Each is one step from a name that some row writes.
static const char *const TEMPTING[] = {
    "index.html",
    "s.png",
    "s.mp4",
    "v-1.png",
    "v-2.png",
    "v-1.json",
    "v-2.json",
    "v.3-of-3.gif",
    "v.mp4.tmp",
    "out/s.webm",
    "out/s-1.png",
    "out/s.3-of-3.mp4",
    "out/s-sheet-2.png",
    "out/failures/s/0007.actual.png",
    "out/failures/notes.png",
    "f/0002.png",
    "f/0.15s.png",
    "f/p2.png",
    "f/0s.png",
    "f/cover.png",
    "f/.pourtrait-resume/0000.png",
    "f/.pourtrait-1-0.tmp",
    "c/notes.json",
    "c/0123456789abcdef/photo.png",
    "g/logo.png",
    "g/s/0007.png",
    "g/s/notes.png",
    "g/gone/0000.png",
    "r/style.html",
    "r/pictures/0007.diff.png",
    "r/pictures/s/0007.diff.png",
    "d/0007.diff.png",
};

// Every row runs in a new copy of `start`.
#define WORK "work/"

typedef struct Seen {
    const char *path;
    uint64_t digest; // of its bytes or its link, and its mode
} Seen;

typedef struct Survey {
    Seen files[256];
    size_t count;
} Survey;

static Survey *surveyed;

static int note(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    char link[256] = "";
    if (kind == FTW_D) {
        return 0;
    }
    assert_true(surveyed->count < COUNT_OF(surveyed->files));
    const uint64_t content = readlink(path, link, sizeof link) > 0
                                 ? hash_bytes(0, link, sizeof link)
                                 : file_digest(path);
    surveyed->files[surveyed->count++] =
        (Seen){sandbox_format("%s", path + strlen(WORK)), hash_mix(content, status->st_mode)};
    return 0;
}

static const Survey *survey(void) {
    surveyed = sandbox_alloc(sizeof *surveyed);
    assert_int_equal(nftw("work", note, 16, FTW_PHYS), 0);
    return surveyed;
}

static const Seen *find(const Survey *survey, const char *path) {
    for (size_t i = 0; i < survey->count; i++) {
        if (strcmp(survey->files[i].path, path) == 0) {
            return &survey->files[i];
        }
    }
    return NULL;
}

static bool is_kept(Seen file, const Survey *later) {
    const Seen *found = find(later, file.path);
    return found && found->digest == file.digest;
}

static bool matches(const char *patterns, const char *path) {
    for (const char *next = patterns; next && *next;) {
        const int length = (int)strcspn(next, " ");
        if (fnmatch(sandbox_format("%.*s", length, next), path, 0) == 0) {
            return true;
        }
        next += length + (next[length] == ' ');
    }
    return false;
}

// A good file of its kind, from another program. Videos take long, so only a contested one is real.
static void plant_stranger(const char *path, bool contested) {
    static const char *const TEXTS[][2] = {
        {"*.json", "{\"frames\": {}, \"meta\": {\"app\": \"another\"}}\n"},
        {"*.html", "<!doctype html>\n<title>My page</title>\n"},
        {"*.xml", "<?xml version=\"1.0\"?>\n<testsuites name=\"mine\"/>\n"},
        {"*", "Mine.\n"}};
    size_t kind = 0;
    while (!matches(TEXTS[kind][0], path)) {
        kind++;
    }
    sandbox_write(path, TEXTS[kind][1]);
    if (matches("*.png", path)) {
        cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 32, 24);
        assert_int_equal(cairo_surface_write_to_png(picture, path), CAIRO_STATUS_SUCCESS);
        cairo_surface_destroy(picture);
    } else if (contested && matches("*.mp4 *.mov *.webm *.gif *.apng *.webp", path)) {
        sandbox_expect(
            0, "ffmpeg -v error -y -f lavfi -i testsrc=d=0.1:s=32x24 -movflags +faststart %s",
            path);
    }
}

static void write_start(const Row *row) {
    sandbox_write("start/_base.yaml", "size: 32x24\nfps: 10\nduration: 0.2s\nstyle: flat\n");
    sandbox_write("start/s.yaml",
                  "include: _base.yaml\n"
                  "background: back.png\n"
                  "captions: {0s: Tea}\n"
                  "objects: [{type: vessel, name: cup, fill: 50%, angle: {0s: 0, 0.2s: 40}}]\n");
    plant_stranger("start/back.png", false);
    if (row->before) {
        sandbox_expect(0, "cd start && %s", row->before);
    }
}

static void start_again(void) {
    sandbox_expect(0, "rm -rf work && cp -a start work");
}

// Runs the row, which must leave all that is there, apart from what `expendable` matches.
static Outcome run_sparing(const Row *row, const char *expendable, const char *kept) {
    const Survey *before = survey();
    const Outcome outcome = sandbox_shell("cd work && pourtrait %s", row->line);
    const Survey *after = survey();
    const bool refused = outcome.status == EXIT_BAD_INPUT;
    for (size_t i = 0; i < before->count; i++) {
        const Seen file = before->files[i];
        // A refusal writes nothing, but an earlier report is made to tell of it.
        const bool may_go = (!refused || matches("r/index.html", file.path)) &&
                            matches(expendable, file.path) && strcmp(file.path, kept) != 0;
        if (!may_go && !is_kept(file, after)) {
            fail_msg("'%s' was lost, with '%s' in the way:\n%s", file.path, kept, outcome.err);
        }
    }
    if (refused ? after->count != before->count : outcome.status != row->status) {
        fail_msg("it ended with %d, leaving %zu files for %zu, with '%s' in the way:\n%s",
                 outcome.status, after->count, before->count, kept, outcome.err);
    }
    return outcome;
}

static void assert_succeeds(const Row *row, const char *expendable) {
    const Outcome outcome = run_sparing(row, expendable, "");
    if (outcome.status != row->status) {
        fail_msg("it was refused:\n%s", outcome.err);
    }
}

// The command either works around the file, or names it and writes nothing.
static void assert_spares(const Row *row, const char *path) {
    const Outcome outcome = run_sparing(row, row->earlier, path);
    if (outcome.status != row->status) {
        assert_contains(outcome.err, folder_file_name(path));
    }
}

static void contest(const Row *row, const char *path) {
    const char *place = sandbox_format(WORK "%s", path);
    start_again();
    plant_stranger(place, !matches(row->named, path));
    if (matches(row->named, path) || matches(row->recorded, path)) {
        assert_succeeds(row, sandbox_format("%s %s", path, row->earlier ? row->earlier : ""));
    } else {
        assert_spares(row, path);
    }
    // Every row reads this picture or has no title to it, unless it names the link.
    if (!strstr(row->line, "s.yaml") && matches(row->named, path)) {
        return;
    }
    start_again();
    sandbox_expect(0, "mkdir -p \"$(dirname %s)\" && ln -sfr " WORK "back.png %s", place, place);
    assert_spares(row, path);
}

static void leaves_strangers_alone(void **state) {
    const Row *row = *state;
    write_start(row);
    start_again();
    const Survey *before = survey();
    assert_succeeds(row, row->earlier);
    const Survey *after = survey();
    const char *written = row->earlier ? row->earlier : "";
    for (size_t i = 0; i < after->count; i++) {
        if (!is_kept(after->files[i], before)) {
            contest(row, after->files[i].path);
            written = sandbox_format("%s %s", written, after->files[i].path);
        }
    }
    for (size_t i = 0; i < before->count; i++) {
        if (!find(after, before->files[i].path)) {
            contest(row, before->files[i].path);
        }
    }
    if (row->in_the_way) {
        contest(row, row->in_the_way);
    }
    start_again();
    for (size_t i = 0; i < COUNT_OF(TEMPTING); i++) {
        if (!find(before, TEMPTING[i]) && !find(after, TEMPTING[i]) &&
            !matches(row->in_the_way, TEMPTING[i])) {
            plant_stranger(sandbox_format(WORK "%s", TEMPTING[i]), false);
        }
    }
    assert_succeeds(row, row->earlier);
    // What it wrote is its own, even in a copy that has lost all but its bytes.
    sandbox_expect(0, "mv work done && cp -r done work");
    assert_int_equal(run_sparing(row, written, "").status,
                     row->once ? EXIT_BAD_INPUT : row->status);
}

static void what_the_first_release_wrote_is_ours(void **state) {
    write_start(&(Row){0});
    sandbox_expect(0,
                   "cp -r '" PROJECT_DIR "/tests/cli/released/rendered' work && chmod -R u+w work");
    const Survey *released = survey();
    sandbox_expect(0,
                   "cp start/* work && cd work && pourtrait preview s.yaml && " RENDER "&& " RENDER
                   "--shard 1/2 --set 'outputs=[v.webm,v.mov,v.gif,v.apng,v.webp,v.png]'");
    const Survey *after = survey();
    assert_int_equal(released->count, 8);
    for (size_t i = 0; i < released->count; i++) {
        assert_false(is_kept(released->files[i], after));
    }
}

static void a_cache_writes_through_no_link(void **state) {
    write_start(&(Row){0});
    const char *trace = "pourtrait trace start/s.yaml --at 0 --cache c";
    sandbox_write("mine", "Mine.");
    sandbox_expect(0, "%s && ln -sfr mine c/*/frame-*", trace);
    assert_contains(sandbox_expect(0, "%s", trace).err, "is a link");
    assert_string_equal(sandbox_read("mine", NULL), "Mine.");
}

static void only_base_changes_files(void **state) {
    const Outcome found = sandbox_shell(
        "cd '" PROJECT_DIR "/src' && grep -rlE --include='*.c' "
        "'\\<((unlink|rename|link|symlink)(at)?|remove|f?truncate|creat)\\(|O_(WRONLY|RDWR)|"
        "fopen\\(.*, \"[wa]' . | sort");
    assert_string_equal(found.out, "./base/file_draft.c\n./base/ownership.c\n");
}

static void every_command_has_a_row(void **state) {
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        bool found = false;
        for (size_t k = 0; k < COUNT_OF(ROWS); k++) {
            found = found ||
                    matches(COMMANDS[i].name,
                            sandbox_format("%.*s", (int)strcspn(ROWS[k].line, " "), ROWS[k].line));
        }
        if (!found) {
            fail_msg("the command '%s' has no row", COMMANDS[i].name);
        }
    }
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(ROWS) + 4] = {
        sandbox_test(a_cache_writes_through_no_link), sandbox_test(only_base_changes_files),
        sandbox_test(every_command_has_a_row), sandbox_test(what_the_first_release_wrote_is_ours)};
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        tests[i + 4] = (struct CMUnitTest){ROWS[i].line, leaves_strangers_alone, sandbox_enter,
                                           sandbox_leave, (void *)&ROWS[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
