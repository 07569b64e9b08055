// What the options that commands share ask of a scene: --set, --at, --frames, --only, --pass,
// --clip, --cache, --threads and --quiet.
#pragma once

#include "cli/arguments.h"
#include "cli/progress.h"
#include "keys/names.h"
#include "play/pipeline.h"

typedef struct Request {
    Arena arena;
    Scene *scene;
    Job job; // its moments are in the order in which they were given
    ProgressBar bar;
} Request;

// Appends the scene's errors and warnings to `report`. A refused scene leaves `error` with no
// message of its own. The files that it reads become inputs (base/ownership.h).
Scene *request_scene(const Arguments *arguments, const char *path, Text *report, Error *error);
// Prints it on stderr, and empties it.
void request_report(Text *report);
bool request_threads(const Arguments *arguments, uint32_t *threads, Error *error);

// The request must stay where it is. Free it whatever the result.
bool request_read(Request *request, const Arguments *arguments, const char *path, Text *report,
                  Error *error);
void request_free(Request *request);

// The row of that name, or the count of rows after an error that suggests one.
size_t request_find(Arena *arena, NameList list, const char *name, const char *noun, Error *error);
// The same for one of our own words, which may be in any letter case.
size_t request_find_word(Arena *arena, NameList list, const char *word, const char *noun,
                         Error *error);
// One pass, or several joined by +.
bool request_add_passes(Arena *arena, const char *names, PainterOptions *painter, Error *error);
const Clip *request_clip(Request *request, const char *name, Error *error);

// The whole of a command whose one operand is a scene. `serve` fails by setting the error.
ExitStatus request_serve(const Arguments *arguments,
                         void (*serve)(Request *, const Arguments *, Error *));
