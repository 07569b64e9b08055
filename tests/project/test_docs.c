// The scenes in the manual load, and its links lead somewhere.
#include <ctype.h>
#include <glob.h>
#include <string.h>

#include "load/load.h"
#include "scene/scene.h"
#include "support/sandbox.h"

typedef void PageCheck(const char *path, const char *page);

static int checked, faults;

static void check_pages(PageCheck *check, int least) {
    glob_t pages;
    assert_int_equal(glob(PROJECT_DIR "/README.md", 0, NULL, &pages), 0);
    assert_int_equal(glob(PROJECT_DIR "/docs/*.md", GLOB_APPEND, NULL, &pages), 0);
    checked = faults = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        check(pages.gl_pathv[i], sandbox_read(pages.gl_pathv[i], NULL));
    }
    globfree(&pages);
    assert_int_equal(faults, 0);
    assert_true(checked >= least);
}

// As a file among the examples, whose pictures it may name. A warning is a fault too.
static void load(const char *path, const char *yaml) {
    Text report = {0};
    scene_free(scene_parse(PROJECT_DIR "/scenes/example.yaml", yaml, strlen(yaml),
                           (SceneOverrides){0}, &report));
    if (report.count > 0) {
        print_error("%s:\n%s", path, report.items);
        faults++;
    }
    checked++;
    ARRAY_FREE(&report);
}

// A page with an indented listing builds one scene in steps: those listings go under `objects`,
// which ends its first one, and the others go on top.
static void load_listings(const char *path, const char *page) {
    static const char FENCE[] = "```yaml\n";
    const bool in_steps = strstr(page, "```yaml\n ");
    const char *scene = "";
    for (const char *at = strstr(page, FENCE); at; at = strstr(at, FENCE)) {
        at += strlen(FENCE);
        const char *listing = sandbox_format("%.*s", (int)(strstr(at, "```") - at), at);
        // A first line that names a hidden file marks a recipe for a CI service.
        if (strncmp(listing, "# .", 3) != 0) {
            scene = !in_steps           ? listing
                    : listing[0] == ' ' ? sandbox_format("%s%s", scene, listing)
                                        : sandbox_format("%s%s", listing, scene);
            load(path, scene);
        }
    }
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

// By GitHub's rule: small letters, hyphens for spaces, and no other punctuation.
static bool has_heading(const char *page, const char *anchor) {
    bool fenced = false;
    for (const char *line = page; *line; line = next_line(line)) {
        fenced = fenced != (strncmp(line, "```", 3) == 0);
        if (fenced || *line != '#') {
            continue;
        }
        char *slug = sandbox_alloc(strcspn(line, "\n") + 1), *end = slug;
        for (const char *c = line + strspn(line, "# "); *c && *c != '\n'; c++) {
            if (isalnum((unsigned char)*c) || strchr(" -_", *c)) {
                *end++ = (char)(*c == ' ' ? '-' : tolower((unsigned char)*c));
            }
        }
        *end = '\0';
        if (strcmp(slug, anchor) == 0) {
            return true;
        }
    }
    return false;
}

static void follow(const char *path, const char *link) {
    const int length = (int)strcspn(link, "#"), folder = (int)(strrchr(path, '/') - path);
    const char *file = length > 0 ? sandbox_format("%.*s/%.*s", folder, path, length, link) : path;
    if (!sandbox_exists(file) ||
        (link[length] && !has_heading(sandbox_read(file, NULL), link + length + 1))) {
        print_error("%s: the link '%s' leads nowhere\n", path, link);
        faults++;
    }
    checked++;
}

static void follow_links(const char *path, const char *page) {
    static const char *const OPENINGS[] = {"](", "src=\"", "href=\""};
    // A fence has an odd number of backticks, like either end of a code span.
    bool code = false;
    for (const char *at = page; *at; at++) {
        code = code != (*at == '`');
        for (size_t i = 0; i < COUNT_OF(OPENINGS) && !code; i++) {
            if (strncmp(at, OPENINGS[i], strlen(OPENINGS[i])) == 0) {
                const char *start = at + strlen(OPENINGS[i]);
                const char *link = sandbox_format("%.*s", (int)strcspn(start, ")\""), start);
                if (!strstr(link, "://")) {
                    follow(path, link);
                }
            }
        }
    }
    assert_false(code);
}

static void every_listing_loads(void **state) {
    check_pages(load_listings, 25);
}

static void every_link_leads_to_a_file_and_a_heading(void **state) {
    check_pages(follow_links, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(every_listing_loads),
        sandbox_test(every_link_leads_to_a_file_and_a_heading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
