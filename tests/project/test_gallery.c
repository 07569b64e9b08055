// Every example scene loads, and is in the gallery with a small picture.
#include <glob.h>
#include <string.h>

#include "base/file.h"
#include "support/check.h"
#include "support/scenes.h"

enum { MOST_PICTURE_BYTES = 80000 };

static Bytes read_or_fail(const char *path, size_t limit) {
    Bytes bytes = {0};
    Error error = {0};
    if (!file_read(path, limit, &bytes, &error)) {
        fail_msg("%s; './run gallery' draws the pictures", error.message);
    }
    return bytes;
}

static void every_scene_is_in_the_gallery(void **state) {
    Bytes page = read_or_fail(PROJECT_DIR "/docs/gallery.md", 1000000);
    glob_t scenes, pictures;
    assert_int_equal(glob(PROJECT_DIR "/scenes/*.yaml", 0, NULL, &scenes), 0);
    for (size_t i = 0; i < scenes.gl_pathc; i++) {
        const char *path = scenes.gl_pathv[i] + strlen(PROJECT_DIR "/");
        Scene *scene = scene_from_project(path);
        char *link = mem_format("](../%s) at ", path);
        char *image = mem_format("images/gallery/%s.png", scene->name);
        if (!strstr((char *)page.items, link) || !strstr((char *)page.items, image)) {
            fail_msg("docs/gallery.md needs a row for %s", path);
        }
        char *file = mem_format(PROJECT_DIR "/docs/%s", image);
        Bytes picture = read_or_fail(file, MOST_PICTURE_BYTES);
        ARRAY_FREE(&picture);
        mem_free(file);
        mem_free(image);
        mem_free(link);
        scene_free(scene);
    }
    assert_int_equal(glob(PROJECT_DIR "/docs/images/gallery/*", 0, NULL, &pictures), 0);
    assert_int_equal(pictures.gl_pathc, scenes.gl_pathc);
    globfree(&pictures);
    globfree(&scenes);
    ARRAY_FREE(&page);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_scene_is_in_the_gallery)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
