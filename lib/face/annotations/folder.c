/* Folders: VOC and YOLO, which have a file of boxes for each picture, and crops.
 *
 * A file of boxes belongs to the picture with the same key: its path without the extension, and
 * without folders such as `labels` and `images`. Failing that, the bare name must be unique. */
#include "face/annotations/annotations.h"

#define BOX_FOLDERS "Annotations|annotations|labels|Labels"
#define PICTURE_FOLDERS "JPEGImages|images|Images"

enum {
    CLASS_FILE_LEVELS = 3, /* From labels/train up to the folder of data.yaml. */
};

typedef struct folder {
    clml_annotations *set;
    const char *path;
    const clml_file_list *files;
    GHashTable *by_key;   /* A picture's path, or AMBIGUOUS. */
    const char *stranger; /* A file that may hold boxes in another form. */
    clml_error *error;
} folder;

static const char AMBIGUOUS[] = "";

static bool has_extension(const char *path, const char *list)
{
    return span_has_listed_suffix(span_of(path), list);
}

static char *key_of(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_auto(GStrv) parts = g_strsplit(absolute, "/", -1);
    GString *key = g_string_new("");
    for (char **part = parts; *part; part++) {
        if (!part[1] || !span_is_listed(span_of(*part), BOX_FOLDERS "|" PICTURE_FOLDERS)) {
            g_string_append_printf(key, "/%s", *part);
        }
    }
    return g_string_free(key, false);
}

/* Cuts the key's extension off, and gives its last part. */
static const char *cut_to_stem(char *key)
{
    char *name = strrchr(key, '/') + 1;
    char *dot = strrchr(name, '.');
    if (dot) {
        *dot = '\0';
    }
    return name;
}

static bool is_picture(const clml_file_entry *entry)
{
    return entry->kind != CLML_FILE_FOLDER && clml_file_is_picture(entry->path);
}

static void index_under(const folder *self, const char *key, const char *path)
{
    const char *earlier = g_hash_table_lookup(self->by_key, key);
    g_hash_table_insert(self->by_key, g_strdup(key),
                        (char *)(earlier && earlier != path ? AMBIGUOUS : path));
}

/* `stated` is the picture's name inside the file, or NULL. NULL if there is no such picture. */
static const char *find_picture(const folder *self, const char *path, const char *stated)
{
    g_autofree char *key = key_of(path);
    const char *stem = cut_to_stem(key);
    const char *found = g_hash_table_lookup(self->by_key, key);
    if (stated && (!found || found == AMBIGUOUS)) {
        g_autofree char *slashed = g_strdelimit(g_strconcat("/", stated, NULL), "\\", '/');
        g_autofree char *named =
            g_strdup_printf("%.*s%s", (int)(stem - key), key, strrchr(slashed, '/') + 1);
        const char *by_name = g_hash_table_lookup(self->by_key, named);
        found = by_name ? by_name : found;
    }
    return found ? found : g_hash_table_lookup(self->by_key, stem);
}

static clml_status claim_picture(const folder *self, const char *picture, const char *path,
                                 const char *stated, size_t *index)
{
    if (!picture) {
        return FAIL(self->error, CLML_ERROR_IO, "its picture %s%sis missing", stated ? stated : "",
                    stated ? " " : "");
    }
    if (picture == AMBIGUOUS) {
        return FAIL(self->error, CLML_ERROR_MALFORMED,
                    "its picture is missing, or several pictures have its name");
    }
    TRY(annotations_add_picture(self->set, picture, path, index, self->error));
    const char *owner = annotations_picture(self->set, *index)->source;
    return strcmp(owner, path) == 0
               ? CLML_OK
               : FAIL(self->error, CLML_ERROR_MALFORMED,
                      "this file and %s both describe %s; is a picture missing?", owner, picture);
}

static clml_status read_xml_file(folder *self, const char *path)
{
    g_auto(xml_document) document = {0};
    TRY(annotations_read_xml((input_source){.path = path}, &document, self->error));
    const xml_element *root = document.elements.items;
    if (strcmp(root->name, "annotation") != 0) {
        self->stranger = strcmp(root->name, "opencv_storage") == 0 ? self->stranger : path;
        return CLML_OK;
    }
    const xml_element *name = xml_find(root, "filename");
    const char *stated = name && *name->text ? name->text : NULL;
    size_t index = 0;
    TRY(claim_picture(self, find_picture(self, path, stated), path, stated, &index));
    return voc_read(self->set, root, index, self->error);
}

static clml_status read_text_file(folder *self, const char *path, const yolo_classes *classes)
{
    const char *picture = find_picture(self, path, NULL);
    g_autoptr(clml_bytes) bytes = NULL;
    const clml_status status =
        annotations_read_text((input_source){.path = path}, &bytes, picture ? self->error : NULL);
    if (status != CLML_OK) {
        return picture ? status : CLML_OK; /* Such as a licence in Latin-1. */
    }
    const char *text = (const char *)bytes->data;
    if (!picture && !yolo_sniff(text)) {
        self->stranger = info_sniff(text) ? path : self->stranger;
        return CLML_OK;
    }
    size_t index = 0;
    TRY(claim_picture(self, picture, path, NULL, &index));
    return yolo_read(self->set, text, classes, index, self->error);
}

static clml_status try_class_file(const folder *self, const char *path, yolo_classes *classes)
{
    if (strings_count(&classes->names) > 0 || !yolo_is_class_file(path) ||
        !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return CLML_OK;
    }
    classes->path = annotations_keep(self->set, path);
    return error_in_file(path, yolo_read_classes(path, classes, self->error), self->error);
}

static clml_status read_yolo(folder *self)
{
    static const char *const NAMES[] = {"data.yaml", "dataset.yaml", "classes.txt", "obj.names"};
    const clml_file_entry *entries = self->files->entries;
    g_auto(yolo_classes) classes = {0};
    for (size_t i = 0; i < self->files->count; i++) {
        TRY(try_class_file(self, entries[i].path, &classes));
    }
    g_autoptr(GString) above = g_string_new(self->path);
    for (int level = 1; level < CLASS_FILE_LEVELS; level++) {
        g_string_append(above, "/..");
        for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
            g_autofree char *path = g_build_filename(above->str, NAMES[i], NULL);
            TRY(try_class_file(self, path, &classes));
        }
    }
    for (size_t i = 0; i < self->files->count; i++) {
        const char *path = entries[i].path;
        if (entries[i].kind == CLML_FILE_REGULAR && has_extension(path, ".txt") &&
            !yolo_is_class_file(path)) {
            TRY(error_in_file(path, read_text_file(self, path, &classes), self->error));
        }
    }
    return CLML_OK;
}

/* Those without a file of boxes. In YOLO they have no object, unless their folder has no labels at
 * all, as a test set may. Otherwise nobody has looked at them. */
static clml_status add_other_pictures(const folder *self)
{
    clml_annotations *set = self->set;
    const bool are_crops = set->info.format == CLML_ANNOTATIONS_CROPS;
    g_autoptr(GHashTable) labelled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; set->info.format == CLML_ANNOTATIONS_YOLO && i < set->pictures.count; i++) {
        g_hash_table_add(labelled, g_path_get_dirname(annotations_picture(set, i)->shown.name));
    }
    size_t left_out = 0;
    const char *example = NULL;
    for (size_t i = 0, index = 0; i < self->files->count; i++) {
        const char *path = self->files->entries[i].path;
        g_autofree char *parent = g_path_get_dirname(path);
        if (!is_picture(&self->files->entries[i]) || annotations_picture_number(set, path) > 0) {
            continue;
        }
        if (are_crops || g_hash_table_contains(labelled, parent)) {
            TRY(annotations_add_picture(set, path, NULL, &index, self->error));
        } else {
            example = left_out++ ? example : path;
        }
    }
    if (left_out > 0) {
        annotations_warn(set, "%s: a picture that is not annotated is left out (%zu in all)",
                         example, left_out);
    }
    return CLML_OK;
}

static clml_status read_files(folder *self)
{
    const clml_file_entry *entries = self->files->entries;
    for (size_t i = 0; i < self->files->count; i++) {
        const char *path = entries[i].path;
        if (entries[i].kind == CLML_FILE_UNREADABLE) {
            return FAIL(self->error, CLML_ERROR_IO, "%s: %s", path, g_strerror(entries[i].cause));
        }
        if (is_picture(&entries[i])) {
            g_autofree char *key = key_of(path);
            index_under(self, key, path);
            index_under(self, cut_to_stem(key), path);
            index_under(self, key, path);
        } else if (has_extension(path, ".json|.vec|.dat|.info|.lst|.csv")) {
            self->stranger = path;
        }
    }
    clml_annotations *set = self->set;
    set->info.format = CLML_ANNOTATIONS_VOC;
    for (size_t i = 0; i < self->files->count; i++) {
        if (entries[i].kind != CLML_FILE_FOLDER && has_extension(entries[i].path, ".xml")) {
            TRY(error_in_file(entries[i].path, read_xml_file(self, entries[i].path), self->error));
        }
    }
    if (set->pictures.count == 0) {
        TRY(read_yolo(self));
        set->info.format = set->pictures.count ? CLML_ANNOTATIONS_YOLO : CLML_ANNOTATIONS_CROPS;
    }
    if (set->info.format == CLML_ANNOTATIONS_CROPS && self->stranger) {
        return FAIL(self->error, CLML_ERROR_MALFORMED,
                    "%s: the folder has no VOC or YOLO files, but has %s. If that holds the "
                    "annotations, give it instead; if the pictures are crops, move it away",
                    self->path, self->stranger);
    }
    return add_other_pictures(self);
}

/* With labels/train, also images/train; and the other way round. */
static void add_other_half(const char *path, GPtrArray *paths)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    g_autofree char *grandparent = g_path_get_dirname(parent);
    const char *const roots[] = {parent, grandparent};
    for (size_t level = 0; level < COUNT_OF(roots) && paths->len == 1; level++) {
        const char *start = absolute + strlen(roots[level]);
        start += *start == '/';
        const text_span name = {start, start + strcspn(start, "/")};
        g_auto(GStrv) others = g_strsplit(span_is_listed(name, BOX_FOLDERS)       ? PICTURE_FOLDERS
                                          : span_is_listed(name, PICTURE_FOLDERS) ? BOX_FOLDERS
                                                                                  : "",
                                          "|", -1);
        for (char **other = others; *other && paths->len == 1; other++) {
            g_autofree char *half = g_build_filename(roots[level], *other, name.end, NULL);
            if (g_file_test(half, G_FILE_TEST_IS_DIR)) {
                g_ptr_array_add(paths, g_steal_pointer(&half));
            }
        }
    }
}

clml_status folder_read(clml_annotations *set, const char *path, clml_error *error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(path));
    add_other_half(path, paths);
    g_autoptr(clml_file_list) files = NULL;
    TRY(clml_list_files((clml_names){(const char *const *)paths->pdata, paths->len},
                        (clml_names){0}, false, &files, error));
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return read_files(&(folder){set, path, files, by_key, .error = error});
}
