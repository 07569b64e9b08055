// libGDX's TextureAtlas, in the older of its two spellings, which every version reads. The
// older reader takes a page's lines by their order, and would take `pma` for a region's name.
#include <string.h>

#include "sheet/formats/formats.h"

void libgdx_write(const SheetListing *listing) {
    const Sheet *sheet = listing->sheet;
    const char *filter = sheet->blocky ? "Nearest" : "Linear";
    for (uint32_t page = 0; page < sheet->pages.count; page++) {
        text_format(listing->out,
                    "\n%s\nsize: %d, %d\nformat: RGBA8888\nfilter: %s, %s\nrepeat: none\n",
                    listing_image(listing, page), sheet->pages.items[page].width,
                    sheet->pages.items[page].height, filter, filter);
        for (FrameCursor cursor = {0}; listing_next(listing, page, &cursor);) {
            const SheetClip *clip = cursor.clip;
            const Patch place = cursor.frame->place, trim = cursor.frame->trim;
            text_format(listing->out,
                        "%s\n  rotate: false\n  xy: %d, %d\n  size: %d, %d\n  orig: %d, %d\n"
                        "  offset: %d, %d\n  index: %zu\n",
                        clip->name, place.x, place.y, place.width, place.height, clip->width,
                        clip->height, trim.x, clip->height - trim.y - trim.height, cursor.index);
        }
    }
}

bool libgdx_refers(const SheetListing *listing, const char *text, uint32_t page) {
    return (strstr(text, "\nfilter: Linear, Linear\n") ||
            strstr(text, "\nfilter: Nearest, Nearest\n")) &&
           listing_holds(listing, text, "\n", listing_image(listing, page), "\nsize: ");
}
