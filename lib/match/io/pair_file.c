/* Reading a file of image pairs: COLMAP's pair list, or a table from a spreadsheet. */
#include <string.h>

#include "core/error.h"
#include "core/input.h"
#include "match/model/pair_list.h"

static const char SEPARATORS[] = " \t,;";
static const char CELL_SEPARATORS[] = "\t,;";

/* Normalizes to NFC, since macOS stores names decomposed but people type them composed. */
static char *composed(const char *name)
{
    return g_utf8_validate(name, -1, NULL) ? g_utf8_normalize(name, -1, G_NORMALIZE_NFC)
                                           : g_strdup(name);
}

static const size_t *find_name(GHashTable *known, const char *name)
{
    g_autofree char *other = composed(name);
    return g_hash_table_lookup(known, g_hash_table_contains(known, name) ? name : other);
}

static void add_names(GHashTable *known, clml_names names, size_t *uses)
{
    for (size_t i = 0; i < names.count; i++) {
        g_hash_table_insert(known, composed(names.items[i]), &uses[i]);
    }
    for (size_t i = 0; i < names.count; i++) {
        g_hash_table_insert(known, g_strdup(names.items[i]), &uses[i]);
    }
}

/* `known` maps a name to its image's entry in the list's `uses`. The name may be in quotes. */
static const size_t *look_up(GHashTable *known, const char *start, size_t length)
{
    g_autofree char *name = g_strstrip(g_strndup(start, length));
    const size_t *found = find_name(known, name);
    if (!found && name[0] == '"') {
        found = find_name(known, g_strstrip(g_strdelimit(name, "\"", ' ')));
    }
    return found;
}

static void add_pair(clml_pair_list *list, const size_t *a, const size_t *b)
{
    const image_pair found = {(size_t)(a - list->uses), (size_t)(b - list->uses)};
    g_array_append_val(list->listed, found);
    list->uses[found.a]++;
    list->uses[found.b]++;
}

/* A name may contain a separator, so the line is split where both sides name an image. */
static bool add_line(clml_pair_list *list, GHashTable *known, const char *line)
{
    for (const char *cut = strpbrk(line, SEPARATORS); cut; cut = strpbrk(cut + 1, SEPARATORS)) {
        const size_t *a = look_up(known, line, (size_t)(cut - line));
        const size_t *b = a ? look_up(known, cut + 1, strlen(cut + 1)) : NULL;
        if (b) {
            add_pair(list, a, b);
            return true;
        }
    }
    return false;
}

/* Strips the empty cells with which a spreadsheet pads its rows. */
static char *without_empty_cells(char *line)
{
    size_t length = strlen(line);
    while (length > 0 && strchr(SEPARATORS, line[length - 1])) {
        line[--length] = '\0';
    }
    return line + strspn(line, SEPARATORS);
}

/* A title or a header has nothing that looks like a file name, unlike a misspelt pair. */
static bool is_heading(GHashTable *known, const char *line)
{
    g_auto(GStrv) words = g_strsplit_set(line, SEPARATORS, -1);
    for (char **word = words; *word; word++) {
        if (look_up(known, *word, strlen(*word))) {
            return false;
        }
    }
    return !g_regex_match_simple("\\.[[:alpha:]]", line, G_REGEX_RAW, 0);
}

/* Whether two column titles are in reverse order, such as b and a, or image_2 and image_1. */
static bool are_reversed(const char *first, const char *second)
{
    g_autofree char *both = g_strjoin("\n", first, second, NULL);
    return g_regex_match_simple("^\\W*(.*)(?:b\\W*\n\\W*\\1a|2\\W*\n\\W*\\g{1}1)\\W*$", both,
                                G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* Under a header, a row may have other columns, and its two names may come as b and a. */
static bool add_row(clml_pair_list *list, GHashTable *known, const char *header, const char *line)
{
    g_auto(GStrv) titles = g_strsplit_set(header, CELL_SEPARATORS, -1);
    g_auto(GStrv) cells = g_strsplit_set(line, CELL_SEPARATORS, -1);
    if (g_strv_length(titles) != g_strv_length(cells)) {
        return false;
    }
    const size_t *named[2];
    const char *named_under[2];
    size_t count = 0;
    for (size_t i = 0; cells[i]; i++) {
        const size_t *image = look_up(known, cells[i], strlen(cells[i]));
        if (image && count < G_N_ELEMENTS(named)) {
            named_under[count] = titles[i];
            named[count++] = image;
        } else if (!is_heading(known, cells[i])) {
            return false;
        }
    }
    if (count < G_N_ELEMENTS(named)) {
        return false;
    }
    const bool is_swapped = are_reversed(named_under[0], named_under[1]);
    add_pair(list, named[is_swapped], named[!is_swapped]);
    return true;
}

static clml_status add_lines(clml_pair_list *list, GHashTable *known, const clml_bytes *lines,
                             clml_error *error)
{
    const char *header = "";
    const char *end = (const char *)lines->data + lines->size;
    for (const char *line = (const char *)lines->data; line < end; line += strlen(line) + 1) {
        const char first = line[strspn(line, SEPARATORS)];
        g_autofree char *trimmed = g_strdup(line);
        if ((first != '#' && add_row(list, known, header, line)) || add_line(list, known, line) ||
            first == '#' || first == '\0' || add_line(list, known, without_empty_cells(trimmed))) {
            continue;
        }
        if (list->listed->len > 0 || !is_heading(known, line)) {
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "the line '%.200s' does not name two inputs, such as %s", line,
                        (char *)list->names->pdata[0]);
        }
        header = line;
    }
    list->count = list->listed->len;
    return list->count > 0 ? CLML_OK : FAIL(error, CLML_ERROR_MALFORMED, "it names no pair");
}

clml_status clml_pair_list_load(const char *path, const char *encoding, clml_names names,
                                clml_names aliases, clml_pair_list **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    if (names.count == 0 || (aliases.count > 0 && aliases.count != names.count)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "there are %zu names and %zu aliases; give at least one name, and no aliases "
                    "or one for each",
                    names.count, aliases.count);
    }
    for (size_t i = 0; i < aliases.count; i++) {
        REQUIRE(aliases.items && aliases.items[i], error);
    }
    g_autoptr(clml_bytes) lines = NULL;
    TRY(clml_input_read_names(path, encoding, false, &lines, error));
    clml_pair_list *list;
    TRY(clml_pair_list_create(names, 0, &list, error));
    list->listed = g_array_new(FALSE, FALSE, sizeof(image_pair));
    memset(list->uses, 0, names.count * sizeof *list->uses);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_names(known, aliases, list->uses);
    add_names(known, names, list->uses);
    const clml_status status = add_lines(list, known, lines, error);
    if (status != CLML_OK) {
        g_clear_pointer(&list, clml_pair_list_destroy);
    }
    *out = list;
    return error_in_file(strcmp(path, "-") == 0 ? "standard input" : path, status, error);
}
