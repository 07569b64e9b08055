#include "cli/command.h"

const Option OPTIONS[OPTION_COUNT] = {
    [OPTION_GOLDEN] = {"--golden", NULL, "DIR", "Where the goldens are: DIR/SCENE-NAME/."},
    [OPTION_UPDATE] = {"--update", NULL, NULL,
                       "Store the frames as the goldens, and remove stale ones."},
    [OPTION_APPROVE] =
        {"--approve", NULL, "DIR",
         "Store the pictures of the failed run in DIR as the goldens, without drawing."},
    [OPTION_FILTER] =
        {"--filter", NULL, "NAME,...",
         "Only scenes whose name holds one of these, or matches it, as in 'glass/*'."},
    [OPTION_STATE] = {"--state", NULL, NULL, "Also fail a picture whose state hash has changed."},
    [OPTION_TOLERANCE] = {"--tolerance", NULL, "LEVELS",
                          "Overlook a change of up to so many levels of 255. Default: 0."},
    [OPTION_MAX_PIXELS] = {"--max-pixels", NULL, "N",
                           "Pass a picture with up to N changed pixels. Default: 0."},
    [OPTION_REPORT] = {"--report", NULL, "DIR", "Write DIR/index.html, which shows the failures."},
    [OPTION_JUNIT] = {"--junit", NULL, "FILE", "Write the results as JUnit XML."},
    [OPTION_JSON] = {"--json", NULL, "FILE",
                     "Write the results as JSON, for scripts and for merge."},
    [OPTION_OUTPUT] = {"--output", "-o", "OUT", "Where to write. Folders are created."},
    [OPTION_SET] = {"--set", NULL, "KEY=VALUE",
                    "Override the scene, as in size=640x360 or cup.angle=40. VALUE is YAML."},
    [OPTION_AT] = {"--at", NULL, "T,...", "Only these video times, as in 1.5,250ms,end."},
    [OPTION_FRAMES] = {"--frames", NULL, "A-B",
                       "Only frames A to B, both included. They keep their numbers."},
    [OPTION_SHARD] = {"--shard", NULL, "K/N",
                      "The Kth of N parts, from 1: of the frames, or for test, of the scenes."},
    [OPTION_CLIP] = {"--clip", NULL, "NAME",
                     "Only this clip, numbered from 0. A sheet takes several."},
    [OPTION_ONLY] = {"--only", NULL, "NAME,...", "Draw only these objects."},
    [OPTION_PASS] = {"--pass", NULL, "PASS,...",
                     "Draw only these passes, as in back,liquid,front."},
    [OPTION_FORMAT] =
        {"--format", NULL, "F,...",
         "json-hash (the default), phaser, aseprite, cocos, godot4, godot3, libgdx, unity or css."},
    [OPTION_LAYOUT] = {"--layout", NULL, "LAYOUT",
                       "packed (the default), or grid for equal cells."},
    [OPTION_MAX_SIZE] = {"--max-size", NULL, "N", "The longest side of a page. Default: 2048."},
    [OPTION_POWER_OF_TWO] = {"--power-of-two", NULL, NULL,
                             "Make each side of a page a power of two."},
    [OPTION_PADDING] = {"--padding", NULL, "N", "Pixels between sprites. Default: 1."},
    [OPTION_EXTRUDE] = {"--extrude", NULL, "N",
                        "How often a sprite's edge is repeated around it. Default: 1."},
    [OPTION_NO_TRIM] = {"--no-trim", NULL, NULL, "Keep the transparent margins of packed frames."},
    [OPTION_SCALE] = {"--scale", NULL, "S,...",
                      "Draw a sheet at each of these scales, as in 1,2. Default: 1."},
    [OPTION_ANCHOR] = {"--anchor", NULL, "X,Y",
                       "The frames' origin, from 0,0 at the top left to 1,1, or a vessel's name. "
                       "Default: 0.5,0.5."},
    [OPTION_PREMULTIPLIED] = {"--premultiplied", NULL, NULL, "Store premultiplied alpha."},
    [OPTION_COLORS] = {"--colors", NULL, "N",
                       "Write palette PNG with at most N colours, from 2 to 256."},
    [OPTION_VARY] =
        {"--vary", NULL, "NAME=V,...",
         "Draw the clips for each value of one of the scene's vars. Give it again for a grid."},
    [OPTION_DATA] = {"--data", NULL, NULL,
                     "Also write each frame's positions and levels, events and spill angles."},
    [OPTION_HTML] = {"--html", NULL, NULL, "Also write a web page that plays the clips."},
    [OPTION_QUALITY] = {"--quality", NULL, "N", "From 1 (smallest) to 100 (best). Default: 80."},
    [OPTION_LOOP] = {"--loop", NULL, "N",
                     "How many times a GIF, APNG or WebP plays. Default: 0, for ever."},
    [OPTION_CSV] = {"--csv", NULL, NULL, "Print a table for a spreadsheet."},
    [OPTION_PARTICLES] = {"--particles", NULL, NULL, "Add each particle's position and velocity."},
    [OPTION_WATCH] = {"--watch", NULL, NULL,
                      "Draw again whenever a file that the scene reads is saved."},
    [OPTION_AS] =
        {"--as", NULL, "FORM",
         "Print a manual page (man), a completion script (bash, zsh, fish) or every key of a scene "
         "(reference)."},
    [OPTION_RESUME] = {"--resume", NULL, NULL,
                       "Skip the files that were already written for this same scene."},
    [OPTION_CACHE] = {"--cache", NULL, "DIR",
                      "Keep the simulation here, for other shards and other looks."},
    [OPTION_CACHE_SIZE] = {"--cache-size", NULL, "SIZE",
                           "The most that the cache holds, such as 500MB. Default: 10GB."},
    [OPTION_THREADS] = {"--threads", NULL, "N",
                        "Default: the cores that the process may use. Never changes a result."},
    [OPTION_QUIET] = {"--quiet", "-q", NULL, "No progress and no summary."},
    [OPTION_HELP] = {"--help", "-h", NULL, "Explain this command."},
};

#define SIMULATES                                                                                  \
    (OPTION_BIT(OPTION_SET) | OPTION_BIT(OPTION_AT) | OPTION_BIT(OPTION_FRAMES) |                  \
     OPTION_BIT(OPTION_CACHE) | OPTION_BIT(OPTION_CACHE_SIZE) | OPTION_BIT(OPTION_THREADS))
#define DRAWS                                                                                      \
    (SIMULATES | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_ONLY) | OPTION_BIT(OPTION_PASS))
#define REPORTS (OPTION_BIT(OPTION_REPORT) | OPTION_BIT(OPTION_JUNIT) | OPTION_BIT(OPTION_JSON))
#define JUDGES (OPTION_BIT(OPTION_TOLERANCE) | OPTION_BIT(OPTION_MAX_PIXELS) | REPORTS)

// Those from --format to --html.
#define PACKS (OPTION_BIT(OPTION_HTML + 1) - OPTION_BIT(OPTION_FORMAT))

const Command COMMANDS[] = {
    {"render", "SCENE", 1, 1,
     DRAWS | OPTION_BIT(OPTION_QUALITY) | OPTION_BIT(OPTION_LOOP) | OPTION_BIT(OPTION_SHARD) |
         OPTION_BIT(OPTION_RESUME) | OPTION_BIT(OPTION_CLIP),
     "Simulate once, and write videos, frames or stills.",
     "Give -o once for each output. Without it, the scene's outputs are written, or else "
     "out/NAME.mp4. The name picks the format:\n"
     "  clip.mp4                   H.264 video\n"
     "  clip.webm, clip.mov        VP9 and ProRes 4444 video, with transparency\n"
     "  clip.gif, .apng, .webp     animated pictures, with transparency\n"
     "  clip.srt, clip.vtt         the scene's captions, as subtitles\n"
     "  frames/, frames/%04d.png   frames/0000.png and on\n"
     "  still.png                  the frame at --at, or else the last",
     command_render},
    {"sheet", "SCENE", 1, 1,
     (DRAWS & ~(OPTION_BIT(OPTION_AT) | OPTION_BIT(OPTION_FRAMES))) | OPTION_BIT(OPTION_CLIP) |
         PACKS,
     "Write a sprite sheet, and its metadata for a game engine.",
     "-o NAME.png names the first page; without it, that is out/NAME-sheet.png. Each of the "
     "scene's clips becomes an "
     "animation, with frames named CLIP_0000. Each pass and each scale has a sheet of its own, "
     "and a further page a number: NAME.PASS@2x-1.png. Join passes with + to draw them together.",
     command_sheet},
    {"preview", "SCENE", 1, 1, DRAWS | OPTION_BIT(OPTION_WATCH),
     "Draw one picture of twelve labelled frames.",
     "Without -o, it is written to out/NAME-preview.png.", command_preview},
    {"trace", "SCENE", 1, 1,
     SIMULATES | OPTION_BIT(OPTION_CSV) | OPTION_BIT(OPTION_PARTICLES) | OPTION_BIT(OPTION_SHARD),
     "Print the simulation's numbers as JSON Lines or CSV.",
     "There is one line for each frame, or for each --at. Nothing is drawn.", command_trace},
    {"test", "SCENE|DIR...", 1, SIZE_MAX,
     DRAWS | JUDGES | OPTION_BIT(OPTION_GOLDEN) | OPTION_BIT(OPTION_UPDATE) |
         OPTION_BIT(OPTION_APPROVE) | OPTION_BIT(OPTION_FILTER) | OPTION_BIT(OPTION_STATE) |
         OPTION_BIT(OPTION_SHARD),
     "Compare frames with stored ones, the goldens.",
     "--golden is required. --update stores the goldens, and remembers its --at or --frames for "
     "later runs. A golden that differs, is missing or is stale gives exit status 1. The pictures "
     "of each failure go to the folder that -o names, else into the report's, else to "
     "out/failures.",
     command_test},
    {"diff", "A B", 2, 2, JUDGES | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_THREADS),
     "Compare two PNG or APNG files, or two folders of them.",
     "Every frame is compared, with its alpha and its timing. Any difference gives exit status 1. "
     "-o names the "
     "difference picture, or for folders, a folder for the pictures of each failure.",
     command_diff},
    {"merge", "RESULTS...", 1, SIZE_MAX, REPORTS, "Make one report from the results of shards.",
     "The results are the files of test --shard --json, in any order. The exit status is that of "
     "the whole run. A shard that is missing, doubled or from another run is an error.",
     command_merge},
    {"join", "PART...", 1, SIZE_MAX, OPTION_BIT(OPTION_OUTPUT),
     "Join the videos of shards into one, without encoding again.",
     "The parts are .mp4, .webm or .mov files from render --shard, in any order. One that is "
     "missing, cut short or from another render is an error.",
     command_join},
    {"check", "SCENE...", 1, SIZE_MAX, OPTION_BIT(OPTION_SET), "Report every error in scenes.",
     "Nothing is simulated.", command_check},
    {"new", "[TEMPLATE] [FILE]", 0, 2, 0, "Write a commented starter scene.",
     "Alone, it lists the templates. FILE is TEMPLATE.yaml unless named, and - prints it. An "
     "existing file is never replaced.",
     command_new},
    {"schema", "", 0, 0, 0, "Print the scene's JSON Schema, for editors.", NULL, command_schema},
    {"help", "[COMMAND]", 0, 1, OPTION_BIT(OPTION_AS), "Explain the program, or one command.", NULL,
     command_help},
};
const size_t COMMAND_COUNT = COUNT_OF(COMMANDS);
