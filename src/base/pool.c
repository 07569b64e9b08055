#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

// A solver hands out many short runs in a row, and waking a thread costs more than one of them.
enum { SPINS_BEFORE_SLEEP = 8000, SPINS_BEFORE_YIELD = 200 };

// Each thread has a share of the tasks, the same in every run, so that it finds their data in its
// own cache. It works from the front of its share, and then takes from the back of the others.
typedef struct WorkShare {
    _Atomic uint64_t range; // the first task that is left, above the end
    Pool *pool;
    char apart[112]; // from the other shares' cache lines
} WorkShare;

struct Pool {
    ARRAY(pthread_t) workers;
    WorkShare *shares; // the caller's first
    size_t share_count;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    // A worker that is slow to wake holds nobody up. It reads these only once it has claimed a
    // task, while the run that set them is waiting for it.
    PoolTask *task;
    void *context;
    atomic_size_t runs, unfinished;
    atomic_uint sleepers;
    atomic_bool stopping;
};

// A container may allow less CPU time than it has cores. Zero means no limit.
static uint32_t quota_cores(void) {
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (!file) {
        return 0;
    }
    char line[64];
    char *rest = fgets(line, sizeof line, file);
    fclose(file);
    const uint64_t quota = rest ? strtoull(line, &rest, 10) : 0;
    const uint64_t period = quota > 0 ? strtoull(rest, NULL, 10) : 0;
    return period > 0 ? (uint32_t)((quota + period - 1) / period) : 0;
}

uint32_t pool_available_cores(void) {
    cpu_set_t set;
    const uint32_t cores = sched_getaffinity(0, sizeof set, &set) ? 1 : (uint32_t)CPU_COUNT(&set);
    const uint32_t quota = quota_cores();
    return quota > 0 && quota < cores ? quota : cores;
}

static void relax(uint32_t spins) {
    if (spins % SPINS_BEFORE_YIELD == 0) {
        sched_yield();
    }
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
}

static size_t run_share(Pool *pool, WorkShare *share, bool own) {
    size_t done = 0;
    uint64_t range = atomic_load(&share->range);
    while (range >> 32 < (uint32_t)range) {
        const uint64_t rest = own ? range + ((uint64_t)1 << 32) : range - 1;
        if (atomic_compare_exchange_weak(&share->range, &range, rest)) {
            pool->task(pool->context, own ? range >> 32 : (uint32_t)rest);
            done++;
            range = atomic_load(&share->range);
        }
    }
    return done;
}

static void run_all(Pool *pool, size_t own) {
    size_t done = 0;
    for (size_t i = 0; i < pool->share_count; i++) {
        done += run_share(pool, &pool->shares[(own + i) % pool->share_count], i == 0);
    }
    if (done > 0) {
        atomic_fetch_sub(&pool->unfinished, done);
    }
}

static void sleep_until_needed(Pool *pool, size_t seen) {
    pthread_mutex_lock(&pool->mutex);
    atomic_fetch_add(&pool->sleepers, 1);
    while (atomic_load(&pool->runs) == seen && !atomic_load(&pool->stopping)) {
        pthread_cond_wait(&pool->wake, &pool->mutex);
    }
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->mutex);
}

static void wake_workers(Pool *pool) {
    pthread_mutex_lock(&pool->mutex);
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->mutex);
}

static void *work(void *argument) {
    const WorkShare *share = argument;
    Pool *pool = share->pool;
    size_t seen = 0;
    for (uint32_t spins = 0; !atomic_load(&pool->stopping);) {
        const size_t runs = atomic_load(&pool->runs);
        if (runs != seen) {
            seen = runs;
            run_all(pool, (size_t)(share - pool->shares));
            spins = 0;
        } else if (++spins < SPINS_BEFORE_SLEEP) {
            relax(spins);
        } else {
            sleep_until_needed(pool, seen);
            spins = 0;
        }
    }
    return NULL;
}

Pool *pool_create(uint32_t threads) {
    Pool *pool = mem_alloc(1, sizeof *pool);
    pthread_mutex_init(&pool->mutex, NULL);
    pthread_cond_init(&pool->wake, NULL);
    pool->share_count = threads > 1 ? threads : 1;
    pool->shares = mem_alloc(pool->share_count, sizeof *pool->shares);
    // With fewer threads than were asked for, the results are the same.
    for (size_t i = 1; i < pool->share_count; i++) {
        pthread_t worker;
        pool->shares[i].pool = pool;
        if (pthread_create(&worker, NULL, work, &pool->shares[i]) != 0) {
            break;
        }
        ARRAY_PUSH(&pool->workers, worker);
    }
    return pool;
}

void pool_destroy(Pool *pool) {
    if (!pool) {
        return;
    }
    atomic_store(&pool->stopping, true);
    wake_workers(pool);
    for (size_t i = 0; i < pool->workers.count; i++) {
        pthread_join(pool->workers.items[i], NULL);
    }
    ARRAY_FREE(&pool->workers);
    mem_free(pool->shares);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->mutex);
    mem_free(pool);
}

size_t pool_threads(const Pool *pool) {
    return pool ? pool->workers.count + 1 : 1;
}

void pool_run(Pool *pool, size_t count, PoolTask *task, void *context) {
    if (!pool || pool->workers.count == 0 || count < 2 || count > UINT32_MAX) {
        for (size_t i = 0; i < count; i++) {
            task(context, i);
        }
        return;
    }
    pool->task = task;
    pool->context = context;
    atomic_store_explicit(&pool->unfinished, count, memory_order_relaxed);
    const uint64_t parts = pool->share_count;
    for (uint64_t i = 0; i < parts; i++) {
        const uint64_t first = (i * count + parts - 1) / parts;
        const uint64_t end = ((i + 1) * count + parts - 1) / parts;
        atomic_store_explicit(&pool->shares[i].range, first << 32 | end, memory_order_release);
    }
    atomic_fetch_add(&pool->runs, 1);
    if (atomic_load(&pool->sleepers) > 0) {
        wake_workers(pool);
    }
    run_all(pool, 0);
    for (uint32_t spins = 1; atomic_load(&pool->unfinished) > 0; spins++) {
        relax(spins);
    }
}
