#include "apps/sift_photos.h"

void sift_make_photos(void)
{
    clml_picture *photo = NULL;
    ASSERT_OK(clml_picture_load(test_source_path("data/samples/astronaut.jpg"), NULL, &photo,
                                &test_error));
    const size_t stride = photo->image.stride_bytes;
    const uint8_t *corner = photo->pixels + 300 * stride + 100;
    clml_image part = {corner, PHOTO_WIDTH, PHOTO_HEIGHT, stride, CLML_PIXEL_GRAY8};
    ASSERT_OK(clml_image_save(&part, test_temp_path("a.png"), NULL, &test_error));
    ASSERT_OK(clml_image_save(&part, test_temp_path("plain.jpg"), NULL, &test_error));
    part.data = corner + SHIFT_Y * stride + SHIFT_X;
    ASSERT_OK(clml_image_save(&part, test_temp_path("b.png"), NULL, &test_error));
    clml_picture_free(photo);

    static const uint8_t black[PHOTO_HEIGHT][PHOTO_WIDTH];
    const clml_image flat = {black, PHOTO_WIDTH, PHOTO_HEIGHT, 0, CLML_PIXEL_GRAY8};
    ASSERT_OK(clml_image_save(&flat, test_temp_path("flat.png"), NULL, &test_error));

    static const char start[] = "\xFF\xD8\xFF\xE1\0\x22"
                                "Exif\0\0MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0";
    test_temp_file("turned.jpg", start, sizeof start - 1);
    shell_expect("tail -c +3 plain.jpg >> turned.jpg", 0, "", NULL);
}

json_t *sift_json(const char *command)
{
    const shell_result got = shell_run(command);
    cr_assert_eq(got.status, 0, "%s: %s", command, got.err);
    json_t *line = json_loads(got.out, 0, NULL);
    cr_assert(line, "%s: not one line of JSON", command);
    return line;
}

double json_number_at(const json_t *object, const char *key)
{
    cr_assert(json_is_number(json_object_get(object, key)), "%s is not a number", key);
    return json_number_value(json_object_get(object, key));
}
