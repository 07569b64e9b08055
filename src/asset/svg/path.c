#include "asset/svg/path.h"

#include <ctype.h>
#include <string.h>

#include "geom/curve.h"

// Degrees that a curve turns in one piece. A circle's area comes out within 0.05 %.
static const double PIECE_TURN = 3;

typedef struct PathPen {
    SvgPath *path;
    Points line;  // the one being drawn
    Vec2 at;      // where it is
    Vec2 start;   // of the line
    Vec2 control; // the last one of the curve before
} PathPen;

static bool same_place(Vec2 a, Vec2 b) {
    return vec2_distance(a, b) <= 1e-9 * (1e-3 + vec2_length(a));
}

static void move_to(PathPen *pen, Vec2 to, bool close) {
    Points *points = &pen->path->lines.points;
    const size_t first = points->count;
    for (size_t i = 0; i < pen->line.count; i++) {
        if (i == 0 || !same_place(pen->line.items[i], points->items[points->count - 1])) {
            ARRAY_PUSH(points, pen->line.items[i]);
        }
    }
    LineEnd end = close ? LINE_CLOSED : LINE_OPEN;
    while (points->count > first + 1 &&
           same_place(points->items[first], points->items[points->count - 1])) {
        points->count--;
        end = close ? LINE_CLOSED : LINE_RETURNS;
    }
    // A line of no length still has its caps, but a mere move has none.
    if (pen->line.count > (close ? 0 : 1)) {
        loops_close(&pen->path->lines);
        ARRAY_PUSH(&pen->path->ends, end);
    } else {
        points->count = first;
    }
    pen->line.count = 0;
    ARRAY_PUSH(&pen->line, to);
    pen->at = pen->start = to;
}

static void line_to(PathPen *pen, Vec2 to) {
    ARRAY_PUSH(&pen->line, to);
    pen->at = to;
}

static bool is_full(const PathPen *pen) {
    return pen->line.count + pen->path->lines.points.count > SVG_MOST_POINTS;
}

static double turn_between(Vec2 a, Vec2 b) {
    return maths_degrees(maths_atan2(vec2_cross(a, b), vec2_dot(a, b)));
}

static void cubic_to(PathPen *pen, Vec2 first, Vec2 second, Vec2 to) {
    const Vec2 middle = vec2_sub(second, first), in = vec2_sub(first, pen->at),
               out = vec2_sub(to, second);
    const double turn = maths_max(fabs(turn_between(in, middle)) + fabs(turn_between(middle, out)),
                                  fabs(turn_between(in, out)));
    curve_cubic(&pen->line, first, second, to,
                (uint32_t)maths_clamp(turn / PIECE_TURN + 1, 1, 120));
    pen->at = to;
    pen->control = second;
}

static void quadratic_to(PathPen *pen, Vec2 control, Vec2 to) {
    cubic_to(pen, vec2_lerp(pen->at, control, 2.0 / 3), vec2_lerp(to, control, 2.0 / 3), to);
    pen->control = control;
}

// Worked out where the ellipse is a unit circle about the chord's middle.
static void arc_to(PathPen *pen, Vec2 radii, double tilt, bool large, bool sweep, Vec2 to) {
    const Pose frame = pose_make(vec2_lerp(pen->at, to, 0.5), tilt);
    radii = vec2(fabs(radii.x), fabs(radii.y));
    if (radii.x < 1e-12 || radii.y < 1e-12 || same_place(pen->at, to)) {
        line_to(pen, to);
        return;
    }
    const Vec2 own = pose_to_own(frame, pen->at);
    Vec2 start = vec2(own.x / radii.x, own.y / radii.y);
    const double stretch = maths_max(1, vec2_length(start));
    radii = vec2_scale(radii, stretch);
    start = vec2_scale(start, 1 / stretch);
    const double half = maths_min(vec2_length(start), 1), depth = sqrt(1 - half * half);
    const Vec2 center = vec2_scale(vec2_left(vec2_unit(start)), large == sweep ? depth : -depth);
    const double small = 2 * maths_degrees(maths_atan2(half, depth));
    const double turn = (large ? 360 - small : small) * (sweep ? 1 : -1);
    const int32_t pieces = (int32_t)ceil(fabs(turn) / PIECE_TURN - 1e-6);
    for (int32_t i = 1; i < pieces; i++) {
        const Vec2 unit =
            pose_to_world(pose_make(center, turn * i / pieces), vec2_sub(start, center));
        line_to(pen, pose_to_world(frame, vec2(unit.x * radii.x, unit.y * radii.y)));
    }
    line_to(pen, to);
}

// An arc's flags are one digit each, and need nothing between them.
static bool read_arguments(const char **text, char command, double *numbers) {
    static const char COMMANDS[] = "zhvmltsqca", COUNTS[] = "0112224467";
    const char *found = command ? strchr(COMMANDS, command) : NULL;
    for (int32_t i = 0; found && i < COUNTS[found - COMMANDS] - '0'; i++) {
        *text = svg_skip(*text);
        if (command == 'a' && (i == 3 || i == 4) && (**text == '0' || **text == '1')) {
            numbers[i] = *(*text)++ == '1';
        } else if (!svg_number(text, &numbers[i])) {
            return false;
        }
    }
    return found;
}

static void obey(PathPen *pen, char command, char before, Vec2 base, const double *n) {
    const Vec2 first = vec2_add(base, vec2(n[0], n[1])), second = vec2_add(base, vec2(n[2], n[3]));
    const bool smooth = strchr(command == 's' ? "cs" : "qt", before);
    const Vec2 mirrored = smooth ? vec2_lerp(pen->control, pen->at, 2) : pen->at;
    switch (command) {
    case 'z':
    case 'm':
        move_to(pen, command == 'z' ? pen->start : first, command == 'z');
        break;
    case 'h':
        line_to(pen, vec2(first.x, pen->at.y));
        break;
    case 'v':
        line_to(pen, vec2(pen->at.x, base.y + n[0]));
        break;
    case 'c':
        cubic_to(pen, first, second, vec2_add(base, vec2(n[4], n[5])));
        break;
    case 's':
        cubic_to(pen, mirrored, first, second);
        break;
    case 'q':
        quadratic_to(pen, first, second);
        break;
    case 't':
        quadratic_to(pen, mirrored, first);
        break;
    case 'a':
        arc_to(pen, vec2(n[0], n[1]), n[2], n[3] != 0, n[4] != 0, vec2_add(base, vec2(n[5], n[6])));
        break;
    default:
        line_to(pen, first);
    }
}

// `letter` stands before the text. Returns where it stops making sense, or NULL.
static const char *draw_data(PathPen *pen, const char *text, char letter) {
    char before = 'z';
    for (text = svg_skip(text); *text && !is_full(pen); text = svg_skip(text)) {
        const char *start = text;
        if (isalpha((uint8_t)*text)) {
            letter = *text++;
        }
        const char command = (char)tolower((uint8_t)letter);
        double numbers[7] = {0};
        if (!read_arguments(&text, command, numbers) || text == start ||
            (pen->line.count == 0 && command != 'm')) {
            return start;
        }
        obey(pen, command, before, command == letter ? pen->at : vec2(0, 0), numbers);
        before = command;
        letter = (char)(command == 'm' ? letter + ('l' - 'm') : letter);
    }
    return NULL;
}

typedef struct Lengths {
    const SvgStyle *style;
    SvgScale scale;
    const char *fault; // a value that is no length
} Lengths;

static double length_of(Lengths *lengths, const char *text, double whole, double otherwise) {
    if (text && text[0] && strcmp(text, "auto") != 0 &&
        !svg_length(text, whole, lengths->scale.em, &otherwise)) {
        lengths->fault = text;
    }
    return otherwise;
}

// The property after `x` is its upright twin.
static Vec2 pair_of(Lengths *lengths, SvgProperty x, double otherwise) {
    const char *const *values = &lengths->style->values[x];
    const double across = length_of(lengths, values[0], lengths->scale.whole.x, otherwise);
    return vec2(across, length_of(lengths, values[1], lengths->scale.whole.y, otherwise));
}

static Vec2 end_of(Lengths *lengths, const SvgElement *line, const char *x, const char *y) {
    const double across = length_of(lengths, svg_attribute(line, x), lengths->scale.whole.x, 0);
    return vec2(across, length_of(lengths, svg_attribute(line, y), lengths->scale.whole.y, 0));
}

// One that is left out is as the other.
static Vec2 radii_of(Lengths *lengths) {
    const Vec2 given = pair_of(lengths, SVG_RX, -1);
    return vec2(maths_max(given.x < 0 ? given.y : given.x, 0),
                maths_max(given.y < 0 ? given.x : given.y, 0));
}

static void draw_rounded(PathPen *pen, Vec2 corner, Vec2 size, Vec2 radii) {
    if (size.x <= 0 || size.y <= 0) {
        return;
    }
    radii = vec2(maths_min(radii.x, size.x / 2), maths_min(radii.y, size.y / 2));
    radii = radii.x > 0 && radii.y > 0 ? radii : vec2(0, 0);
    const Vec2 low = vec2_add(corner, radii), high = vec2_sub(vec2_add(corner, size), radii);
    const Vec2 centers[] = {high, {low.x, high.y}, low, {high.x, low.y}};
    for (int32_t i = 0; i < 4; i++) {
        curve_arc(&pen->line, centers[i], radii, 90 * i, 90 * (i + 1),
                  radii.x > 0 ? (uint32_t)(90 / PIECE_TURN) : 1);
    }
}

// CSS writes a path's data as path("...").
static const char *draw_path(PathPen *pen, const char *data) {
    if (strncmp(data, "path(", 5) != 0) {
        return strcmp(data, "none") != 0 ? draw_data(pen, data, '\0') : NULL;
    }
    const char *inner = data + 5 + strspn(data + 5, SVG_SPACES "\"'");
    const char *rest = draw_data(pen, inner, '\0');
    return rest && strchr("\"'", *rest) ? NULL : rest;
}

static const char *draw_shape(PathPen *pen, const SvgElement *element, Lengths *lengths) {
    const char *const *values = lengths->style->values;
    if (svg_is(element, "rect image foreignObject")) {
        const Vec2 corner = pair_of(lengths, SVG_X, 0), radii = radii_of(lengths);
        draw_rounded(pen, corner, pair_of(lengths, SVG_WIDTH, 0), radii);
    } else if (svg_is(element, "circle ellipse")) {
        const double radius = length_of(lengths, values[SVG_R], svg_diagonal(lengths->scale), 0);
        const Vec2 radii = svg_is(element, "circle") ? vec2(radius, radius) : radii_of(lengths);
        draw_rounded(pen, vec2_sub(pair_of(lengths, SVG_CX, 0), radii), vec2_scale(radii, 2),
                     radii);
    } else if (svg_is(element, "line")) {
        move_to(pen, end_of(lengths, element, "x1", "y1"), false);
        line_to(pen, end_of(lengths, element, "x2", "y2"));
    } else if (svg_is(element, "polygon polyline")) {
        const char *points = svg_attribute(element, "points");
        return points ? draw_data(pen, points, 'M') : NULL;
    } else if (values[SVG_D]) {
        return draw_path(pen, values[SVG_D]);
    }
    return lengths->fault;
}

bool svg_path_read(const SvgDocument *document, const SvgElement *element, const SvgStyle *style,
                   SvgScale scale, SvgPath *path, Error *error) {
    path->lines.points.count = path->lines.ends.count = path->ends.count = 0;
    PathPen pen = {.path = path};
    const bool closed = !svg_is(element, "path line polyline");
    const char *fault = draw_shape(&pen, element, &(Lengths){style, scale, NULL});
    const bool full = is_full(&pen);
    move_to(&pen, pen.at, closed);
    ARRAY_FREE(&pen.line);
    if (full) {
        return svg_error(document, element->line, error,
                         "this is past the limit of 200,000 points");
    }
    return !fault || svg_error(document, element->line, error,
                               "this <%s> makes no sense at '%.24s'", element->name, fault);
}

void svg_path_free(SvgPath *path) {
    loops_free(&path->lines);
    ARRAY_FREE(&path->ends);
}
