/* Decides where each input's output goes, given -o FILE, -o FOLDER or -o -, and keeps a tool from
 * overwriting any file that it reads. */
#ifndef COMMON_OUTPUTS_H
#define COMMON_OUTPUTS_H

#include <clml/output.h>

#include "common/inputs.h"

/* In a folder an output keeps its input's name. If that has none of `extensions`, the first of them
 * is added. */
typedef struct output_kind {
    const char *const *extensions; /* Those that can be written. */
    const char *const *replaced;   /* An input's extension that is removed before one is added. */
} output_kind;

/* Gives an output path for each input, valid until cli_finish, and protects the inputs. A folder
 * mirrors the inputs' paths below their root. Writes nothing. Gives NULL if two inputs would share
 * an output, and exits if the target does not suit the inputs. */
char **outputs_plan(const inputs *sources, const char *target, const output_kind *kind,
                    clml_error *error);

typedef enum output_text {
    OUTPUT_CSV,
    OUTPUT_JSON,
    OUTPUT_SVG,
    OUTPUT_HTML,
} output_text;

/* Exits if the extension of an option's file promises another format than it will get. `path` may
 * be NULL. */
void outputs_check_name(const char *option, const char *path, output_text format);

/* Counts a file among the tool's inputs. `path` may be NULL. Call these before threads start. */
void outputs_protect(const char *path);
void outputs_protect_all(clml_names paths);
/* The same for a file, or for a folder with all its visible files. outputs_check then also refuses
 * new files in that folder. */
void outputs_protect_folder(const char *path);

/* Whether the file is one of the inputs, under any name. */
bool outputs_is_input(const char *path);
/* Fails if any of the planned paths is one of the inputs. */
bool outputs_spare_inputs(char *const *paths, clml_error *error);

/* Call before writing a planned path, or one derived from it, from any thread. It makes the
 * folders, and fails if the path is one of the inputs. */
bool outputs_prepare(const char *path, clml_error *error);

/* For a command with a few named outputs, before its work. Prepares each path that is not NULL, and
 * fails unless all differ and can be written. Only the first may be a model. */
bool outputs_check(const char *const *paths, size_t count, clml_output_kind first_kind,
                   clml_error *error);

#endif
