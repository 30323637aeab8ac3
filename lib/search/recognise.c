/* The sizes and angles of a match's keypoints say how the picture is scaled and turned around it,
 * and so where the right matches nearby must lie. That holds in any scene, flat or not. Few chance
 * matches have such support, so most unrelated pictures are refused without RANSAC. */
#include "search/recognise.h"

#include <clml/fundamental.h>
#include <glib.h>
#include <math.h>
#include <string.h>

#include "core/error.h"

enum {
    WINDOW = 64, /* Supporters are sought so far along the matches, which SIFT sorts by x. */
    SUPPORTERS = 3,
    MAX_ROUNDS = 1000, /* Most of the supported matches of a true pair are right. */
};

static const float MAX_TURN_COSINE = 0.866F; /* 30 degrees. */
static const float MAX_ZOOM = 1.6F;
static const float MAX_SHIFT = 0.3F; /* As a share of the distance between two matches. */
static const float LEAST_PIXELS = 4; /* A nearer keypoint is the same feature again. */
/* With this share of the supported matches on one plane, no fundamental matrix is sought. */
static const double FLAT_SHARE = 0.8;
/* One matrix must explain this share of them. Two texts in one font share many words, but each
 * word lies somewhere else. */
static const double LEAST_SHARE = 0.4;

typedef struct local_map {
    clml_point_pair at;
    float cosine;
    float sine;
    float zoom;
} local_map;

static local_map local_map_of(const clml_keypoint *a, const clml_keypoint *b)
{
    const float turn = (b->angle - a->angle) * (float)(G_PI / 180);
    return (local_map){{a->x, a->y, b->x, b->y}, cosf(turn), sinf(turn), b->size / a->size};
}

static bool are_apart(clml_point_pair p, clml_point_pair q)
{
    return fabsf(p.xa - q.xa) + fabsf(p.ya - q.ya) > LEAST_PIXELS &&
           fabsf(p.xb - q.xb) + fabsf(p.yb - q.yb) > LEAST_PIXELS;
}

static bool agrees(const local_map *map, const local_map *other)
{
    if (map->cosine * other->cosine + map->sine * other->sine < MAX_TURN_COSINE ||
        other->zoom > map->zoom * MAX_ZOOM || map->zoom > other->zoom * MAX_ZOOM) {
        return false;
    }
    const float x = (other->at.xa - map->at.xa) * map->zoom;
    const float y = (other->at.ya - map->at.ya) * map->zoom;
    const float dx = map->at.xb + map->cosine * x - map->sine * y - other->at.xb;
    const float dy = map->at.yb + map->sine * x + map->cosine * y - other->at.yb;
    return dx * dx + dy * dy < MAX_SHIFT * MAX_SHIFT * (x * x + y * y);
}

static bool is_supported(const local_map *maps, size_t count, size_t index)
{
    clml_point_pair places[SUPPORTERS + 1] = {maps[index].at};
    size_t found = 1;
    const size_t end = MIN(index + WINDOW + 1, count);
    for (size_t i = index - MIN(index, WINDOW); i < end && found <= SUPPORTERS; i++) {
        bool is_new = agrees(&maps[index], &maps[i]);
        for (size_t k = 0; is_new && k < found; k++) {
            is_new = are_apart(places[k], maps[i].at);
        }
        places[found] = maps[i].at;
        found += is_new;
    }
    return found > SUPPORTERS;
}

static clml_status fit_plane(const clml_point_pair *pairs, size_t count, clml_search_match *out,
                             clml_error *error)
{
    clml_homography_options options = CLML_HOMOGRAPHY_OPTIONS_INIT;
    options.max_rounds = MAX_ROUNDS;
    clml_homography *found;
    TRY(clml_homography_find(pairs, count, &options, &found, error));
    *out = (clml_search_match){.inlier_count = found->inlier_count, .is_planar = true};
    memcpy(out->matrix, found->matrix, sizeof out->matrix);
    clml_homography_free(found);
    return CLML_OK;
}

/* Without parallax the matrix is no evidence, since the homography has been judged already. */
static clml_status fit_depth(const clml_point_pair *pairs, size_t count, clml_search_match *best,
                             clml_error *error)
{
    clml_fundamental_options options = CLML_FUNDAMENTAL_OPTIONS_INIT;
    options.max_rounds = MAX_ROUNDS;
    clml_fundamental *found;
    TRY(clml_fundamental_find(pairs, count, &options, &found, error));
    if (!found->is_planar && found->inlier_count > best->inlier_count) {
        *best = (clml_search_match){.inlier_count = found->inlier_count};
        memcpy(best->matrix, found->matrix, sizeof best->matrix);
    }
    clml_fundamental_free(found);
    return CLML_OK;
}

clml_status recognise(const clml_features *a, const clml_features *b, clml_matches matches,
                      clml_search_match *out, clml_error *error)
{
    *out = (clml_search_match){0};
    g_autofree local_map *maps = g_try_new(local_map, matches.count + 1);
    g_autofree clml_point_pair *pairs = g_try_new(clml_point_pair, matches.count + 1);
    if (!maps || !pairs) {
        return FAIL_MEMORY(error, "the matched points");
    }
    for (size_t i = 0; i < matches.count; i++) {
        const clml_match match = matches.matches[i];
        maps[i] = local_map_of(&a->keypoints[match.a], &b->keypoints[match.b]);
    }
    size_t count = 0;
    for (size_t i = 0; i < matches.count; i++) {
        pairs[count] = maps[i].at;
        count += is_supported(maps, matches.count, i);
    }
    if (count < RECOGNISE_LEAST_INLIERS) {
        return CLML_OK;
    }
    TRY(fit_plane(pairs, count, out, error));
    const bool is_flat = (double)out->inlier_count >= FLAT_SHARE * (double)count;
    TRY(is_flat ? CLML_OK : fit_depth(pairs, count, out, error));
    if ((double)out->inlier_count < LEAST_SHARE * (double)count) {
        *out = (clml_search_match){0};
    }
    return CLML_OK;
}
