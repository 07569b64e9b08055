// H.264 in MP4, with the index in front so that it plays while it loads.
#include "sink/formats.h"
#include "sink/video.h"

// Most of a picture is still, so x264's cost is what it does for every block, and a search gains
// little. At a fixed quantiser it needs no look ahead. Key frames, in which a still background
// is coded, and colour get a finer one: else dim gradients show bands, and what moves leaves
// stains.
static const char QUICK[] = "preset=ultrafast x264-params=cpu-independent=1:cabac=1:8x8dct=1:"
                            "partitions=i4x4,i8x8:ipratio=2:chroma-qp-offset=-6";
// For whoever asks for a smaller file; coarse blocks also need their edges smoothed.
static const char THOROUGH[] = "preset=veryfast x264-params=cpu-independent=1:rc-lookahead=0:"
                               "bframes=0:ipratio=2";

Sink *mp4_open(SinkSettings settings, Error *error) {
    const int32_t quantiser = video_level(settings.quality, 42, 19, 8);
    char *x264 = mem_format("threads=1 qp=%d %s", quantiser,
                            settings.quality < SINK_DEFAULT_QUALITY ? THOROUGH : QUICK);
    char *openh264 = mem_format("threads=1 profile=high qmin=%d qmax=%d", quantiser, quantiser);
    const VideoFormat format = {
        .container = "mp4",
        .container_options = "movflags=+faststart",
        .encoders = {{"libx264", x264}, {"libopenh264", openh264}},
        .tracks = {"aac", AV_SAMPLE_FMT_FLTP, AV_CODEC_ID_MOV_TEXT},
        .layout = YUV_420,
        .even = true,
    };
    Sink *sink = video_open(settings, &format, error);
    mem_free(x264);
    mem_free(openh264);
    return sink;
}
