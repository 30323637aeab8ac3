/* facedetect: finds faces in images and video. man/facedetect.1.scd is the manual. */
#include "common/message.h"
#include "common/picture_file.h"
#include "common/ranks.h"
#include "common/stream.h"
#include "facedetect/images.h"
#include "facedetect/media.h"
#include "facedetect/video.h"

static exit_status run(const settings *given, const inputs *sources)
{
    if (sources->paths->len == 0) {
        return STATUS_FAILED;
    }
    if (sources->is_batch) {
        return images_run(given, sources, NULL);
    }
    if (!ranks_is_first()) {
        return STATUS_DONE;
    }
    clml_error error;
    FILE *stream = stream_open(sources->paths->pdata[0], &error);
    if (!stream) {
        message_error("%s", error.message);
        return STATUS_FAILED;
    }
    const exit_status status = video_is_next(stream) ? video_run(given, sources, stream)
                                                     : images_run(given, sources, stream);
    stream_close(stream);
    return status;
}

int main(int argc, char **argv)
{
    settings given;
    settings_parse(argc, argv, &given);
    inputs sources;
    const input_request request = {
        .operands = given.common.operands,
        .list_paths = given.list_paths,
        .list_format = &given.list,
        .kind = &PICTURE_INPUTS,
        .outputs = {given.output},
        .must_be_done = given.blur ? media_is_picture_or_video : NULL,
    };
    inputs_find(&request, &sources);
    const exit_status status = run(&given, &sources);
    inputs_clear(&sources);
    settings_clear(&given);
    return cli_finish(status);
}
