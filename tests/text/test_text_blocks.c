/* Passes over a text in blocks, from every kind of source. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "core/error.h"
#include "support/support.h"
#include "text/text_blocks.h"
#include "text/text_cutter.h"

TestSuite(text_blocks, .timeout = 60);

enum {
    MAX_THREADS = 5
};

typedef enum source_kind {
    FROM_MEMORY,
    FROM_FILE,
    FROM_MARKED_FILE,
    FROM_PIPE,
    FROM_GZIP,
    FROM_UTF16,
    SOURCE_KINDS
} source_kind;

typedef struct source {
    input_file file;
    FILE *stream;
    text_reader *text;
} source;

static const char *write_file(source_kind kind, const GString *text)
{
    const char *path = test_temp_path("text");
    if (kind == FROM_GZIP) {
        gzFile file = gzopen(path, "wb");
        cr_assert(gzwrite(file, text->str, text->len) == (int)text->len && gzclose(file) == Z_OK);
        return path;
    }
    g_autoptr(GString) bytes = g_string_new(kind == FROM_MARKED_FILE ? "\xEF\xBB\xBF" : "");
    if (kind == FROM_UTF16) {
        g_string_append(bytes, "\xFE\xFF");
        /* 0xFF, which the tests use as a bad byte, becomes half a surrogate pair. */
        g_auto(GStrv) parts = g_strsplit(text->str, "\xFF", 0);
        for (char **part = parts; *part; part++) {
            gsize size;
            g_autofree char *wide = g_convert(*part, -1, "UTF-16BE", "UTF-8", NULL, &size, NULL);
            g_string_append_len(bytes, wide, (gssize)size);
            g_string_append(bytes, part[1] ? "\xDC\x01" : "");
        }
    } else {
        g_string_append_len(bytes, text->str, (gssize)text->len);
    }
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes->str, 1, bytes->len, file) == bytes->len && fclose(file) == 0);
    return path;
}

static clml_status source_open(source *s, source_kind kind, const GString *text)
{
    input_source from = {.data = text->str, .size = text->len};
    if (kind == FROM_PIPE) {
        int ends[2];
        cr_assert(pipe(ends) == 0 && write(ends[1], text->str, text->len) == (ssize_t)text->len);
        close(ends[1]);
        from = (input_source){.stream = fdopen(ends[0], "rb")};
    } else if (kind != FROM_MEMORY) {
        from = (input_source){.path = write_file(kind, text)};
    }
    s->stream = from.stream;
    ASSERT_OK(input_open(&s->file, from, &test_error));
    return text_reader_open(&s->file, NULL, &s->text, &test_error);
}

static void source_close(source *s)
{
    text_reader_free(s->text);
    input_close(&s->file);
    g_clear_pointer(&s->stream, fclose);
}

/* Lists the lines with their numbers and offsets, and refuses the line "bad". */
static clml_status list_lines(text_lines lines, GString *list, clml_error *error)
{
    for (text_span line; text_next_line(&lines, &line);) {
        if (span_equal(line, span_of("bad"))) {
            return FAIL(error, CLML_ERROR_MALFORMED, "line %zu: bad", lines.number);
        }
        g_string_append_printf(list, "%zu %zu %.*s\n", lines.number, lines.offset,
                               (int)span_length(line), line.start);
    }
    return CLML_OK;
}

typedef struct listing {
    GString *parts[MAX_THREADS];
    GString *lines;
    GString *cuts;
} listing;

static clml_status start_part(const text_block *block, void *user, clml_error *error)
{
    g_string_truncate(((listing *)user)->parts[block->thread], 0);
    static const char ZEROS[TEXT_PADDING_BYTES];
    return memcmp(block->end, ZEROS, sizeof ZEROS) == 0 ? CLML_OK
                                                        : FAIL(error, CLML_ERROR_IO, "no padding");
}

static clml_status note_cut(const text_block *block, void *user, clml_error *error G_GNUC_UNUSED)
{
    g_string_append_printf(((listing *)user)->cuts, "%zu@%zu ", block->index, block->offset);
    return CLML_OK;
}

static clml_status list_part(const text_block *block, void *user, clml_error *error)
{
    TRY(list_lines(text_block_lines(block), ((listing *)user)->parts[block->thread], error));
    memset(block->start, '?', (size_t)(block->end - block->start));
    return CLML_OK;
}

static clml_status add_part(const text_block *block, void *user, clml_error *error G_GNUC_UNUSED)
{
    listing *all = user;
    g_string_append(all->lines, all->parts[block->thread]->str);
    return CLML_OK;
}

static clml_status list_by_pass(text_lines from, size_t threads, GString *lines, GString *cuts)
{
    listing all = {.lines = g_string_truncate(lines, 0), .cuts = g_string_truncate(cuts, 0)};
    for (size_t t = 0; t < MAX_THREADS; t++) {
        all.parts[t] = g_string_new(NULL);
    }
    const text_pass pass = {start_part, note_cut, list_part, add_part, &all, threads, false};
    const clml_status status = text_pass_run(from, &pass, &test_error);
    for (size_t t = 0; t < MAX_THREADS; t++) {
        g_string_free(all.parts[t], true);
    }
    return text_reader_check(from.reader, status, &test_error);
}

static GString *random_text(GRand *random)
{
    static const char *const PIECES[] = {
        "\n", "\r", "\r\n", "a", "bc ", "é", "€", "😀", "a line that is longer than many blocks"};
    GString *text = g_string_new(NULL);
    for (int count = g_rand_int_range(random, 0, 60); count > 0; count--) {
        g_string_append(text, PIECES[g_rand_int_range(random, 0, COUNT_OF(PIECES))]);
    }
    return text;
}

Test(text_blocks, every_source_gives_the_same_lines_and_cuts)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t round = 0; round < 120; round++) {
        g_autoptr(GString) text = random_text(random);
        text_set_block_bytes(1 + round % 40);
        g_autofree char *first_cuts = NULL;
        for (source_kind kind = 0; kind < SOURCE_KINDS; kind++) {
            source s;
            ASSERT_OK(source_open(&s, kind, text));
            text_lines from = {.reader = s.text};
            text_lines whole = {.next = text->str};
            for (text_span line; from.number < round % 4 && text_next_line(&from, &line);) {
                text_next_line(&whole, &line);
            }
            g_autoptr(GString) expected = g_string_new(NULL);
            g_autoptr(GString) lines = g_string_new(NULL);
            g_autoptr(GString) cuts = g_string_new(NULL);
            ASSERT_OK(list_lines(whole, expected, &test_error));
            for (size_t pass = 0; pass < 2; pass++) {
                ASSERT_OK(list_by_pass(from, 1 + (round + kind + pass) % MAX_THREADS, lines, cuts));
                first_cuts = first_cuts ? first_cuts : g_strdup(cuts->str);
                cr_assert_str_eq(lines->str, expected->str, "round %zu, kind %d", round, kind);
                cr_assert_str_eq(cuts->str, first_cuts, "round %zu, kind %d", round, kind);
            }
            cr_assert_eq(text_reader_size_hint(s.text), text->len);
            ASSERT_OK(list_lines(from, g_string_truncate(lines, 0), &test_error));
            cr_assert_str_eq(lines->str, expected->str, "round %zu, kind %d", round, kind);
            source_close(&s);

            ASSERT_OK(source_open(&s, kind, text));
            cr_assert_eq(text_reader_size(s.text), text->len);
            source_close(&s);
        }
    }
}

static GString *many_lines(size_t count)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_string_append(text, "one\r\n");
    }
    return text;
}

Test(text_blocks, a_pipe_is_read_twice_with_or_without_a_temporary_file)
{
    g_autoptr(GString) text = many_lines(500);
    g_autoptr(GString) expected = g_string_new(NULL);
    ASSERT_OK(list_lines((text_lines){.next = text->str}, expected, &test_error));
    text_set_block_bytes(16);
    const char *folder = test_temp_path("copies");
    g_setenv("TMPDIR", folder, true);
    for (int has_folder = 0; has_folder < 2; has_folder++) {
        cr_assert(!has_folder || g_mkdir_with_parents(folder, 0700) == 0);
        source s;
        ASSERT_OK(source_open(&s, FROM_PIPE, text));
        const kept_blocks *kept = &text_reader_cutter(s.text)->kept;
        cr_assert_eq(kept_get(kept, KEPT_BLOCKS_IN_MEMORY)->is_in_file, has_folder);
        cr_assert(!has_folder || rmdir(folder) == 0, "the file has no name");
        for (size_t threads = 1; threads <= 2; threads++) {
            g_autoptr(GString) lines = g_string_new(NULL);
            g_autoptr(GString) cuts = g_string_new(NULL);
            ASSERT_OK(list_by_pass((text_lines){.reader = s.text}, threads, lines, cuts));
            cr_assert_str_eq(lines->str, expected->str);
        }
        source_close(&s);
    }
}

Test(text_blocks, the_first_bad_line_is_named)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GString) cuts = g_string_new(NULL);
    text_set_block_bytes(32);
    for (size_t round = 0; round < 300; round++) {
        g_autoptr(GString) text = many_lines(100);
        const size_t first = g_rand_int_range(random, 10, 80);
        const size_t second = first + g_rand_int_range(random, 1, 20);
        const bool is_invalid = g_rand_boolean(random);
        g_string_overwrite(text, 5 * first, is_invalid ? "a\xFF" : "bad");
        g_string_overwrite(text, 5 * second, g_rand_boolean(random) ? "a\xFF" : "bad");
        const char *message =
            test_format("line %zu: %s", first + 1, is_invalid ? "not UTF" : "bad");
        source s;
        ASSERT_OK(source_open(&s, round % SOURCE_KINDS, text));
        const text_lines from = {.reader = s.text};
        ASSERT_FAILS(list_by_pass(from, 1 + round % MAX_THREADS, lines, cuts), CLML_ERROR_MALFORMED,
                     message);
        source_close(&s);
        ASSERT_OK(source_open(&s, round % SOURCE_KINDS, text));
        const clml_status status = list_lines((text_lines){.reader = s.text}, lines, &test_error);
        ASSERT_FAILS(text_reader_check(s.text, status, &test_error), CLML_ERROR_MALFORMED, message);
        source_close(&s);
    }
}

Test(text_blocks, a_file_that_changes_is_an_error)
{
    g_autoptr(GString) text = many_lines(100);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GString) cuts = g_string_new(NULL);
    text_set_block_bytes(32);
    const source_kind kinds[] = {FROM_FILE, FROM_GZIP, FROM_UTF16};
    for (size_t i = 0; i < 3 * COUNT_OF(kinds); i++) {
        source s;
        ASSERT_OK(source_open(&s, kinds[i / 3], text));
        const char *path = test_temp_path("text");
        const struct timespec times[] = {{.tv_sec = 1}, {.tv_sec = 1}};
        cr_assert_eq(i % 3 ? truncate(path, i % 3 == 1 ? 20 : 2000)
                           : utimensat(AT_FDCWD, path, times, 0),
                     0);
        ASSERT_FAILS(list_by_pass((text_lines){.reader = s.text}, 3, lines, cuts), CLML_ERROR_IO,
                     "the file changed while it was read");
        source_close(&s);
    }
}

/* Without compression a changed byte unpacks well, and only the checksum shows the damage. */
Test(text_blocks, damaged_gzip_is_not_taken_for_a_bad_line)
{
    g_autoptr(GString) text = many_lines(100);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GString) cuts = g_string_new(NULL);
    text_set_block_bytes(32);
    gzFile file = gzopen(test_temp_path("packed"), "wb0");
    cr_assert(gzputs(file, text->str) > 0 && gzclose(file) == Z_OK);
    g_autofree char *bytes = NULL;
    gsize size;
    cr_assert(g_file_get_contents(test_temp_path("packed"), &bytes, &size, NULL));
    g_autoptr(GString) packed = g_string_new_len(bytes, (gssize)size);
    g_string_overwrite(packed, (char *)memchr(bytes, 'o', size) - bytes + 100, "bad");
    source s;
    ASSERT_OK(source_open(&s, FROM_MEMORY, packed));
    ASSERT_FAILS(list_by_pass((text_lines){.reader = s.text}, 2, lines, cuts), CLML_ERROR_MALFORMED,
                 "the gzip data is damaged");
    source_close(&s);
}

Test(text_blocks, a_gzip_bomb_is_refused_before_it_is_parsed)
{
    g_autoptr(GString) text = many_lines(100000);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GString) cuts = g_string_new(NULL);
    text_set_block_bytes(1000);
    source s;
    ASSERT_OK(source_open(&s, FROM_GZIP, text));
    s.file.source.max_bytes = text->len - 1;
    ASSERT_FAILS(list_by_pass((text_lines){.reader = s.text}, 2, lines, cuts), CLML_ERROR_LIMIT,
                 "it unpacks past the limit");
    cr_expect_lt(lines->len, text->len / 4);
    source_close(&s);

    g_autoptr(GString) expected = g_string_new(NULL);
    ASSERT_OK(list_lines((text_lines){.next = text->str}, expected, &test_error));
    ASSERT_OK(source_open(&s, FROM_GZIP, text));
    ASSERT_OK(list_by_pass((text_lines){.reader = s.text}, 2, lines, cuts));
    cr_expect(g_string_equal(lines, expected));
    source_close(&s);
}

Test(text_blocks, endless_nuls_are_refused_at_once)
{
    source s = {0};
    ASSERT_OK(input_open(&s.file, (input_source){.path = "/dev/zero"}, &test_error));
    ASSERT_FAILS(text_reader_open(&s.file, NULL, &s.text, &test_error), CLML_ERROR_MALFORMED,
                 "line 1: not UTF-8 text, since it holds a NUL");
    cr_expect_lt(s.file.offset, 2 * TEXT_BLOCK_BYTES);
    source_close(&s);
}

Test(text_blocks, a_bad_byte_is_found_at_any_place)
{
    static const char *const BAD[] = {"\x80", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                                      "\xE2\x82"};
    for (size_t place = 0; place < 300; place++) {
        g_autofree char *before = g_strnfill(place, 'a');
        g_autofree char *after = g_strnfill(place % 2 * 200, 'b');
        const text_span good = span_of(test_format("%s😀\xEF\xBF\xBF%s", before, after));
        cr_assert_eq(span_find_invalid(good), good.end);
        const text_span bad =
            span_of(test_format("%s😀%s%s", before, BAD[place % COUNT_OF(BAD)], after));
        cr_assert_eq(span_find_invalid(bad), bad.start + place + 4);
    }
}
