#include "lda/report.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "common/chart.h"
#include "common/stream.h"
#include "lda/digest.h"
#include "lda/evaluate.h"
#include "lda/topics.h"

/* report.css, embedded by the build. */
extern const unsigned char report_css[];
extern const size_t report_css_bytes;

/* The darkest cell of the groups' table; text stays readable on it. */
static const double MAX_HEAT = 0.6;

enum {
    NAME_WORDS = 3,
    EXCERPT_CHARACTERS = 260,
    LONGEST_WORD_BYTES = 24,
};

typedef struct page {
    const job *work;
    const clml_lda_info *info;
    text_file *file;
    clml_lda_top_words *top;
    clml_lda_coherence *coherence; /* NULL without a corpus. */
    digest documents;
    uint32_t *order; /* The topics, largest first. */
} page;

/* Isolated, so that right-to-left text cannot reorder what is around it. */
static void put_user_text(const page *out, const char *text)
{
    text_put(out->file, "<bdi>");
    text_put_markup(out->file, text);
    text_put(out->file, "</bdi>");
}

static void put_words(const page *out, uint32_t topic, size_t limit)
{
    const size_t first = out->top->offsets[topic];
    const size_t count = MIN(out->top->offsets[topic + 1] - first, limit);
    for (size_t i = 0; i < count; i++) {
        text_put(out->file, i > 0 ? ", " : "");
        put_user_text(out, clml_lda_model_word(out->work->model, out->top->words[first + i].word));
    }
    text_put(out->file, count == 0 ? "(no words)" : "");
}

static void put_fact(const page *out, const char *name, uint64_t value)
{
    g_autoptr(GString) digits = g_string_new(NULL);
    g_string_printf(digits, "%" PRIu64, value);
    for (gssize at = (gssize)digits->len - 3; at > 0; at -= 3) {
        g_string_insert_c(digits, at, ',');
    }
    text_printf(out->file, "<div><dt>%s</dt><dd>%s</dd></div>\n", name, digits->str);
}

static void put_head(const page *out)
{
    const settings *given = out->work->given;
    g_autofree char *name = g_path_get_basename(stream_name(given->model_path));
    g_autofree char *title =
        given->typed.title ? g_strdup(given->typed.title) : g_strconcat("Topics of ", name, NULL);
    text_put(out->file, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                        "<meta http-equiv=\"Content-Security-Policy\" "
                        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<title>");
    text_put_markup(out->file, title);
    text_put(out->file, "</title>\n<style>\n");
    text_write(out->file, (const char *)report_css, report_css_bytes);
    text_put(out->file, "</style>\n</head>\n<body>\n<h1>");
    put_user_text(out, title);
    text_put(out->file, "</h1>\n<dl class=\"facts\">\n");
    put_fact(out, "Topics", out->info->topic_count);
    put_fact(out, "Documents", out->info->document_count);
    put_fact(out, "Tokens", out->info->token_count);
    put_fact(out, "Distinct words", out->info->word_count);
    put_fact(out, "Sweeps", out->info->sweeps);
    text_printf(
        out->file,
        "</dl>\n<nav><a href=\"#overview\">Overview</a> %s<a href=\"#topics\">Each topic</a> "
        "<a href=\"#convergence\">Convergence</a></nav>\n",
        given->typed.by ? "<a href=\"#groups\">Groups</a> " : "");
    if (out->work->are_shares_new) {
        text_printf(out->file,
                    "<p>The %zu documents scored below are not the training corpus. Their shares "
                    "were inferred.</p>\n",
                    out->documents.document_count);
    }
}

static void put_bar(const page *out, double part)
{
    text_printf(out->file, "<span class=\"bar\" style=\"width:%.1f%%\"></span>", 100 * part);
}

static void start_topic_row(const page *out, uint32_t topic, size_t words)
{
    text_printf(out->file,
                "<tr><th scope=\"row\" class=\"number\"><a href=\"#topic-%" PRIu32 "\">%" PRIu32
                "</a></th><td class=\"text\">",
                topic, topic);
    put_words(out, topic, words);
    text_put(out->file, "</td>");
}

static bool has_coherence(const page *out, uint32_t topic)
{
    return out->coherence && !isnan(out->coherence[topic].npmi);
}

static void put_overview(const page *out)
{
    text_printf(
        out->file,
        "<h2 id=\"overview\">Overview</h2>\n<p class=\"note\">Size is a topic's part of all "
        "training tokens. %s</p>\n<div class=\"wide\"><table>\n<thead><tr>"
        "<th class=\"number\">Topic</th><th>Top words</th><th class=\"number\">Size</th>"
        "<th class=\"size\"></th>%s</tr></thead>\n",
        out->coherence ? "Coherence (NPMI) runs from \u22121 to 1: near 0, a topic's top "
                         "words meet in documents no more often than by chance."
                       : "For coherence and excerpts, make the report with --corpus.",
        out->coherence ? "<th class=\"number\">Coherence</th>" : "");
    const double largest = topics_share(out->work->model, out->order[0]);
    for (size_t i = 0; i < out->info->topic_count; i++) {
        const uint32_t topic = out->order[i];
        const double share = topics_share(out->work->model, topic);
        start_topic_row(out, topic, SIZE_MAX);
        text_printf(out->file, "<td class=\"number\">%.1f%%</td><td class=\"size\">", 100 * share);
        put_bar(out, share / largest);
        text_put(out->file, "</td>");
        if (has_coherence(out, topic)) {
            text_printf(out->file, "<td class=\"number\">%.2f</td>", out->coherence[topic].npmi);
        } else if (out->coherence) {
            text_put(out->file, "<td></td>");
        }
        text_put(out->file, "</tr>\n");
    }
    text_put(out->file, "</table></div>\n");
}

static void put_groups(const page *out)
{
    group *const *groups = (group *const *)out->documents.groups->pdata;
    const size_t count = out->documents.groups->len;
    text_put(out->file, "<h2 id=\"groups\">Topics by ");
    put_user_text(out, clml_corpus_column_name(out->work->corpus, 0));
    text_put(out->file, "</h2>\n<p class=\"note\">Each topic's mean share of a group's documents, "
                        "whose number is in brackets. A column adds up to 100%.</p>\n"
                        "<div class=\"wide\"><table>\n<thead><tr><th class=\"number\">Topic</th>"
                        "<th>Top words</th>");
    double largest = 0;
    for (size_t g = 0; g < count; g++) {
        text_put(out->file, "<th scope=\"col\" class=\"heat\">");
        put_user_text(out, groups[g]->name);
        text_printf(out->file, "<br>(%zu)</th>", groups[g]->documents);
        for (size_t k = 0; k < out->info->topic_count; k++) {
            largest = fmax(largest, groups[g]->shares[k]);
        }
    }
    text_put(out->file, "</tr></thead>\n");
    for (size_t i = 0; i < out->info->topic_count; i++) {
        start_topic_row(out, out->order[i], NAME_WORDS);
        for (size_t g = 0; g < count; g++) {
            const double share = groups[g]->shares[out->order[i]];
            text_printf(out->file, "<td class=\"heat\" style=\"--level:%.2f\">%.1f%%</td>",
                        MAX_HEAT * share / largest, 100 * share);
        }
        text_put(out->file, "</tr>\n");
    }
    text_put(out->file, "</table></div>\n");
}

static void put_excerpt(const page *out, const char *text)
{
    text += strspn(text, " \t\r\n");
    const char *end = text;
    for (size_t i = 0; *end && i < EXCERPT_CHARACTERS; i++) {
        end = g_utf8_find_next_char(end, NULL);
    }
    const size_t rest_of_word = strcspn(end, " \t\r\n");
    end += rest_of_word <= LONGEST_WORD_BYTES ? rest_of_word : 0;
    g_autofree char *excerpt = g_strndup(text, (gsize)(end - text));
    text_put(out->file, "<p dir=\"auto\">");
    text_put_markup(out->file, excerpt);
    text_put(out->file, *end ? " \u2026</p>" : "</p>");
}

static void put_best_documents(const page *out, uint32_t topic)
{
    const clml_corpus *corpus = out->work->corpus;
    const size_t count = out->documents.best_per_topic;
    const best_document *best = out->documents.best + topic * count;
    text_put(out->file, "<ol class=\"documents\">\n");
    for (size_t i = 0; i < count && best[i].id; i++) {
        text_put(out->file, "<li><b>");
        put_user_text(out, best[i].id);
        text_printf(out->file, "</b> <span>%.0f%% this topic", 100 * best[i].share);
        const char *label = corpus ? clml_corpus_cell(corpus, best[i].index, 0) : NULL;
        if (label && *label) {
            text_put(out->file, " \u00b7 ");
            put_user_text(out, label);
        }
        text_put(out->file, "</span>");
        const char *text = corpus ? clml_corpus_text(corpus, best[i].index) : NULL;
        if (text) {
            put_excerpt(out, text);
        }
        text_put(out->file, "</li>\n");
    }
    text_put(out->file, "</ol>");
}

static void put_topic(const page *out, uint32_t topic)
{
    text_printf(out->file,
                "<section class=\"topic\" id=\"topic-%" PRIu32 "\">\n<h3>Topic %" PRIu32 ": ",
                topic, topic);
    put_words(out, topic, NAME_WORDS);
    text_printf(out->file, "</h3>\n<p class=\"note\">%.1f%% of tokens \u00b7 \u03b1 %.3g",
                100 * topics_share(out->work->model, topic), out->info->alpha[topic]);
    if (has_coherence(out, topic)) {
        text_printf(out->file, " \u00b7 NPMI %.2f \u00b7 UMass %.1f", out->coherence[topic].npmi,
                    out->coherence[topic].umass);
    }
    text_put(out->file, "</p>\n<div class=\"columns\"><table class=\"words\">\n");
    const size_t first = out->top->offsets[topic];
    for (size_t i = first; i < out->top->offsets[topic + 1]; i++) {
        const clml_lda_top_word *word = &out->top->words[i];
        text_put(out->file, "<tr><td>");
        put_user_text(out, clml_lda_model_word(out->work->model, word->word));
        text_put(out->file, "</td><td>");
        put_bar(out, word->probability / out->top->words[first].probability);
        text_printf(out->file, "</td><td class=\"number\">%.1f%%</td></tr>\n",
                    100 * word->probability);
    }
    text_put(out->file, "</table>\n");
    put_best_documents(out, topic);
    text_put(out->file, "</div>\n</section>\n");
}

static void put_convergence(const page *out)
{
    const clml_lda_info *info = out->info;
    double *sweeps = g_new(double, info->record_count + 1);
    double *likelihoods = g_new(double, info->record_count + 1);
    size_t count = 0;
    for (; count < info->record_count && info->records[count].sweep < info->sweeps; count++) {
        sweeps[count] = (double)info->records[count].sweep;
        likelihoods[count] = info->records[count].log_likelihood;
    }
    sweeps[count] = info->sweeps;
    likelihoods[count] = info->log_likelihood;
    text_printf(out->file,
                "<h2 id=\"convergence\">Convergence</h2>\n<p class=\"note\">The log-likelihood per "
                "token ended at %.4f. If the curve is still rising, train for more sweeps.",
                info->log_likelihood);
    if (info->optimize_interval > 0 && info->burn_in < info->sweeps) {
        text_printf(out->file,
                    " A change of pace after sweep %" PRIu32 " comes from fitting the priors.",
                    info->burn_in);
    }
    text_put(out->file, "</p>\n");
    /* The random start lies so low that it would flatten the rest. */
    const size_t first = count > 1 ? 1 : 0;
    const chart_series curve = {"", count + 1 - first, sweeps + first, likelihoods + first};
    chart_write(out->file, &(chart){"Log-likelihood by sweep", "Sweep", "Log-likelihood per token",
                                    1, &curve});
    g_free(sweeps);
    g_free(likelihoods);
}

static int compare_sizes(const void *a, const void *b, void *topic_tokens)
{
    const uint64_t first = ((const uint64_t *)topic_tokens)[*(const uint32_t *)a];
    const uint64_t second = ((const uint64_t *)topic_tokens)[*(const uint32_t *)b];
    return (first < second) - (first > second);
}

static void put_page(page *out)
{
    const uint32_t count = out->info->topic_count;
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t k = 0; k < count; k++) {
        g_array_append_val(order, k);
    }
    g_array_sort_with_data(order, compare_sizes, (void *)out->info->topic_tokens);
    out->order = &g_array_index(order, uint32_t, 0);

    put_head(out);
    put_overview(out);
    if (out->work->given->typed.by) {
        put_groups(out);
    }
    text_put(out->file, "<h2 id=\"topics\">Each topic</h2>\n<p class=\"note\">Its likeliest words, "
                        "and the documents that are most about it.</p>\n");
    for (uint32_t i = 0; i < count; i++) {
        put_topic(out, out->order[i]);
    }
    put_convergence(out);
    text_printf(out->file,
                "<p class=\"note\">Latent Dirichlet allocation by collapsed Gibbs sampling, with "
                "libclml %s. Seed %" PRIu64 ", \u03b2 %.3g.</p>\n</body>\n</html>\n",
                clml_version(), out->info->seed, out->info->beta);
}

bool report_write(const job *work, text_file *file, clml_error *error)
{
    page out = {.work = work, .info = clml_lda_model_get_info(work->model), .file = file};
    bool is_fine =
        digest_make(work, &out.documents, error) &&
        clml_lda_model_top_words(work->model, work->given->top_words, &out.top, error) == CLML_OK;
    if (is_fine && work->corpus) {
        out.coherence = evaluate_coherence(work, work->model, error);
        is_fine = out.coherence != NULL;
    }
    if (is_fine) {
        put_page(&out);
    }
    g_free(out.coherence);
    clml_lda_top_words_free(out.top);
    digest_clear(&out.documents);
    return is_fine;
}
