#include "compare/straight.h"

#include <png.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "compare/plain_png.h"

static const size_t MOST_FILE_BYTES = (size_t)2 << 30;

typedef struct Reading {
    Bytes file;
    size_t next;
    png_structp png;
    png_infop info;
    Picture picture;
    uint8_t *deep; // the pixels of a 16-bit file
    char cause[200];
} Reading;

static void on_error(png_structp png, png_const_charp message) {
    Reading *reading = png_get_error_ptr(png);
    snprintf(reading->cause, sizeof reading->cause, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void on_read(png_structp png, png_bytep bytes, size_t count) {
    Reading *reading = png_get_io_ptr(png);
    if (count > reading->file.count - reading->next) {
        png_error(png, "it is cut short");
    }
    memcpy(bytes, reading->file.items + reading->next, count);
    reading->next += count;
}

static void read_pixels(Reading *reading) {
    png_structp png = reading->png;
    png_read_info(png, reading->info);
    const size_t width = png_get_image_width(png, reading->info);
    const size_t height = png_get_image_height(png, reading->info);
    if (width > PLAIN_PNG_LONGEST_SIDE || height > PLAIN_PNG_LONGEST_SIDE) {
        png_error(png, "it is past the limit of 16,384 pixels a side");
    }
    const size_t depth = png_get_bit_depth(png, reading->info) == 16 ? 2 : 1;
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_bgr(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    const int32_t passes = png_set_interlace_handling(png);
    png_read_update_info(png, reading->info);
    reading->picture = picture_create((int32_t)width, (int32_t)height);
    uint8_t *levels = (uint8_t *)reading->picture.pixels;
    reading->deep = depth == 2 ? mem_alloc(width * height, 8) : NULL;
    for (size_t row = 0; row < height * (size_t)passes; row++) {
        png_read_row(
            png, (reading->deep ? reading->deep : levels) + row % height * width * 4 * depth, NULL);
    }
    png_read_end(png, NULL);
    for (size_t i = 0; reading->deep && i < width * height * 4; i++) {
        if (reading->deep[2 * i] != reading->deep[2 * i + 1]) {
            png_error(png, "it has 16 bits a channel, and only 8 can be compared");
        }
        levels[i] = reading->deep[2 * i];
    }
}

static bool read_any(Reading *reading) {
    reading->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reading, on_error, on_warning);
    reading->info = png_create_info_struct(reading->png);
    if (!reading->info) {
        mem_exhausted();
    }
    if (setjmp(png_jmpbuf(reading->png)) != 0) {
        return false;
    }
    static const char POINTER[] = "version https://git-lfs";
    if (strncmp((const char *)reading->file.items, POINTER, strlen(POINTER)) == 0) {
        png_error(reading->png, "it is a Git LFS pointer; run 'git lfs pull'");
    }
    if (png_sig_cmp(reading->file.items, 0, reading->file.count) != 0) {
        png_error(reading->png, "it is not a PNG file");
    }
    png_set_read_fn(reading->png, reading, on_read);
    read_pixels(reading);
    return true;
}

bool straight_read(const char *path, Picture *picture, Error *error) {
    Reading reading = {0};
    bool read = file_read(path, MOST_FILE_BYTES, &reading.file, error);
    if (read && !plain_png_decode(&reading.file, &reading.picture) && !read_any(&reading)) {
        read = error_set(error, ERROR_INPUT, "cannot read '%s': %s", path, reading.cause);
        picture_free(&reading.picture);
    }
    *picture = reading.picture;
    png_destroy_read_struct(&reading.png, &reading.info, NULL);
    mem_free(reading.deep);
    ARRAY_FREE(&reading.file);
    return read;
}

Picture straight_copy(const Picture *drawn) {
    Picture copy = picture_create(drawn->width, drawn->height);
    for (size_t i = 0; i < (size_t)drawn->width * (size_t)drawn->height; i++) {
        const uint32_t pixel = drawn->pixels[i];
        copy.pixels[i] = pixel >> 24 == 255 ? pixel : pixel_unpremultiply(pixel);
    }
    return copy;
}
