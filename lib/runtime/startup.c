#include "runtime/startup.h"

#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <unistd.h>

/* Seconds that hold for the drivers measured, where a history cannot say or must not be asked. */
static const double QUICKEST_START = 0.1; /* A CPU driver with its kernels in the cache. */
static const double USUAL_START = 0.5;    /* A GPU's, likewise. */
static const double USUAL_LOADING = 0.01;
static const double COMPILING = CLML_LONG_JOB_SECONDS;
static const double GPU_COMPILING = 3; /* With its start. */

/* A start that was slow once must not rule the device out for good, so it is measured again when
 * the reference has run for so many times as long. */
static const double RETRIAL_STARTS = 30;
/* Nor must a pace that is guessed, or that other inputs gave, rule the reference out. So where the
 * device leads by less than the first, the reference takes one run in the second. */
static const double CLOSE_RATIO = 1.5;
static const double RETRIAL_RUNS = 30;
/* A first start finds the driver's files and caches cold, so later ones take about this part. */
static const double LATER_START_SHARE = 0.85;
/* How much faster than the reference the kernels are on one CPU core. */
static const double CORE_SPEEDUP = 2;
/* The time of a shorter job says little about the pace. */
static const double MIN_TIMED_SECONDS = 0.05;
static const double MAX_FIGURE = 1e4;

void startup_add_work(clml_job *job, const char *module, uint64_t variant, double seconds)
{
    g_autofree char *name = g_strdup_printf("%s %" PRIu64, module, variant);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    digest[2 * sizeof job->kind] = '\0';
    /* Repeating work or reordering it keeps the kind. */
    job->kind |= g_ascii_strtoull(digest, NULL, 16) | 1;
    job->seconds += seconds;
}

static G_GNUC_PRINTF(2, 3) startup_choice choice(bool takes_device, const char *format, ...)
{
    startup_choice made = {.takes_device = takes_device};
    va_list values;
    va_start(values, format);
    g_vsnprintf(made.reason, sizeof made.reason, format, values);
    va_end(values);
    return made;
}

static bool is_short(const clml_job *job)
{
    return job->kind != 0 && job->seconds < CLML_LONG_JOB_SECONDS;
}

static double reference_seconds(const clml_job *job, const startup_history *history)
{
    return job->seconds * (history->pace > 0 ? history->pace : 1);
}

/* Listing the devices takes time too, so only a job that is long by itself looks for a GPU. */
static startup_choice choose_uncompiled(double reference, double forgone)
{
    const bool repays_any = reference > QUICKEST_START && forgone + reference >= COMPILING;
    startup_choice made =
        choice(repays_any || reference >= GPU_COMPILING,
               "the job needs about %.2f s on the reference, earlier ones could have saved %.2f s, "
               "and compiling takes about %.0f s, or %.0f s on a GPU",
               reference, forgone, COMPILING, GPU_COMPILING);
    made.needs_gpu = made.takes_device && !repays_any;
    return made;
}

startup_choice startup_choose(const clml_job *job, const startup_history *history)
{
    if (!is_short(job)) {
        return choice(true, "the job is long, or of unknown length");
    }
    if (job->flags & CLML_JOB_REPEATABLE) {
        return choice(job->seconds >= USUAL_START,
                      "by its size alone the job needs about %.2f s on the reference, and a device "
                      "takes those from %.2f s",
                      job->seconds, USUAL_START);
    }
    const double reference = reference_seconds(job, history);
    if (history->start_seconds == 0) {
        return choose_uncompiled(reference, history->forgone_seconds);
    }
    const double device = history->start_seconds + history->device_share * reference;
    if (device >= reference && reference > QUICKEST_START &&
        history->forgone_seconds >= RETRIAL_STARTS * history->start_seconds) {
        return choice(true, "the device's start-up is due to be measured again");
    }
    if (device < reference && reference < CLOSE_RATIO * device &&
        (history->pace == 0 || history->device_runs >= RETRIAL_RUNS)) {
        return choice(false, "the device leads by little, and the reference is due to be measured");
    }
    return choice(device < reference,
                  "the job needs about %.2f s on the reference, and %.2f s on the device with its "
                  "start-up",
                  reference, device);
}

/* A running mean that one stalled run cannot move far. */
static double blend(double known, double measured)
{
    return known > 0 ? (known + fmin(measured, 2 * known)) / 2 : measured;
}

void startup_note_reference(startup_history *history, const clml_job *job, double seconds,
                            bool is_named)
{
    if (!is_short(job) || job->seconds < MIN_TIMED_SECONDS) {
        return;
    }
    history->pace = blend(history->pace, fmin(seconds / job->seconds, 2 * fmax(history->pace, 1)));
    history->device_runs = 0;
    if (!is_named) {
        const double forgone = fmax(reference_seconds(job, history) - QUICKEST_START, 0);
        history->forgone_seconds = fmin(history->forgone_seconds + forgone, MAX_FIGURE);
    }
}

void startup_note_device(startup_history *history, const clml_device_info *device,
                         const startup_costs *costs)
{
    const double loading = costs->has_compiled ? USUAL_LOADING : costs->kernel_seconds;
    /* NVIDIA's driver takes as long again as closing to leave the process, which no one can time.
     */
    const double seconds = costs->open_seconds + loading + 2 * costs->close_seconds;
    /* A start can be held up but not sped up, so a quicker one is believed at once. */
    history->start_seconds = history->start_seconds == 0
                                 ? LATER_START_SHARE * seconds
                                 : fmin(seconds, blend(history->start_seconds, seconds));
    history->device_runs = fmin(history->device_runs + 1, RETRIAL_RUNS);
    history->device_share =
        device->type == CLML_DEVICE_GPU ? 0 : 1 / (CORE_SPEEDUP * MAX(device->compute_units, 1));
    history->forgone_seconds = 0;
}

char *startup_history_path(const char *cache_dir, const char *schedule, const clml_job *job)
{
    if (!*cache_dir || job->kind == 0 || (job->flags & CLML_JOB_REPEATABLE)) {
        return NULL;
    }
    g_autofree char *key = g_strdup_printf("%s %" PRIx64 " %s", CLML_VERSION, job->kind, schedule);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    return g_build_filename(cache_dir, "history", name, NULL);
}

static bool is_figure(double value)
{
    return value >= 0 && value <= MAX_FIGURE;
}

startup_history startup_history_load(const char *path)
{
    startup_history history = {0};
    const int file = path ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) {
        return history;
    }
    const bool is_sound = read(file, &history, sizeof history) == sizeof history &&
                          is_figure(history.pace) && is_figure(history.start_seconds) &&
                          is_figure(history.device_share) && is_figure(history.forgone_seconds) &&
                          is_figure(history.device_runs);
    close(file);
    return is_sound ? history : (startup_history){0};
}

/* One write in place. Replacing the file would wait for the disk, for longer than some jobs take,
 * and truncating it would show an empty one to other processes. */
void startup_history_store(const char *path, const startup_history *history)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0) {
        return;
    }
    if (write(file, history, sizeof *history) != sizeof *history) {
        unlink(path);
    }
    close(file);
}
