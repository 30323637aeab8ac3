/* Preprocessing settings. A model stores the name of each flag that is set, and "key=value". */
#include "core/error.h"
#include "lda/io/reader.h"

enum {
    TEXT_MIN_LENGTH = 2
};

static const char MIN_LENGTH_KEY[] = "min-length=";
static const char LANGUAGE_KEY[] = "language=";

static const struct {
    const char *key;
    size_t offset;
} LISTS[] = {
    {"text-column=", offsetof(preprocessing, text_columns)},
    {"id-column=", offsetof(preprocessing, id_column)},
    {"stop=", offsetof(preprocessing, stop_words)},
    {"key=", offsetof(preprocessing, keys)},
    {"phrase=", offsetof(preprocessing, phrases)},
};

static const struct {
    const char *name;
    size_t offset;
} FLAGS[] = {
    {"split-on-whitespace", offsetof(preprocessing, on_whitespace)},
    {"keep-case", offsetof(preprocessing, keep_case)},
    {"drop-numbers", offsetof(preprocessing, drop_numbers)},
    {"english-stop-words", offsetof(preprocessing, english_stop_words)},
    {"documents-are-columns", offsetof(preprocessing, documents_are_columns)},
    {"renumbered", offsetof(preprocessing, is_renumbered)},
    {"numbered-words", offsetof(preprocessing, has_numbered_words)},
    {"numbered-header", offsetof(preprocessing, has_numbered_header)},
    {"language-stop-words", offsetof(preprocessing, language_stop_words)},
    {"forms", offsetof(preprocessing, has_forms)},
    {"stem", offsetof(preprocessing, stem)},
    {"phrases", offsetof(preprocessing, find_phrases)},
};

static string_list *list_of(const preprocessing *how, size_t list)
{
    return (string_list *)((const char *)how + LISTS[list].offset);
}

void preprocessing_free(preprocessing *how)
{
    for (size_t l = 0; l < COUNT_OF(LISTS); l++) {
        strings_free(list_of(how, l));
    }
}

static clml_status store_value(string_list *out, const char *key, const char *value,
                               clml_error *error)
{
    g_autofree char *setting = g_strconcat(key, value, NULL);
    return strings_add_text(out, setting, error);
}

clml_status preprocessing_store(const preprocessing *how, string_list *out, clml_error *error)
{
    for (size_t f = 0; f < COUNT_OF(FLAGS); f++) {
        if (*((const bool *)how + FLAGS[f].offset)) {
            TRY(strings_add_text(out, FLAGS[f].name, error));
        }
    }
    g_autofree char *length = g_strdup_printf("%u", how->min_length);
    TRY(store_value(out, MIN_LENGTH_KEY, length, error));
    g_autofree char *languages = languages_format(&how->languages);
    TRY(*languages ? store_value(out, LANGUAGE_KEY, languages, error) : CLML_OK);
    for (size_t l = 0; l < COUNT_OF(LISTS); l++) {
        for (size_t i = 0; i < strings_count(list_of(how, l)); i++) {
            TRY(store_value(out, LISTS[l].key, strings_get(list_of(how, l), i), error));
        }
    }
    return CLML_OK;
}

static clml_status restore_setting(preprocessing *how, const char *setting, clml_error *error)
{
    for (size_t f = 0; f < COUNT_OF(FLAGS); f++) {
        if (strcmp(setting, FLAGS[f].name) == 0) {
            *((bool *)how + FLAGS[f].offset) = true;
            return CLML_OK;
        }
    }
    if (!g_utf8_validate(setting, -1, NULL)) {
        return FAIL(error, CLML_ERROR_MALFORMED, "the model's tokenizer settings are damaged");
    }
    const char *value = setting + strcspn(setting, "=");
    value += *value != '\0';
    if (g_str_has_prefix(setting, MIN_LENGTH_KEY)) {
        how->min_length = (uint32_t)g_ascii_strtoull(value, NULL, 10);
        return CLML_OK;
    }
    if (g_str_has_prefix(setting, LANGUAGE_KEY) &&
        languages_parse(&how->languages, value, NULL) == CLML_OK) {
        return CLML_OK;
    }
    for (size_t l = 0; l < COUNT_OF(LISTS); l++) {
        if (g_str_has_prefix(setting, LISTS[l].key)) {
            return strings_add_text(list_of(how, l), value, error);
        }
    }
    return FAIL(error, CLML_ERROR_UNSUPPORTED,
                "the model's tokenizer setting '%s' needs a newer libclml", setting);
}

static bool is_chosen(clml_choice choice, bool by_default)
{
    return choice == CLML_CHOICE_DEFAULT ? by_default : choice == CLML_CHOICE_YES;
}

clml_status preprocessing_restore(reader *in)
{
    const string_list *settings = &in->options.model->tokenizer;
    for (size_t i = 0; i < strings_count(settings); i++) {
        TRY(restore_setting(&in->settings, strings_get(settings, i), in->error));
    }
    return CLML_OK;
}

clml_status preprocessing_choose(reader *in)
{
    const clml_corpus_options *options = &in->options;
    const bool is_text = format_is_text(options->format);
    const bool is_split = options->format == CLML_CORPUS_GIBBSLDA;
    const uint32_t usual_length = is_text ? TEXT_MIN_LENGTH : 1;
    const bool has_language = options->language && strcmp(options->language, "auto") != 0;
    if (!is_text && (options->stem || options->phrases)) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "stems and phrases need text, but the format is %s",
                    clml_corpus_format_name(options->format));
    }
    in->settings = (preprocessing){
        .on_whitespace = options->split_on_whitespace || is_split,
        .keep_case = options->keep_case || is_split,
        .drop_numbers = is_chosen(options->drop_numbers, is_text),
        .english_stop_words = options->english_stop_words == CLML_CHOICE_YES,
        .language_stop_words =
            options->english_stop_words != CLML_CHOICE_NO && (is_text || has_language),
        .has_forms = is_text,
        .stem = options->stem,
        .find_phrases = options->phrases,
        .min_length = options->min_length ? options->min_length : usual_length,
        .is_renumbered = !format_has_word_numbers(options->format),
    };
    TRY(has_language ? languages_parse(&in->settings.languages, options->language, in->error)
                     : CLML_OK);
    for (size_t i = 0; i < options->stop_words.count; i++) {
        const char *word = options->stop_words.items[i];
        if (!g_utf8_validate(word, -1, NULL)) {
            return FAIL(in->error, CLML_ERROR_ARGUMENT, "stop word %zu is not UTF-8", i + 1);
        }
        TRY(strings_add_text(&in->settings.stop_words, word, in->error));
    }
    return CLML_OK;
}
