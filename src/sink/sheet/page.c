#include "sink/sheet/page.h"

#include <png.h>
#include <stdio.h>
#include <string.h>

#include "sink/png.h"
#include "sink/sheet/bleed.h"

// The signature and the IHDR chunk, after which our mark stands.
enum { PNG_HEAD = 33 };

static int32_t within(int32_t value, int32_t count) {
    return value < 0 ? 0 : value < count ? value : count - 1;
}

static void stamp(Picture *page, const Picture *sprite, Patch place, int32_t extrude) {
    for (int32_t y = -extrude; y < place.height + extrude; y++) {
        const uint32_t *from = patch_row(sprite, patch_whole(sprite), within(y, place.height));
        uint32_t *to = page->pixels + (size_t)(place.y + y) * (size_t)page->width + place.x;
        for (int32_t x = -extrude; x < place.width + extrude; x++) {
            to[x] = from[within(x, place.width)];
        }
    }
}

Picture sheet_page_compose(const Sheet *sheet, uint32_t page, bool premultiplied, size_t *used) {
    const SheetOptions *options = &sheet->options;
    Picture texels =
        picture_create(sheet->pages.items[page].width, sheet->pages.items[page].height);
    bool *stamped = mem_alloc(sheet->sprites.count, sizeof *stamped);
    *used = 0;
    for (size_t i = 0; i < sheet->frames.count; i++) {
        const SheetFrame *frame = &sheet->frames.items[i];
        if (frame->page == page && (!stamped[frame->sprite] || options->layout == SHEET_GRID)) {
            stamped[frame->sprite] = true;
            stamp(&texels, &sheet->sprites.items[frame->sprite].picture, frame->place,
                  options->extrude);
            *used += (size_t)(frame->place.width + 2 * options->extrude) *
                     (size_t)(frame->place.height + 2 * options->extrude);
        }
    }
    mem_free(stamped);
    if (!premultiplied) {
        for (size_t i = 0; i < (size_t)texels.width * (size_t)texels.height; i++) {
            texels.pixels[i] = pixel_unpremultiply(texels.pixels[i]);
        }
        bleed_colors(&texels);
    }
    return texels;
}

static void append_mark(uint32_t page, Bytes *out) {
    char text[48];
    const int32_t length =
        snprintf(text, sizeof text, "Comment%cpourtrait sheet, page %u", 0, page);
    png_append_chunk("tEXt", text, (size_t)length, out);
}

static uint8_t *as_rgba(const uint32_t *colors, size_t count) {
    uint8_t *bytes = mem_resize(NULL, count, 4);
    for (size_t i = 0; i < count; i++) {
        const uint32_t color = colors[i];
        const uint8_t rgba[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                                (uint8_t)(color >> 24)};
        memcpy(bytes + 4 * i, rgba, sizeof rgba);
    }
    return bytes;
}

void sheet_page_encode(const Picture *texels, uint32_t page, const SheetPalette *palette,
                       Bytes *out) {
    const size_t count = (size_t)texels->width * (size_t)texels->height;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (uint32_t)texels->width,
                       .height = (uint32_t)texels->height,
                       .format = palette ? PNG_FORMAT_RGBA_COLORMAP : PNG_FORMAT_RGBA,
                       .colormap_entries = palette ? palette->count : 0};
    uint8_t *colors = palette ? as_rgba(palette->colors, palette->count) : NULL;
    uint8_t *pixels = palette ? sheet_palette_map(palette, texels) : as_rgba(texels->pixels, count);
    // Room for pixels that do not compress at all. With it, libpng can only run out of memory.
    png_alloc_size_t size = 5 * count + 4096;
    uint8_t *file = mem_resize(NULL, size, 1);
    if (!png_image_write_to_memory(&image, file, &size, 0, pixels, 0, colors)) {
        mem_exhausted();
    }
    bytes_append(out, file, PNG_HEAD);
    append_mark(page, out);
    bytes_append(out, file + PNG_HEAD, size - PNG_HEAD);
    mem_free(file);
    mem_free(pixels);
    mem_free(colors);
}

bool sheet_page_is_ours(const char *path, uint32_t page) {
    uint8_t head[PNG_HEAD + 64] = {0};
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return false;
    }
    const size_t length = fread(head, 1, sizeof head, file);
    fclose(file);
    Bytes mark = {0};
    append_mark(page, &mark);
    const bool ours =
        length >= PNG_HEAD + mark.count && memcmp(head + PNG_HEAD, mark.items, mark.count) == 0;
    ARRAY_FREE(&mark);
    return ours;
}
