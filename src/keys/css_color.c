#include "keys/css_color.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "keys/quantity.h"

typedef struct NamedColor {
    const char *name;
    uint32_t rgb;
} NamedColor;

static const NamedColor NAMED_COLORS[] = {{"aliceblue", 0xf0f8ff},
                                          {"antiquewhite", 0xfaebd7},
                                          {"aqua", 0x00ffff},
                                          {"aquamarine", 0x7fffd4},
                                          {"azure", 0xf0ffff},
                                          {"beige", 0xf5f5dc},
                                          {"bisque", 0xffe4c4},
                                          {"black", 0x000000},
                                          {"blanchedalmond", 0xffebcd},
                                          {"blue", 0x0000ff},
                                          {"blueviolet", 0x8a2be2},
                                          {"brown", 0xa52a2a},
                                          {"burlywood", 0xdeb887},
                                          {"cadetblue", 0x5f9ea0},
                                          {"chartreuse", 0x7fff00},
                                          {"chocolate", 0xd2691e},
                                          {"coral", 0xff7f50},
                                          {"cornflowerblue", 0x6495ed},
                                          {"cornsilk", 0xfff8dc},
                                          {"crimson", 0xdc143c},
                                          {"cyan", 0x00ffff},
                                          {"darkblue", 0x00008b},
                                          {"darkcyan", 0x008b8b},
                                          {"darkgoldenrod", 0xb8860b},
                                          {"darkgray", 0xa9a9a9},
                                          {"darkgreen", 0x006400},
                                          {"darkgrey", 0xa9a9a9},
                                          {"darkkhaki", 0xbdb76b},
                                          {"darkmagenta", 0x8b008b},
                                          {"darkolivegreen", 0x556b2f},
                                          {"darkorange", 0xff8c00},
                                          {"darkorchid", 0x9932cc},
                                          {"darkred", 0x8b0000},
                                          {"darksalmon", 0xe9967a},
                                          {"darkseagreen", 0x8fbc8f},
                                          {"darkslateblue", 0x483d8b},
                                          {"darkslategray", 0x2f4f4f},
                                          {"darkslategrey", 0x2f4f4f},
                                          {"darkturquoise", 0x00ced1},
                                          {"darkviolet", 0x9400d3},
                                          {"deeppink", 0xff1493},
                                          {"deepskyblue", 0x00bfff},
                                          {"dimgray", 0x696969},
                                          {"dimgrey", 0x696969},
                                          {"dodgerblue", 0x1e90ff},
                                          {"firebrick", 0xb22222},
                                          {"floralwhite", 0xfffaf0},
                                          {"forestgreen", 0x228b22},
                                          {"fuchsia", 0xff00ff},
                                          {"gainsboro", 0xdcdcdc},
                                          {"ghostwhite", 0xf8f8ff},
                                          {"gold", 0xffd700},
                                          {"goldenrod", 0xdaa520},
                                          {"gray", 0x808080},
                                          {"green", 0x008000},
                                          {"greenyellow", 0xadff2f},
                                          {"grey", 0x808080},
                                          {"honeydew", 0xf0fff0},
                                          {"hotpink", 0xff69b4},
                                          {"indianred", 0xcd5c5c},
                                          {"indigo", 0x4b0082},
                                          {"ivory", 0xfffff0},
                                          {"khaki", 0xf0e68c},
                                          {"lavender", 0xe6e6fa},
                                          {"lavenderblush", 0xfff0f5},
                                          {"lawngreen", 0x7cfc00},
                                          {"lemonchiffon", 0xfffacd},
                                          {"lightblue", 0xadd8e6},
                                          {"lightcoral", 0xf08080},
                                          {"lightcyan", 0xe0ffff},
                                          {"lightgoldenrodyellow", 0xfafad2},
                                          {"lightgray", 0xd3d3d3},
                                          {"lightgreen", 0x90ee90},
                                          {"lightgrey", 0xd3d3d3},
                                          {"lightpink", 0xffb6c1},
                                          {"lightsalmon", 0xffa07a},
                                          {"lightseagreen", 0x20b2aa},
                                          {"lightskyblue", 0x87cefa},
                                          {"lightslategray", 0x778899},
                                          {"lightslategrey", 0x778899},
                                          {"lightsteelblue", 0xb0c4de},
                                          {"lightyellow", 0xffffe0},
                                          {"lime", 0x00ff00},
                                          {"limegreen", 0x32cd32},
                                          {"linen", 0xfaf0e6},
                                          {"magenta", 0xff00ff},
                                          {"maroon", 0x800000},
                                          {"mediumaquamarine", 0x66cdaa},
                                          {"mediumblue", 0x0000cd},
                                          {"mediumorchid", 0xba55d3},
                                          {"mediumpurple", 0x9370db},
                                          {"mediumseagreen", 0x3cb371},
                                          {"mediumslateblue", 0x7b68ee},
                                          {"mediumspringgreen", 0x00fa9a},
                                          {"mediumturquoise", 0x48d1cc},
                                          {"mediumvioletred", 0xc71585},
                                          {"midnightblue", 0x191970},
                                          {"mintcream", 0xf5fffa},
                                          {"mistyrose", 0xffe4e1},
                                          {"moccasin", 0xffe4b5},
                                          {"navajowhite", 0xffdead},
                                          {"navy", 0x000080},
                                          {"oldlace", 0xfdf5e6},
                                          {"olive", 0x808000},
                                          {"olivedrab", 0x6b8e23},
                                          {"orange", 0xffa500},
                                          {"orangered", 0xff4500},
                                          {"orchid", 0xda70d6},
                                          {"palegoldenrod", 0xeee8aa},
                                          {"palegreen", 0x98fb98},
                                          {"paleturquoise", 0xafeeee},
                                          {"palevioletred", 0xdb7093},
                                          {"papayawhip", 0xffefd5},
                                          {"peachpuff", 0xffdab9},
                                          {"peru", 0xcd853f},
                                          {"pink", 0xffc0cb},
                                          {"plum", 0xdda0dd},
                                          {"powderblue", 0xb0e0e6},
                                          {"purple", 0x800080},
                                          {"rebeccapurple", 0x663399},
                                          {"red", 0xff0000},
                                          {"rosybrown", 0xbc8f8f},
                                          {"royalblue", 0x4169e1},
                                          {"saddlebrown", 0x8b4513},
                                          {"salmon", 0xfa8072},
                                          {"sandybrown", 0xf4a460},
                                          {"seagreen", 0x2e8b57},
                                          {"seashell", 0xfff5ee},
                                          {"sienna", 0xa0522d},
                                          {"silver", 0xc0c0c0},
                                          {"skyblue", 0x87ceeb},
                                          {"slateblue", 0x6a5acd},
                                          {"slategray", 0x708090},
                                          {"slategrey", 0x708090},
                                          {"snow", 0xfffafa},
                                          {"springgreen", 0x00ff7f},
                                          {"steelblue", 0x4682b4},
                                          {"tan", 0xd2b48c},
                                          {"teal", 0x008080},
                                          {"thistle", 0xd8bfd8},
                                          {"tomato", 0xff6347},
                                          {"turquoise", 0x40e0d0},
                                          {"violet", 0xee82ee},
                                          {"wheat", 0xf5deb3},
                                          {"white", 0xffffff},
                                          {"whitesmoke", 0xf5f5f5},
                                          {"yellow", 0xffff00},
                                          {"yellowgreen", 0x9acd32}};

NameList css_color_names(void) {
    return (NameList)NAME_LIST(NAMED_COLORS);
}

static bool parse_hex(const char *digits, Color *color) {
    const size_t count = strlen(digits);
    if (strspn(digits, "0123456789abcdefABCDEF") != count ||
        (count != 3 && count != 4 && count != 6 && count != 8)) {
        return false;
    }
    const size_t width = count > 4 ? 2 : 1;
    double channels[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < count / width; i++) {
        const char pair[] = {digits[i * width], digits[i * width + width - 1], '\0'};
        channels[i] = (double)strtoul(pair, NULL, 16) / 255;
    }
    *color = (Color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

static Color from_rgb(const double *v) {
    return (Color){v[0] / 255, v[1] / 255, v[2] / 255, 1};
}

static double hue_channel(double hue, double peak) {
    const double away = fabs(fmod(fmod(hue - peak, 360) + 540, 360) - 180);
    return maths_clamp(2 - away / 60, 0, 1);
}

// The pure hue, stretched between a darkest and a lightest channel.
static Color from_hue(double hue, double low, double high) {
    return (Color){maths_lerp(low, high, hue_channel(hue, 0)),
                   maths_lerp(low, high, hue_channel(hue, 120)),
                   maths_lerp(low, high, hue_channel(hue, 240)), 1};
}

static Color from_hsl(const double *v) {
    const double light = maths_clamp(v[2] / 100, 0, 1);
    const double reach = maths_clamp(v[1] / 100, 0, 1) * maths_min(light, 1 - light);
    return from_hue(v[0], light - reach, light + reach);
}

static Color from_hwb(const double *v) {
    const double whole = maths_max(100, v[1] + v[2]);
    return from_hue(v[0], v[1] / whole, 1 - v[2] / whole);
}

static Color from_linear(const double matrix[3][3], const double *v) {
    double rgb[3];
    for (size_t i = 0; i < 3; i++) {
        const double x =
            maths_clamp(matrix[i][0] * v[0] + matrix[i][1] * v[1] + matrix[i][2] * v[2], 0, 1);
        rgb[i] = x <= 0.0031308 ? 12.92 * x : 1.055 * maths_pow(x, 1 / 2.4) - 0.055;
    }
    return (Color){rgb[0], rgb[1], rgb[2], 1};
}

static double cube(double x) {
    return x * x * x;
}

static double lab_expand(double f) {
    return f > 6.0 / 29 ? cube(f) : (116 * f - 16) * 27 / 24389;
}

static Color from_lab(const double *v) {
    static const double XYZ_D50_TO_RGB[3][3] = {{3.1341360, -1.6173863, -0.4906619},
                                                {-0.9787955, 1.9162546, 0.0334427},
                                                {0.0719554, -0.2289768, 1.4053861}};
    const double f = (v[0] + 16) / 116;
    const double xyz[] = {0.9642957 * lab_expand(f + v[1] / 500), lab_expand(f),
                          0.8251046 * lab_expand(f - v[2] / 200)};
    return from_linear(XYZ_D50_TO_RGB, xyz);
}

static Color from_oklab(const double *v) {
    static const double CONES_TO_RGB[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                              {-1.2684380046, 2.6097574011, -0.3413193965},
                                              {-0.0041960863, -0.7034186147, 1.7076147010}};
    const double cones[] = {cube(v[0] + 0.3963377774 * v[1] + 0.2158037573 * v[2]),
                            cube(v[0] - 0.1055613458 * v[1] - 0.0638541728 * v[2]),
                            cube(v[0] - 0.0894841775 * v[1] - 1.2914855480 * v[2])};
    return from_linear(CONES_TO_RGB, cones);
}

typedef struct ColorFunction {
    const char *name;
    Color (*convert)(const double *arguments);
    double whole[3]; // what 100% is in each argument; 0 marks a hue
} ColorFunction;

static const ColorFunction FUNCTIONS[] = {
    {"rgb(", from_rgb, {255, 255, 255}}, {"rgba(", from_rgb, {255, 255, 255}},
    {"hsl(", from_hsl, {0, 100, 100}},   {"hsla(", from_hsl, {0, 100, 100}},
    {"hwb(", from_hwb, {0, 100, 100}},   {"lab(", from_lab, {100, 125, 125}},
    {"lch(", from_lab, {100, 150, 0}},   {"oklab(", from_oklab, {1, 0.4, 0.4}},
    {"oklch(", from_oklab, {1, 0.4, 0}},
};

static bool parse_argument(const char **text, double whole, double *value) {
    char word[64] = {0};
    const size_t length = strcspn(*text, " ,/)");
    if (length >= sizeof word) {
        return false;
    }
    memcpy(word, *text, length);
    *text += length;
    *text += strspn(*text, " ");
    if (**text == ',' || **text == '/') {
        *text += 1 + strspn(*text + 1, " ");
    }
    if (!quantity_read(word, whole == 0 ? &MEASURE_ANGLE : &MEASURE_SHARE, value)) {
        return false;
    }
    *value *= strchr(word, '%') ? whole : 1;
    return fabs(*value) < 1e6;
}

static bool parse_function(const ColorFunction *function, const char *text, Color *color) {
    double v[3] = {0}, alpha = 1;
    text += strspn(text, " ");
    for (size_t i = 0; i < 3; i++) {
        if (!parse_argument(&text, function->whole[i], &v[i])) {
            return false;
        }
    }
    if ((*text != ')' && !parse_argument(&text, 1, &alpha)) || strcmp(text, ")") != 0) {
        return false;
    }
    if (function->whole[2] == 0) {
        const double chroma = v[1];
        maths_sincos_degrees(v[2], &v[2], &v[1]);
        v[1] *= chroma;
        v[2] *= chroma;
    }
    const Color raw = function->convert(v);
    *color = (Color){maths_clamp(raw.r, 0, 1), maths_clamp(raw.g, 0, 1), maths_clamp(raw.b, 0, 1),
                     maths_clamp(alpha, 0, 1)};
    return true;
}

bool css_color_parse(const char *text, Color *color) {
    if (text[0] == '#') {
        return parse_hex(text + 1, color);
    }
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        const size_t length = strlen(FUNCTIONS[i].name);
        if (strncasecmp(text, FUNCTIONS[i].name, length) == 0) {
            return parse_function(&FUNCTIONS[i], text + length, color);
        }
    }
    for (size_t i = 0; i < COUNT_OF(NAMED_COLORS); i++) {
        if (strcasecmp(text, NAMED_COLORS[i].name) == 0) {
            *color = color_rgb(NAMED_COLORS[i].rgb);
            return true;
        }
    }
    *color = (Color){0};
    return strcasecmp(text, "transparent") == 0;
}
