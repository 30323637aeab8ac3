/* cascade: trains and scores cascades. man/cascade.1.scd is the manual. */
#include <sys/stat.h>

#include <clml/estimate.h>
#include <clml/input.h>

#include "cascade/job.h"
#include "common/device.h"
#include "common/json_line.h"
#include "common/outputs.h"
#include "common/path.h"

enum {
    MAX_WARNINGS = 10,
    MAX_CASCADE_BYTES = 64 << 20,
};

static bool load_cascade(job *work, clml_error *error)
{
    const char *path = work->given->cascade_path;
    if (!path_is_standard(path)) {
        return clml_cascade_load(path, &work->cascade, error) == CLML_OK;
    }
    clml_bytes *xml = NULL;
    const bool is_loaded =
        clml_input_read(path, NULL, MAX_CASCADE_BYTES, &xml, error) == CLML_OK &&
        clml_cascade_decode(xml->data, xml->size, &work->cascade, error) == CLML_OK;
    clml_bytes_free(xml);
    return is_loaded;
}

static void describe(const job *work)
{
    static const char *const FORMATS[] = {[CLML_ANNOTATIONS_VOC] = "VOC",
                                          [CLML_ANNOTATIONS_YOLO] = "YOLO",
                                          [CLML_ANNOTATIONS_COCO] = "COCO",
                                          [CLML_ANNOTATIONS_DLIB] = "dlib",
                                          [CLML_ANNOTATIONS_INFO] = "OpenCV's info file",
                                          [CLML_ANNOTATIONS_VEC] = "a .vec file",
                                          [CLML_ANNOTATIONS_CROPS] =
                                              "a folder of crops, since it has no annotations"};
    const clml_annotations_info *info = clml_annotations_get_info(work->objects);
    const size_t count = info->warnings.count;
    const size_t shown = work->given->common.verbose ? count : MIN(count, MAX_WARNINGS);
    for (size_t i = 0; i < shown; i++) {
        message_warning("%s", info->warnings.items[i]);
    }
    if (shown < count) {
        message_warning("and %zu more, which --verbose lists", count - shown);
    }
    if (work->given->trains) {
        message_note("read %s as %s: %zu objects in %zu pictures",
                     path_name(work->given->annotations_path), FORMATS[info->format],
                     info->object_count, info->picture_count);
    }
}

static bool load_inputs(job *work, clml_error *error)
{
    const settings *given = work->given;
    if (given->cascade_path && !load_cascade(work, error)) {
        return false;
    }
    clml_annotations_options options = CLML_ANNOTATIONS_OPTIONS_INIT;
    options.class_name = given->typed.class_name;
    options.width = given->training.width;
    options.height = given->training.height;
    if (work->cascade && !given->typed.size) {
        options.width = clml_cascade_get_info(work->cascade)->window_width;
        options.height = clml_cascade_get_info(work->cascade)->window_height;
    }
    if (clml_annotations_load(given->annotations_path, &options, &work->objects, error) !=
        CLML_OK) {
        return false;
    }
    describe(work);
    return !given->typed.backgrounds ||
           clml_annotations_load_backgrounds(given->typed.backgrounds, &work->backgrounds, error) ==
               CLML_OK;
}

static void protect(const char *path, const clml_annotations *annotations)
{
    if (path) {
        outputs_protect_folder(path);
    }
    const clml_annotated_picture *picture = NULL;
    for (size_t i = 0; (picture = clml_annotations_get_picture(annotations, i)); i++) {
        outputs_protect(picture->name);
    }
}

/* Only a cascade or an empty file is replaced. A cascade may lie among the annotations, which pass
 * over it, but an empty file may be one of them. */
static bool check_output(const job *work, clml_error *error)
{
    const char *path = work->given->typed.output;
    clml_cascade *earlier = NULL;
    struct stat file;
    if (!clml_output_is_stream(path) && stat(path, &file) == 0 && S_ISREG(file.st_mode) &&
        clml_cascade_load(path, &earlier, NULL) != CLML_OK) {
        if (file.st_size > 0) {
            return CLI_FAIL(error, "will not replace %s, which is not a cascade", path);
        }
        protect(work->given->annotations_path, work->objects);
        protect(work->given->typed.backgrounds, work->backgrounds);
    }
    clml_cascade_destroy(earlier);
    return outputs_check(&path, 1, CLML_OUTPUT_OTHER, error);
}

/* Training counts as long. */
static clml_job estimate(const job *work)
{
    clml_job expected = {0};
    if (work->given->trains) {
        return expected;
    }
    const clml_cascade_info *window = clml_cascade_get_info(work->cascade);
    const bool are_crops = clml_annotations_get_info(work->objects)->are_crops;
    const clml_annotated_picture *picture = NULL;
    for (size_t i = 0; (picture = clml_annotations_get_picture(work->objects, i)); i++) {
        clml_face_estimate(
            &expected, work->cascade, are_crops ? window->window_width : picture->width,
            are_crops ? window->window_height : picture->height, &work->given->search, NULL);
    }
    return expected;
}

static bool show_pictures(const clml_progress *progress, G_GNUC_UNUSED void *user)
{
    progress_show(progress->done, progress->total, "pictures");
    return true;
}

static bool eval_run(const job *work, clml_error *error)
{
    clml_face_options search = work->given->search;
    search.progress = show_pictures;
    clml_cascade_score score;
    if (clml_cascade_evaluate(work->context, work->cascade, work->objects, &search, &score,
                              error) != CLML_OK) {
        return false;
    }
    progress_hide();
    const size_t pictures = clml_annotations_get_info(work->objects)->picture_count;
    if (work->given->common.json) {
        json_line_write(cli_stdout(),
                        json_pack("{sIsIsIsI}", "pictures", (json_int_t)pictures, "objects",
                                  (json_int_t)score.objects, "found", (json_int_t)score.found,
                                  "false_boxes", (json_int_t)score.false_boxes));
    } else {
        clml_output_printf(cli_stdout(),
                           "pictures     %zu\nobjects      %zu\nfound        %zu (%.1f%%)\n"
                           "false boxes  %zu (%.2f a picture)\n",
                           pictures, score.objects, score.found,
                           100.0 * (double)score.found / (double)score.objects, score.false_boxes,
                           (double)score.false_boxes / (double)pictures);
    }
    return true;
}

int main(int argc, char **argv)
{
    settings given;
    settings_parse(argc, argv, &given);
    job work = {.given = &given};
    clml_error error;
    exit_status status = device_prepare(&given.common, &given.annotations_path, 1);
    const bool is_loaded = status == STATUS_DONE && load_inputs(&work, &error) &&
                           (!given.trains || check_output(&work, &error));
    if (is_loaded) {
        const clml_job expected = estimate(&work);
        status = device_open(&given.common, &expected, &work.context);
    }
    if (status == STATUS_DONE &&
        !(is_loaded && (given.trains ? train_run : eval_run)(&work, &error))) {
        message_error("%s", error.message);
        status = STATUS_FAILED;
    }
    device_close(&given.common, work.context);
    clml_cascade_destroy(work.cascade);
    clml_annotations_destroy(work.backgrounds);
    clml_annotations_destroy(work.objects);
    return cli_finish(status);
}
