/* sift: extracts, matches and converts SIFT features. man/sift.1.scd is the manual. */
#include "sift/extract.h"
#include "sift/matching.h"
#include "sift/view.h"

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
static const input_kind *kind_to_match(char *const *operands)
{
    for (char *const *operand = operands; *operand; operand++) {
        if (holds_pictures(*operand)) {
            return &PICTURE_INPUTS;
        }
    }
    return &VIEW_INPUTS;
}

int main(int argc, char **argv)
{
    settings given;
    settings_parse(argc, argv, &given);
    const bool is_match = given.command == COMMAND_MATCH;
    const input_kind *kind = given.command == COMMAND_CONVERT ? &FEATURE_INPUTS : &PICTURE_INPUTS;
    inputs sources;
    inputs_gather(given.operands, &given.list, is_match ? kind_to_match(given.operands) : kind,
                  &sources);
    exit_status status = STATUS_FAILED;
    if (sources.paths->len > 0) {
        status = is_match ? matching_run(&given, &sources) : extract_run(&given, &sources);
    }
    if (status == STATUS_DONE && sources.has_failed) {
        status = STATUS_FAILED;
    }
    inputs_clear(&sources);
    settings_clear(&given);
    return cli_finish(status);
}
