#include "render/preview.h"

#include <inttypes.h>

#include "draw/raster/canvas.h"
#include "draw/raster/glyph.h"
#include "sink/png.h"
#include "sink/signature.h"

// In pixels.
enum {
    PICTURE_AREA = 416 * 234,
    LONGEST_SIDE = 640,
    NARROWEST_CARD = 176,
    MARGIN = 28,
    GAP = 16,
    HEADER = 76,
    CAPTION = 34,
    CORNER = 9,
    CHEQUER = 10,
};

enum {
    PAGE_COLOR = 0x0e1015,
    CARD_COLOR = 0x1d212b,
    TEXT_COLOR = 0xf1f3f8,
    FAINT_COLOR = 0x8b93a7,
    ACCENT_COLOR = 0x4da8ff,
};

typedef struct Preview {
    Sink sink;
    const Scene *scene;
    int32_t columns, card_width, card_height;
    Picture page;
    cairo_t *cairo;
} Preview;

static void set_color(cairo_t *cairo, uint32_t rrggbb) {
    const Color color = color_rgb(rrggbb);
    cairo_set_source_rgb(cairo, color.r, color.g, color.b);
}

static void fill_box(cairo_t *cairo, uint32_t rrggbb, Vec2 corner, double width, double height) {
    set_color(cairo, rrggbb);
    cairo_rectangle(cairo, corner.x, corner.y, width, height);
    cairo_fill(cairo);
}

// Draws the text with its baseline at `at`, and frees it.
static void put_text(cairo_t *cairo, char *text, Vec2 at, double anchor, double size,
                     uint32_t rrggbb) {
    cairo_save(cairo);
    cairo_set_matrix(cairo, &(cairo_matrix_t){1, 0, 0, -1, at.x, at.y});
    glyph_label_path(cairo, (ShortText){.utf8 = text, .anchor = {anchor, 1}, .size = size});
    set_color(cairo, rrggbb);
    cairo_fill(cairo);
    cairo_restore(cairo);
    mem_free(text);
}

static void clip_to_card(cairo_t *cairo, Vec2 corner, double width, double height) {
    const double left = corner.x + CORNER;
    const double right = corner.x + width - CORNER;
    const double top = corner.y + CORNER;
    const double bottom = corner.y + height - CORNER;
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, right, bottom, CORNER, 0, MATHS_PI / 2);
    cairo_arc(cairo, left, bottom, CORNER, MATHS_PI / 2, MATHS_PI);
    cairo_arc(cairo, left, top, CORNER, MATHS_PI, 1.5 * MATHS_PI);
    cairo_arc(cairo, right, top, CORNER, 1.5 * MATHS_PI, MATHS_TAU);
    cairo_clip(cairo);
}

// Over a chequered ground, where it is transparent.
static void paint_picture(cairo_t *cairo, const Picture *picture, Vec2 corner) {
    if (!patch_is_opaque(picture, patch_whole(picture))) {
        for (int32_t y = 0; y < picture->height; y += CHEQUER) {
            for (int32_t x = 0; x < picture->width; x += CHEQUER) {
                fill_box(cairo, (x + y) / CHEQUER % 2 ? 0x3a3f4b : 0x474d5b,
                         vec2_add(corner, vec2(x, y)), maths_min(CHEQUER, picture->width - x),
                         maths_min(CHEQUER, picture->height - y));
            }
        }
    }
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((uint8_t *)picture->pixels, CAIRO_FORMAT_ARGB32,
                                            picture->width, picture->height, picture->width * 4);
    cairo_set_source_surface(cairo, surface, corner.x, corner.y);
    cairo_paint(cairo);
    set_color(cairo, PAGE_COLOR); // lets go of the pixels
    cairo_surface_destroy(surface);
}

static bool draw_card(Sink *sink, const SinkInput *input, const Bytes *prepared, Error *error) {
    (void)prepared;
    (void)error;
    const Preview *preview = (Preview *)sink;
    cairo_t *cairo = preview->cairo;
    const Picture *picture = input->picture;
    const int32_t column = (int32_t)input->index % preview->columns;
    const int32_t row = (int32_t)input->index / preview->columns;
    const double width = preview->card_width;
    const Vec2 corner = vec2(MARGIN + column * (preview->card_width + GAP),
                             HEADER + row * (preview->card_height + GAP));
    const Vec2 caption = vec2(corner.x, corner.y + picture->height);
    const Moment moment = input->moment;

    cairo_save(cairo);
    clip_to_card(cairo, corner, width, preview->card_height);
    fill_box(cairo, CARD_COLOR, corner, width, preview->card_height);
    paint_picture(cairo, picture, vec2(corner.x + floor((width - picture->width) / 2), corner.y));
    const double share = moment.video_time / scene_video_duration(preview->scene);
    fill_box(cairo, ACCENT_COLOR, caption, round(share * width), 2);
    cairo_restore(cairo);

    put_text(cairo, mem_format("%.2f s", moment.video_time), vec2_add(caption, vec2(12, 23)), 0, 15,
             TEXT_COLOR);
    if (!moment.between) {
        put_text(cairo, mem_format("frame %" PRId64, moment.number),
                 vec2_add(caption, vec2(width - 12, 23)), 1, 13, FAINT_COLOR);
    }
    return true;
}

static void draw_header(const Preview *preview) {
    const Scene *scene = preview->scene;
    char *facts = mem_format("%d × %d  ·  %.5g fps  ·  %.4g s  ·  %" PRId64 " frames", scene->width,
                             scene->height, (double)scene->fps.numerator / scene->fps.denominator,
                             scene_video_duration(scene), scene_frame_count(scene));
    const double room = preview->page.width - 2 * MARGIN - label_width(facts, 15) - GAP;
    const double size = 26 * maths_clamp(room / maths_max(label_width(scene->name, 26), 1), 0.4, 1);
    put_text(preview->cairo, mem_format("%s", scene->name), vec2(MARGIN, 50), 0, size, TEXT_COLOR);
    put_text(preview->cairo, facts, vec2(preview->page.width - MARGIN, 50), 1, 15, FAINT_COLOR);
}

static bool finish(Sink *sink, Error *error) {
    const Preview *preview = (Preview *)sink;
    draw_header(preview);
    const cairo_status_t status = cairo_status(preview->cairo);
    if (status) {
        return error_set(error, ERROR_SYSTEM, "cannot draw the preview: %s",
                         cairo_status_to_string(status));
    }
    return picture_save_png(&preview->page, sink->settings.path, error);
}

static void destroy(Sink *sink) {
    Preview *preview = (Preview *)sink;
    cairo_destroy(preview->cairo);
    picture_free(&preview->page);
}

static void lay_out(Preview *preview, Job *job) {
    const double width = job->painter.width;
    const double height = job->painter.height;
    const double scale =
        maths_min(sqrt(PICTURE_AREA / (width * height)), LONGEST_SIDE / maths_max(width, height));
    job->painter.width = (int32_t)maths_max(round(width * scale), 1);
    job->painter.height = (int32_t)maths_max(round(height * scale), 1);
    preview->card_width = job->painter.width > NARROWEST_CARD ? job->painter.width : NARROWEST_CARD;
    preview->card_height = job->painter.height + CAPTION;
    preview->columns = width > 2.5 * height ? 3 : width >= height ? 4 : 6;
    const int32_t rows = ((int32_t)job->moments.count + preview->columns - 1) / preview->columns;
    preview->page =
        picture_create(2 * MARGIN + preview->columns * (preview->card_width + GAP) - GAP,
                       HEADER + rows * (preview->card_height + GAP) - GAP + MARGIN);
}

bool preview_write(Job job, const char *path, Error *error) {
    static const SinkMethods METHODS = {.write = draw_card, .finish = finish, .destroy = destroy};
    Preview preview = {.sink = {&METHODS, {.path = path}}, .scene = job.scene};
    lay_out(&preview, &job);
    preview.cairo = canvas_open(&preview.page);
    fill_box(preview.cairo, PAGE_COLOR, vec2(0, 0), preview.page.width, preview.page.height);
    Sink *sink = &preview.sink;
    const bool done = pipeline_run(&job, &sink, 1, error);
    sink_destroy(sink);
    return done;
}

bool preview_is_ours(const char *path, const void *context) {
    (void)context;
    return signature_png_starts_with(path, PAGE_COLOR);
}
