#include "play/cache.h"

#include <string.h>

#include "base/hash.h"
#include "play/cache_folder.h"
#include "play/program.h"
#include "scene/digest.h"
#include "sim/world.h"

enum { STEPS_BETWEEN_SAVES = 120, SHARES_OF_LIMIT = 16 };

struct CachedWorld {
    Cache *cache;
    const Scene *scene;
    Pool *pool;
    uint64_t key;
    World *world;  // NULL until a frame is missing
    double time;   // the last that the world was asked for
    Bytes bytes;   // of the entry in hand
    uint64_t room; // the bytes that may be written before the folder is looked at again
};

static bool load(CachedWorld *cached, const char *kind, uint64_t number) {
    const EntryState state =
        cache_entry_read(cached->cache->folder, (Entry){cached->key, kind, number}, &cached->bytes);
    cached->cache->damaged += state == ENTRY_DAMAGED;
    return state == ENTRY_SOUND;
}

// Room is made a share at a time, since that means going through the folder. A simulation never
// pushes out its own files, or one that is too large would be written for nothing.
static bool take_room(CachedWorld *cached, uint64_t size) {
    Cache *cache = cached->cache;
    if (size > cached->room) {
        const uint64_t share = cache->limit / SHARES_OF_LIMIT;
        const uint64_t wanted = size > share ? size : share;
        cached->room = size <= cache->limit ? cache_folder_make_room(cache->folder, cached->key,
                                                                     cache->limit, wanted)
                                            : 0;
    }
    if (size > cached->room) {
        cache->full = true;
        return false;
    }
    cached->room -= size;
    return true;
}

static void store(CachedWorld *cached, const char *kind, uint64_t number) {
    Cache *cache = cached->cache;
    if (cache->unwritable.kind == ERROR_NONE && !cache->full &&
        take_room(cached, cache_entry_size(&cached->bytes))) {
        cache_entry_write(cache->folder, (Entry){cached->key, kind, number}, &cached->bytes,
                          &cache->unwritable);
    }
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
        if (!load(cached, ENTRY_WORLD, save)) {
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
        store(cached, ENTRY_WORLD, save);
    }
    cached->time = time;
    return world_frame_at(cached->world, time, frame, error);
}

bool cache_frame_at(CachedWorld *cached, double time, Frame *frame, Error *error) {
    uint64_t number = 0;
    memcpy(&number, &time, sizeof time);
    if (load(cached, ENTRY_FRAME, number)) {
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
    store(cached, ENTRY_FRAME, number);
    cached->cache->simulated++;
    return true;
}

CachedWorld *cache_open(Cache *cache, const Scene *scene, Pool *pool) {
    CachedWorld *cached = mem_alloc(1, sizeof *cached);
    *cached = (CachedWorld){.cache = cache,
                            .scene = scene,
                            .pool = pool,
                            .key = hash_mix(digest_of_simulation(scene), program_digest())};
    cache_folder_touch(cache->folder, cached->key);
    return cached;
}

void cache_close(CachedWorld *cached) {
    if (!cached) {
        return;
    }
    cache_folder_trim(cached->cache->folder, cached->key, cached->cache->limit);
    cache_folder_touch(cached->cache->folder, cached->key);
    world_destroy(cached->world);
    ARRAY_FREE(&cached->bytes);
    mem_free(cached);
}
