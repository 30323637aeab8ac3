/* sift: extracts, matches and converts SIFT features, and searches by them. man/sift.1.scd is the
 * manual. */
#include "sift/input.h"

int main(int argc, char **argv)
{
    settings given;
    options_parse(argc, argv, &given);
    if (given.command == COMMAND_SEARCH) {
        return cli_finish(search_run(&given));
    }
    const bool is_match = given.command == COMMAND_MATCH;
    const input_kind *kind = given.command == COMMAND_CONVERT ? &FEATURE_INPUTS : &PICTURE_INPUTS;
    inputs sources;
    char *const list_paths[] = {given.typed.list.path, NULL};
    const input_request request = {
        .operands = given.operands,
        .list_paths = list_paths,
        .list_format = &given.typed.list,
        .kind = is_match ? &MATCH_INPUTS : kind,
        .outputs = {given.typed.output, given.typed.draw},
    };
    inputs_find(&request, &sources);
    const char *const others[] = {given.typed.list.path, given.typed.mask, given.typed.keypoints,
                                  given.typed.pairs};
    outputs_protect_all((clml_names){others, G_N_ELEMENTS(others)});
    exit_status status = STATUS_FAILED;
    if (sources.paths->len > 0) {
        status = is_match ? match_run(&given, &sources) : extract_run(&given, &sources);
    }
    if (status == STATUS_DONE && sources.has_failed) {
        status = STATUS_FAILED;
    }
    inputs_clear(&sources);
    return cli_finish(status);
}
