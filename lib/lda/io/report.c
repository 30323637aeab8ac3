/* The HTML report. */
#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "lda/io/report_summary.h"
#include "text/chart.h"

/* report.css, embedded by the build. */
extern const unsigned char lda_report_css[];
extern const size_t lda_report_css_bytes;

/* The darkest cell of the groups' table; text stays readable on it. */
static const double MAX_HEAT = 0.6;

enum {
    NAME_WORDS = 3,
    EXCERPT_CHARACTERS = 260,
    LONGEST_WORD_BYTES = 24,
};

typedef struct page {
    const lda_export *export;
    const clml_lda_info *info;
    const clml_lda_top_words *top;
    clml_output *output;
    clml_lda_coherence *coherence; /* NULL without a corpus. */
    lda_summary summary;
    uint32_t *order; /* The topics, largest first. */
} page;

static void put(const page *out, const char *markup)
{
    clml_output_put(out->output, markup);
}

static double topic_size(const page *out, uint32_t topic)
{
    return (double)out->info->topic_tokens[topic] / (double)out->info->token_count;
}

/* <bdi> isolates it, so that right-to-left text cannot reorder what is around it. */
static void put_user_text(const page *out, const char *text)
{
    put(out, "<bdi>");
    clml_output_put_escaped(out->output, text, CLML_ESCAPE_MARKUP);
    put(out, "</bdi>");
}

static void put_words(const page *out, uint32_t topic, size_t limit)
{
    const size_t first = out->top->offsets[topic];
    const size_t count = MIN(out->top->offsets[topic + 1] - first, limit);
    for (size_t i = 0; i < count; i++) {
        put(out, i > 0 ? ", " : "");
        put_user_text(out,
                      clml_lda_model_word(out->export->model, out->top->words[first + i].word));
    }
    put(out, count == 0 ? "(no words)" : "");
}

static void put_fact(const page *out, const char *name, uint64_t value)
{
    g_autoptr(GString) digits = g_string_new(NULL);
    g_string_printf(digits, "%" PRIu64, value);
    for (gssize at = (gssize)digits->len - 3; at > 0; at -= 3) {
        g_string_insert_c(digits, at, ',');
    }
    clml_output_printf(out->output, "<div><dt>%s</dt><dd>%s</dd></div>\n", name, digits->str);
}

static void put_head(const page *out)
{
    const char *title = out->export->options.title ? out->export->options.title : "Topics";
    put(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" "
             "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<title>");
    clml_output_put_escaped(out->output, title, CLML_ESCAPE_MARKUP);
    put(out, "</title>\n<style>\n");
    clml_output_write_text(out->output, (const char *)lda_report_css, lda_report_css_bytes);
    put(out, "</style>\n</head>\n<body>\n<h1>");
    put_user_text(out, title);
    put(out, "</h1>\n<dl class=\"facts\">\n");
    put_fact(out, "Topics", out->info->topic_count);
    put_fact(out, "Documents", out->info->document_count);
    put_fact(out, "Tokens", out->info->token_count);
    put_fact(out, "Distinct words", out->info->word_count);
    put_fact(out, "Sweeps", out->info->sweeps);
    clml_output_printf(
        out->output,
        "</dl>\n<nav><a href=\"#overview\">Overview</a> %s<a href=\"#topics\">Each topic</a> "
        "<a href=\"#convergence\">Convergence</a></nav>\n",
        lda_export_column_count(out->export) > 0 ? "<a href=\"#groups\">Groups</a> " : "");
    if (out->export->is_inferred) {
        clml_output_printf(
            out->output,
            "<p>The %zu documents scored below are not the training corpus. Their shares "
            "were inferred.</p>\n",
            out->export->document_count);
    }
}

static void put_bar(const page *out, double part)
{
    clml_output_printf(out->output, "<span class=\"bar\" style=\"width:%.1f%%\"></span>",
                       100 * part);
}

static void start_topic_row(const page *out, uint32_t topic, size_t words)
{
    clml_output_printf(out->output,
                       "<tr><th scope=\"row\" class=\"number\"><a href=\"#topic-%" PRIu32
                       "\">%" PRIu32 "</a></th><td class=\"text\">",
                       topic, topic);
    put_words(out, topic, words);
    put(out, "</td>");
}

static bool has_coherence(const page *out, uint32_t topic)
{
    return out->coherence && !isnan(out->coherence[topic].npmi);
}

static void put_overview(const page *out)
{
    clml_output_printf(
        out->output,
        "<h2 id=\"overview\">Overview</h2>\n<p class=\"note\">Size is a topic's part of all "
        "training tokens. %s</p>\n<div class=\"wide\"><table>\n<thead><tr>"
        "<th class=\"number\">Topic</th><th>Top words</th><th class=\"number\">Size</th>"
        "<th class=\"size\"></th>%s</tr></thead>\n",
        out->coherence ? "Coherence (NPMI) runs from \u22121 to 1: near 0, a topic's top "
                         "words meet in documents no more often than by chance."
                       : "For coherence and excerpts, make the report with --corpus.",
        out->coherence ? "<th class=\"number\">Coherence</th>" : "");
    const double largest = topic_size(out, out->order[0]);
    for (size_t i = 0; i < out->info->topic_count; i++) {
        const uint32_t topic = out->order[i];
        const double part = topic_size(out, topic);
        start_topic_row(out, topic, SIZE_MAX);
        clml_output_printf(out->output, "<td class=\"number\">%.1f%%</td><td class=\"size\">",
                           100 * part);
        put_bar(out, part / largest);
        put(out, "</td>");
        if (has_coherence(out, topic)) {
            clml_output_printf(out->output, "<td class=\"number\">%.2f</td>",
                               out->coherence[topic].npmi);
        } else if (out->coherence) {
            put(out, "<td></td>");
        }
        put(out, "</tr>\n");
    }
    put(out, "</table></div>\n");
}

static void put_groups(const page *out)
{
    const lda_group *groups = out->summary.groups;
    const size_t count = out->summary.group_count;
    put(out, "<h2 id=\"groups\">Topics by ");
    put_user_text(out, clml_corpus_column_name(out->export->options.corpus, 0));
    put(out, "</h2>\n<p class=\"note\">Each topic's mean share of a group's documents, "
             "whose number is in brackets. A column adds up to 100%.");
    put(out, out->summary.periods.is_ambiguous
                 ? " These dates may be read in several orders. To group them by period, give "
                   "--date-order."
                 : "");
    put(out, "</p>\n<div class=\"wide\"><table>\n<thead><tr><th class=\"number\">Topic</th>"
             "<th>Top words</th>");
    double largest = 0;
    for (size_t g = 0; g < count; g++) {
        put(out, "<th scope=\"col\" class=\"heat\">");
        put_user_text(out, groups[g].name);
        clml_output_printf(out->output, "<br>(%zu)</th>", groups[g].documents);
        for (size_t k = 0; k < out->info->topic_count; k++) {
            largest = fmax(largest, groups[g].means[k]);
        }
    }
    put(out, "</tr></thead>\n");
    for (size_t i = 0; i < out->info->topic_count; i++) {
        start_topic_row(out, out->order[i], NAME_WORDS);
        for (size_t g = 0; g < count; g++) {
            const double part = groups[g].means[out->order[i]];
            clml_output_printf(out->output, "<td class=\"heat\" style=\"--level:%.2f\">%.1f%%</td>",
                               MAX_HEAT * part / largest, 100 * part);
        }
        put(out, "</tr>\n");
    }
    put(out, "</table></div>\n");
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
    put(out, "<p dir=\"auto\">");
    clml_output_put_escaped(out->output, excerpt, CLML_ESCAPE_MARKUP);
    put(out, *end ? " \u2026</p>" : "</p>");
}

static void put_top_documents(const page *out, uint32_t topic)
{
    const clml_corpus *corpus = out->export->options.corpus;
    const size_t count = out->export->options.top_documents;
    const lda_top_document *best = out->summary.top + topic * count;
    put(out, "<ol class=\"documents\">\n");
    for (size_t i = 0; i < count && best[i].id; i++) {
        put(out, "<li><b>");
        put_user_text(out, best[i].id);
        clml_output_printf(out->output, "</b> <span>%.0f%% this topic", 100 * best[i].proportion);
        const char *label = clml_corpus_cell(corpus, best[i].index, 0);
        if (label && *label) {
            put(out, " \u00b7 ");
            put_user_text(out, label);
        }
        put(out, "</span>");
        const char *text = clml_corpus_text(corpus, best[i].index);
        if (text) {
            put_excerpt(out, text);
        }
        put(out, "</li>\n");
    }
    put(out, "</ol>");
}

/* A column for each period. The groups are in the periods' order, but lack the empty ones. */
static void put_timeline(const page *out, uint32_t topic)
{
    const lda_periods *periods = &out->summary.periods;
    const lda_group *group = out->summary.groups;
    const lda_group *end = group + out->summary.group_count;
    double highest = 0;
    for (const lda_group *each = group; each < end; each++) {
        highest = g_ascii_isdigit(*each->name) ? fmax(highest, each->means[topic]) : highest;
    }
    put(out, "<div class=\"timeline\">");
    for (size_t i = 0; i < periods->count; i++) {
        if (group < end && group->name == periods->names[i]) {
            const double part = group++->means[topic];
            clml_output_printf(out->output, "<i style=\"height:%.0f%%\" title=\"%s: %.1f%%\"></i>",
                               highest > 0 ? 100 * part / highest : 0, periods->names[i],
                               100 * part);
        } else {
            put(out, "<i></i>");
        }
    }
    clml_output_printf(out->output,
                       "</div>\n<p class=\"note span\"><span>%s</span><span>Mean share by %s, at "
                       "most %.1f%%</span><span>%s</span></p>\n",
                       periods->names[0], periods->unit, 100 * highest,
                       periods->names[periods->count - 1]);
}

static void put_topic(const page *out, uint32_t topic)
{
    clml_output_printf(
        out->output, "<section class=\"topic\" id=\"topic-%" PRIu32 "\">\n<h3>Topic %" PRIu32 ": ",
        topic, topic);
    put_words(out, topic, NAME_WORDS);
    clml_output_printf(out->output, "</h3>\n<p class=\"note\">%.1f%% of tokens \u00b7 \u03b1 %.3g",
                       100 * topic_size(out, topic), out->info->alpha[topic]);
    if (has_coherence(out, topic)) {
        clml_output_printf(out->output, " \u00b7 NPMI %.2f \u00b7 UMass %.1f",
                           out->coherence[topic].npmi, out->coherence[topic].umass);
    }
    put(out, "</p>\n");
    if (out->summary.periods.count > 1) {
        put_timeline(out, topic);
    }
    put(out, "<div class=\"columns\"><table class=\"words\">\n");
    const size_t first = out->top->offsets[topic];
    for (size_t i = first; i < out->top->offsets[topic + 1]; i++) {
        const clml_lda_top_word *word = &out->top->words[i];
        put(out, "<tr><td>");
        put_user_text(out, clml_lda_model_word(out->export->model, word->word));
        put(out, "</td><td>");
        put_bar(out, word->probability / out->top->words[first].probability);
        clml_output_printf(out->output, "</td><td class=\"number\">%.1f%%</td></tr>\n",
                           100 * word->probability);
    }
    put(out, "</table>\n");
    put_top_documents(out, topic);
    put(out, "</div>\n</section>\n");
}

static void put_convergence(const page *out)
{
    const clml_lda_info *info = out->info;
    g_autofree double *sweeps = g_new(double, info->record_count + 1);
    g_autofree double *likelihoods = g_new(double, info->record_count + 1);
    size_t count = 0;
    for (; count < info->record_count && info->records[count].sweep < info->sweeps; count++) {
        sweeps[count] = (double)info->records[count].sweep;
        likelihoods[count] = info->records[count].log_likelihood;
    }
    sweeps[count] = info->sweeps;
    likelihoods[count] = info->log_likelihood;
    clml_output_printf(
        out->output,
        "<h2 id=\"convergence\">Convergence</h2>\n<p class=\"note\">The log-likelihood per "
        "token ended at %.4f. If the curve is still rising, train for more sweeps.",
        info->log_likelihood);
    if (info->optimize_interval > 0 && info->burn_in < info->sweeps) {
        clml_output_printf(
            out->output, " A change of pace after sweep %" PRIu32 " comes from fitting the priors.",
            info->burn_in);
    }
    put(out, "</p>\n");
    /* The random start lies so low that it would flatten the rest. */
    const size_t first = count > 1 ? 1 : 0;
    const chart_series curve = {"", count + 1 - first, sweeps + first, likelihoods + first};
    chart_write(out->output, &(chart){"Log-likelihood by sweep", "Sweep",
                                      "Log-likelihood per token", 1, &curve});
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
    if (lda_export_column_count(out->export) > 0) {
        put_groups(out);
    }
    put(out, "<h2 id=\"topics\">Each topic</h2>\n<p class=\"note\">Its likeliest words, "
             "and the documents that are most about it.</p>\n");
    for (uint32_t i = 0; i < count; i++) {
        put_topic(out, out->order[i]);
    }
    put_convergence(out);
    clml_output_printf(
        out->output,
        "<p class=\"note\">Latent Dirichlet allocation by collapsed Gibbs sampling, with "
        "libclml %s. Seed %" PRIu64 ", \u03b2 %.3g.</p>\n</body>\n</html>\n",
        clml_version(), out->info->seed, out->info->beta);
}

static clml_status measure_coherence(page *out)
{
    const lda_export *export = out->export;
    const clml_lda_export_options *given = &export->options;
    const clml_lda_coherence_options options = {sizeof options, given->coherence_words,
                                                given->progress, given->progress_user,
                                                given->threads};
    out->coherence = arena_alloc(export->memory, out->info->topic_count, sizeof *out->coherence);
    TRY(arena_check(export->memory, "the topics' coherence", export->error));
    return clml_lda_measure_coherence(export->model, given->corpus, &options, out->coherence,
                                      export->error);
}

clml_status lda_write_report(lda_export *export)
{
    page out = {export, &export->model->info, export->top, .output = export->output};
    TRY(lda_summary_make(export, &out.summary));
    TRY(export->options.corpus ? measure_coherence(&out) : CLML_OK);
    put_page(&out);
    return CLML_OK;
}
