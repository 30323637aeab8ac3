#include "common/checkpoint.h"

#include <clml/output.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/cli.h"
#include "common/message.h"

static const char MARK[] = ".unfinished-";

enum {
    DECIMAL_BASE = 10,
    NUMBER_DIGITS = 10,
    HASH_DIGITS = 16,
    MAX_NAME_BYTES = NAME_MAX - NUMBER_DIGITS - sizeof MARK,
};

/* The path of an unfinished run, but for its number. It lies beside the file that a link leads to.
 * A name that leaves no room for the rest is cut, and ends in its hash. */
static char *make_prefix(const char *model_path)
{
    char resolved[PATH_MAX];
    const bool is_link = g_file_test(model_path, G_FILE_TEST_IS_SYMLINK);
    const char *path = is_link && realpath(model_path, resolved) ? resolved : model_path;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    if (strlen(name) <= MAX_NAME_BYTES) {
        return g_strconcat(path, MARK, NULL);
    }
    const char *cut = g_utf8_find_prev_char(name, name + MAX_NAME_BYTES - HASH_DIGITS);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    return g_strdup_printf("%.*s%.*s%s", (int)((cut ? cut : name) - path), path, HASH_DIGITS, hash,
                           MARK);
}

/* The highest number among the unfinished runs, or 0 if there is none. */
static unsigned find_last_run(const char *prefix)
{
    g_autofree char *folder_path = g_path_get_dirname(prefix);
    g_autofree char *start = g_path_get_basename(prefix);
    g_autoptr(GDir) folder = g_dir_open(folder_path, 0, NULL);
    guint64 last = 0;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        guint64 number;
        if (g_str_has_prefix(name, start) &&
            g_ascii_string_to_unsigned(name + strlen(start), DECIMAL_BASE, 1, INT_MAX, &number,
                                       NULL)) {
            last = MAX(last, number);
        }
    }
    return (unsigned)last;
}

checkpoint checkpoint_find(const char *model_path, bool resumes, const char *every)
{
    checkpoint place = {model_path, model_path,
                        cli_integer("--checkpoint-every", every, 0, UINT32_MAX, 0)};
    if (clml_output_is_stream(model_path)) {
        if (resumes || place.every) {
            cli_refuse("--resume and --checkpoint-every need -o to be a file");
        }
        return place;
    }
    g_autofree char *prefix = make_prefix(model_path);
    const unsigned last = find_last_run(prefix);
    struct stat model;
    if (last > 0 || (!resumes && stat(model_path, &model) == 0 && model.st_size > 0)) {
        place.path = cli_own(g_strdup_printf("%s%u", prefix, resumes ? last : last + 1));
    }
    if (last > 0 && resumes) {
        message_note("the last run is in %s; delete that file to resume the run before it",
                     place.path);
    }
    return place;
}

const char *checkpoint_path(const checkpoint *place, bool is_finished)
{
    return is_finished ? place->model_path : place->path;
}

static void remove_unfinished_runs(const char *model_path)
{
    g_autofree char *prefix = make_prefix(model_path);
    for (unsigned last; (last = find_last_run(prefix)) > 0;) {
        g_autofree char *path = g_strdup_printf("%s%u", prefix, last);
        if (unlink(path) != 0) {
            message_warning("cannot remove %s, which --resume would take for the last run", path);
            return;
        }
    }
}

bool checkpoint_save(const checkpoint *place, const clml_bytes *model, bool is_finished,
                     clml_error *error)
{
    clml_output *file = NULL;
    if (clml_output_create(checkpoint_path(place, is_finished), 0, &file, error) != CLML_OK) {
        return false;
    }
    const bool is_separate = place->path != place->model_path;
    struct stat earlier;
    if (!is_finished && is_separate && stat(place->model_path, &earlier) == 0) {
        /* The checkpoint is as private as the model. */
        fchmod(clml_output_descriptor(file), earlier.st_mode & ACCESSPERMS);
    }
    const clml_status status = clml_output_write(file, model->data, model->size, error);
    if (clml_output_finish(file, status, error) != CLML_OK) {
        return false;
    }
    if (is_finished && is_separate) {
        remove_unfinished_runs(place->model_path);
    }
    return true;
}
