/* Decides where each input's output goes, given -o FILE, -o FOLDER or -o -. */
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

typedef struct outputs {
    GPtrArray *paths;        /* One for each input. "-" is standard output. */
    GHashTable *input_files; /* Identified by device and inode, so that links do not hide them. */
} outputs;

/* A folder mirrors the inputs' paths below their root. Writes nothing. Fails if two inputs would
 * share an output, and exits if the target does not suit the inputs. Clear `out` in any case. */
bool outputs_plan(const inputs *sources, const char *target, const output_kind *kind, outputs *out,
                  clml_error *error);
/* Counts one more file among the inputs. `plan` may be a zeroed struct, and `path` NULL. */
void outputs_protect(outputs *plan, const char *path);
/* The same for a file, or for a folder with all its visible files. outputs_check then also refuses
 * new files in that folder. */
void outputs_protect_folder(outputs *plan, const char *path);
/* Accepts a zeroed struct. */
void outputs_clear(outputs *plan);

/* Whether the file is one of the inputs, under any name. */
bool outputs_is_input(const outputs *plan, const char *path);
/* Fails if any planned path is one of the inputs. */
bool outputs_spare_inputs(const outputs *plan, clml_error *error);

/* Call before writing a planned path, or one derived from it, from any thread. It makes the
 * folders, and fails if the path is one of the inputs. */
bool outputs_prepare(const outputs *plan, const char *path, clml_error *error);

/* For a command with a few named outputs, before its work. Prepares each path that is not NULL, and
 * fails unless all differ and can be written. Only the first may be a model. Clears the plan. */
bool outputs_check(outputs *plan, const char *const *paths, size_t count,
                   clml_output_kind first_kind, clml_error *error);

#endif
