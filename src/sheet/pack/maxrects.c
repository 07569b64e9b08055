#include "sheet/pack/maxrects.h"

void maxrects_reset(MaxRects *space, int32_t width, int32_t height) {
    space->free.count = 0;
    ARRAY_PUSH(&space->free, (Patch){0, 0, width, height});
}

void maxrects_free(MaxRects *space) {
    ARRAY_FREE(&space->free);
    ARRAY_FREE(&space->cut);
}

static bool has_room(Patch room, Patch box) {
    return room.width >= box.width && room.height >= box.height;
}

static bool overlap(Patch a, Patch b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static bool is_within_any(Patch inner, const Patch *others, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Patch outer = others[i];
        if (inner.x >= outer.x && inner.y >= outer.y &&
            inner.x + inner.width <= outer.x + outer.width &&
            inner.y + inner.height <= outer.y + outer.height) {
            return true;
        }
    }
    return false;
}

static void cut_around(MaxRects *space, Patch room, Patch box, Patch least) {
    const int32_t right = box.x + box.width, below = box.y + box.height;
    const Patch sides[] = {{room.x, room.y, box.x - room.x, room.height},
                           {right, room.y, room.x + room.width - right, room.height},
                           {room.x, room.y, room.width, box.y - room.y},
                           {room.x, below, room.width, room.y + room.height - below}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (has_room(sides[i], least)) {
            ARRAY_PUSH(&space->cut, sides[i]);
        }
    }
}

// A rectangle that the box left alone is still maximal, so only the new pieces need pruning.
static void occupy(MaxRects *space, Patch box, Patch least) {
    size_t kept = 0;
    space->cut.count = 0;
    for (size_t i = 0; i < space->free.count; i++) {
        const Patch room = space->free.items[i];
        if (overlap(room, box)) {
            cut_around(space, room, box, least);
        } else if (has_room(room, least)) {
            space->free.items[kept++] = room;
        }
    }
    space->free.count = kept;
    for (size_t i = 0; i < space->cut.count; i++) {
        const Patch piece = space->cut.items[i];
        if (!is_within_any(piece, space->cut.items + i + 1, space->cut.count - i - 1) &&
            !is_within_any(piece, space->free.items, space->free.count)) {
            ARRAY_PUSH(&space->free, piece);
        }
    }
    space->work += (space->cut.count + 1) * (space->free.count + space->cut.count);
}

bool maxrects_place(MaxRects *space, Patch *box, Patch least) {
    const Patch *best = NULL;
    for (size_t i = 0; i < space->free.count; i++) {
        const Patch *room = &space->free.items[i];
        if (has_room(*room, *box) &&
            (!best || room->y < best->y || (room->y == best->y && room->x < best->x))) {
            best = room;
        }
    }
    space->work += space->free.count + 1;
    if (!best) {
        return false;
    }
    box->x = best->x;
    box->y = best->y;
    occupy(space, *box, least);
    return true;
}
