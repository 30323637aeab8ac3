#include "common/commands.h"

#include <string.h>

/* That of the first argument that names one, or NULL. */
static const command_form *find_form(const command_set *set, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        for (size_t k = 0; k < set->form_count; k++) {
            if (strcmp(argv[i], set->forms[k].name) == 0) {
                return &set->forms[k];
            }
        }
    }
    return NULL;
}

static void *field_of(void *typed, const command_option *entry)
{
    return (char *)typed + entry->offset;
}

size_t commands_parse(const command_set *set, int argc, char **argv, void *typed,
                      cli_options *common)
{
    const command_form *form = find_form(set, argc, argv);
    if (!form && argc > 1 && argv[1][0] != '-') {
        cli_refuse("'%s' is not a command", argv[1]);
    }
    g_autofree GOptionEntry *entries = g_new0(GOptionEntry, set->option_count + 1);
    size_t count = 0;
    for (size_t i = 0; form && i < set->option_count; i++) {
        const command_option *each = &set->options[i];
        if (each->commands & (1 << (form - set->forms))) {
            entries[count++] =
                (GOptionEntry){each->name, each->letter,     0, each->kind, field_of(typed, each),
                               each->help, each->placeholder};
        }
    }
    g_autofree char *usage =
        form ? g_strjoin(" ", form->name, form->usage, NULL) : g_strdup("COMMAND ...");
    const cli_command tool = {set->tool, usage, set->summary, set->examples, entries};
    cli_parse(&tool, argc, argv, common);
    if (!form || g_strcmp0(common->operands[0], form->name) != 0) {
        cli_refuse("name a command, such as %s", set->forms[0].name);
    }
    if (g_strv_length(common->operands + 1) != form->operand_count) {
        cli_refuse("usage: %s %s", set->tool, usage);
    }
    return (size_t)(form - set->forms);
}

void commands_clear(const command_set *set, void *typed)
{
    for (size_t i = 0; i < set->option_count; i++) {
        const command_option *each = &set->options[i];
        if (each->kind == G_OPTION_ARG_FILENAME) {
            char **text = field_of(typed, each);
            g_clear_pointer(text, g_free);
        } else if (each->kind == G_OPTION_ARG_FILENAME_ARRAY) {
            char ***list = field_of(typed, each);
            g_clear_pointer(list, g_strfreev);
        }
    }
}
