#include "sink/muxer.h"

#include "base/file.h"

enum { BUFFER_BYTES = 1 << 16 };

#if LIBAVFORMAT_VERSION_MAJOR < 61
typedef uint8_t WrittenByte;
#else
typedef const uint8_t WrittenByte;
#endif

struct Muxer {
    const char *path;
    Draft *draft;
    AVFormatContext *context;
    Error failure; // of the disk, which says more than FFmpeg's code for it
};

typedef struct Cursor {
    Muxer *muxer;
    uint64_t offset;
} Cursor;

static int32_t read_bytes(void *opaque, uint8_t *bytes, int32_t wanted) {
    Cursor *cursor = opaque;
    Muxer *muxer = cursor->muxer;
    const uint64_t size = draft_size(muxer->draft);
    if (cursor->offset >= size) {
        return AVERROR_EOF;
    }
    const uint64_t count = FFMIN((uint64_t)wanted, size - cursor->offset);
    if (!draft_read_at(muxer->draft, cursor->offset, bytes, count, &muxer->failure)) {
        return AVERROR(EIO);
    }
    cursor->offset += count;
    return (int32_t)count;
}

static int32_t write_bytes(void *opaque, WrittenByte *bytes, int32_t count) {
    Cursor *cursor = opaque;
    Muxer *muxer = cursor->muxer;
    if (!draft_write_at(muxer->draft, cursor->offset, bytes, (size_t)count, &muxer->failure)) {
        return AVERROR(EIO);
    }
    cursor->offset += (size_t)count;
    return count;
}

static int64_t seek(void *opaque, int64_t offset, int32_t whence) {
    Cursor *cursor = opaque;
    if (whence & AVSEEK_SIZE) {
        return (int64_t)draft_size(cursor->muxer->draft);
    }
    if (whence != SEEK_SET) {
        return AVERROR(EINVAL); // FFmpeg's buffer turns every other seek into this kind
    }
    cursor->offset = (uint64_t)offset;
    return offset;
}

static AVIOContext *open_cursor(Muxer *muxer, bool writing) {
    Cursor *cursor = mem_alloc(1, sizeof *cursor);
    cursor->muxer = muxer;
    uint8_t *buffer = ffmpeg_allocated(ffmpeg.av_malloc(BUFFER_BYTES));
    return ffmpeg_allocated(ffmpeg.avio_alloc_context(buffer, BUFFER_BYTES, writing, cursor,
                                                      read_bytes, write_bytes, seek));
}

// To move the index to the front, FFmpeg opens the file again and reads it.
static int32_t open_again(AVFormatContext *context, AVIOContext **io, const char *url,
                          int32_t flags, AVDictionary **options) {
    (void)url;
    (void)options;
    if (flags & AVIO_FLAG_WRITE) {
        return AVERROR(EPERM);
    }
    *io = open_cursor(context->opaque, false);
    return 0;
}

static int32_t close_cursor(AVFormatContext *context, AVIOContext *io) {
    (void)context;
    mem_free(io->opaque);
    ffmpeg.av_free(io->buffer);
    ffmpeg.avio_context_free(&io);
    return 0;
}

#if LIBAVFORMAT_VERSION_MAJOR < 59
static void close_cursor_unchecked(AVFormatContext *context, AVIOContext *io) {
    close_cursor(context, io);
}
#endif

static bool check(const Muxer *muxer, int32_t result, Error *error) {
    if (muxer->failure.kind != ERROR_NONE) {
        *error = muxer->failure;
        return false;
    }
    return result >= 0 || ffmpeg_fail(muxer->path, "FFmpeg's muxer", result, error);
}

Muxer *muxer_open(const char *path, const char *format, Error *error) {
    Muxer *muxer = mem_alloc(1, sizeof *muxer);
    muxer->path = path;
    muxer->draft = draft_open(path, error);
    if (!muxer->draft || !ffmpeg_load(error) ||
        !check(muxer, ffmpeg.avformat_alloc_output_context2(&muxer->context, NULL, format, NULL),
               error)) {
        muxer_close(muxer);
        return NULL;
    }
    AVFormatContext *context = muxer->context;
    context->flags |= AVFMT_FLAG_BITEXACT | AVFMT_FLAG_CUSTOM_IO;
    context->opaque = muxer;
    context->io_open = open_again;
#if LIBAVFORMAT_VERSION_MAJOR < 59
    context->io_close = close_cursor_unchecked;
#else
    context->io_close2 = close_cursor;
#endif
    context->pb = open_cursor(muxer, true);
    return muxer;
}

void muxer_close(Muxer *muxer) {
    if (!muxer) {
        return;
    }
    if (muxer->context) {
        AVIOContext *io = muxer->context->pb;
        ffmpeg.avformat_free_context(muxer->context);
        close_cursor(NULL, io);
    }
    draft_close(muxer->draft);
    mem_free(muxer);
}

AVFormatContext *muxer_context(const Muxer *muxer) {
    return muxer->context;
}

bool muxer_start(Muxer *muxer, const char *options, Error *error) {
    AVDictionary *dictionary = ffmpeg_options(options);
    const int32_t result = ffmpeg.avformat_write_header(muxer->context, &dictionary);
    ffmpeg.av_dict_free(&dictionary);
    return check(muxer, result, error);
}

bool muxer_write(Muxer *muxer, AVPacket *packet, AVRational time_base, Error *error) {
    const AVStream *stream = muxer->context->streams[packet->stream_index];
    ffmpeg.av_packet_rescale_ts(packet, time_base, stream->time_base);
    return check(muxer, ffmpeg.av_interleaved_write_frame(muxer->context, packet), error);
}

bool muxer_finish(Muxer *muxer, Error *error) {
    return check(muxer, ffmpeg.av_write_trailer(muxer->context), error) &&
           draft_commit(muxer->draft, error);
}
