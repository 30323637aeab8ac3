/* Turns the files, folders and lists on a command line into one list of files. */
#ifndef COMMON_INPUTS_H
#define COMMON_INPUTS_H

#include <clml/input.h>
#include <glib.h>

/* How to read the lists of --files-from. */
typedef struct name_list {
    char *path; /* Only for a tool that takes one list. */
    char *encoding;
    gboolean is_null_separated;
} name_list;

/* The files that a tool takes from a folder. */
typedef struct input_kind {
    const char *description; /* Such as "PNG or JPEG". */
    bool (*accepts)(const char *path);
    /* Unless NULL, it is called for each named path, and may choose a narrower kind for all. */
    const struct input_kind *(*narrow)(const char *named);
} input_kind;

typedef struct inputs {
    GPtrArray *paths; /* In the order given, with each folder's files sorted. "-" is stdin. */
    GBytes *strings;  /* Holds the paths, each followed by its relative name. */
    bool is_batch;    /* Anything but one file named directly, however many files it came to. */
    bool has_failed;  /* An error was reported, such as for a folder that could not be read. */
} inputs;

enum {
    INPUTS_MAX_OUTPUTS = 2
};

typedef struct input_request {
    char *const *operands;
    char *const *list_paths;      /* Lists of more names. It ends with NULL, or is NULL. */
    const name_list *list_format; /* How to read them. */
    const input_kind *kind;
    /* Where the tool writes, or NULL. A folder among them is searched only if it is named, so that
     * a second run does not read the outputs of the first. */
    const char *outputs[INPUTS_MAX_OUTPUTS];
    /* Unless NULL, it is called for each file in a folder that is not an input, hidden ones too.
     * If it returns true, the file is reported as an error. */
    bool (*is_required)(const char *path);
} input_request;

/* Lists folders by the rules of clml/file_list.h, and takes named files as they are. It reports
 * problems and goes on. Collective: rank 0 does the listing, and only it gets `has_failed`. */
void inputs_find(const input_request *request, inputs *out);
void inputs_clear(inputs *gathered);

/* The rank that works on an input. The first, and standard input, are rank 0's. */
size_t inputs_owner(const inputs *gathered, size_t index);

/* An input's name as in clml_file_entry, to be freed with g_free. */
char *inputs_relative_path(const inputs *gathered, size_t index);

#endif
