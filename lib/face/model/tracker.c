/* An IoU tracker with a constant-velocity model. A track is a sequence of detections of one face.
 *
 * 1. A detection continues a track if its intersection over union (IoU) with the track's last box,
 *    in place or extrapolated, is at least 0.5. So a small false box cannot take over a lost face.
 * 2. Any other detection starts a track. If a lost face of similar size could have moved there, the
 *    gap between them is interpolated too. That is a guess, so the lost face's track stays open.
 * 3. In a gap, the box is interpolated linearly. Before and after a track, it is extrapolated with
 *    the velocity at that end. In both cases the boxes at the ends are also held in place.
 * 4. A face is mostly lost because it has tilted or moved suddenly, so a predicted box is enlarged.
 *    The box of a face that was detected only once is not, because it is often false.
 * 5. A detection predicts nothing in another scene. But a gap between two in the same place is
 *    bridged even there, since a speaker's inset stays while the slides change. */
#include <clml/face_tracker.h>
#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "core/arena.h"
#include "face/model/group.h"

enum {
    MAX_SIDE = 1 << 22,
    SPEED_FRAMES = 8, /* Speeds are means over so many frames, since boxes jitter. */
    MAX_SIZE_RATIO = 2,
    MAX_JUMP_WIDTHS = 6,
    MAX_SEGMENT_BOXES = 3, /* The most boxes that a segment or a track adds to a frame. */
};

static const double SAME_FACE_IOU = 0.5;
static const double MAX_WIDTHS_PER_FRAME = 0.5;
/* A head that tilts to the shoulder moves by about its width. With the usual margin of a quarter,
 * this covers that on every side. */
static const double PREDICTED_SCALE = 2.5;

typedef struct vector {
    double x;
    double y;
} vector;

typedef struct box {
    vector centre;
    vector size;
} box;

typedef struct detection {
    clml_face face;
    int64_t frame;
} detection;

/* Two consecutive detections of a face. For its first detection, both are the same. */
typedef struct segment {
    detection from;
    detection to;
} segment;

typedef struct track {
    detection first;
    detection last;
    vector first_speed; /* In pixels a frame. */
    vector last_speed;
} track;

struct clml_face_tracker {
    uint32_t width;
    uint32_t height;
    int64_t hold_frames;
    int64_t added_count;
    int64_t taken_count;
    array tracks;        /* track: those that may continue, or reach a frame not yet taken. */
    array segments;      /* segment: those that end in a frame not yet taken. */
    array cuts;          /* int64_t: the first frames of the scenes after the present one. */
    int64_t scene_start; /* Of the frame that is taken next. */
};

static box box_of(const detection *seen)
{
    const clml_face *face = &seen->face;
    return (box){{face->x + face->width / 2.0, face->y + face->height / 2.0},
                 {face->width, face->height}};
}

static vector lerp(vector a, vector b, double fraction)
{
    return (vector){a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction};
}

static box box_moved(const detection *seen, vector speed, int64_t frame)
{
    box moved = box_of(seen);
    moved.centre.x += speed.x * (double)(frame - seen->frame);
    moved.centre.y += speed.y * (double)(frame - seen->frame);
    return moved;
}

static vector speed_between(const detection *from, const detection *to)
{
    const vector a = box_of(from).centre;
    const vector b = box_of(to).centre;
    const double frames = (double)(to->frame - from->frame);
    return (vector){(b.x - a.x) / frames, (b.y - a.y) / frames};
}

static double shared_length(double distance, double a, double b)
{
    return fmax(fmin((a + b) / 2 - fabs(distance), fmin(a, b)), 0);
}

/* Intersection over union. */
static double iou(box a, box b)
{
    const double shared = shared_length(a.centre.x - b.centre.x, a.size.x, b.size.x) *
                          shared_length(a.centre.y - b.centre.y, a.size.y, b.size.y);
    return shared / (a.size.x * a.size.y + b.size.x * b.size.y - shared);
}

static bool may_continue(const clml_face_tracker *self, const track *known, int64_t frame)
{
    const int64_t gap = frame - known->last.frame - 1;
    return gap >= 0 && gap <= 2 * self->hold_frames;
}

/* Rule 1. The most recent track wins, so that a visible face does not take over a lost face's
 * track. */
static track *find_continued(const clml_face_tracker *self, const detection *seen)
{
    track *tracks = self->tracks.items;
    track *best = NULL;
    double best_overlap = 0;
    for (size_t i = 0; i < self->tracks.count; i++) {
        track *known = &tracks[i];
        if (!may_continue(self, known, seen->frame) ||
            (best && known->last.frame < best->last.frame)) {
            continue;
        }
        const box expected = box_moved(&known->last, known->last_speed, seen->frame);
        const double shared =
            fmax(iou(box_of(&known->last), box_of(seen)), iou(expected, box_of(seen)));
        if (shared >= SAME_FACE_IOU &&
            (!best || known->last.frame > best->last.frame || shared > best_overlap)) {
            best = known;
            best_overlap = shared;
        }
    }
    return best;
}

/* Rule 2: the last detection of the nearest lost face that qualifies, or else `seen`. */
static detection find_origin(const clml_face_tracker *self, const detection *seen)
{
    const track *tracks = self->tracks.items;
    const box to = box_of(seen);
    detection origin = *seen;
    double nearest = INFINITY;
    for (size_t i = 0; i < self->tracks.count; i++) {
        const box from = box_of(&tracks[i].last);
        const double larger = fmax(from.size.x, to.size.x);
        const double frames = (double)(seen->frame - tracks[i].last.frame);
        const double reach = larger * fmin(1 + MAX_WIDTHS_PER_FRAME * frames, MAX_JUMP_WIDTHS);
        const double distance = hypot(to.centre.x - from.centre.x, to.centre.y - from.centre.y);
        if (may_continue(self, &tracks[i], seen->frame) && distance <= reach &&
            distance < nearest && larger <= MAX_SIZE_RATIO * fmin(from.size.x, to.size.x)) {
            origin = tracks[i].last;
            nearest = distance;
        }
    }
    return origin;
}

static void continue_track(track *known, const detection *seen)
{
    const double frames = (double)(seen->frame - known->last.frame);
    const double age = (double)(seen->frame - known->first.frame);
    if (age <= SPEED_FRAMES || known->last.frame == known->first.frame) {
        known->first_speed = speed_between(&known->first, seen);
    }
    known->last_speed = lerp(known->last_speed, speed_between(&known->last, seen),
                             fmin(frames / fmin(age, SPEED_FRAMES), 1));
    known->last = *seen;
}

/* Sets the segment's start. A face that jumped in one frame keeps its speed, so that the next jump
 * continues its track. */
static track start_track(const clml_face_tracker *self, segment *arrival)
{
    track started = {.first = arrival->to, .last = arrival->to};
    arrival->from = find_origin(self, &arrival->to);
    if (arrival->from.frame + 1 == arrival->to.frame) {
        started.last_speed = speed_between(&arrival->from, &arrival->to);
    }
    return started;
}

static bool reserve(array *list, size_t count, size_t item_bytes)
{
    if (count > 0 && !array_extend(list, count, item_bytes)) {
        return false;
    }
    list->count -= count;
    return true;
}

clml_status clml_face_tracker_add(clml_face_tracker *tracker, const clml_faces *found,
                                  clml_error *error)
{
    REQUIRE(tracker, error);
    TRY(face_check_boxes(found, tracker->width, tracker->height, error));
    if (!reserve(&tracker->segments, found->count, sizeof(segment)) ||
        !reserve(&tracker->tracks, found->count, sizeof(track))) {
        return FAIL_MEMORY(error, "the tracks of faces");
    }
    segment *segments = tracker->segments.items;
    const size_t first_segment = tracker->segments.count;
    for (size_t i = 0; i < found->count; i++) {
        const detection seen = {found->faces[i], tracker->added_count};
        track *known = find_continued(tracker, &seen);
        segments[tracker->segments.count++] = (segment){known ? known->last : seen, seen};
        if (known) {
            continue_track(known, &seen);
        }
    }
    /* Only now is it known which faces are lost. */
    track *tracks = tracker->tracks.items;
    for (size_t i = first_segment; i < tracker->segments.count; i++) {
        if (segments[i].from.frame == segments[i].to.frame) {
            const track started = start_track(tracker, &segments[i]);
            tracks[tracker->tracks.count++] = started;
        }
    }
    tracker->added_count++;
    return CLML_OK;
}

clml_status clml_face_tracker_cut(clml_face_tracker *tracker, uint64_t frame, clml_error *error)
{
    REQUIRE(tracker, error);
    const int64_t first = (int64_t)MIN(frame, INT64_MAX);
    return array_add(&tracker->cuts, &first, 1, sizeof first) ? CLML_OK
                                                              : FAIL_MEMORY(error, "the cuts");
}

/* Moves on to the scene of the frame that is taken next, and gives the first frame after it. */
static int64_t enter_scene(clml_face_tracker *self)
{
    int64_t *cuts = self->cuts.items;
    int64_t end = INT64_MAX;
    size_t kept = 0;
    for (size_t i = 0; i < self->cuts.count; i++) {
        if (cuts[i] <= self->taken_count) {
            self->scene_start = MAX(self->scene_start, cuts[i]);
        } else {
            end = MIN(end, cuts[i]);
            cuts[kept++] = cuts[i];
        }
    }
    self->cuts.count = kept;
    return end;
}

/* The boxes of the frame being taken. */
typedef struct frame_boxes {
    const clml_face_tracker *tracker;
    int64_t frame;
    face_hit *boxes;
    size_t count;
    int64_t scene_end;
} frame_boxes;

static bool is_in_scene(const frame_boxes *self, const detection *seen)
{
    return seen->frame >= self->tracker->scene_start && seen->frame < self->scene_end;
}

/* Leaves out a box that lies outside the frame, or is there already. */
static void add_box(frame_boxes *self, box place, float score)
{
    const double left = round(place.centre.x - place.size.x / 2);
    const double top = round(place.centre.y - place.size.y / 2);
    if (left >= self->tracker->width || top >= self->tracker->height || left <= -place.size.x ||
        top <= -place.size.y) {
        return;
    }
    const face_hit added = {(int32_t)left, (int32_t)top, (int32_t)lround(place.size.x),
                            (int32_t)lround(place.size.y), score};
    for (const face_hit *old = self->boxes; old < self->boxes + self->count; old++) {
        if (old->x == added.x && old->y == added.y && old->width == added.width &&
            old->height == added.height) {
            return;
        }
    }
    self->boxes[self->count++] = added;
}

static box scaled(box place, double scale)
{
    return (box){place.centre, {place.size.x * scale, place.size.y * scale}};
}

static void extrapolate(frame_boxes *self, const detection *seen, vector speed, double scale)
{
    if (is_in_scene(self, seen) &&
        imaxabs(self->frame - seen->frame) <= self->tracker->hold_frames) {
        add_box(self, scaled(box_moved(seen, speed, self->frame), scale), seen->face.score);
    }
}

static void add_segment_boxes(frame_boxes *self, const segment *taken)
{
    if (taken->to.frame == self->frame) {
        add_box(self, box_of(&taken->to), taken->to.face.score);
    } else if (taken->from.frame < self->frame) {
        const box from = box_of(&taken->from);
        const box to = box_of(&taken->to);
        const double fraction = (double)(self->frame - taken->from.frame) /
                                (double)(taken->to.frame - taken->from.frame);
        const box between = {lerp(from.centre, to.centre, fraction),
                             lerp(from.size, to.size, fraction)};
        if ((is_in_scene(self, &taken->from) && is_in_scene(self, &taken->to)) ||
            iou(from, to) >= SAME_FACE_IOU) {
            add_box(self, scaled(between, PREDICTED_SCALE), taken->from.face.score);
        }
        extrapolate(self, &taken->from, (vector){0}, PREDICTED_SCALE);
        extrapolate(self, &taken->to, (vector){0}, PREDICTED_SCALE);
    }
}

static void add_track_boxes(frame_boxes *self, const track *known)
{
    const bool is_before = self->frame < known->first.frame;
    if (is_before || self->frame > known->last.frame) {
        const detection *end = is_before ? &known->first : &known->last;
        const double scale = known->first.frame < known->last.frame ? PREDICTED_SCALE : 1;
        extrapolate(self, end, (vector){0}, scale);
        extrapolate(self, end, is_before ? known->first_speed : known->last_speed, scale);
    }
}

/* Drops the segments and tracks that no later frame needs. */
static void drop_expired(clml_face_tracker *self)
{
    segment *segments = self->segments.items;
    size_t kept = 0;
    for (size_t i = 0; i < self->segments.count; i++) {
        if (segments[i].to.frame >= self->taken_count) {
            segments[kept++] = segments[i];
        }
    }
    self->segments.count = kept;
    track *tracks = self->tracks.items;
    kept = 0;
    for (size_t i = 0; i < self->tracks.count; i++) {
        if (may_continue(self, &tracks[i], self->added_count) ||
            tracks[i].last.frame + self->hold_frames >= self->taken_count) {
            tracks[kept++] = tracks[i];
        }
    }
    self->tracks.count = kept;
}

clml_status clml_face_tracker_take(clml_face_tracker *tracker, clml_faces **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(tracker, error);
    if (tracker->taken_count == tracker->added_count) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "every frame that was added has been taken");
    }
    const size_t capacity = MAX_SEGMENT_BOXES * (tracker->segments.count + tracker->tracks.count);
    g_auto(arena) memory = {0};
    face_hit *boxes = arena_alloc(&memory, capacity, sizeof *boxes);
    TRY(arena_check(&memory, "the faces", error));
    frame_boxes frame = {tracker, tracker->taken_count, boxes, 0, enter_scene(tracker)};
    for (size_t i = 0; i < tracker->segments.count; i++) {
        add_segment_boxes(&frame, (const segment *)tracker->segments.items + i);
    }
    for (size_t i = 0; i < tracker->tracks.count; i++) {
        add_track_boxes(&frame, (const track *)tracker->tracks.items + i);
    }
    /* Without neighbours, grouping only clips and sorts. */
    TRY(face_group(boxes, frame.count, (face_labels){0}, 0, tracker->width, tracker->height, out,
                   error));
    tracker->taken_count++;
    drop_expired(tracker);
    return CLML_OK;
}

clml_status clml_face_tracker_create(uint32_t width, uint32_t height, uint64_t hold_frames,
                                     clml_face_tracker **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    if (hold_frames > UINT32_MAX) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "hold_frames is %" PRIu64 ", but must be at most %u", hold_frames, UINT32_MAX);
    }
    if (width > MAX_SIDE || height > MAX_SIDE) {
        return FAIL(error, CLML_ERROR_LIMIT, "the frames are %ux%u; the limit is %d pixels a side",
                    width, height, MAX_SIDE);
    }
    *out = malloc(sizeof **out);
    if (!*out) {
        return FAIL_MEMORY(error, "a tracker");
    }
    **out =
        (clml_face_tracker){.width = width, .height = height, .hold_frames = (int64_t)hold_frames};
    return CLML_OK;
}

void clml_face_tracker_destroy(clml_face_tracker *tracker)
{
    if (tracker) {
        free(tracker->tracks.items);
        free(tracker->segments.items);
        free(tracker->cuts.items);
        free(tracker);
    }
}
