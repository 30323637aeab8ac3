#include "sift/pairs.h"

#include <stdlib.h>
#include <string.h>

#include "common/ending.h"
#include "common/message.h"
#include "common/stream.h"
#include "sift/view.h"

static const char SEPARATORS[] = " \t,;";
static const char CELL_SEPARATORS[] = "\t,;";

/* ---- The order for --sequential ---- */

typedef struct frame {
    char *key;
    char *path;
} frame;

static char *natural_key(const char *path)
{
    g_autofree char *text = g_utf8_make_valid(path, -1);
    return g_utf8_collate_key_for_filename(text, -1);
}

static int compare_frames(const void *first, const void *second)
{
    const frame *a = first;
    const frame *b = second;
    const int order = strcmp(a->key, b->key);
    return order != 0 ? order : strcmp(a->path, b->path);
}

static void sort_naturally(void **paths, size_t count)
{
    g_autofree frame *frames = g_new(frame, count + 1);
    for (size_t i = 0; i < count; i++) {
        frames[i] = (frame){natural_key(paths[i]), paths[i]};
    }
    qsort(frames, count, sizeof *frames, compare_frames);
    for (size_t i = 0; i < count; i++) {
        paths[i] = frames[i].path;
        g_free(frames[i].key);
    }
}

/* The shell's * and ls give the order of the alphabet. */
static void warn_of_alphabet(const GPtrArray *paths)
{
    for (size_t i = 1; i < paths->len; i++) {
        if (strcmp(paths->pdata[i - 1], paths->pdata[i]) > 0) {
            return;
        }
    }
    for (size_t i = 1; i < paths->len; i++) {
        g_autofree char *before = natural_key(paths->pdata[i - 1]);
        g_autofree char *after = natural_key(paths->pdata[i]);
        if (strcmp(before, after) > 0) {
            message_warning("--sequential keeps the order given, with %s before %s; for the order "
                            "of their numbers, name their folder instead",
                            (char *)paths->pdata[i - 1], (char *)paths->pdata[i]);
            return;
        }
    }
}

void pairs_arrange_sequence(char *const *operands, inputs *sources)
{
    GPtrArray *paths = sources->paths;
    size_t next = 0;
    for (char *const *operand = operands; *operand && next < paths->len; operand++) {
        if (strcmp(*operand, paths->pdata[next]) == 0) {
            next++;
            continue;
        }
        g_autofree char *folder = g_build_filename(*operand, "/", NULL);
        const size_t first = next;
        while (next < paths->len && g_str_has_prefix(paths->pdata[next], folder)) {
            next++;
        }
        sort_naturally(paths->pdata + first, next - first);
    }
    warn_of_alphabet(paths);
}

/* ---- The list of --pairs ---- */

/* macOS keeps a name's accents apart from their letters, and keyboards do not. */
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

static void add_names(GHashTable *known, const GPtrArray *names, size_t *uses)
{
    for (size_t i = 0; i < names->len; i++) {
        g_hash_table_insert(known, composed(names->pdata[i]), &uses[i]);
    }
    for (size_t i = 0; i < names->len; i++) {
        g_hash_table_insert(known, g_strdup(names->pdata[i]), &uses[i]);
    }
}

/* `known` maps a name to its input's place in the plan's `uses`. */
static const size_t *look_up(GHashTable *known, const char *start, size_t length)
{
    g_autofree char *name = g_strstrip(g_strndup(start, length));
    const size_t *found = find_name(known, name);
    if (!found && name[0] == '"') {
        found = find_name(known, g_strstrip(g_strdelimit(name, "\"", ' ')));
    }
    return found;
}

static void add_pair(pair_plan *plan, const size_t *a, const size_t *b)
{
    const pair found = {(size_t)(a - plan->uses), (size_t)(b - plan->uses)};
    g_array_append_val(plan->listed, found);
    plan->uses[found.a]++;
    plan->uses[found.b]++;
}

/* A name may hold a separator, so the line parts where both sides name inputs. */
static bool add_line(pair_plan *plan, GHashTable *known, const char *line)
{
    for (const char *cut = strpbrk(line, SEPARATORS); cut; cut = strpbrk(cut + 1, SEPARATORS)) {
        const size_t *a = look_up(known, line, (size_t)(cut - line));
        const size_t *b = a ? look_up(known, cut + 1, strlen(cut + 1)) : NULL;
        if (b) {
            add_pair(plan, a, b);
            return true;
        }
    }
    return false;
}

/* A spreadsheet pads its rows to the widest. */
static char *without_empty_cells(char *line)
{
    size_t length = strlen(line);
    while (length > 0 && strchr(SEPARATORS, line[length - 1])) {
        line[--length] = '\0';
    }
    return line + strspn(line, SEPARATORS);
}

/* A title or a header holds nothing like a file's name, so a misspelt pair is not taken for one. */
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

/* Whether the first name is the second's counterpart, as b is a's and image_2 is image_1's. */
static bool is_counterpart(const char *first, const char *second)
{
    g_autofree char *both = g_strjoin("\n", first, second, NULL);
    return g_regex_match_simple("^\\W*(.*)(?:b\\W*\n\\W*\\1a|2\\W*\n\\W*\\g{1}1)\\W*$", both,
                                G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* Under a header, a row may have other columns, and its two names may come as b and a. */
static bool add_row(pair_plan *plan, GHashTable *known, const char *header, const char *line)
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
        const size_t *input = look_up(known, cells[i], strlen(cells[i]));
        if (input && count < G_N_ELEMENTS(named)) {
            named_under[count] = titles[i];
            named[count++] = input;
        } else if (!is_heading(known, cells[i])) {
            return false;
        }
    }
    if (count < G_N_ELEMENTS(named)) {
        return false;
    }
    const bool is_swapped = is_counterpart(named_under[0], named_under[1]);
    add_pair(plan, named[is_swapped], named[!is_swapped]);
    return true;
}

static bool parse_pairs(const settings *given, const inputs *sources, const clml_bytes *lines,
                        pair_plan *plan, clml_error *error)
{
    plan->listed = g_array_new(FALSE, FALSE, sizeof(pair));
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_names(known, sources->paths, plan->uses);
    add_names(known, plan->names, plan->uses);
    const char *header = "";
    for (size_t at = 0; at < lines->size;) {
        char *line = (char *)lines->data + at;
        at += strlen(line) + 1;
        const char first = line[strspn(line, SEPARATORS)];
        if ((first != '#' && add_row(plan, known, header, line)) || add_line(plan, known, line) ||
            first == '#' || first == '\0') {
            continue;
        }
        g_autofree char *trimmed = g_strdup(line);
        if (add_line(plan, known, without_empty_cells(trimmed))) {
            continue;
        }
        if (plan->listed->len > 0 || !is_heading(known, line)) {
            return FAIL(error, "%s: the line '%.200s' does not name two inputs, such as %s",
                        stream_name(given->typed.pairs), line, (char *)plan->names->pdata[0]);
        }
        header = line;
    }
    plan->count = plan->listed->len;
    return plan->count > 0 || FAIL(error, "%s: it names no pair", stream_name(given->typed.pairs));
}

static bool read_pairs(const settings *given, const inputs *sources, pair_plan *plan,
                       clml_error *error)
{
    clml_bytes *lines = NULL;
    const bool is_read = clml_input_read_names(given->typed.pairs, given->list.encoding, false,
                                               &lines, error) == CLML_OK &&
                         parse_pairs(given, sources, lines, plan, error);
    clml_bytes_free(lines);
    return is_read;
}

/* ---- The plan ---- */

static char *list_name(const inputs *sources, size_t index)
{
    char *name = inputs_relative_path(sources, index);
    g_autofree char *stem = g_strndup(name, ending_find(name) - name);
    if (view_is_named_features(name) && ending_is_one_of(stem, PICTURE_OUTPUTS.replaced)) {
        name[strlen(stem)] = '\0';
    }
    return name;
}

bool pairs_plan(const settings *given, const inputs *sources, pair_plan *out, clml_error *error)
{
    const size_t count = sources->paths->len;
    *out = (pair_plan){
        .names = g_ptr_array_new_with_free_func(g_free),
        .uses = g_new0(size_t, count),
        .window = given->sequential ? given->sequential : count,
    };
    for (size_t i = 0; i < count; i++) {
        g_ptr_array_add(out->names, list_name(sources, i));
    }
    if (given->pairs_path) {
        return read_pairs(given, sources, out, error);
    }
    for (size_t i = 0; i < count; i++) {
        const size_t later = MIN(count - 1 - i, out->window);
        out->uses[i] = MIN(i, out->window) + later;
        out->count += later;
    }
    return out->count > 0 ||
           FAIL(error, "found only %s, and nothing to match it with", (char *)out->names->pdata[0]);
}

void pairs_clear(pair_plan *plan)
{
    g_clear_pointer(&plan->names, g_ptr_array_unref);
    g_clear_pointer(&plan->uses, g_free);
    g_clear_pointer(&plan->listed, g_array_unref);
}

bool pairs_check_names(const pair_plan *plan, clml_error *error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < plan->names->len; i++) {
        char *name = plan->names->pdata[i];
        if (plan->uses[i] > 0 && strpbrk(name, " \t\n\v\f\r")) {
            return FAIL(error,
                        "COLMAP stops reading a match list at a name with a space, such as '%s'; "
                        "rename the file, or use --json",
                        name);
        }
        if (!g_hash_table_add(seen, name)) {
            return FAIL(error, "two inputs would both be called %s in the match list", name);
        }
    }
    return true;
}

pair pairs_next(pair_plan *plan)
{
    if (plan->listed) {
        return g_array_index(plan->listed, pair, plan->taken++);
    }
    pair *last = &plan->last;
    last->b++;
    if (last->b == plan->names->len || last->b - last->a > plan->window) {
        last->a++;
        last->b = last->a + 1;
    }
    return *last;
}
