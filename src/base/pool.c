#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

// A solver hands out many short runs in a row, and waking a thread costs more than one of them.
enum { SPINS_BEFORE_SLEEP = 4000, SPINS_BEFORE_YIELD = 200 };

struct Pool {
    ARRAY(pthread_t) workers;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    PoolTask *task;
    void *context;
    size_t count;
    // A task is claimed by counting `unclaimed` down, so a worker that is slow to wake holds
    // nobody up, and reads the fields above only while the run that set them is waiting for it.
    atomic_size_t unclaimed, unfinished;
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

static bool run_one(Pool *pool) {
    size_t left = atomic_load(&pool->unclaimed);
    while (left > 0) {
        if (atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) {
            pool->task(pool->context, pool->count - left);
            atomic_fetch_sub(&pool->unfinished, 1);
            return true;
        }
    }
    return false;
}

static void sleep_until_needed(Pool *pool) {
    pthread_mutex_lock(&pool->mutex);
    atomic_fetch_add(&pool->sleepers, 1);
    while (atomic_load(&pool->unclaimed) == 0 && !atomic_load(&pool->stopping)) {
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
    Pool *pool = argument;
    for (uint32_t spins = 0; !atomic_load(&pool->stopping);) {
        if (run_one(pool)) {
            spins = 0;
        } else if (++spins < SPINS_BEFORE_SLEEP) {
            relax(spins);
        } else {
            sleep_until_needed(pool);
            spins = 0;
        }
    }
    return NULL;
}

Pool *pool_create(uint32_t threads) {
    Pool *pool = mem_alloc(1, sizeof *pool);
    pthread_mutex_init(&pool->mutex, NULL);
    pthread_cond_init(&pool->wake, NULL);
    // With fewer threads than were asked for, the results are the same.
    pthread_t worker;
    while (pool->workers.count + 1 < threads && pthread_create(&worker, NULL, work, pool) == 0) {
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
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->mutex);
    mem_free(pool);
}

void pool_run(Pool *pool, size_t count, PoolTask *task, void *context) {
    if (!pool || pool->workers.count == 0 || count < 2) {
        for (size_t i = 0; i < count; i++) {
            task(context, i);
        }
        return;
    }
    pool->task = task;
    pool->context = context;
    pool->count = count;
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->unclaimed, count);
    if (atomic_load(&pool->sleepers) > 0) {
        wake_workers(pool);
    }
    for (uint32_t spins = 0; atomic_load(&pool->unfinished) > 0;) {
        if (!run_one(pool)) {
            relax(++spins);
        }
    }
}
