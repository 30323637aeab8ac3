#include "common/commands.h"

#include <string.h>

/* Whether the next argument is this option's value. */
static bool takes_value(const command_set *set, const char *argument)
{
    for (size_t i = 0; argument[0] == '-' && i < set->option_count; i++) {
        const command_option *each = &set->options[i];
        const char letter[] = {'-', each->letter, '\0'};
        if ((argument[1] == '-' && strcmp(argument + 2, each->name) == 0) ||
            (each->letter && strcmp(argument, letter) == 0)) {
            return each->kind != G_OPTION_ARG_NONE;
        }
    }
    return false;
}

/* The first command that an argument names, or NULL. */
static const command_form *find_form(const command_set *set, int argc, char **argv)
{
    for (int i = 1; i < argc; i += 1 + takes_value(set, argv[i])) {
        for (size_t k = 0; k < set->form_count; k++) {
            if (strcmp(argv[i], set->forms[k].name) == 0) {
                return &set->forms[k];
            }
        }
    }
    return NULL;
}

static G_GNUC_NORETURN void refuse_command(const command_set *set, const char *word)
{
    GString *names = g_string_new(set->forms[0].name);
    for (size_t k = 1; k < set->form_count; k++) {
        g_string_append_printf(names, ", %s", set->forms[k].name);
    }
    if (word) {
        cli_refuse("'%s' is not a command; there are %s", word, names->str);
    }
    cli_refuse("name a command, out of %s", names->str);
}

/* Names the commands that take a long option which this one lacks. GLib would call it unknown. */
static void refuse_if_misplaced(const command_set *set, const command_form *form,
                                const char *argument)
{
    g_autofree char *name = g_strndup(argument, strcspn(argument, "="));
    int takers = 0;
    for (size_t i = 0; g_str_has_prefix(name, "--") && i < set->option_count; i++) {
        takers |= strcmp(name + 2, set->options[i].name) == 0 ? set->options[i].commands : 0;
    }
    if (takers == 0 || takers & (1 << (form - set->forms))) {
        return;
    }
    GString *names = g_string_new(NULL);
    for (size_t k = 0; k < set->form_count; k++) {
        if (takers & (1 << k)) {
            g_string_append_printf(names, "%s'%s %s'", names->len ? " and " : "", set->tool,
                                   set->forms[k].name);
        }
    }
    cli_refuse("%s is for %s", name, names->str);
}

/* Appends the lines of `text` that hold `mark`. */
static void append_lines_with(GString *out, const char *text, const char *mark)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *padded = g_strconcat(*line, " ", NULL);
        if (strstr(padded, mark)) {
            g_string_append_printf(out, "\n%s", *line);
        }
    }
}

/* The tool's introduction, and the command's own lines in the list of commands. */
static char *summarize_command(const command_set *set, const command_form *form)
{
    const char *list = strstr(set->summary, "\nCommands:");
    g_autofree char *mark = g_strdup_printf("  %s ", form->name);
    GString *summary = g_string_new_len(set->summary, list - set->summary);
    append_lines_with(summary, list, mark);
    return g_string_free(summary, FALSE);
}

static char *select_examples(const command_set *set, const command_form *form)
{
    g_autofree char *mark = g_strdup_printf(" %s %s ", set->tool, form->name);
    GString *examples = g_string_new(NULL);
    append_lines_with(examples, set->examples, mark);
    if (examples->len > 0) {
        g_string_append(g_string_prepend(examples, "Examples:"), "\n\n");
    }
    g_string_append_printf(examples, "See 'man %s' for more.", set->tool);
    return g_string_free(examples, FALSE);
}

size_t commands_parse(const command_set *set, int argc, char **argv, void *typed,
                      cli_options *common)
{
    const command_form *form = find_form(set, argc, argv);
    cli_introduce(set->tool, form ? form->name : NULL);
    for (int i = 1; form && i < argc && strcmp(argv[i], "--") != 0;
         i += 1 + takes_value(set, argv[i])) {
        refuse_if_misplaced(set, form, argv[i]);
    }
    if (!form && argc > 1 && argv[1][0] != '-') {
        refuse_command(set, argv[1]);
    }
    g_autofree GOptionEntry *entries = g_new0(GOptionEntry, set->option_count + 1);
    size_t count = 0;
    for (size_t i = 0; form && i < set->option_count; i++) {
        const command_option *each = &set->options[i];
        if (each->commands & (1 << (form - set->forms))) {
            entries[count++] = (GOptionEntry){
                each->name, each->letter,     0, each->kind, (char *)typed + each->offset,
                each->help, each->placeholder};
        }
    }
    g_autofree char *usage =
        form ? g_strjoin(" ", form->name, form->usage, NULL) : g_strdup("COMMAND ...");
    g_autofree char *summary = form ? summarize_command(set, form) : g_strdup(set->summary);
    g_autofree char *examples = form ? select_examples(set, form) : g_strdup(set->examples);
    const cli_command tool = {set->tool, usage, summary, examples, entries};
    cli_parse(&tool, argc, argv, common);
    if (!form || g_strcmp0(common->operands[0], form->name) != 0) {
        refuse_command(set, common->operands[0]);
    }
    if (form->operand_count != ANY_OPERANDS &&
        (int)g_strv_length(common->operands + 1) != form->operand_count) {
        cli_refuse("usage: %s %s", set->tool, usage);
    }
    return (size_t)(form - set->forms);
}
