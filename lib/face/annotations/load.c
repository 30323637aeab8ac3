/* The public calls that load annotations, and the way from a name in a file to its picture. */
#include "core/options.h"
#include "face/annotations/annotations.h"

OPTIONS_DEFINE(clml_annotations_options, CLML_ANNOTATIONS_OPTIONS_INIT, height);

enum {
    SNIFF_BYTES = 256,
};

clml_status annotations_read_text(input_source source, clml_bytes **out, clml_error *error)
{
    g_auto(input_file) file = {0};
    TRY(input_open(&file, source, error));
    return text_read(&file, NULL, 0, out, error);
}

clml_status annotations_read_xml(input_source source, xml_document *out, clml_error *error)
{
    g_auto(input_file) file = {0};
    g_autoptr(clml_bytes) bytes = NULL;
    TRY(input_open(&file, source, error));
    TRY(input_take_all(&file, &bytes, error));
    return xml_parse_plain((const char *)bytes->data, bytes->size, out, error);
}

/* `subset` is the train2017 of COCO's instances_train2017.json. */
static char *look_nearby(const char *name, const char *folder, const char *subset)
{
    const char *const places[][3] = {
        {""},           {"images"},
        {"JPEGImages"}, {"data"},
        {subset},       {"images", subset},
        {".."},         {"..", "images"},
        {"..", subset}, {"..", "images", subset},
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        g_autofree char *place = g_build_filename(strcmp(folder, ".") == 0 ? "" : folder,
                                                  places[i][0], places[i][1], places[i][2], NULL);
        g_autofree char *path = g_build_filename(place, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            return g_steal_pointer(&path);
        }
    }
    return NULL;
}

clml_status annotations_find_picture(clml_annotations *set, const char *name, const char *source,
                                     size_t *index, clml_error *error)
{
    g_autofree char *folder = g_path_get_dirname(source);
    g_autofree char *stem = g_path_get_basename(source);
    stem[strcspn(stem, ".")] = '\0';
    const char *subset = strrchr(stem, '_') ? strrchr(stem, '_') + 1 : stem;
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    const bool is_absolute = *slashed == '/' || (*slashed && g_str_has_prefix(slashed + 1, ":/"));
    g_autofree char *path = is_absolute ? NULL : look_nearby(slashed, folder, subset);
    if (!path && g_file_test(name, G_FILE_TEST_IS_REGULAR)) {
        path = g_strdup(name);
    }
    /* An absolute path is often that of the author's disk, so ever shorter ends of it are tried. */
    for (const char *end = slashed; !path && is_absolute && (end = strchr(end, '/'));) {
        path = look_nearby(++end, folder, subset);
    }
    return path ? annotations_add_picture(set, path, source, index, error)
                : FAIL(error, CLML_ERROR_IO, "the picture %s is missing", name);
}

/* Past a byte-order mark and white space, in UTF-8 or UTF-16. */
static char first_character(const clml_bytes *file)
{
    for (size_t i = 0; i < size_min(file->size, SNIFF_BYTES); i++) {
        if (g_ascii_isgraph(file->data[i])) {
            return (char)file->data[i];
        }
    }
    return '\0';
}

static clml_status read_file(clml_annotations *set, input_source source,
                             const clml_annotations_options *options, clml_error *error)
{
    g_auto(input_file) input = {0};
    g_autoptr(clml_bytes) file = NULL;
    source.is_raw = false;
    TRY(input_open(&input, source, error));
    TRY(input_take_all(&input, &file, error));
    if (vec_sniff(file)) {
        return vec_read(set, file, source.path, options, error);
    }
    const char first = first_character(file);
    const input_source memory = {.data = file->data, .size = file->size};
    if (first == '<') {
        g_auto(xml_document) document = {0};
        TRY(annotations_read_xml(memory, &document, error));
        return dlib_read(set, document.elements.items, source.path, error);
    }
    g_autoptr(clml_bytes) text = NULL;
    TRY(annotations_read_text(memory, &text, error));
    const char *characters = (const char *)text->data;
    if (span_length(span_trim(span_of(characters))) == 0) {
        return FAIL(error, CLML_ERROR_MALFORMED, "the file is empty");
    }
    const bool is_json =
        first == '{' || first == '[' || span_has_listed_suffix(span_of(source.path), ".json");
    return (is_json ? coco_read : info_read)(set, characters, source.path, error);
}

static bool is_picture_file(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && clml_file_is_picture(path);
}

clml_status clml_annotations_load(const char *path, const clml_annotations_options *options,
                                  clml_annotations **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    clml_annotations_options checked = CLML_ANNOTATIONS_OPTIONS_INIT;
    TRY(options_read(&checked, options, "clml_annotations_options", error));
    g_autoptr(clml_annotations) set = annotations_create();
    const input_source source = input_source_of_argument(path, 0);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        TRY(folder_read(set, path, error));
    } else if (yolo_is_class_file(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *folder = g_path_get_dirname(path);
        TRY(folder_read(set, folder, error));
    } else if (is_picture_file(path)) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "%s: this is one picture; give annotations, or a folder of crops", path);
    } else {
        TRY(error_in_file(source.path, read_file(set, source, &checked, error), error));
    }
    if (set->pictures.count == 0) {
        return FAIL(error, CLML_ERROR_MALFORMED, "%s: there are no pictures in it", source.path);
    }
    const clml_status status = annotations_finish(set, checked.class_name, error);
    TRY(error_in_file(status == CLML_ERROR_ARGUMENT ? source.path : NULL, status, error));
    if (set->info.object_count == 0) {
        const clml_names warnings = set->info.warnings;
        return FAIL(error, CLML_ERROR_MALFORMED, "%s: no object has a usable box%s%s", source.path,
                    warnings.count ? ": " : "",
                    warnings.count ? warnings.items[warnings.count - 1] : "");
    }
    *out = g_steal_pointer(&set);
    return CLML_OK;
}

static clml_status list_backgrounds(clml_annotations *set, const char *path, clml_error *error)
{
    size_t index = 0;
    if (g_file_test(path, G_FILE_TEST_IS_DIR) || is_picture_file(path)) {
        g_autoptr(clml_file_list) list = NULL;
        TRY(clml_list_pictures((clml_names){&path, 1}, &list, error));
        for (size_t i = 0; i < list->count; i++) {
            TRY(annotations_add_picture(set, list->entries[i].path, NULL, &index, error));
        }
        return CLML_OK;
    }
    g_autoptr(clml_bytes) names = NULL;
    TRY(clml_input_read_names(path, NULL, false, &names, error));
    const char *end = (const char *)names->data + names->size;
    for (const char *line = (const char *)names->data; line < end; line += strlen(line) + 1) {
        const char *name = line + strspn(line, " \t");
        if (*name != '#') {
            TRY(error_in_file(path, annotations_find_picture(set, name, path, &index, error),
                              error));
        }
    }
    return CLML_OK;
}

clml_status clml_annotations_load_backgrounds(const char *path, clml_annotations **out,
                                              clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    g_autoptr(clml_annotations) set = annotations_create();
    set->info.format = CLML_ANNOTATIONS_BACKGROUNDS;
    TRY(list_backgrounds(set, path, error));
    if (set->pictures.count == 0) {
        return FAIL(error, CLML_ERROR_MALFORMED, "%s: there are no pictures in it", path);
    }
    TRY(annotations_finish(set, NULL, error));
    *out = g_steal_pointer(&set);
    return CLML_OK;
}
