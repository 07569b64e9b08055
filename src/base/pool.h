// Threads that share out numbered tasks.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Pool Pool;
typedef void PoolTask(void *context, size_t index);

// The cores that this process may use.
uint32_t pool_available_cores(void);

// `threads` counts the caller's own.
Pool *pool_create(uint32_t threads);
void pool_destroy(Pool *pool);
// 1 for a NULL pool.
size_t pool_threads(const Pool *pool);

// Runs tasks 0 to count - 1 and waits for them; a NULL pool runs them in order. They may run in any
// order on any thread, so cut work into blocks that do not depend on the thread count.
void pool_run(Pool *pool, size_t count, PoolTask *task, void *context);
