/* The thresholds and word lists by which the readers infer what a table holds. docs/formats.md
 * states the rules that use them, and quotes this table; a test compares the two. Plain fractions,
 * such as "more than half", stay with their rules.
 *
 * The layout is inferred in text/table_*.c, cells in text/cell.c, the columns' roles in
 * mlp/io/column_kinds.c and targets.c, and whether a corpus is a table in lda/io/sniff_table.c. */
#ifndef TEXT_TABLE_RULES_H
#define TEXT_TABLE_RULES_H

/* Where several fit, the earlier wins: cells hold commas far more often than tabs. */
#define TABLE_DELIMITERS "\t;,|"

enum {
    /* Layout */
    SAMPLE_ROWS = 100,     /* Rows that the delimiter, the width and the header are inferred from */
    LONG_PREAMBLE = 50,    /* Lines of titles or comments that are skipped before those rows */
    TELLING_ROWS = 8,      /* Rows that show what a column holds; one in so many may differ */
    SENTENCE_WORDS = 5,    /* Words that make a cell a sentence */
    SENTENCE_BYTES = 60,   /* Bytes that make a cell a sentence */
    SHORT_SERIES = 3,      /* Evenly spaced or rising numbers that may be column names */
    LONG_SERIES = 6,       /* Evenly spaced numbers that are column names without other evidence */
    LONG_NUMBER_BYTES = 4, /* Digits of a numeric name that may come in any order */
    NEARLY_ALL_PERCENT = 90, /* The percentage that counts as nearly all */
    /* Cells */
    FIRST_YEAR = 1700, /* The lowest whole number that may be a year */
    LAST_YEAR = 2100,  /* The highest whole number that may be a year */
    FIRST_DAY = 10000, /* The lowest of a spreadsheet's day numbers, in 1927 */
    LAST_DAY = 80000,  /* The highest of a spreadsheet's day numbers, in 2119 */
    /* Columns */
    FEW_VALUES = 10, /* Different words that are categories even if none repeats */
    FEW_DATES = 20,  /* Repeated values that are categories unless they are certainly dates */
    MOST_CATEGORIES = 1000,   /* Different words that can be categories, unless you say so */
    FREE_TEXT_WORDS = 3,      /* Words in the average cell of free text */
    SHORTEST_RUN = 20,        /* Consecutive numbers that may be row numbers under any name */
    FIRST_SERIAL = 1000,      /* The lowest start of row numbers, other than 0 and 1 */
    MOST_TABLE_CLASSES = 20,  /* Different whole numbers that are classes in a table */
    MOST_LABEL_CLASSES = 256, /* Different whole numbers that are classes in LIBSVM and IDX */
    /* Table or lines */
    MOST_TITLE_ROWS = 9,  /* Rows above a table that is known only by its shape */
    SHORT_NAME_WORDS = 3, /* Words in a short column name, at most */
    DOUBTFUL_ROWS = 3,    /* Regular rows that may be a table without a header */
    PUNCTUATED_ROWS = 5,  /* The same, if a space follows the delimiter */
};

/* Bars separate the words of a list. Case is ignored. */

/* A missing cell */
static const char MISSING_WORDS[] = "NA|N/A|<NA>|NaN|null|?";
/* A missing cell, among numbers only */
static const char MISSING_NUMBER_WORDS[] = "-|.|None";
/* A spreadsheet's error value that has no final ! or ? */
static const char ERROR_WORDS[] = "#N/A|#N/B|#N/D|#NV|#I/T|#Н/Д|#YOK|#HIÁNYZIK|#GETTING_DATA";
/* The first cell of a row of totals */
static const char TOTAL_WORDS[] =
    "total|total:|totals|grand total|sum|summe|gesamt|totale|totaal|итого|合计|合計|합계";
/* The first cell of a row of means */
static const char MEAN_WORDS[] =
    "mean|mean:|average|average:|avg|mittelwert|durchschnitt|moyenne|promedio|среднее|平均";
/* The target, as the whole name */
static const char TARGET_WORDS[] = "target|label|class|outcome";
/* An identifier, as the first or last word of a name */
static const char ID_WORDS[] =
    "id|ids|uid|uuid|guid|sku|ean|gtin|upc|isbn|imei|ssn|rowid|rownum|"
    "rowname|rownames|identifier|identifiant|identificador|identificativo|mrn";
/* A possible identifier, as the last word of a name */
static const char NUMBERING_WORDS[] =
    "no|nr|nro|num|number|nummer|numer|numero|número|numéro|n°|nº|#|номер|číslo|index|idx|indice|"
    "índice|key|pk|code|cod|codigo|código|codice|код|ref|reference|serial|seq|sn|sno|slno|srno|"
    "rollno|empno|custno|acctno|orderno|matricule|matrikel";
/* A possible identifier, as the end of a name */
static const char NUMBERING_SUFFIXES[] = "id|nr|number|nummer|code|号|號|번호|コード";
/* A possible identifier, if a name has only these and those that may be its last word */
static const char ENTITY_WORDS[] =
    "row|record|entry|obs|observation|sample|case|subject|participant|respondent|patient|customer|"
    "client|cliente|kunde|user|member|student|employee|account|acct|order|invoice|ticket|item|"
    "product|phone|de|du|di";
/* A quantity, as any word of a name */
static const char QUANTITY_WORDS[] =
    "year|month|week|day|hour|minute|second|yr|hr|min|sec|ms|years|months|weeks|days|hours|minutes|"
    "seconds|time|t|step|epoch|period|cycle|age|x|jahr|monat|woche|tag|stunde|zeit|alter|année|"
    "annee|mois|semaine|jour|heure|temps|âge|año|ano|mes|semana|día|dia|hora|tiempo|edad|anno|mese|"
    "giorno|ora|jaar|maand|dag|uur|год|месяц|день|час|年|月|日|per|paid|bid|acid|lipid|fluid|"
    "liquid|solid|grid|wavenumber|dayofyear|doy|temperature|temp|temperatur|température|"
    "temperatura|depth|height|length|width|size|distance|angle|degrees|dose|weight|speed|level|"
    "percent|pressure|voltage|frequency|wavelength|price|duration";
/* A date, as the first or last word of a name */
static const char DATE_WORDS[] = "date|datum|fecha|дата|日付|日期";
/* Classes, as the last word of a name or before a word for an identifier */
static const char CLASS_WORDS[] =
    "label|labels|class|classes|category|cluster|digit|klasse|kategorie|classe|catégorie|clase|"
    "categoría|categoria|etiqueta|étiquette|класс|метка|类别|标签|ラベル";

#endif
