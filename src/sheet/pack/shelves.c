#include "sheet/pack/shelves.h"

#include "base/memory.h"

// A row's end has room for about so many boxes, chosen among so many.
enum { END_BOXES = 3, MOST_CANDIDATES = 64, UNPLACED = -1 };

// The best filling of each length: a knapsack.
typedef struct Filling {
    int64_t area;
    uint64_t chosen; // bit i stands for candidate i
} Filling;

typedef struct Shelves {
    Patch *boxes;
    size_t count, first; // all before `first` are placed
    Filling *fillings;
    uint64_t work;
} Shelves;

static bool repeats(const Patch *box, Patch *const *candidates, size_t count, int32_t room) {
    int32_t taken = 0;
    for (size_t i = 0; i < count; i++) {
        taken += candidates[i]->width == box->width ? box->width : 0;
    }
    return taken + box->width > room;
}

static void end_row(Shelves *shelves, int32_t x, int32_t y, int32_t room) {
    Filling *fillings = shelves->fillings;
    Patch *candidates[MOST_CANDIDATES];
    size_t count = 0;
    for (int32_t length = 0; length <= room; length++) {
        fillings[length] = (Filling){0};
    }
    for (size_t i = shelves->first; i < shelves->count && count < MOST_CANDIDATES; i++) {
        Patch *box = &shelves->boxes[i];
        shelves->work += count / 4 + 1;
        if (box->x != UNPLACED || repeats(box, candidates, count, room)) {
            continue;
        }
        for (int32_t length = room; length >= box->width; length--) {
            const Filling rest = fillings[length - box->width];
            const int64_t area = rest.area + (int64_t)box->width * box->height;
            if (area > fillings[length].area) {
                fillings[length] = (Filling){area, rest.chosen | (uint64_t)1 << count};
            }
        }
        shelves->work += (uint64_t)room / 2;
        candidates[count++] = box;
    }
    for (size_t i = 0; i < count; i++) {
        if (fillings[room].chosen >> i & 1) {
            candidates[i]->x = x;
            candidates[i]->y = y;
            x += candidates[i]->width;
        }
    }
}

static void skip_placed(Shelves *shelves) {
    while (shelves->first < shelves->count && shelves->boxes[shelves->first].x != UNPLACED) {
        shelves->first++;
    }
}

uint64_t shelves_place(Patch *boxes, size_t count, int32_t width) {
    Shelves shelves = {boxes, count, 0, mem_alloc((size_t)width + 1, sizeof(Filling)), count};
    for (size_t i = 0; i < count; i++) {
        boxes[i].x = UNPLACED;
    }
    for (int32_t y = 0; shelves.first < count; skip_placed(&shelves)) {
        const int32_t height = boxes[shelves.first].height;
        int32_t x = 0;
        do {
            boxes[shelves.first].x = x;
            boxes[shelves.first].y = y;
            x += boxes[shelves.first].width;
            skip_placed(&shelves);
        } while (shelves.first < count && width - x > END_BOXES * boxes[shelves.first].width);
        end_row(&shelves, x, y, width - x);
        y += height;
    }
    mem_free(shelves.fillings);
    return shelves.work;
}
