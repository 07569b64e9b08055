#include "sink/join.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "sink/muxer.h"
#include "sink/part.h"

typedef struct Container {
    const char *extension, *muxer, *demuxer, *options;
} Container;

static const Container CONTAINERS[] = {
    {".mp4", "mp4", "mov", "movflags=+faststart"},
    {".mov", "mov", "mov", "movflags=+faststart"},
    {".webm", "webm", "matroska", "cues_to_front=1"},
};

typedef struct Piece {
    const char *path;
    size_t place; // among the paths
    Part part;
} Piece;

typedef struct Join {
    const Container *container;
    Piece *pieces;
    size_t count;
    Muxer *muxer;
} Join;

static const Container *container_of(const char *path) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; i < COUNT_OF(CONTAINERS) && extension; i++) {
        if (strcasecmp(extension, CONTAINERS[i].extension) == 0) {
            return &CONTAINERS[i];
        }
    }
    return NULL;
}

bool join_knows(const char *path) {
    return container_of(path) != NULL;
}

static AVFormatContext *open_piece(const Join *join, const char *path, Error *error) {
    // With its protocol and its format given, a file can only be read as that.
    char *url = mem_format("file:%s", path);
    AVFormatContext *input = NULL;
    const int32_t result = ffmpeg.avformat_open_input(
        &input, url, ffmpeg.av_find_input_format(join->container->demuxer), NULL);
    mem_free(url);
    if (result < 0) {
        char cause[AV_ERROR_MAX_STRING_SIZE];
        ffmpeg.av_strerror(result, cause, sizeof cause);
        error_set(error, ERROR_INPUT, "cannot read '%s': %s", path, cause);
    }
    return input;
}

static bool read_label(const Join *join, Piece *piece, const char *output, Error *error) {
    if (container_of(piece->path) != join->container) {
        return error_set(error, ERROR_INPUT, "'%s' must be a %s file, as '%s' is", piece->path,
                         join->container->extension, output);
    }
    if (file_same(piece->path, output)) {
        return error_set(error, ERROR_INPUT, "'%s' is both a part and the output", output);
    }
    AVFormatContext *input = open_piece(join, piece->path, error);
    if (!input) {
        return false;
    }
    const AVDictionaryEntry *comment = ffmpeg.av_dict_get(input->metadata, "comment", NULL, 0);
    const bool labelled =
        comment && part_read(comment->value, &piece->part) && input->nb_streams > 0;
    ffmpeg.avformat_close_input(&input);
    return labelled ||
           error_set(error, ERROR_INPUT, "'%s' was not written by render --shard", piece->path);
}

static int32_t by_first_frame(const void *a, const void *b) {
    const Piece *first = a, *second = b;
    if (first->part.first != second->part.first) {
        return first->part.first < second->part.first ? -1 : 1;
    }
    return (first->place > second->place) - (first->place < second->place);
}

static bool check_order(const Join *join, Error *error) {
    const Piece *pieces = join->pieces;
    for (size_t i = 1; i < join->count; i++) {
        if (pieces[i].part.video != pieces[0].part.video) {
            return error_set(error, ERROR_INPUT,
                             "'%s' and '%s' are from different scenes, options or versions of "
                             "pourtrait",
                             pieces[0].path, pieces[i].path);
        }
    }
    int64_t next = 0;
    for (size_t i = 0; i <= join->count; i++) {
        const int64_t first = i < join->count ? pieces[i].part.first : pieces[0].part.total;
        if (first > next) {
            return error_set(error, ERROR_INPUT,
                             "the part with frames %" PRId64 " to %" PRId64 " is missing", next,
                             first - 1);
        }
        if (first < next && i < join->count) {
            return error_set(error, ERROR_INPUT, "'%s' and '%s' both hold frame %" PRId64,
                             pieces[i - 1].path, pieces[i].path, first);
        }
        next = i < join->count ? pieces[i].part.end : next;
    }
    return true;
}

static AVRational frame_time(const Piece *piece) {
    return (AVRational){piece->part.rate_seconds, piece->part.rate_frames};
}

static bool start(const Join *join, AVFormatContext *input, Error *error) {
    // Only decoding a little gives the pixel format and the colour tags.
    ffmpeg.avformat_find_stream_info(input, NULL);
    const AVStream *from = input->streams[0];
    AVStream *to = ffmpeg_allocated(ffmpeg.avformat_new_stream(muxer_context(join->muxer), NULL));
    if (ffmpeg.avcodec_parameters_copy(to->codecpar, from->codecpar) < 0 ||
        ffmpeg.av_dict_copy(&to->metadata, from->metadata, 0) < 0) {
        mem_exhausted();
    }
    ffmpeg.av_dict_set(&to->metadata, "DURATION", NULL, 0);
    to->time_base = frame_time(join->pieces);
    to->avg_frame_rate = av_inv_q(to->time_base);
    return muxer_start(join->muxer, join->container->options, error);
}

// One header serves all parts, so their encoders must have chosen the same.
static bool check_header(const Join *join, const Piece *piece, const AVFormatContext *input,
                         Error *error) {
    const AVCodecParameters *wanted = muxer_context(join->muxer)->streams[0]->codecpar;
    const AVCodecParameters *found = input->streams[0]->codecpar;
    const size_t size = (size_t)found->extradata_size;
    const bool same = found->codec_id == wanted->codec_id &&
                      (found->codec_id != AV_CODEC_ID_H264 ||
                       (found->extradata_size == wanted->extradata_size && size > 0 &&
                        memcmp(found->extradata, wanted->extradata, size) == 0));
    return same ||
           error_set(
               error, ERROR_INPUT,
               "'%s' and '%s' are from different encoders; give every machine the same FFmpeg",
               join->pieces->path, piece->path);
}

static bool copy_frames(const Join *join, const Piece *piece, AVFormatContext *input,
                        Error *error) {
    const AVRational given = input->streams[0]->time_base, frames = frame_time(piece);
    AVPacket *packet = ffmpeg_allocated(ffmpeg.av_packet_alloc());
    int64_t copied = 0;
    bool written = true;
    for (; written && ffmpeg.av_read_frame(input, packet) >= 0; ffmpeg.av_packet_unref(packet)) {
        if (packet->stream_index == 0 && !(packet->flags & AV_PKT_FLAG_CORRUPT)) {
            // Counting in frames undoes WebM's rounding to milliseconds.
            packet->pts = ffmpeg.av_rescale_q(packet->pts, given, frames) + piece->part.first;
            packet->dts = ffmpeg.av_rescale_q(packet->dts, given, frames) + piece->part.first;
            packet->duration = 1;
            written = muxer_write(join->muxer, packet, frames, error);
            copied++;
        }
    }
    ffmpeg.av_packet_free(&packet);
    const int64_t wanted = piece->part.end - piece->part.first;
    return written && (copied == wanted ||
                       error_set(error, ERROR_INPUT,
                                 "'%s' is damaged: it has %" PRId64 " of its %" PRId64 " frames",
                                 piece->path, copied, wanted));
}

static bool copy_pieces(const Join *join, Error *error) {
    bool fine = true;
    for (size_t i = 0; i < join->count && fine; i++) {
        const Piece *piece = &join->pieces[i];
        AVFormatContext *input = open_piece(join, piece->path, error);
        fine = input &&
               (i == 0 ? start(join, input, error) : check_header(join, piece, input, error)) &&
               copy_frames(join, piece, input, error);
        ffmpeg.avformat_close_input(&input);
    }
    return fine && muxer_finish(join->muxer, error);
}

bool join_parts(const char *const *paths, size_t count, const char *output, int64_t *frames,
                Error *error) {
    Join join = {.container = container_of(output), .count = count};
    if (!join.container) {
        return error_set(error, ERROR_INPUT, "cannot join into '%s'; end it in .mp4, .webm or .mov",
                         output);
    }
    join.pieces = mem_alloc(count, sizeof *join.pieces);
    bool fine = ffmpeg_load(error);
    for (size_t i = 0; i < count && fine; i++) {
        join.pieces[i] = (Piece){.path = paths[i], .place = i};
        fine = read_label(&join, &join.pieces[i], output, error);
    }
    qsort(join.pieces, count, sizeof *join.pieces, by_first_frame);
    if (fine && check_order(&join, error)) {
        join.muxer = muxer_open(output, join.container->muxer, error);
    }
    fine = join.muxer && copy_pieces(&join, error);
    *frames = join.pieces->part.total;
    muxer_close(join.muxer);
    mem_free(join.pieces);
    return fine;
}
