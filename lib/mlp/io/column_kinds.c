/* Infers what a column is from its name and its values, never from the order of the rows. The
 * thresholds and the words are in text/table_rules.h. */
#include "mlp/io/reader.h"

typedef enum name_sense {
    NAME_OTHER,
    NAME_QUANTITY,   /* "year", "week_no", "age" */
    NAME_DATE,       /* "Date Egg" */
    NAME_MAYBE_ID,   /* "index", "customer_no", "Kundennummer" */
    NAME_IDENTIFIER, /* "id", "PassengerId", "SKU" */
} name_sense;

enum {
    MOST_WORDS = 16
};

typedef struct name_words {
    char key[NAME_KEY_BYTES];
    text_span words[MOST_WORDS];
    size_t count;
} name_words;

/* Splits it into lower-case words: at punctuation, at digits, and at the capitals of camelCase. */
static void split_name(const char *name, name_words *out)
{
    char spaced[NAME_KEY_BYTES];
    size_t length = 0;
    for (const char *at = name; *at && length + 2 < sizeof spaced; at++) {
        const bool is_gap = g_ascii_isdigit(*at) || (g_ascii_ispunct(*at) && *at != '#');
        if (is_gap || *at == '#' ||
            (at > name && g_ascii_islower(at[-1]) && g_ascii_isupper(*at))) {
            spaced[length++] = ' ';
        }
        spaced[length] = *at;
        length += !is_gap;
    }
    text_span rest = text_normalize((text_span){spaced, spaced + length}, NORMALIZE_NAME, out->key);
    rest = rest.start == out->key ? rest : span_of("");
    out->count = 0;
    for (text_span word; span_length(word = span_next_field(&rest));) {
        out->count += out->count < MOST_WORDS;
        out->words[out->count - 1] = word;
    }
}

static name_sense find_name_sense(const char *name)
{
    /* What R and pandas call a column that had no name. */
    if (!*name || g_str_has_prefix(name, "Unnamed: ") || g_str_has_prefix(name, "__index") ||
        strcmp(name, "level_0") == 0 || strcmp(name, "...1") == 0) {
        return NAME_IDENTIFIER;
    }
    /* R's row numbers, once they have been read back. A small x is a quantity. */
    if (strcmp(name, "X") == 0) {
        return NAME_OTHER;
    }
    name_words split;
    split_name(name, &split);
    if (split.count == 0) {
        return NAME_OTHER;
    }
    const text_span last = split.words[split.count - 1];
    if (span_is_listed(last, ID_WORDS) || span_is_listed(split.words[0], ID_WORDS)) {
        return NAME_IDENTIFIER;
    }
    if (span_is_listed(last, DATE_WORDS) || span_is_listed(split.words[0], DATE_WORDS)) {
        return NAME_DATE;
    }
    bool names_entity = true;
    for (size_t w = 0; w < split.count; w++) {
        if (span_is_listed(split.words[w], QUANTITY_WORDS)) {
            return NAME_QUANTITY;
        }
        names_entity &= span_is_listed(split.words[w], ENTITY_WORDS) ||
                        span_is_listed(split.words[w], NUMBERING_WORDS);
    }
    return names_entity || span_is_listed(last, NUMBERING_WORDS) ||
                   span_has_listed_suffix(last, NUMBERING_SUFFIXES)
               ? NAME_MAYBE_ID
               : NAME_OTHER;
}

bool name_means_class(const char *name)
{
    name_words split;
    split_name(name, &split);
    size_t count = split.count;
    count -= count > 1 && (span_is_listed(split.words[count - 1], ID_WORDS) ||
                           span_is_listed(split.words[count - 1], NUMBERING_WORDS));
    return count > 0 && span_is_listed(split.words[count - 1], CLASS_WORDS);
}

static bool is_numeric_identifier(const reader *in, size_t column, name_sense sense)
{
    const column_profile *profile = &in->profiles[column];
    if (profile->values.whole != profile->numbers) {
        return false;
    }
    const size_t counted = profile_may_be_long_run(profile)
                               ? profile->filled
                               : size_min(profile->filled, CLML_DATASET_MAX_CATEGORIES);
    if (sense == NAME_IDENTIFIER &&
        2 * profile->distinct > size_min(counted, CLML_DATASET_MAX_CATEGORIES)) {
        return true;
    }
    /* The only input beside the target must be meant as an input, as in a table of y against x. */
    if (sense == NAME_QUANTITY || sense == NAME_DATE || table_width(&in->sheet) <= 2 ||
        profile->distinct < (sense == NAME_OTHER ? SHORTEST_RUN : FEW_VALUES)) {
        return false;
    }
    const bool are_different = is_nearly_all((double)profile->distinct, (double)counted);
    const bool is_run = is_nearly_all((double)profile->distinct, profile_span(profile));
    if (sense != NAME_OTHER) {
        return are_different || (is_run && 3 * profile->distinct > profile->filled);
    }
    const bool are_years = cell_is_year(profile->values.low) && cell_is_year(profile->values.high);
    return is_run && is_nearly_all((double)profile->distinct, (double)profile->filled) &&
           (profile->values.low == 0 || profile->values.low == 1 ||
            (profile->values.low >= FIRST_SERIAL && !are_years));
}

static bool holds_dates(const column_profile *profile)
{
    const double filled = (double)profile->filled;
    const bool are_few = profile->distinct <= FEW_DATES && 2 * profile->distinct <= profile->filled;
    return is_nearly_all((double)(are_few ? profile->sure_dates : profile->dates), filled);
}

/* A spreadsheet's, or such as 20240131. */
static bool are_day_numbers(number_range range)
{
    const double DAY_PLACES = 1e4;
    return (range.low >= FIRST_DAY && range.high <= LAST_DAY) ||
           (cell_is_year(floor(range.low / DAY_PLACES)) &&
            cell_is_year(floor(range.high / DAY_PLACES)));
}

clml_column_role infer_column_role(const reader *in, size_t column)
{
    const column_profile *profile = &in->profiles[column];
    if (in->frame && arrow_table_column(in->frame, column)->is_index) {
        return CLML_COLUMN_IDENTIFIER;
    }
    if (reader_column_type(in, column) == TYPE_NOMINAL) {
        return CLML_COLUMN_CATEGORY;
    }
    /* Notes beside a table have no name. */
    const bool is_margin = column > 0 && !*reader_column_name(in, column);
    if ((is_margin ? 1 : 2) * profile->filled < in->row_count) {
        return CLML_COLUMN_MOSTLY_EMPTY;
    }
    if (reader_column_type(in, column) == TYPE_DATE) {
        return CLML_COLUMN_DATE;
    }
    if (profile_is_numeric(profile)) {
        const name_sense sense = find_name_sense(reader_column_name(in, column));
        if (sense == NAME_DATE && are_day_numbers(profile->values)) {
            return CLML_COLUMN_DATE;
        }
        return is_numeric_identifier(in, column, sense) ? CLML_COLUMN_IDENTIFIER
                                                        : CLML_COLUMN_NUMBER;
    }
    if (holds_dates(profile)) {
        return CLML_COLUMN_DATE;
    }
    if (profile->distinct > MOST_CATEGORIES ||
        (profile->distinct > FEW_VALUES && 2 * profile->distinct > profile->filled)) {
        if (is_nearly_all((double)profile->measures, (double)profile->filled)) {
            return CLML_COLUMN_NUMBER; /* Its first cell is then an error, so it is not lost. */
        }
        return profile->words >= FREE_TEXT_WORDS * profile->filled ? CLML_COLUMN_FREE_TEXT
                                                                   : CLML_COLUMN_IDENTIFIER;
    }
    return CLML_COLUMN_CATEGORY;
}
