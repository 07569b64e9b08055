#include "golden/report/reports.h"

#include <sys/stat.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/ownership.h"
#include "golden/report/junit.h"
#include "golden/report/page.h"
#include "golden/report/results_json.h"

typedef enum Form { FORM_PAGE, FORM_JUNIT, FORM_JSON, FORM_COUNT } Form;

static bool is_ours(const char *path, const void *form) {
    static bool (*const RECOGNIZE[])(const char *) = {page_is_ours, junit_is_ours,
                                                      results_json_is_ours};
    return RECOGNIZE[*(const Form *)form](path);
}

// Or NULL. The caller frees it.
static char *path_of(const Reports *reports, Form form) {
    if (form == FORM_PAGE) {
        return reports->page ? folder_join(reports->page, REPORTS_PAGE) : NULL;
    }
    const char *path = form == FORM_JUNIT ? reports->junit : reports->json;
    return path ? mem_format("%s", path) : NULL;
}

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

// By any link.
static bool holds_ours(const char *path, Form form) {
    char *target = folder_resolve(path);
    const bool ours = ownership_may_remove(target, (Title){.is_ours = is_ours, .context = &form});
    mem_free(target);
    return ours;
}

bool reports_displace(const Reports *reports) {
    return (reports->junit && exists(reports->junit) && !holds_ours(reports->junit, FORM_JUNIT)) ||
           (reports->json && exists(reports->json) && !holds_ours(reports->json, FORM_JSON));
}

// To name a file is not enough: in `--junit *.yaml`, the shell names a scene.
static bool is_replaceable(const char *path, const void *context) {
    const Form form = *(const Form *)context;
    struct stat status;
    return is_ours(path, context) || (form == FORM_JUNIT && junit_is_any(path)) ||
           (form != FORM_PAGE && stat(path, &status) == 0 && status.st_size == 0);
}

bool reports_claim(const Reports *reports, Error *error) {
    bool fine = true;
    for (Form form = 0; form < FORM_COUNT && fine; form++) {
        char *path = path_of(reports, form);
        const Title title = {.is_ours = is_replaceable, .context = &form};
        fine = !path || ownership_claim(path, title, error);
        mem_free(path);
    }
    return fine;
}

static bool publish(Form form, const char *path, const Results *results, Error *error) {
    Text text = {0};
    if (form == FORM_JSON) {
        results_json_compose(results, path, &text);
    } else {
        (form == FORM_PAGE ? page_compose : junit_compose)(results, &text);
    }
    const bool written = file_write(path, text.items, text.count, error);
    if (!written) {
        ownership_remove(path, (Title){.is_ours = is_ours, .context = &form}, &(Error){0});
    }
    ARRAY_FREE(&text);
    return written;
}

bool reports_publish(const Reports *reports, const Results *results, Error *error) {
    bool written = true;
    for (Form form = 0; form < FORM_COUNT && written; form++) {
        char *path = path_of(reports, form);
        written = !path || publish(form, path, results, error);
        mem_free(path);
    }
    return written;
}

void reports_retract(const Reports *reports, const Results *results, bool create) {
    for (Form form = 0; form < FORM_COUNT; form++) {
        char *path = path_of(reports, form);
        if (path && (exists(path) ? holds_ours(path, form) : create)) {
            publish(form, path, results, &(Error){0});
        }
        mem_free(path);
    }
}
