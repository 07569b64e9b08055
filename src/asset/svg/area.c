#include "asset/svg/area.h"

#include <string.h>

#include "asset/svg/path.h"
#include "asset/svg/style.h"
#include "asset/svg/values.h"
#include "geom/overlay.h"

enum { MOST_BYTES_READ = 32 << 20, MOST_OVERLAY_WORK = 100000000 };
static const double FARTHEST = 1e7; // cm

// What an element inherits.
typedef struct SvgContext {
    Affine map; // to cm
    Vec2 viewport;
    SvgStyle style;
} SvgContext;

// One element's loops.
typedef struct PaintedArea {
    Loops loops;
    bool even_odd, open;
} PaintedArea;

typedef struct Walker {
    const SvgDocument *document;
    const SvgElement *part;
    Unfilled unfilled;
    Drawing *drawing;
    ARRAY(PaintedArea) patches;
    SvgPath path;
    size_t points, work;
    Error *error;
} Walker;

static bool is_one_of(const SvgElement *element, const char *names) {
    const size_t length = strlen(element->name);
    for (const char *at = names; *at; at += strspn(at, " ")) {
        const size_t word = strcspn(at, " ");
        if (word == length && strncmp(at, element->name, length) == 0) {
            return true;
        }
        at += word;
    }
    return false;
}

static Vec2 pair_of(const SvgElement *element, const char *x, const char *y, Vec2 whole,
                    Vec2 otherwise) {
    svg_length(svg_attribute(element, x), whole.x, &otherwise.x);
    svg_length(svg_attribute(element, y), whole.y, &otherwise.y);
    return otherwise;
}

// Turns the context of an element's parent into its own.
static bool enter(Walker *walker, const SvgElement *element, SvgContext *context) {
    context->style = svg_style(walker->document, element, context->style, &walker->work);
    if (walker->work > MOST_BYTES_READ) {
        return svg_error(walker->document, element->line, walker->error,
                         "with each <use> and style written out, this is past the limit of 32 MB");
    }
    const char *transform = svg_attribute(element, "transform");
    Affine own = AFFINE_IDENTITY;
    if (transform && !svg_transform(transform, &own)) {
        return svg_error(walker->document, element->line, walker->error,
                         "the transform '%.60s' makes no sense", transform);
    }
    if (element->parent && is_one_of(element, "use svg")) {
        const Vec2 corner = pair_of(element, "x", "y", context->viewport, vec2(0, 0));
        own.origin = affine_apply(own, corner);
    }
    const SvgElement *used = svg_used(walker->document, element);
    if (element->parent &&
        (is_one_of(element, "svg symbol") || (used && is_one_of(used, "svg symbol")))) {
        context->viewport =
            pair_of(element, "width", "height", context->viewport, context->viewport);
    }
    if (is_one_of(element, "svg symbol")) {
        own = affine_chain(own, svg_view(element, &context->viewport));
    }
    context->map = affine_chain(context->map, own);
    return true;
}

static bool add_patch(Walker *walker, const SvgElement *element, const SvgContext *context) {
    SvgPath *path = &walker->path;
    const SvgStyle *style = &context->style;
    const bool filled = style->filled && strcmp(element->name, "line") != 0;
    PaintedArea patch = {.even_odd = style->even_odd || !filled,
                         .open = path->closed.count == 1 && !path->closed.items[0]};
    if (!filled && walker->unfilled == UNFILLED_IS_STROKE) {
        for (size_t i = 0; i < path->closed.count && style->stroked && style->stroke.width > 0;
             i++) {
            stroke_outline(loops_get(&path->lines, i), path->closed.items[i], style->stroke,
                           &patch.loops);
        }
        patch.even_odd = patch.open = false;
    } else if (filled || style->stroked || element == walker->part) {
        patch.loops = path->lines;
        path->lines = (Loops){0};
    }
    bool near = true;
    for (size_t i = 0; i < patch.loops.points.count; i++) {
        Vec2 *point = &patch.loops.points.items[i];
        *point = affine_apply(context->map, *point);
        near = near && fabs(point->x) < FARTHEST && fabs(point->y) < FARTHEST;
    }
    walker->points += patch.loops.points.count + path->lines.points.count;
    if (patch.loops.ends.count > 0) {
        ARRAY_PUSH(&walker->patches, patch);
    } else {
        loops_free(&patch.loops);
    }
    return (near && walker->points <= SVG_MOST_POINTS) ||
           svg_error(walker->document, element->line, walker->error, "this is past the limit of %s",
                     near ? "200,000 points" : "100 km from the page");
}

static bool walk(Walker *walker, const SvgElement *element, SvgContext context, bool used) {
    const bool chosen = element == walker->part;
    const bool group =
        is_one_of(element, used || chosen ? "svg g a switch symbol" : "svg g a switch");
    const bool shape = is_one_of(element, "path rect circle ellipse line polyline polygon");
    if (!group && !shape && !is_one_of(element, "use text image flowRoot")) {
        return true;
    }
    if (!enter(walker, element, &context)) {
        return false;
    }
    context.style.hidden = context.style.hidden && !chosen;
    if ((context.style.removed && !chosen) || (context.style.hidden && shape)) {
        return true;
    }
    if (shape) {
        return svg_path_read(walker->document, element, context.viewport, &walker->path,
                             walker->error) &&
               add_patch(walker, element, &context);
    }
    if (is_one_of(element, "use")) {
        const SvgElement *target = svg_used(walker->document, element);
        return !target || walk(walker, target, context, true);
    }
    if (!group) {
        walker->drawing->ignored = is_one_of(element, "image") ? "a picture" : "text";
    }
    for (const SvgElement *child = element->child; child && group; child = child->next) {
        if (!walk(walker, child, context, false)) {
            return false;
        }
    }
    return true;
}

static bool enter_ancestors(Walker *walker, const SvgElement *element, SvgContext *context) {
    return !element->parent || (enter_ancestors(walker, element->parent, context) &&
                                enter(walker, element->parent, context));
}

// Figma saves a frame's colour as a rectangle behind all else.
static bool is_backdrop(const PaintedArea *patch, Box page) {
    const Outline loop = loops_get(&patch->loops, 0);
    const Vec2 size = box_size(page);
    const Box covered = box_intersection(outline_bounds(loop), page);
    return patch->loops.points.count == 4 && !box_is_empty(covered) && size.x * size.y > 0 &&
           maths_min(fabs(outline_area(loop)), box_size(covered).x * box_size(covered).y) >
               0.999 * size.x * size.y;
}

static bool join_patches(Walker *walker) {
    Drawing *drawing = walker->drawing;
    const PaintedArea *patches = walker->patches.items;
    size_t count = walker->patches.count;
    while (count > 1 && is_backdrop(patches, drawing->page)) {
        patches++;
        count--;
    }
    if (count == 1 && patches->open) {
        points_append(&drawing->line, loops_get(&patches->loops, 0));
    }
    Box bounds = box_empty();
    for (size_t i = 0; i < count; i++) {
        bounds = box_union(bounds, outline_bounds(outline_of(&patches[i].loops.points)));
    }
    if (box_size(drawing->page).x * box_size(drawing->page).y == 0 && count > 0) {
        drawing->page = bounds;
    }
    Overlay overlay = overlay_create(bounds, MOST_OVERLAY_WORK);
    drawing->precision = 4 * overlay.step;
    Loops all = {0};
    bool good = true;
    for (size_t i = 0; i < count && good; i++) {
        good = overlay_fill(&overlay, &patches[i].loops, patches[i].even_odd, &all);
    }
    good = good && overlay_fill(&overlay, &all, false, &drawing->area);
    loops_free(&all);
    return good || error_set(walker->error, ERROR_INPUT,
                             "the shapes in '%s' are past the limit of how often they may cross; "
                             "simplify them",
                             walker->document->path);
}

bool svg_area(const SvgDocument *document, const SvgElement *part, Unfilled unfilled,
              Drawing *drawing, Error *error) {
    const Vec2 page = svg_page_size(document);
    drawing->page = (Box){{0, 0}, vec2_scale(page, SVG_CM_PER_PIXEL)};
    SvgContext context = {
        {{SVG_CM_PER_PIXEL, 0}, {0, -SVG_CM_PER_PIXEL}, {0, drawing->page.high.y}},
        page,
        SVG_INITIAL_STYLE};
    Walker walker = {document, part, unfilled, drawing, .error = error};
    const SvgElement *top = part ? part : document->root;
    const bool good = enter_ancestors(&walker, top, &context) &&
                      walk(&walker, top, context, false) && join_patches(&walker);
    for (size_t i = 0; i < walker.patches.count; i++) {
        loops_free(&walker.patches.items[i].loops);
    }
    ARRAY_FREE(&walker.patches);
    svg_path_free(&walker.path);
    return good;
}
