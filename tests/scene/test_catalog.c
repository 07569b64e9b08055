// The key tables, and the reference that is made from them.
#include <string.h>

#include "scene/catalog/catalog.h"
#include "support/sandbox.h"

static void the_reference_is_current(void **state) {
    Text reference = {0};
    catalog_reference(&reference);
    const bool current =
        !strcmp(sandbox_read(PROJECT_DIR "/docs/reference.md", NULL), reference.items);
    ARRAY_FREE(&reference);
    if (!current) {
        fail_msg("docs/reference.md is out of date; run ./run reference");
    }
}

static void check_rows(const KeyTable *whole, const KeyTable *table) {
    for (size_t i = 0; i < table->count; i++) {
        const Key *key = &table->keys[i];
        if (!key->name) {
            check_rows(whole, key->table);
            continue;
        }
        const size_t size = key->keyframed ? sizeof(Track) : key->type->size;
        if (table_find(whole, key->name) != key || !key->about || (size > 0 && size != key->size) ||
            (key->table && !key->table->name)) {
            fail_msg("%s.%s is there twice, has no meaning, has a nameless table, or does not fit "
                     "its field",
                     whole->name, key->name);
        }
    }
}

static void every_key_is_described_once_and_fits_its_field(void **state) {
    KeyTables tables = catalog_tables();
    for (size_t i = 0; i < tables.count; i++) {
        check_rows(tables.items[i], tables.items[i]);
        for (size_t k = 0; k < i; k++) {
            assert_string_not_equal(tables.items[i]->name, tables.items[k]->name);
        }
    }
    ARRAY_FREE(&tables);
}

static void the_schema_defines_all_that_it_refers_to(void **state) {
    const char *schema = sandbox_expect(0, "pourtrait schema").out;
    size_t count = 0;
    for (const char *at = schema; (at = strstr(at, "#/definitions/")); count++) {
        at += strlen("#/definitions/");
        assert_contains(schema, sandbox_format("\n    \"%.*s\": {", (int)strcspn(at, "\""), at));
    }
    assert_true(count > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(the_reference_is_current),
        sandbox_test(every_key_is_described_once_and_fits_its_field),
        sandbox_test(the_schema_defines_all_that_it_refers_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
