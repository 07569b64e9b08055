#include "run/cache.h"

#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "run/program.h"
#include "scene/digest.h"
#include "sim/world.h"

enum { STEPS_BETWEEN_SAVES = 120 };

struct CachedWorld {
    Cache *cache;
    const Scene *scene;
    Pool *pool;
    uint64_t key;
    World *world; // NULL until a frame is missing
    double time;  // the last that the world was asked for
    Bytes bytes;  // of the entry in hand
};

// A file in the cache.
typedef struct Entry {
    const char *kind;
    uint64_t number;
} Entry;

static char *path_of(const CachedWorld *cached, Entry entry) {
    return mem_format("%s/%016" PRIx64 "/%s-%016" PRIx64, cached->cache->folder, cached->key,
                      entry.kind, entry.number);
}

// Ends each file. A file under the wrong name or key is as damaged as one with a flipped bit.
static uint64_t seal(const CachedWorld *cached, Entry entry) {
    const uint64_t name =
        hash_bytes(hash_mix(cached->key, entry.number), entry.kind, strlen(entry.kind));
    return hash_bytes(name, cached->bytes.items, cached->bytes.count);
}

static bool load(CachedWorld *cached, Entry entry) {
    char *path = path_of(cached, entry);
    Bytes *bytes = &cached->bytes;
    Error absent;
    const bool found = file_read(path, SIZE_MAX, bytes, &absent);
    mem_free(path);
    uint64_t sealed = 0;
    bool sound = found && bytes->count >= sizeof sealed;
    if (sound) {
        bytes->count -= sizeof sealed;
        memcpy(&sealed, bytes->items + bytes->count, sizeof sealed);
        sound = sealed == seal(cached, entry);
    }
    cached->cache->damaged += found && !sound;
    return sound;
}

static void store(CachedWorld *cached, Entry entry) {
    if (cached->cache->unwritable.kind != ERROR_NONE) {
        return;
    }
    const uint64_t sealed = seal(cached, entry);
    bytes_append(&cached->bytes, &sealed, sizeof sealed);
    char *path = path_of(cached, entry);
    file_write(path, cached->bytes.items, cached->bytes.count, &cached->cache->unwritable);
    mem_free(path);
}

static double save_time(const CachedWorld *cached, uint64_t save) {
    return (double)(save * STEPS_BETWEEN_SAVES) * cached->scene->timestep;
}

static uint64_t last_save_by(const CachedWorld *cached, double time) {
    uint64_t save = (uint64_t)(time / save_time(cached, 1)) + 1;
    while (save > 0 && save_time(cached, save) > time) {
        save--;
    }
    return save;
}

static void start_over(CachedWorld *cached) {
    world_destroy(cached->world);
    cached->world = world_create(cached->scene, cached->pool);
    cached->time = 0;
}

// Takes the latest saved world that is on the way to `time`.
static void leap(CachedWorld *cached, double time) {
    if (!cached->world || time < cached->time) {
        start_over(cached);
    }
    for (uint64_t save = last_save_by(cached, time); save_time(cached, save) > cached->time;
         save--) {
        if (!load(cached, (Entry){"world", save})) {
            continue;
        }
        start_over(cached);
        Error refused;
        if (world_restore(cached->world, cached->bytes.items, cached->bytes.count, &refused)) {
            cached->time = save_time(cached, save);
            return;
        }
        cached->cache->damaged++;
        start_over(cached);
    }
}

static bool simulate(CachedWorld *cached, double time, Frame *frame, Error *error) {
    leap(cached, time);
    const uint64_t last = last_save_by(cached, time);
    for (uint64_t save = last_save_by(cached, cached->time) + 1; save <= last; save++) {
        cached->time = save_time(cached, save);
        if (!world_frame_at(cached->world, cached->time, frame, error)) {
            return false;
        }
        cached->bytes.count = 0;
        world_save(cached->world, &cached->bytes);
        store(cached, (Entry){"world", save});
    }
    cached->time = time;
    return world_frame_at(cached->world, time, frame, error);
}

bool cache_frame_at(CachedWorld *cached, double time, Frame *frame, Error *error) {
    Entry entry = {"frame", 0};
    memcpy(&entry.number, &time, sizeof time);
    if (load(cached, entry)) {
        frame_archive(frame, &(Archive){.mode = ARCHIVE_RESTORE,
                                        .next = cached->bytes.items,
                                        .left = cached->bytes.count});
        cached->cache->read++;
        return true;
    }
    if (!simulate(cached, time, frame, error)) {
        return false;
    }
    cached->bytes.count = 0;
    frame_archive(frame, &(Archive){.mode = ARCHIVE_SAVE, .saved = &cached->bytes});
    store(cached, entry);
    cached->cache->simulated++;
    return true;
}

CachedWorld *cache_open(Cache *cache, const Scene *scene, Pool *pool) {
    CachedWorld *cached = mem_alloc(1, sizeof *cached);
    *cached = (CachedWorld){.cache = cache,
                            .scene = scene,
                            .pool = pool,
                            .key = hash_mix(digest_of_simulation(scene), program_digest())};
    return cached;
}

void cache_close(CachedWorld *cached) {
    if (!cached) {
        return;
    }
    world_destroy(cached->world);
    ARRAY_FREE(&cached->bytes);
    mem_free(cached);
}
