/* What every tool's command line has in common.
 *
 * No tool calls setlocale, so numbers are read and written the same way everywhere. Options that
 * take text are G_OPTION_ARG_FILENAME, which hands over the bytes as typed in any locale. */
#ifndef COMMON_CLI_H
#define COMMON_CLI_H

#include <clml/dataset.h>
#include <clml/output.h>
#include <glib.h>

typedef enum exit_status {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2,
} exit_status;

/* Entries for an option without a value (a gboolean) and for one with a value (a char *). */
#define FLAG(name, letter, variable, help)                          \
    {                                                               \
        name, letter, 0, G_OPTION_ARG_NONE, &(variable), help, NULL \
    }
#define VALUE(name, letter, variable, placeholder, help)                       \
    {                                                                          \
        name, letter, 0, G_OPTION_ARG_FILENAME, &(variable), help, placeholder \
    }

typedef struct cli_command {
    const char *tool;
    const char *operands; /* For the usage line, such as "IMAGE...". */
    const char *summary;
    const char *examples;
    const GOptionEntry *entries; /* Beyond the common options. */
} cli_command;

typedef struct cli_options {
    char *device;          /* NULL if not given. */
    uint64_t memory_limit; /* 0 if not given. */
    size_t thread_limit;   /* 0 suits the cores. */
    gboolean verbose;
    gboolean json;
    char **operands; /* Never NULL; ends with NULL. */
} cli_options;

/* Sets the name that starts each message, and the --help that it points to.
 * `command` may be NULL. */
void cli_introduce(const char *tool, const char *command);

/* Reads the command line. It exits after --help and --version, and on wrong usage. That includes
 * two different values for an option that takes one file, column or list. The values stay valid
 * until cli_finish, which frees them. */
void cli_parse(const cli_command *command, int argc, char **argv, cli_options *options);

/* Gives `memory`, which is from GLib, and has cli_finish free it. */
void *cli_own(void *memory);
char **cli_own_list(char **list);

/* For a command in which STATUS_USAGE is an answer: cli_refuse exits with this instead. */
void cli_set_usage_status(exit_status status);
/* Explains wrong usage and exits. */
G_GNUC_NORETURN void cli_refuse(const char *format, ...) G_GNUC_PRINTF(1, 2);

typedef struct cli_rule {
    bool is_broken;
    const char *text;
} cli_rule;

/* Refuses with the text of the first broken rule. */
void cli_enforce(const cli_rule *rules, size_t count);

/* The index of `text` in the NULL-terminated `choices`, or 0 for NULL. Exits if it is not there. */
size_t cli_choice(const char *option, const char *text, const char *const *choices);
/* The same for the value of --date-order. */
clml_date_order cli_date_order(const char *text);

/* The value of a numeric option, or `fallback` if `text` is NULL. They exit on wrong usage. */
uint64_t cli_integer(const char *option, const char *text, uint64_t min, uint64_t max,
                     uint64_t fallback);
double cli_real(const char *option, const char *text, double fallback);
double cli_real_within(const char *option, const char *text, double min, double max,
                       double fallback);
/* The bytes of a size such as 512M, or 0 if `text` is NULL. */
uint64_t cli_size(const char *option, const char *text);
/* The value of --delimiter, or 0 if `text` is NULL. */
char cli_delimiter(const char *text);

typedef struct cli_counts {
    const uint32_t *items; /* Never NULL. */
    size_t count;
} cli_counts;

/* A list such as 5,10,20, of numbers from 1 to `max`. It is empty if `text` is NULL. */
cli_counts cli_count_list(const char *option, const char *text, uint32_t max);

/* Checks the value of an option that names an output, if it was given. Another name for standard
 * output becomes "-". Exits if it is empty, or is a user's file that a wildcard put there. */
void cli_output(const char *option, char **path);

/* A view of a repeated option's values. `list` may be NULL. */
clml_names cli_names(char *const *list);
/* The same, after turning {"a,b", "c"} into {"a", "b", "c"} in place. A comma after a backslash
 * is part of a name. */
clml_names cli_split_at_commas(char ***list);

/* Prints the error of a call that failed, and gives the matching exit status. */
exit_status cli_report(clml_status status, const clml_error *error);

/* Standard output, for results that hold a user's text. cli_flush reports its failures. */
clml_output *cli_stdout(void);
/* Flushes that, and stdio's stdout. False, with one message, once a write has failed. */
bool cli_flush(void);
/* What main returns: `status`, unless standard output could not be written or another rank failed.
 */
int cli_finish(exit_status status);

#endif
