#include "sift/view.h"

#include "common/ending.h"
#include "common/message.h"
#include "common/stream.h"

const char *const FEATURE_ENDINGS[] = {".tsv", ".key", ".sift", ".npz", ".txt", ".gz", NULL};

/* Of all that ends in .txt or .gz, only COLMAP's a.png.txt and Bundler's a.key.gz count. */
bool view_is_named_features(const char *path)
{
    static const char *const text[] = {".txt", NULL};
    static const char *const packed[] = {".gz", NULL};
    g_autofree char *stem = g_strndup(path, ending_find(path) - path);
    if (ending_is_one_of(path, text)) {
        return ending_is_one_of(stem, PICTURE_OUTPUTS.replaced);
    }
    return clml_feature_format_of_path(ending_is_one_of(path, packed) ? stem : path) !=
           CLML_FEATURES_AUTO;
}

static bool is_view(const char *path)
{
    return view_is_named_features(path) || PICTURE_INPUTS.accepts(path);
}

static bool holds_pictures(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] != '.' && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            PICTURE_INPUTS.accepts(path)) {
            return true;
        }
    }
    return false;
}

/* Feature files often lie beside their images, and must not be matched with them. */
static const input_kind *narrow_to_pictures(const char *named)
{
    return holds_pictures(named) ? &PICTURE_INPUTS : &VIEW_INPUTS;
}

const input_kind FEATURE_INPUTS = {"SIFT feature", view_is_named_features, NULL};
const input_kind VIEW_INPUTS = {"PNG, JPEG, PGM, PPM or SIFT feature", is_view, narrow_to_pictures};

static bool is_regular(const char *path)
{
    return !stream_is_standard(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static bool read_piped(view *self, const char *path, size_t max_bytes, clml_error *error)
{
    return clml_input_read(path, NULL, max_bytes, &self->file.piped, error) == CLML_OK;
}

static bool decode_image(view *self, const clml_picture_options *options, clml_error *error)
{
    if (!picture_file_decode(&self->file, options, &self->grey, error)) {
        return false;
    }
    self->orientation = self->grey->orientation;
    return true;
}

static bool decode_features(view *self, const clml_feature_read_options *options, clml_error *error)
{
    const clml_bytes *piped = self->file.piped;
    if (!piped) {
        return clml_features_load(self->file.path, options, &self->features, error) == CLML_OK;
    }
    clml_error cause;
    if (clml_features_decode(piped->data, piped->size, options, &self->features, &cause) !=
        CLML_OK) {
        return FAIL(error, "%s: %s", stream_name(self->file.path), cause.message);
    }
    return true;
}

bool view_read_image(view *self, const char *path, const clml_picture_options *options,
                     clml_error *error)
{
    FILE *stream = stream_open(path, error);
    const bool is_open = stream && picture_file_open(&self->file, path, stream, options, error);
    stream_close(stream);
    return is_open && decode_image(self, options, error);
}

bool view_read_features(view *self, const char *path, const clml_feature_read_options *options,
                        clml_error *error)
{
    self->file.path = path;
    return (is_regular(path) || read_piped(self, path, options->max_bytes, error)) &&
           decode_features(self, options, error);
}

bool view_read_either(view *self, const char *path, const settings *given, clml_error *error)
{
    self->file.path = path;
    if (!is_regular(path) && !read_piped(self, path, given->reading.max_bytes, error)) {
        return false;
    }
    if (ending_is_one_of(path, FEATURE_ENDINGS)) {
        return decode_features(self, &given->reading, error);
    }
    if (ending_is_one_of(path, PICTURE_OUTPUTS.replaced)) {
        return decode_image(self, &given->decoding, error);
    }
    clml_error as_image;
    clml_error as_features;
    return decode_image(self, &given->decoding, &as_image) ||
           decode_features(self, &given->reading, &as_features) ||
           FAIL(error, "%s; and read as features: %s", as_image.message, as_features.message);
}

void view_clear(view *self)
{
    picture_file_clear(&self->file);
    clml_picture_free(self->grey);
    clml_features_free(self->features);
    *self = (view){0};
}

bool view_colours(const view *self, const settings *given, clml_picture **out, clml_error *error)
{
    clml_picture_options options = given->decoding;
    options.format = CLML_PIXEL_RGB;
    return picture_file_decode(&self->file, &options, out, error);
}

bool view_draw(const view *self, const settings *given, const outputs *plan, const char *path,
               clml_error *error)
{
    clml_picture *photo = NULL;
    clml_picture *drawn = NULL;
    const bool is_written =
        view_colours(self, given, &photo, error) &&
        clml_sift_draw(self->features, &photo->image, &drawn, error) == CLML_OK &&
        picture_file_write(plan, path, &drawn->image, photo, error);
    clml_picture_free(photo);
    clml_picture_free(drawn);
    return is_written;
}
