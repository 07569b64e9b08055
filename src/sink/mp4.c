// H.264 in MP4, with the index in front so that it plays while it loads.
#include "sink/formats.h"
#include "sink/video.h"

Sink *mp4_open(SinkSettings settings, Error *error) {
    const int32_t crf = video_level(settings.quality, 42, 21, 8);
    char *x264 = mem_format(
        "threads=1 preset=ultrafast qp=%d "
        "x264-params=cpu-independent=1:cabac=1:8x8dct=1:partitions=i4x4,i8x8:deblock=0,0",
        crf);
    char *openh264 = mem_format("threads=1 profile=high qmin=%d qmax=%d", crf, crf);
    const VideoFormat format = {
        .container = "mp4",
        .container_options = "movflags=+faststart",
        .encoders = {{"libx264", x264}, {"libopenh264", openh264}},
        .layout = YUV_420,
        .even = true,
    };
    Sink *sink = video_open(settings, &format, error);
    mem_free(x264);
    mem_free(openh264);
    return sink;
}
