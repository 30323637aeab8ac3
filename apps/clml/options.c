/* The command line of clml. */
#include "clml/tool.h"
#include "common/commands.h"

static const char SUMMARY[] =
    "Lists, checks and tunes the devices that libclml runs on.\n"
    "\n"
    "Commands:\n"
    "  devices     List the OpenCL devices, and say how to fix a missing driver\n"
    "  selftest    Check that a device gives the C reference's answers\n"
    "  tune        Find and store the schedules that are fastest on a device";

static const char EXAMPLES[] =
    "Examples:\n"
    "  clml devices --json\n"
    "  clml selftest --device all\n"
    "  clml tune\n"
    "  clml tune --jobs sift,match --seconds 120 --dry-run\n"
    "\n"
    "'clml COMMAND --help' lists a command's options. See 'man clml' for more.";

static const char *const MODULES[] = {"face", "sift", "match", "lda", "mlp", "tensor", NULL};

/* In the order of the enum. */
static const command_form FORMS[COMMAND_COUNT] = {
    {"devices", "", 0},
    {"selftest", "[--jobs LIST]", 0},
    {"tune", "[--jobs LIST] [--seconds N] [--dry-run] | --show | --reset", 0},
};

enum {
    SELFTEST = 1 << COMMAND_SELFTEST,
    TUNE = 1 << COMMAND_TUNE,
    USUAL_SECONDS = 60,
    MAX_SECONDS = 24 * 60 * 60,
};

static const command_option OPTIONS[] = {
    LIST(SELFTEST | TUNE, "jobs", 0, jobs, "LIST",
         "Only these modules: face, sift, match, lda, mlp and tensor"),
    TEXT(TUNE, "seconds", 0, seconds, "N", "Stop after about N seconds (60)"),
    SWITCH(TUNE, "dry-run", dry_run, "Measure, but store nothing"),
    SWITCH(TUNE, "show", show, "Only print the stored tuning"),
    SWITCH(TUNE, "reset", reset, "Only remove the stored tuning"),
};

static const command_set COMMANDS = {
    "clml", SUMMARY, EXAMPLES, FORMS, COMMAND_COUNT, OPTIONS, G_N_ELEMENTS(OPTIONS),
};

void settings_parse(int argc, char **argv, settings *out)
{
    *out = (settings){0};
    typed_options *typed = &out->typed;
    out->command = (command)commands_parse(&COMMANDS, argc, argv, typed, &out->common);
    const bool has_jobs = typed->jobs != NULL;
    out->modules = cli_split_at_commas(&typed->jobs);
    for (size_t i = 0; i < out->modules.count; i++) {
        cli_choice("--jobs", out->modules.items[i], MODULES);
    }
    out->seconds = cli_integer("--seconds", typed->seconds, 1, MAX_SECONDS, USUAL_SECONDS);
    const bool measures = has_jobs || typed->seconds || typed->dry_run;
    const cli_rule rules[] = {
        {out->command == COMMAND_TUNE && out->common.memory_limit > 0,
         "a tuning is for the whole device, so 'tune' takes no --memory-limit"},
        {has_jobs && out->modules.count == 0, "--jobs names no module"},
        {typed->show + typed->reset + measures > 1,
         "--show and --reset go with no other option of 'tune'"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
}
