/* cascade train. */
#include <inttypes.h>
#include <math.h>

#include "cascade/job.h"
#include "common/json_line.h"
#include "common/stop.h"

enum {
    MINUTE = 60
};

static bool show_progress(const clml_progress *progress, G_GNUC_UNUSED void *user)
{
    progress_show(progress->done, 0, "windows or trees in this stage");
    return !stop_is_requested();
}

static bool create_trainer(const job *work, clml_cascade_trainer **out, clml_error *error)
{
    const settings *given = work->given;
    const clml_cascade_train_options *wanted = &given->training;
    if (!work->cascade) {
        return clml_cascade_trainer_create(work->context, work->objects, work->backgrounds, wanted,
                                           out, error) == CLML_OK;
    }
    const clml_cascade_info *saved = clml_cascade_get_info(work->cascade);
    const bool has_other_size = given->typed.size && (wanted->width != saved->window_width ||
                                                      wanted->height != saved->window_height);
    if (has_other_size || (wanted->kind != CLML_CASCADE_AUTO && wanted->kind != saved->kind)) {
        return CLI_FAIL(error, "cannot resume %s: it was trained with another %s",
                        given->cascade_path, has_other_size ? "--size" : "--features");
    }
    message_note("resuming after stage %" PRIu32, saved->stage_count);
    return clml_cascade_trainer_resume(work->context, work->objects, work->backgrounds,
                                       work->cascade, wanted, out, error) == CLML_OK;
}

static bool save(const job *work, const clml_cascade_trainer *trainer, clml_error *error)
{
    const bool is_finished = clml_cascade_trainer_get_info(trainer)->end_reason != NULL;
    clml_cascade *cascade = NULL;
    clml_bytes *xml = NULL;
    const bool is_saved = clml_cascade_trainer_get_cascade(trainer, &cascade, error) == CLML_OK &&
                          clml_cascade_encode(cascade, &xml, error) == CLML_OK &&
                          checkpoint_save(&work->given->place, xml, is_finished, error);
    clml_bytes_free(xml);
    clml_cascade_destroy(cascade);
    return is_saved;
}

/* Stages take longer as they get more trees and their negatives get rare: about as the root of
 * their number. The search that ends training is one more. */
static int guess_seconds_left(const clml_cascade_trainer_info *info, gint64 start)
{
    double stages = 0;
    for (uint32_t next = info->stage_count + 1; next <= info->expected_stages + 1; next++) {
        stages += sqrt((double)next / info->stage_count);
    }
    return (int)ceil(stages * (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
}

static void report_stage(const clml_cascade_trainer_info *info, uint32_t trees, gint64 start)
{
    g_autoptr(GString) held_out = g_string_new("");
    if (info->held_out_objects > 0) {
        g_string_printf(held_out, "; held out: recall %.1f%% (%zu of %zu), %zu false box%s",
                        100.0 * (double)info->held_out_found / (double)info->held_out_objects,
                        info->held_out_found, info->held_out_objects, info->held_out_false_boxes,
                        info->held_out_false_boxes == 1 ? "" : "es");
    }
    const int seconds = guess_seconds_left(info, start);
    message_note("stage %" PRIu32 ": %" PRIu32 " trees%s; about %d:%02d left", info->stage_count,
                 trees, held_out->str, seconds / MINUTE, seconds % MINUTE);
}

/* Returns when training has ended, or a signal has come. */
static bool run_stages(const job *work, clml_cascade_trainer *trainer, clml_error *error)
{
    const clml_cascade_trainer_info *info = clml_cascade_trainer_get_info(trainer);
    while (!info->end_reason && !stop_is_requested()) {
        stop_defer(); /* Again, since the last stage may have built a program. */
        const gint64 start = g_get_monotonic_time();
        const uint32_t trees = info->tree_count;
        const clml_status status =
            clml_cascade_trainer_run_stage(trainer, show_progress, NULL, error);
        if (status != CLML_OK) {
            return status == CLML_CANCELLED;
        }
        if (info->tree_count > trees) {
            /* A full disk may have room again by the end, so this is only a warning. */
            if (!clml_output_is_stream(work->given->typed.output) && !save(work, trainer, error)) {
                message_warning("the stage is not saved: %s", error->message);
            }
            report_stage(info, info->tree_count - trees, start);
        }
    }
    return true;
}

static void print_json(const clml_cascade_trainer_info *info)
{
    json_t *held_out =
        json_pack("{sIsIsIsI}", "pictures", (json_int_t)info->held_out_pictures, "objects",
                  (json_int_t)info->held_out_objects, "found", (json_int_t)info->held_out_found,
                  "false_boxes", (json_int_t)info->held_out_false_boxes);
    json_line_write(cli_stdout(), json_pack("{sisisisissso}", "width", (int)info->window_width,
                                            "height", (int)info->window_height, "stages",
                                            (int)info->stage_count, "trees", (int)info->tree_count,
                                            "end_reason", info->end_reason, "held_out", held_out));
}

static bool finish(const job *work, const clml_cascade_trainer *trainer, clml_error *error)
{
    const clml_cascade_trainer_info *info = clml_cascade_trainer_get_info(trainer);
    if (!info->end_reason &&
        (info->stage_count == 0 || clml_output_is_stream(work->given->typed.output))) {
        message_note("interrupted; nothing is saved");
        return true;
    }
    if (!save(work, trainer, error)) {
        return false;
    }
    message_note("saved %s with %" PRIu32 " stages and %" PRIu32 " trees",
                 checkpoint_path(&work->given->place, info->end_reason != NULL), info->stage_count,
                 info->tree_count);
    if (!info->end_reason) {
        message_note("interrupted; to continue, run the same command with --resume");
        return true;
    }
    message_note("training has ended: %s", info->end_reason);
    if (info->held_out_objects == 0) {
        message_note("no object was held out; check the cascade on other pictures with "
                     "`cascade eval`");
    } else if (2 * info->held_out_found < info->held_out_objects) {
        message_warning("it misses most held-out objects; annotate more, or search with a lower "
                        "--min-neighbors");
    }
    if (work->given->common.json) {
        print_json(info);
    }
    return true;
}

bool train_run(const job *work, clml_error *error)
{
    clml_cascade_trainer *trainer = NULL;
    if (!create_trainer(work, &trainer, error)) {
        return false;
    }
    const clml_cascade_trainer_info *info = clml_cascade_trainer_get_info(trainer);
    message_note("the window is %" PRIu32 "x%" PRIu32 "; no smaller object can be found",
                 info->window_width, info->window_height);
    const bool is_done = run_stages(work, trainer, error) && finish(work, trainer, error);
    clml_cascade_trainer_destroy(trainer);
    if (is_done) {
        stop_obey();
    }
    return is_done;
}
