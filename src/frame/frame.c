#include "frame/frame.h"

#define FRAME_ARRAYS(DO)                                                                           \
    DO(vessels)                                                                                    \
    DO(layers) DO(points) DO(streams) DO(nodes) DO(impacts) DO(particles) DO(overlap) DO(bodies)

void frame_clear(Frame *frame) {
#define CLEAR(array) frame->array.count = 0;
    FRAME_ARRAYS(CLEAR)
    frame->overlap_share = 0;
}

void frame_free(Frame *frame) {
#define FREE(array) ARRAY_FREE(&frame->array);
    FRAME_ARRAYS(FREE)
}

size_t frame_bytes(const Frame *frame) {
    size_t bytes = sizeof *frame;
#define ADD(array) bytes += frame->array.capacity * ARRAY_ITEM_SIZE(&frame->array);
    FRAME_ARRAYS(ADD)
    return bytes;
}
