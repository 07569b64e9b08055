// The options that spread work over processes and runs: --shard, --resume and --cache.
#pragma once

#include "cli/request.h"
#include "render/render.h"

// Items `first` up to, but not including, `end` of `total`.
typedef struct Shard {
    int32_t number, count; // K and N
    size_t first, end, total;
} Shard;

// The share that --shard asks for; without it, all.
bool farm_shard(const Arguments *arguments, size_t total, Shard *shard, Error *error);

// Adds the version and the options, but for those left out and those that may differ among shards.
uint64_t farm_hash_options(uint64_t hash, const Arguments *arguments, uint64_t left_out);

// Keeps the shard's part of the job's moments, which may be none of them. With --shard, `label`
// (which may be NULL) gets what a video of them must carry to be joined.
bool farm_narrow(Request *request, const Arguments *arguments, const char **label, Error *error);
// Gives each of the scene's own outputs that is one file a name of this shard's: NAME.2-of-3.mp4.
// Warns of any whose parts could not be joined.
void farm_name_outputs(Request *request, const Arguments *arguments, Outputs outputs,
                       Text *warnings);
// Warns of the parts beside an output that no shard of this render writes.
void farm_warn_of_parts(const Request *request, const Arguments *arguments, const char *path,
                        Text *warnings);

// Each sets up the job's field of that name.
void farm_resume(Request *request, const Arguments *arguments);
bool farm_cache(Request *request, const Arguments *arguments, Error *error);
// Says on stderr what they saved, and what was wrong with the cache.
void farm_report(const Request *request, const Arguments *arguments);
