/* The contact sheet. Each picture is a JPEG thumbnail inside an SVG drawing, whose coordinates are
 * the full picture's. The browser sorts the entries, by their class. */
#include <glib.h>

#include "core/arena.h"
#include "face/io/cover.h"
#include "face/io/edit.h"
#include "face/model/reveal.h"
#include "image/pixels.h"

enum {
    MAX_THUMBNAIL_SIDE = 1024,
    THUMBNAIL_QUALITY = 75,
    SURE_NEIGHBORS = 6,
};

static const double SURE_SCORE = 0.8;

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang='en'><meta charset='utf-8'><title>Blurred pictures</title>\n"
    "<style>body{font:15px sans-serif;background:#222;color:#eee;display:grid;gap:16px;"
    "align-items:start;grid-template-columns:repeat(auto-fill,minmax(min(480px,100%),1fr))}"
    "p{grid-column:1/-1;order:-3}a{color:inherit}code{display:block;user-select:all}"
    "figure{margin:0;padding:6px;border:3px solid #444;overflow-wrap:anywhere}"
    "svg{width:100%;max-height:80vh;cursor:crosshair;user-select:none}"
    "figure.empty{order:-2;border-color:#f44}figure.doubtful{order:-1;border-color:#fa0}"
    "rect{fill:transparent;stroke:#3d6;stroke-width:2;vector-effect:non-scaling-stroke}"
    "rect.doubtful{stroke:#fa0;stroke-dasharray:6 3}rect.new{stroke:#4cf}</style>\n"
    /* Dragging draws a box, and writes it under the picture as --boxes reads it. */
    "<script>onmousedown=down=>{const svg=down.target.closest('svg');if(!svg||down.button)return;"
    "const at=e=>new DOMPoint(e.x,e.y).matrixTransform(svg.getScreenCTM().inverse());"
    "const a=at(down),rect=document.createElementNS(svg.namespaceURI,'rect'),"
    "text=document.createElement('code');rect.classList.add('new');"
    "onmouseup=()=>{onmousemove=null};"
    "onmousemove=e=>{const b=at(e),{min,abs,round}=Math,box={x:round(min(a.x,b.x)),"
    "y:round(min(a.y,b.y)),width:round(abs(a.x-b.x)),height:round(abs(a.y-b.y))};"
    "if(!box.width||!box.height)return;for(const key in box)rect.setAttribute(key,box[key]);"
    "text.textContent=JSON.stringify(box)+',';svg.append(rect);svg.parentNode.append(text)}}"
    "</script>\n"
    "<p>Look for faces that have no cover. Pictures with no cover come first, in red. Next are "
    "those with a doubtful detection, in dashed orange: it may be no face, or cover one badly. "
    "Point at a cover for its box. Drag over a bare face for a box to paste after \"faces\": [ in "
    "the JSON; "
    "this page changes no file. A name links to the full picture, in which small faces show.</p>\n";

clml_status clml_face_sheet_start(clml_output *sheet, clml_error *error)
{
    REQUIRE(sheet, error);
    clml_output_put(sheet, HEAD);
    return clml_output_status(sheet, error);
}

/* Shrinks by a whole factor, to the means of squares. */
static clml_status encode_thumbnail(const clml_image *image, clml_bytes **out, clml_error *error)
{
    const size_t factor = size_div_up(MAX(image->width, image->height), MAX_THUMBNAIL_SIDE);
    const size_t width = size_div_up(image->width, factor);
    const size_t height = size_div_up(image->height, factor);
    const size_t channels = clml_pixel_bytes(image->format);
    g_auto(arena) memory = {0};
    uint8_t *pixels = arena_alloc(&memory, width * height, channels);
    TRY(arena_check(&memory, "a thumbnail", error));
    for (size_t i = 0; i < width * height * channels; i++) {
        const size_t left = i / channels % width * factor;
        const size_t top = i / channels / width * factor;
        const size_t columns = size_min(factor, image->width - left);
        const size_t rows = size_min(factor, image->height - top);
        uint64_t sum = 0;
        for (size_t y = top; y < top + rows; y++) {
            const uint8_t *row = (const uint8_t *)image->data + y * image->stride_bytes;
            for (size_t x = left; x < left + columns; x++) {
                sum += row[x * channels + i % channels];
            }
        }
        pixels[i] = sum / (columns * rows);
    }
    clml_encode_options options = CLML_ENCODE_OPTIONS_INIT;
    options.codec = CLML_CODEC_JPEG;
    options.jpeg_quality = THUMBNAIL_QUALITY;
    return clml_image_encode(&(clml_image){pixels, width, height, 0, image->format}, &options, out,
                             error);
}

static bool is_doubtful(const clml_faces *faces, size_t index)
{
    const clml_face *face = &faces->faces[index];
    return faces->poses ? face->score < SURE_SCORE : face->neighbors < SURE_NEIGHBORS;
}

static void put_cover(clml_output *sheet, const clml_faces *faces, size_t index, clml_extent margin)
{
    const clml_face *face = &faces->faces[index];
    const face_cover cover = face_cover_of(faces, index, margin);
    clml_output_printf(
        sheet,
        "<rect class='%s' transform='translate(%.0f %.0f) rotate(%.0f)' x='%.0f' "
        "y='%.0f' width='%.0f' height='%.0f'><title>x %u, y %u, width %u, height %u, "
        "score %.2f</title></rect>\n",
        is_doubtful(faces, index) ? "doubtful" : "sure", cover.centre.x, cover.centre.y,
        cover.angle, -cover.width / 2, -cover.height / 2, cover.width, cover.height, face->x,
        face->y, face->width, face->height, face->score);
}

clml_status clml_face_sheet_add(clml_output *sheet, const char *name, const char *link,
                                const clml_image *blurred, const clml_faces *faces,
                                const clml_face_blur_options *options, clml_error *error)
{
    REQUIRE(sheet, error);
    REQUIRE(name, error);
    clml_image image;
    clml_face_blur_options settings;
    clml_bytes *jpeg = NULL;
    TRY(pixels_check(blurred, &image, error));
    TRY(face_check_covers(faces, image.width, image.height, error));
    TRY(face_read_blur_options(options, &settings, error));
    g_auto(arena) memory = {0};
    clml_image shown;
    TRY(face_reveal(&image, &memory, &shown, error));
    TRY(encode_thumbnail(&shown, &jpeg, error));
    g_autofree char *thumbnail = g_base64_encode(jpeg->data, jpeg->size);
    clml_bytes_free(jpeg);
    size_t doubtful = 0;
    for (size_t i = 0; i < faces->count; i++) {
        doubtful += is_doubtful(faces, i);
    }
    const char *kind = doubtful > 0 ? "doubtful" : "sure";
    clml_output_printf(sheet, "<figure class='%s'>", faces->count > 0 ? kind : "empty");
    clml_output_printf(sheet,
                       "<svg viewBox='0 0 %u %u'><image width='%u' height='%u' "
                       "preserveAspectRatio='none' href='data:image/jpeg;base64,%s'/>\n",
                       image.width, image.height, image.width, image.height, thumbnail);
    for (size_t i = 0; i < faces->count; i++) {
        put_cover(sheet, faces, i, settings.margin);
    }
    clml_output_put(sheet, "</svg><figcaption><a");
    if (link) {
        clml_output_put(sheet, " href=\"");
        clml_output_put_escaped(sheet, link, CLML_ESCAPE_MARKUP);
        clml_output_put(sheet, "\"");
    }
    clml_output_put(sheet, ">");
    clml_output_put_escaped(sheet, name, CLML_ESCAPE_MARKUP);
    clml_output_printf(sheet, "</a> (%u x %u): %zu covered, %zu doubtful</figcaption></figure>\n",
                       image.width, image.height, faces->count, doubtful);
    return clml_output_status(sheet, error);
}
