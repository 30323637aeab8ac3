/* The small parsers: schedules, tunings, lists of names and of pairs, sizes. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/byte_size.h"
#include "common/inputs.h"
#include "fuzz/fuzz.h"
#include "match/model/pair_list.h"
#include "sched/overrides.h"

typedef enum parser {
    SCHEDULE,
    TUNING,
    NAMES,
    PAIRS,
    SIZE,
    PARSER_COUNT,
} parser;

enum {
    PARSER_BITS = 7,
    NUL_SEPARATED = 8,
    LATIN = 16,
};

static bool read_schedule(fuzz_input input)
{
    g_autofree char *text = g_strndup((const char *)input.data, input.size);
    sched_overrides read;
    const bool is_read = fuzz_accepted(sched_overrides_read(text, "face", &read, &fuzz_error));
    MUST(!is_read || (read.group_items <= 1024 && read.cache <= SCHED_OFF));
    return is_read;
}

static bool read_tuning(fuzz_input input)
{
    static const clml_device_info DEVICE = {
        .type = CLML_DEVICE_CPU, .name = "", .platform = "", .driver_version = ""};
    clml_tuning *tuning = NULL;
    MUST_WORK(clml_tuning_load(&DEVICE, fuzz_folder(), &tuning, &fuzz_error));
    g_autofree char *path = g_strdup(tuning->path);
    clml_tuning_free(tuning);
    MUST(rename(fuzz_file(input), path) == 0);
    const bool is_read =
        fuzz_accepted(clml_tuning_load(&DEVICE, fuzz_folder(), &tuning, &fuzz_error));
    MUST(unlink(path) == 0);
    if (is_read) {
        clml_tuning *again = NULL;
        MUST_WORK(clml_tuning_save(&DEVICE, fuzz_folder(), tuning->schedule, &fuzz_error));
        MUST_WORK(clml_tuning_load(&DEVICE, fuzz_folder(), &again, &fuzz_error));
        MUST(strcmp(again->schedule, tuning->schedule) == 0 && unlink(path) == 0);
        clml_tuning_free(again);
    }
    clml_tuning_free(tuning);
    return is_read;
}

static name_list list_of(fuzz_input input)
{
    return (name_list){(char *)fuzz_file(input), input.choices & LATIN ? "windows-1252" : NULL,
                       input.choices & NUL_SEPARATED};
}

static bool read_names(fuzz_input input)
{
    const name_list list = list_of(input);
    clml_bytes *names;
    const bool is_read = clml_input_read_names(list.path, list.encoding, list.is_null_separated,
                                               &names, &fuzz_error) == CLML_OK;
    for (size_t at = 0; is_read && at < names->size; at += strlen((char *)names->data + at) + 1) {
        const char *name = (char *)names->data + at;
        MUST(*name && (list.is_null_separated || !strpbrk(name, "\r\n")));
    }
    clml_bytes_free(names);
    return is_read;
}

static bool read_pairs(fuzz_input input)
{
    const clml_names names = {(const char *const[]){"a.png", "b c.jpg", "d,e"}, 3};
    const clml_names paths = {(const char *const[]){"/a.png", "/b c.jpg.txt", "/d,e"}, 3};
    const name_list file = list_of(input);
    clml_pair_list *list;
    const bool is_read =
        clml_pair_list_load(file.path, file.encoding, names, paths, &list, &fuzz_error) == CLML_OK;
    image_pair next = {0};
    for (size_t i = 0; i < clml_pair_list_count(list); i++) {
        next = pair_list_next(list, i, next);
        MUST(next.a < names.count && next.b < names.count && clml_pair_list_uses(list, next.a) > 0);
    }
    clml_pair_list_destroy(list);
    return is_read;
}

static bool read_size(fuzz_input input)
{
    g_autofree char *text = g_strndup((const char *)input.data, input.size);
    uint64_t bytes = 0;
    const bool is_read = byte_size_read(text, &bytes);
    MUST(is_read == (bytes > 0) && bytes <= INT64_MAX);
    return is_read;
}

static bool run(fuzz_input input)
{
    static bool (*const READERS[PARSER_COUNT])(fuzz_input) = {
        read_schedule, read_tuning, read_names, read_pairs, read_size,
    };
    return READERS[(input.choices & PARSER_BITS) % PARSER_COUNT](input);
}

static void add_seeds(GPtrArray *seeds, const char *source)
{
    (void)source;
    SEED(seeds, "granularity=team, face:group=64,lda:cache=off,buffer=4294967295", SCHEDULE);
    SEED(seeds, "[tuning]\nformat=1\ndevice=a\\sb\nschedule=face:group=64,waves=200\n", TUNING);
    SEED(seeds,
         "\xEF\xBB\xBF"
         "a.png \r\n\nb c.jpg\r",
         NAMES);
    SEED(seeds,
         "\xFF\xFE"
         "a\0\n\0b\0",
         NAMES);
    SEED(seeds, "a\nb\0\xE9\0", NAMES | NUL_SEPARATED | LATIN);
    SEED(seeds, "# pairs\na.png b c.jpg\n\"d,e\";/a.png\n", PAIRS);
    SEED(seeds, " 1.5 GiB", SIZE);
}

const fuzz_target FUZZ_SETTINGS = {"settings", run, add_seeds};
