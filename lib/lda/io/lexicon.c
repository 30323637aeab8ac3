#include "lda/io/lexicon.h"

#include <stdlib.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "core/error.h"
#include "text/shared_words.h"

static const char PURPOSE[] = "the tokens";

enum {
    WINDOW_BYTES = 64,
    SPELLINGS_AT_ONCE = 64, /* Their slots are all prefetched before the first is searched. */
    /* Long spellings seldom come again: in a script without spaces they are whole sentences. Those
     * that are frequent come early, so little is lost once the memory for spellings is used up. */
    MAX_SPELLING_BYTES = 64,
    SPELLING_MEMORY_BYTES = 96 << 20,
    SLOT_MEMORY_BYTES = 4 * sizeof(word_slot), /* With the empty slots, and the outgrown ones. */
    LIST_CELLS = 1 << 21,
};

/* A spelling of one word has that word's number. Any other has this plus its place in `lists`. */
static const uint32_t FIRST_LIST = 1U << 31;

struct lexicon {
    shared_words spellings;
    shared_words words;
    /* Each list is a count, and then that many words. The first is empty. */
    uint32_t *lists;
    atomic_size_t list_cells;
    atomic_size_t spelling_bytes;
};

lexicon *lexicon_create(void)
{
    lexicon *known = malloc(sizeof *known);
    uint32_t *lists = known ? malloc(LIST_CELLS * sizeof *lists) : NULL;
    if (!lists) {
        free(known);
        return NULL;
    }
    shared_words_init(&known->spellings);
    shared_words_init(&known->words);
    known->lists = lists;
    lists[0] = 0;
    atomic_init(&known->list_cells, 1);
    atomic_init(&known->spelling_bytes, 0);
    return known;
}

void lexicon_destroy(lexicon *known)
{
    if (known) {
        shared_words_clear(&known->spellings);
        shared_words_clear(&known->words);
        free(known->lists);
        free(known);
    }
}

size_t lexicon_word_count(const lexicon *known)
{
    return known->words.count;
}

clml_status lexicon_list_words(const lexicon *known, string_list *out, clml_error *error)
{
    return shared_words_list(&known->words, out, error);
}

typedef struct splitting {
    lexicon *known;
    tokenizer *split;
    text_span text;
    array *tokens;
    clml_error *error;
} splitting;

clml_status lexicon_add(lexicon *known, text_span word, array *tokens, clml_error *error)
{
    const word_key key = word_key_of(word);
    uint32_t *token = array_extend(tokens, 1, sizeof *token);
    return token ? shared_words_number(&known->words, &key, token, error)
                 : FAIL_MEMORY(error, PURPOSE);
}

static clml_status add_token(void *user, text_span word, clml_error *error)
{
    const splitting *s = user;
    return lexicon_add(s->known, word, s->tokens, error);
}

/* Takes `wanted` of a budget of `most`, and gives where it starts; SIZE_MAX if too little is left.
 */
static size_t take_from(atomic_size_t *used, size_t wanted, size_t most)
{
    const size_t first = *used + wanted <= most ? atomic_fetch_add(used, wanted) : most;
    return first + wanted <= most ? first : SIZE_MAX;
}

static clml_status remember(lexicon *known, const word_key *spelling, const uint32_t *words,
                            size_t count, clml_error *error)
{
    const size_t length = span_length(spelling->text);
    const size_t bytes = SLOT_MEMORY_BYTES + (length > SHORT_WORD_BYTES ? 2 * length : 0);
    if (length > MAX_SPELLING_BYTES ||
        take_from(&known->spelling_bytes, bytes, SPELLING_MEMORY_BYTES) == SIZE_MAX) {
        return CLML_OK;
    }
    if (count <= 1) {
        return shared_words_add(&known->spellings, spelling, count ? words[0] : FIRST_LIST, error);
    }
    const size_t place = take_from(&known->list_cells, count + 1, LIST_CELLS);
    if (place == SIZE_MAX) {
        return CLML_OK;
    }
    known->lists[place] = count;
    memcpy(known->lists + place + 1, words, count * sizeof *words);
    return shared_words_add(&known->spellings, spelling, FIRST_LIST + place, error);
}

/* For a spelling that is new, or has other than one word. */
static clml_status add_words(splitting *s, const word_key *spelling, uint32_t found)
{
    if (found != NO_WORD) {
        const uint32_t *list = s->known->lists + (found - FIRST_LIST);
        return array_add(s->tokens, list + 1, list[0], sizeof *list)
                   ? CLML_OK
                   : FAIL_MEMORY(s->error, PURPOSE);
    }
    const size_t first = s->tokens->count;
    TRY(tokenizer_run(s->split, spelling->text, add_token, s, s->error));
    return remember(s->known, spelling, (const uint32_t *)s->tokens->items + first,
                    s->tokens->count - first, s->error);
}

/* Adds the words of spellings for as long as each is known and has one, and gives how many. */
static size_t add_single_words(const shared_words *spellings, const word_key *keys, size_t count,
                               uint32_t *tokens)
{
    size_t done = 0;
    while (done < count &&
           (tokens[done] = shared_words_find(spellings, &keys[done])) < FIRST_LIST) {
        done++;
    }
    return done;
}

/* `edges` has the start and the end of each spelling. */
static clml_status add_spellings(splitting *s, const char *const *edges, size_t count)
{
    word_key keys[SPELLINGS_AT_ONCE + WINDOW_BYTES / 2];
    const shared_words *spellings = &s->known->spellings;
    for (size_t i = 0; i < count; i++) {
        word_key_set(&keys[i], (text_span){edges[2 * i], edges[2 * i + 1]}, s->text.end);
        shared_words_prefetch(spellings, &keys[i]);
    }
    for (size_t next = 0; next < count; next++) {
        uint32_t *tokens = array_extend(s->tokens, count - next, sizeof *tokens);
        if (!tokens) {
            return FAIL_MEMORY(s->error, PURPOSE);
        }
        const size_t added = add_single_words(spellings, keys + next, count - next, tokens);
        next += added;
        s->tokens->count -= count - next;
        TRY(next < count ? add_words(s, &keys[next], tokens[added]) : CLML_OK);
    }
    return CLML_OK;
}

/* Bit i says whether g_ascii_isspace holds for byte i of the window. */
static uint64_t find_spaces(const char *window)
{
    uint64_t spaces = 0;
#ifdef __SSE2__
    for (size_t i = 0; i < WINDOW_BYTES; i += sizeof(__m128i)) {
        const __m128i bytes = _mm_loadu_si128((const __m128i *)(window + i));
        const __m128i is_control = _mm_and_si128(_mm_cmpgt_epi8(bytes, _mm_set1_epi8('\t' - 1)),
                                                 _mm_cmplt_epi8(bytes, _mm_set1_epi8('\r' + 1)));
        const __m128i is_space =
            _mm_or_si128(_mm_andnot_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('\v')), is_control),
                         _mm_cmpeq_epi8(bytes, _mm_set1_epi8(' ')));
        spaces |= (uint64_t)_mm_movemask_epi8(is_space) << i;
    }
#else
    for (size_t i = 0; i < WINDOW_BYTES; i++) {
        spaces |= (uint64_t)g_ascii_isspace(window[i]) << i;
    }
#endif
    return spaces;
}

/* What lies past the text's end counts as spaces. */
static uint64_t find_last_spaces(text_span rest)
{
    char window[WINDOW_BYTES];
    memset(window, ' ', sizeof window);
    return find_spaces(memcpy(window, rest.start, span_length(rest)));
}

clml_status lexicon_split(lexicon *known, tokenizer *split, text_span text, array *tokens,
                          clml_error *error)
{
    splitting s = {known, split, text, tokens, error};
    const char *edges[2 * SPELLINGS_AT_ONCE + WINDOW_BYTES];
    size_t count = 0;
    uint64_t follows_space = 1;
    for (size_t at = 0; at <= span_length(text); at += WINDOW_BYTES) {
        const text_span rest = {text.start + at, text.end};
        const bool is_last = span_length(rest) < WINDOW_BYTES;
        const uint64_t spaces = is_last ? find_last_spaces(rest) : find_spaces(rest.start);
        for (uint64_t bits = spaces ^ (spaces << 1 | follows_space); bits; bits &= bits - 1) {
            edges[count++] = rest.start + __builtin_ctzll(bits);
        }
        follows_space = spaces >> (WINDOW_BYTES - 1);
        if (count / 2 >= SPELLINGS_AT_ONCE || (is_last && count > 0)) {
            TRY(add_spellings(&s, edges, count / 2));
            edges[0] = edges[count - 1]; /* The start of a spelling that goes on, if one does. */
            count %= 2;
        }
    }
    return CLML_OK;
}
