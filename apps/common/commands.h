/* The command line of a tool with several commands, each of which takes only its own options. */
#ifndef COMMON_COMMANDS_H
#define COMMON_COMMANDS_H

#include <stddef.h>

#include "common/cli.h"

typedef struct command_form {
    const char *name;
    const char *usage; /* What follows the name. */
    int operand_count; /* Or ANY_OPERANDS. */
} command_form;

enum {
    ANY_OPERANDS = -1
};

typedef struct command_option {
    const char *name;
    size_t offset; /* In typed_options. */
    const char *placeholder;
    const char *help;
    GOptionArg kind;
    int commands; /* A bit for each command that takes it. */
    char letter;
} command_option;

/* For the tool's table. `field` is in the tool's struct typed_options. */
#define OPTION(kind, commands, name, letter, field, placeholder, help)                  \
    {                                                                                   \
        name, offsetof(typed_options, field), placeholder, help, kind, commands, letter \
    }
#define TEXT(...) OPTION(G_OPTION_ARG_FILENAME, __VA_ARGS__)
#define LIST(...) OPTION(G_OPTION_ARG_FILENAME_ARRAY, __VA_ARGS__)
#define SWITCH(commands, name, field, help) \
    OPTION(G_OPTION_ARG_NONE, commands, name, 0, field, NULL, help)

typedef struct command_set {
    const char *tool;
    /* It ends in "Commands:", with lines that start "  NAME ". A command's --help shows only its
     * own lines there, and its own examples. */
    const char *summary;
    const char *examples;
    const command_form *forms;
    size_t form_count;
    const command_option *options;
    size_t option_count;
} command_set;

/* Fills `typed`, which starts zeroed, and gives the command's index in `forms`. The command is
 * also the first operand. Exits on wrong usage. */
size_t commands_parse(const command_set *set, int argc, char **argv, void *typed,
                      cli_options *common);

#endif
