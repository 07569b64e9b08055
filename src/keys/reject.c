// Messages for a value that a key does not take.
#include "keys/hints.h"
#include "keys/table.h"

const char *key_expects(const Key *key) {
    return key->type->about ? key->type->about
                            : (key->measure ? key->measure : &MEASURE_PLAIN)->noun;
}

const char *key_unit(const Key *key) {
    return key->measure && key->measure->unit_count > 0 ? key->measure->units[0].name : "";
}

bool key_reject(Reader *reader, const char *name, const Node *node, const char *expected) {
    Report *report = reader->report;
    if (node->kind == NODE_BROKEN || (report->errors > 0 && report_is_full(report))) {
        return false;
    }
    const char *hint = hint_for_value(node);
    if (node->kind == NODE_EMPTY || node->kind == NODE_NULL) {
        return report_error(report, node->span, "'%s' has no value%s%s", name,
                            hint[0] ? hint : "; give it ", hint[0] ? "" : expected);
    }
    const char *found = node->kind == NODE_MAP ? "a map"
                        : node->kind == NODE_LIST
                            ? arena_format(&report->arena, "a list of %u", node->count)
                            : arena_format(&report->arena, "'%.80s'", node->text);
    return report_error(report, node->span, "'%s' must be %s, not %s%s", name, expected, found,
                        hint);
}

bool key_reject_word(Reader *reader, const Node *node, const char *noun,
                     const Suggestion *suggestion, const char *otherwise) {
    const char *hint = hint_for_value(node);
    if (!hint[0]) {
        hint = suggestion->best ? suggestion_text(&reader->report->arena, suggestion) : otherwise;
    }
    return report_error(reader->report, node->span, "there is no %s '%.80s'%s", noun, node->text,
                        hint);
}

bool key_check_range(Reader *reader, const Key *key, const Node *node, double value) {
    const bool given = key->range.low != 0 || key->range.high != 0;
    const KeyRange range = given ? key->range : (KeyRange){-KEY_HUGE, KEY_HUGE, false};
    const bool low = range.open ? value <= range.low : value < range.low;
    if (!low && value <= range.high) {
        return true;
    }
    Report *report = reader->report;
    const char *unit = key_unit(key);
    const char *bound = arena_format(&report->arena, "%s%s%s",
                                     quantity_text(&report->arena, low ? range.low : range.high),
                                     unit[0] ? " " : "", unit);
    if (low) {
        return report_error(report, node->span, "'%s' must be %s %s, not %s", key->name,
                            range.open ? "more than" : "at least", bound, node->text);
    }
    return report_error(report, node->span, "'%s' is %s, past the limit of %s", key->name,
                        node->text, bound);
}
