#include "asset/svg/values.h"

#include <string.h>

#include "asset/svg/style.h"
#include "base/decimal.h"

Affine affine_chain(Affine outer, Affine inner) {
    const Affine turn = {outer.x, outer.y, {0, 0}};
    return (Affine){affine_apply(turn, inner.x), affine_apply(turn, inner.y),
                    affine_apply(outer, inner.origin)};
}

const char *svg_skip(const char *text) {
    return text + strspn(text, SVG_SPACES ",");
}

bool svg_number(const char **text, double *number) {
    *text = svg_skip(*text);
    return decimal_scan(text, number) && fabs(*number) < 1e15;
}

bool svg_length(const char *text, double whole, double *length) {
    const struct {
        const char *name;
        double times, over;
    } units[] = {{"", 1, 1},    {"px", 1, 1}, {"mm", 960, 254}, {"cm", 9600, 254},
                 {"in", 96, 1}, {"pt", 4, 3}, {"pc", 16, 1},    {"q", 240, 254},
                 {"em", 16, 1}, {"ex", 8, 1}, {"%", whole, 100}};
    double number = 0;
    if (!text || !svg_number(&text, &number)) {
        return false;
    }
    const size_t size = strcspn(text, SVG_SPACES "!");
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strlen(units[i].name) == size && strncasecmp(text, units[i].name, size) == 0) {
            *length = number * units[i].times / units[i].over;
            return true;
        }
    }
    return false;
}

static Affine shift(Vec2 by) {
    return (Affine){{1, 0}, {0, 1}, by};
}

static bool one_transform(const char *name, const double *n, size_t count, Affine *map) {
    Vec2 turn;
    maths_sincos_degrees(n[0], &turn.y, &turn.x);
    if (strncmp(name, "matrix", 6) == 0 && count == 6) {
        *map = (Affine){{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
    } else if (strncmp(name, "translate", 9) == 0 && count <= 2) {
        *map = shift(vec2(n[0], n[1]));
    } else if (strncmp(name, "scale", 5) == 0 && count <= 2) {
        *map = (Affine){{n[0], 0}, {0, n[count - 1]}, {0, 0}};
    } else if (strncmp(name, "rotate", 6) == 0 && (count == 1 || count == 3)) {
        *map =
            affine_chain((Affine){turn, vec2_left(turn), {n[1], n[2]}}, shift(vec2(-n[1], -n[2])));
    } else if (strncmp(name, "skewX", 5) == 0 && count == 1) {
        *map = (Affine){{1, 0}, {turn.y / turn.x, 1}, {0, 0}};
    } else if (strncmp(name, "skewY", 5) == 0 && count == 1) {
        *map = (Affine){{1, turn.y / turn.x}, {0, 1}, {0, 0}};
    } else {
        return false;
    }
    return true;
}

bool svg_transform(const char *text, Affine *map) {
    *map = AFFINE_IDENTITY;
    for (text = svg_skip(text); *text && strcmp(text, "none") != 0; text = svg_skip(text + 1)) {
        const char *name = text;
        text += strcspn(text, "(");
        text += *text == '(';
        double numbers[6] = {0};
        size_t count = 0;
        while (count < COUNT_OF(numbers) && *svg_skip(text) != ')') {
            if (!svg_number(&text, &numbers[count++])) {
                return false;
            }
        }
        text = svg_skip(text);
        Affine one;
        if (*text != ')' || count == 0 || !one_transform(name, numbers, count, &one)) {
            return false;
        }
        *map = affine_chain(*map, one);
    }
    return true;
}

static bool view_box(const SvgElement *element, Vec2 *corner, Vec2 *size) {
    const char *text = svg_attribute(element, "viewBox");
    return text && svg_number(&text, &corner->x) && svg_number(&text, &corner->y) &&
           svg_number(&text, &size->x) && svg_number(&text, &size->y) && size->x > 1e-9 &&
           size->y > 1e-9;
}

Affine svg_view(const SvgElement *element, Vec2 *size) {
    Vec2 corner, box;
    if (!view_box(element, &corner, &box)) {
        return AFFINE_IDENTITY;
    }
    const char *given = svg_attribute(element, "preserveAspectRatio"), *fit = given ? given : "";
    Vec2 scale = vec2(size->x / box.x, size->y / box.y);
    if (!strstr(fit, "none")) {
        scale.x = scale.y =
            strstr(fit, "slice") ? maths_max(scale.x, scale.y) : maths_min(scale.x, scale.y);
    }
    const Vec2 share = vec2(strstr(fit, "xMin")   ? 0
                            : strstr(fit, "xMax") ? 1
                                                  : 0.5,
                            strstr(fit, "YMin")   ? 0
                            : strstr(fit, "YMax") ? 1
                                                  : 0.5);
    const Vec2 origin = vec2((size->x - box.x * scale.x) * share.x - corner.x * scale.x,
                             (size->y - box.y * scale.y) * share.y - corner.y * scale.y);
    *size = box;
    return (Affine){{scale.x, 0}, {0, scale.y}, origin};
}

Vec2 svg_page_size(const SvgDocument *document) {
    Vec2 size = {0}, corner, box;
    svg_length(svg_attribute(document->root, "width"), 0, &size.x);
    svg_length(svg_attribute(document->root, "height"), 0, &size.y);
    size = vec2(maths_max(size.x, 0), maths_max(size.y, 0));
    if (!view_box(document->root, &corner, &box)) {
        return size;
    }
    if (size.x == 0 && size.y == 0) {
        return box;
    }
    return vec2(size.x > 0 ? size.x : size.y * box.x / box.y,
                size.y > 0 ? size.y : size.x * box.y / box.x);
}
