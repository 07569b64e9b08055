#include "support/check.h"

#include "base/archive.h"
#include "base/hash.h"
#include "base/picture.h"
#include "base/pool.h"

typedef ARRAY(int32_t) Numbers;

static void an_archive_restores_what_it_saved(void **state) {
    Numbers numbers = {0}, restored = {0};
    for (int32_t i = 0; i < 1000; i++) {
        ARRAY_PUSH(&numbers, i * i);
    }
    Bytes bytes = {0};
    Archive saving = {.mode = ARCHIVE_SAVE, .saved = &bytes};
    ARCHIVE_ARRAY(&saving, &numbers);

    Archive whole = {.mode = ARCHIVE_RESTORE, .next = bytes.items, .left = bytes.count};
    ARCHIVE_ARRAY(&whole, &restored);
    assert_false(whole.damaged);
    assert_int_equal(restored.count, 1000);
    assert_memory_equal(restored.items, numbers.items, 1000 * sizeof(int32_t));

    Archive cut = {.mode = ARCHIVE_RESTORE, .next = bytes.items, .left = bytes.count - 1};
    ARCHIVE_ARRAY(&cut, &restored);
    assert_true(cut.damaged);
    ARRAY_FREE(&numbers);
    ARRAY_FREE(&restored);
    ARRAY_FREE(&bytes);
}

static void every_bit_and_the_length_change_a_hash(void **state) {
    uint8_t bytes[77] = {0};
    const uint64_t plain = hash_bytes(0, bytes, sizeof bytes);
    assert_int_not_equal(hash_bytes(0, bytes, sizeof bytes - 1), plain);
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] = 1 << bit % 8;
        assert_int_not_equal(hash_bytes(0, bytes, sizeof bytes), plain);
        bytes[bit / 8] = 0;
    }
}

static void count_visit(void *visits, size_t index) {
    ((int *)visits)[index]++;
}

static void a_pool_runs_each_task_once(void **state) {
    for (uint32_t threads = 1; threads <= 7; threads += 3) {
        Pool *pool = pool_create(threads);
        int visits[40] = {0};
        for (size_t run = 0; run < 400; run++) {
            pool_run(pool, run % 40, count_visit, visits);
        }
        for (int i = 0; i < 40; i++) {
            assert_int_equal(visits[i], 10 * (39 - i));
        }
        pool_destroy(pool);
    }
}

static void premultiplied_pixels_survive_a_round_trip(void **state) {
    for (uint32_t alpha = 0; alpha < 256; alpha++) {
        for (uint32_t level = 0; level <= alpha; level++) {
            const uint32_t pixel = alpha << 24 | level << 16 | (alpha - level);
            assert_int_equal(pixel_premultiply(pixel_unpremultiply(pixel)), pixel);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_archive_restores_what_it_saved),
        cmocka_unit_test(every_bit_and_the_length_change_a_hash),
        cmocka_unit_test(a_pool_runs_each_task_once),
        cmocka_unit_test(premultiplied_pixels_survive_a_round_trip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
