/* What a column's name says of it. Each list has a space on both sides of every word. */
#include <glib.h>

#include "mlp/io/reader.h"

/* These name an identifier, as the first word or the last. */
static const char ID[] =
    " id ids uid uuid guid sku ean gtin upc isbn imei ssn rowid rownum rowname "
    "rownames identifier identifiant identificador identificativo mrn ";
/* As the last word, these may. */
static const char NUMBERING[] =
    " no nr nro num number nummer numer numero número numéro n° nº # номер číslo "
    "index idx indice índice key pk code cod codigo código codice код ref "
    "reference serial seq sn sno slno srno rollno empno custno "
    "acctno orderno matricule matrikel ";
/* So may these, as the end of the last word. */
static const char ENDINGS[] = " id nr number nummer code 号 號 번호 コード ";
/* So may a name of only these and NUMBERING, such as "row" or "numero de cliente". */
static const char THINGS[] =
    " row record entry obs observation sample case subject participant respondent "
    "patient customer client cliente kunde user member student employee account "
    "acct order invoice ticket item product phone de du di ";
/* With one of these, only a word of ID names an identifier. */
static const char QUANTITIES[] =
    " year month week day hour minute second yr hr min sec ms years months weeks "
    "days hours minutes seconds time t step epoch period cycle age x jahr monat "
    "woche tag stunde zeit alter année annee mois semaine jour heure temps âge "
    "año ano mes semana día dia hora tiempo edad anno mese giorno ora jaar maand "
    "dag uur год месяц день час 年 月 日 per paid bid acid lipid fluid liquid solid "
    "grid wavenumber dayofyear doy temperature temp temperatur température temperatura "
    "depth height length width size distance angle degrees dose weight speed level "
    "percent pressure voltage frequency wavelength price duration ";
static const char DATES[] = " date datum fecha дата 日付 日期 ";
/* These name classes, as the last word or before one of ID or NUMBERING. */
static const char CLASSES[] =
    " label labels class classes category cluster digit klasse kategorie classe "
    "catégorie clase categoría categoria etiqueta étiquette класс метка 类别 标签 ラベル ";

enum {
    MOST_WORDS = 16
};

typedef struct name_words {
    char key[SPELLING_BYTES];
    text_span words[MOST_WORDS];
    size_t count;
} name_words;

/* In lower case. Words end at marks and digits, and before a capital that follows a small letter.
 */
static void split_name(const char *name, name_words *out)
{
    char spaced[SPELLING_BYTES];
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
    text_span rest = spelling_key((text_span){spaced, spaced + length}, SPELLING_NAME, out->key);
    rest = rest.start == out->key ? rest : span_of("");
    out->count = 0;
    for (text_span word; span_length(word = span_next_field(&rest));) {
        out->count += out->count < MOST_WORDS;
        out->words[out->count - 1] = word;
    }
}

/* With `as_ending`, a listed word may be just the end of this one. */
static bool is_listed(const char *list, text_span word, bool as_ending)
{
    for (text_span rest = span_of(list), listed; span_length(listed = span_next_field(&rest));) {
        const bool is_longer = as_ending && span_length(word) > span_length(listed);
        if (span_equal(is_longer ? (text_span){word.end - span_length(listed), word.end} : word,
                       listed)) {
            return true;
        }
    }
    return false;
}

name_sense names_find_sense(const char *name)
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
    if (is_listed(ID, last, false) || is_listed(ID, split.words[0], false)) {
        return NAME_IDENTIFIER;
    }
    if (is_listed(DATES, last, false) || is_listed(DATES, split.words[0], false)) {
        return NAME_DATE;
    }
    bool are_things = true;
    for (size_t w = 0; w < split.count; w++) {
        if (is_listed(QUANTITIES, split.words[w], false)) {
            return NAME_QUANTITY;
        }
        are_things &=
            is_listed(THINGS, split.words[w], false) || is_listed(NUMBERING, split.words[w], false);
    }
    return are_things || is_listed(NUMBERING, last, false) || is_listed(ENDINGS, last, true)
               ? NAME_MAYBE_ID
               : NAME_OTHER;
}

bool names_mean_class(const char *name)
{
    name_words split;
    split_name(name, &split);
    size_t count = split.count;
    count -= count > 1 && (is_listed(ID, split.words[count - 1], false) ||
                           is_listed(NUMBERING, split.words[count - 1], false));
    return count > 0 && is_listed(CLASSES, split.words[count - 1], false);
}
