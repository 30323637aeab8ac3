#include "common/cli.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/byte_size.h"
#include "common/message.h"
#include "common/mpi_job.h"
#include "common/stop.h"
#include "common/wildcard.h"

static const char *command_name;
static exit_status usage_status = STATUS_USAGE;
static clml_output *standard_output;
static char **typed_arguments; /* A copy, since parsing changes argv. */
static GSList *owned;          /* The strings and lists of the command line, until cli_finish. */

void *cli_own(void *memory)
{
    owned = g_slist_prepend(owned, memory);
    return memory;
}

char **cli_own_list(char **list)
{
    for (size_t i = 0; list && list[i]; i++) {
        cli_own(list[i]);
    }
    return cli_own((void *)list);
}

static void own_values(const GOptionEntry *entries)
{
    for (; entries->long_name; entries++) {
        if (entries->arg == G_OPTION_ARG_FILENAME) {
            cli_own(*(char **)entries->arg_data);
        } else if (entries->arg == G_OPTION_ARG_FILENAME_ARRAY) {
            cli_own_list(*(char ***)entries->arg_data);
        }
    }
}

void cli_introduce(const char *tool, const char *command)
{
    g_set_prgname(tool);
    command_name = command;
}

/* Whether the option's value is a file, a column or a list, as its help says. A user who repeats
 * such an option means both values. Any other option is a setting, whose last value counts. */
static bool names_data(const GOptionEntry *entry)
{
    static const char *const PLACEHOLDERS[] = {"FILE",  "PATH",   "FOLDER", "MODEL",
                                               "IMAGE", "CORPUS", "COLUMN", "LIST"};
    for (size_t i = 0; entry->arg == G_OPTION_ARG_FILENAME && i < G_N_ELEMENTS(PLACEHOLDERS); i++) {
        if (g_str_has_prefix(entry->arg_description, PLACEHOLDERS[i]) ||
            g_str_has_suffix(entry->long_name, "-column")) {
            return true;
        }
    }
    return false;
}

/* A GOptionArgFunc for such an option, of which GLib alone would keep the last value. */
static gboolean store_once(const char *name, const char *value, void *entries,
                           G_GNUC_UNUSED GError **error)
{
    const GOptionEntry *entry = entries;
    while (name[1] == '-' ? strcmp(name + 2, entry->long_name) != 0
                          : name[1] != entry->short_name) {
        entry++;
    }
    char **stored = entry->arg_data;
    if (!*stored) {
        *stored = g_strdup(value);
    } else if (strcmp(*stored, value) != 0) {
        cli_refuse("--%s takes one %s, but was given both '%s' and '%s'", entry->long_name,
                   entry->arg_description, *stored, value);
    }
    return TRUE;
}

static GOptionGroup *make_group(const GOptionEntry *entries)
{
    GOptionGroup *group = g_option_group_new("", "", "", (void *)entries, NULL);
    for (; entries->long_name; entries++) {
        GOptionEntry added[] = {*entries, {0}};
        if (names_data(entries)) {
            added->flags = G_OPTION_FLAG_FILENAME;
            added->arg = G_OPTION_ARG_CALLBACK;
            added->arg_data = (void *)store_once;
        }
        g_option_group_add_entries(group, added);
    }
    return group;
}

void cli_parse(const cli_command *command, int argc, char **argv, cli_options *options)
{
    signal(SIGXFSZ, SIG_IGN); /* A write past ulimit -f then fails, as on a full disk. */
    stop_install_handlers();
    /* NVIDIA's driver would make eight hardware queues, and each takes time to open and close. */
    g_setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", FALSE);
    gboolean wants_help = FALSE;
    gboolean wants_version = FALSE;
    char *memory_limit = NULL;
    const GOptionEntry common[] = {
        VALUE("device", 0, options->device, "DEVICE",
              "auto, gpu, cpu, ref, all, or indices from 'clml devices'"),
        VALUE("memory-limit", 0, memory_limit, "SIZE",
              "The most memory to use on a device, such as 512M"),
        FLAG("json", 0, options->json, "Print the results as JSON"),
        FLAG("verbose", 'v', options->verbose,
             "Report the device, the schedule and each stage's time"),
        FLAG("version", 0, wants_version, "Print the version"),
        FLAG("help", 'h', wants_help, "Print this help"),
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->operands, NULL, NULL},
        {0},
    };
    *options = (cli_options){0};
    typed_arguments = cli_own_list(g_strdupv(argv));
    if (!command_name) {
        cli_introduce(command->tool, NULL);
    }
    g_autoptr(GOptionContext) parser = g_option_context_new(command->operands);
    g_option_context_set_summary(parser, command->summary);
    g_option_context_set_description(parser, command->examples);
    g_option_context_set_help_enabled(parser, FALSE); /* GLib's own ignores a failed write. */
    g_option_context_set_main_group(parser, make_group(command->entries));
    g_option_context_add_main_entries(parser, common, NULL);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(parser, &argc, &argv, &error)) {
        cli_refuse("%s", error->message);
    }
    own_values(command->entries);
    own_values(common);
    if (wants_help) {
        fputs(cli_own(g_option_context_get_help(parser, TRUE, NULL)), stdout);
        exit(cli_finish(STATUS_DONE));
    }
    if (wants_version) {
        printf("%s (libclml) %s\n", command->tool, clml_version());
        exit(cli_finish(STATUS_DONE));
    }
    options->memory_limit = cli_size("--memory-limit", memory_limit);
    if (!options->operands) {
        options->operands = cli_own_list(g_new0(char *, 1));
    }
}

void cli_set_usage_status(exit_status status)
{
    usage_status = status;
}

void cli_refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    message_set_hint(
        cli_own(g_strdup_printf("Try '%s%s%s --help'.", g_get_prgname(), command_name ? " " : "",
                                command_name ? command_name : "")));
    message_error("%s", text);
    g_free(text);
    /* No output needs flushing, and exit would have a leak checker report the callers' memory. */
    _Exit(mpi_job_end((int)usage_status));
}

void cli_enforce(const cli_rule *rules, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (rules[i].is_broken) {
            cli_refuse("%s", rules[i].text);
        }
    }
}

size_t cli_choice(const char *option, const char *text, const char *const *choices)
{
    for (size_t i = 0; choices[i]; i++) {
        if (!text || g_ascii_strcasecmp(text, choices[i]) == 0) {
            return i;
        }
    }
    cli_refuse("%s takes one of %s; not '%s'", option, g_strjoinv(", ", (char **)choices), text);
}

clml_date_order cli_date_order(const char *text)
{
    const char *names[CLML_DATE_YMD + 2];
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        names[i] = clml_date_order_name((clml_date_order)i);
    }
    return (clml_date_order)cli_choice("--date-order", text, names);
}

uint64_t cli_integer(const char *option, const char *text, uint64_t min, uint64_t max,
                     uint64_t fallback)
{
    guint64 value = fallback;
    if (text && !g_ascii_string_to_unsigned(text, 10, min, max, &value, NULL)) {
        cli_refuse("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", option, min,
                   max, text);
    }
    return value;
}

cli_counts cli_count_list(const char *option, const char *text, uint32_t max)
{
    g_auto(GStrv) parts = g_strsplit(text ? text : "", ",", -1);
    const guint count = g_strv_length(parts);
    uint32_t *items = cli_own(g_new(uint32_t, count + 1));
    for (guint i = 0; i < count; i++) {
        items[i] = cli_integer(option, g_strstrip(parts[i]), 1, max, 0);
    }
    return (cli_counts){items, count};
}

double cli_real(const char *option, const char *text, double fallback)
{
    if (!text) {
        return fallback;
    }
    char *end = NULL;
    const double value = g_ascii_strtod(text, &end);
    if (end == text || *end || !isfinite(value)) {
        cli_refuse("%s takes a number such as 1.5, not '%s'", option, text);
    }
    return value;
}

double cli_real_within(const char *option, const char *text, double min, double max,
                       double fallback)
{
    const double value = cli_real(option, text, fallback);
    if (text && (value < min || value > max)) {
        cli_refuse("%s takes a number from %g to %g, not '%s'", option, min, max, text);
    }
    return value;
}

uint64_t cli_size(const char *option, const char *text)
{
    uint64_t bytes = 0;
    if (text && !byte_size_read(text, &bytes)) {
        cli_refuse("%s takes a size with its unit, such as 512M or 4G; not '%s'", option, text);
    }
    return MIN(bytes, SIZE_MAX);
}

exit_status cli_report(clml_status status, const clml_error *error)
{
    if (status == CLML_OK) {
        return STATUS_DONE;
    }
    message_error("%s", error->message);
    return status == CLML_ERROR_ARGUMENT ? STATUS_USAGE : STATUS_FAILED;
}

clml_output *cli_stdout(void)
{
    clml_error error;
    if (!standard_output && clml_output_create("-", 0, &standard_output, &error) != CLML_OK) {
        message_error("%s", error.message);
        _Exit(mpi_job_end(STATUS_FAILED));
    }
    return standard_output;
}

bool cli_flush(void)
{
    static bool has_failed;
    clml_error error;
    if (!has_failed && standard_output && clml_output_flush(standard_output, &error) != CLML_OK) {
        message_error("%s", error.message);
        has_failed = true;
    }
    if (!has_failed && (fflush(stdout) != 0 || ferror(stdout))) {
        message_error("cannot write to standard output: %s", g_strerror(errno));
        has_failed = true;
    }
    return !has_failed;
}

int cli_finish(exit_status status)
{
    progress_hide();
    const bool is_flushed = cli_flush();
    g_clear_pointer(&standard_output, clml_output_destroy);
    g_clear_slist(&owned, g_free);
    return mpi_job_end((int)(is_flushed ? status : STATUS_FAILED));
}

/* A file that libclml wrote may be replaced, so that a command can be run again. */
static void refuse_wildcard_match(const char *option, const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size == 0 ||
        clml_output_is_own(path)) {
        return;
    }
    g_autofree char *pattern = wildcard_find(typed_arguments, path);
    if (pattern) {
        message_error("will not replace %s, since it may be the first input of \"%s %s\". If it is "
                      "the output, put %s after the inputs",
                      path, option, pattern, option);
        _Exit(mpi_job_end(STATUS_FAILED));
    }
}

void cli_output(const char *option, char **path)
{
    static const char *const STANDARD[] = {"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", NULL};
    if (*path && !**path) {
        cli_refuse("%s needs a path, not an empty string", option);
    }
    if (*path && g_strv_contains(STANDARD, *path)) {
        *path = cli_own(g_strdup("-"));
    } else if (*path) {
        refuse_wildcard_match(option, *path);
    }
}

clml_names cli_names(char *const *list)
{
    return (clml_names){(const char *const *)list, list ? g_strv_length((char **)list) : 0};
}

clml_names cli_split_at_commas(char ***list)
{
    if (*list) {
        g_autofree char *joined = g_strjoinv(",", *list);
        *list = g_regex_split_simple("(?<!\\\\),", joined, G_REGEX_RAW, 0);
        for (char **item = *list; *item; item++) {
            GString *name = g_string_new(g_strstrip(*item));
            g_string_replace(name, "\\,", ",", 0);
            g_free(*item);
            *item = g_string_free(name, FALSE);
        }
        cli_own_list(*list);
    }
    return cli_names(*list);
}

char cli_delimiter(const char *text)
{
    if (!text) {
        return 0;
    }
    if (strcmp(text, "tab") == 0 || strcmp(text, "\\t") == 0) {
        return '\t';
    }
    if (strlen(text) != 1) {
        cli_refuse("--delimiter takes one character, or 'tab'; not '%s'", text);
    }
    return text[0];
}
