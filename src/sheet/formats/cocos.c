// The property list of Cocos2d and Cocos Creator, in its format 3.
#include <string.h>

#include "base/escape.h"
#include "sheet/formats/formats.h"

static void put_frame(const SheetListing *listing, const FrameCursor *cursor) {
    const SheetClip *clip = cursor->clip;
    const Patch place = cursor->frame->place, trim = cursor->frame->trim;
    // From the frame's middle to the sprite's, with y up.
    const int32_t right = trim.x + (trim.width - clip->width) / 2;
    const int32_t up = (clip->height - trim.height) / 2 - trim.y;
    // Creator cuts a key at its last dot, so a name that has one gets an ending to lose.
    const char *ending = strchr(cursor->name, '.') ? ".png" : "";
    text_format(listing->out,
                "    <key>%s%s</key>\n    <dict>\n"
                "      <key>aliases</key><array/>\n"
                "      <key>anchor</key><string>{%.9g,%.9g}</string>\n"
                "      <key>spriteOffset</key><string>{%d,%d}</string>\n"
                "      <key>spriteSize</key><string>{%d,%d}</string>\n"
                "      <key>spriteSourceSize</key><string>{%d,%d}</string>\n"
                "      <key>textureRect</key><string>{{%d,%d},{%d,%d}}</string>\n"
                "      <key>textureRotated</key><false/>\n    </dict>\n",
                listing_escaped(listing, escape_xml, cursor->name), ending, clip->anchor.x,
                1 - clip->anchor.y, right, up, trim.width, trim.height, clip->width, clip->height,
                place.x, place.y, place.width, place.height);
}

void cocos_write(const SheetListing *listing) {
    const Sheet *sheet = listing->sheet;
    const SheetPage *page = &sheet->pages.items[listing->page];
    text_format(listing->out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                              "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" "
                              "\"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n"
                              "<plist version=\"1.0\">\n<dict>\n  <key>frames</key>\n  <dict>\n");
    for (FrameCursor cursor = {0}; listing_next(listing, listing->page, &cursor);) {
        put_frame(listing, &cursor);
    }
    const char *image = listing_escaped(listing, escape_xml, listing_image(listing, listing->page));
    text_format(listing->out,
                "  </dict>\n  <key>metadata</key>\n  <dict>\n"
                "    <key>format</key><integer>3</integer>\n"
                "    <key>pixelFormat</key><string>RGBA8888</string>\n"
                "    <key>premultiplyAlpha</key><%s/>\n"
                "    <key>realTextureFileName</key><string>%s</string>\n"
                "    <key>size</key><string>{%d,%d}</string>\n"
                "    <key>textureFileName</key><string>%s</string>\n"
                "  </dict>\n</dict>\n</plist>\n",
                sheet->options.premultiplied ? "true" : "false", image, page->width, page->height,
                image);
}

bool cocos_refers(const SheetListing *listing, const char *text, uint32_t page) {
    return listing_holds(listing, text, "/>\n    <key>realTextureFileName</key><string>",
                         listing_escaped(listing, escape_xml, listing_image(listing, page)),
                         "</string>\n    <key>size</key><string>");
}
