#include "face/train/held_out.h"

#include "face/annotations/score.h"
#include "face/reference/reference.h"
#include "face/train/positives.h"

enum {
    MAX_HITS = 1 << 17 /* Expected in all pictures. Grouping more is slow, and tells nothing. */
};

static clml_status score_crop(const train_picture *picture, const clml_image *gray,
                              const clml_cascade *cascade, clml_cascade_score *sum,
                              clml_error *error)
{
    const view seen = positive_view(picture, picture->about->boxes, &cascade->info);
    uint8_t pixels[CASCADE_MAX_AREA];
    view_render(&seen, gray, pixels, seen.width);
    g_autofree face_verdict *verdict = NULL;
    TRY(face_judge_windows(cascade, pixels, 1, 1, &verdict, error));
    sum->objects++;
    sum->found += verdict->is_hit;
    return CLML_OK;
}

static clml_status score_scene(const train_picture *picture, const clml_image *gray,
                               const clml_cascade *cascade, clml_face_detector *detector,
                               clml_cascade_score *sum, clml_error *error)
{
    clml_faces *faces;
    TRY(clml_face_detect(detector, gray, NULL, &faces, error));
    score_picture(&cascade->info, picture->about, faces, sum);
    clml_faces_free(faces);
    return CLML_OK;
}

clml_status held_out_score(const train_data *data, const clml_cascade *cascade,
                           clml_face_detector *detector, double rate,
                           clml_cascade_trainer_info *info, clml_error *error)
{
    clml_cascade_score sum = {0};
    size_t scored = 0;
    double hits = 0;
    for (size_t i = 0; i < data->held_out.count; i++) {
        const train_picture *picture = (const train_picture *)data->held_out.items + i;
        const double expected =
            picture->is_crop ? 0 : train_picture_windows(picture, &data->window) * rate;
        if (hits + expected > MAX_HITS) {
            continue;
        }
        hits += expected;
        clml_picture *decoded;
        TRY(clml_annotations_read_picture(picture->owner, picture->index, &decoded, error));
        const clml_status status =
            picture->is_crop
                ? score_crop(picture, &decoded->image, cascade, &sum, error)
                : score_scene(picture, &decoded->image, cascade, detector, &sum, error);
        clml_picture_free(decoded);
        TRY(status);
        scored++;
    }
    info->held_out_pictures = scored;
    info->held_out_objects = sum.objects;
    info->held_out_found = sum.found;
    info->held_out_false_boxes = sum.false_boxes;
    return CLML_OK;
}
