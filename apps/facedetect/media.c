/* Recognises pictures and videos, also in formats that the library does not read. */
#include <string.h>

#include "common/extension.h"
#include "common/path.h"
#include "common/picture_file.h"
#include "facedetect/job.h"

static const char *const PICTURE_EXTENSIONS[] = {
    ".apng", ".avif", ".bmp", ".dcm", ".dib", ".dpx", ".exr",  ".gif", ".hdr",  ".heic", ".heics",
    ".heif", ".hif",  ".j2k", ".jp2", ".jpf", ".jpx", ".jxl",  ".jxr", ".pam",  ".pbm",  ".pcx",
    ".pfm",  ".psb",  ".psd", ".qoi", ".tga", ".tif", ".tiff", ".wdp", ".webp", ".xcf",  NULL};
static const char *const RAW_EXTENSIONS[] = {".3fr", ".arw", ".cr2", ".cr3", ".crw", ".dcr", ".dng",
                                             ".erf", ".gpr", ".iiq", ".kdc", ".mef", ".mos", ".mrw",
                                             ".nef", ".nrw", ".orf", ".pef", ".raf", ".raw", ".rw2",
                                             ".rwl", ".sr2", ".srf", ".srw", ".x3f", NULL};
static const char *const VIDEO_EXTENSIONS[] = {
    ".264", ".265",  ".3g2",  ".3gp",  ".asf",  ".avi", ".braw", ".dav", ".divx", ".dv",  ".f4v",
    ".flv", ".h264", ".h265", ".hevc", ".insv", ".ivf", ".lrv",  ".m2t", ".m2ts", ".m2v", ".m4v",
    ".mkv", ".mod",  ".mov",  ".mp4",  ".mpeg", ".mpg", ".mts",  ".mxf", ".ogv",  ".qt",  ".r3d",
    ".rm",  ".rmvb", ".ts",   ".vob",  ".webm", ".wmv", ".y4m",  ".yuv", NULL};

enum {
    START_BYTES = 64,
    PEEKED_BYTES = 11, /* Up to the third letter of the brand. */
};

/* The decoder calls a format that it knows but cannot read unsupported. A PDF does not count. */
static bool starts_as_media(const char *path)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    char start[START_BYTES + 1] = "";
    const size_t size = file ? fread(start, 1, START_BYTES, file) : 0;
    path_close(file);
    clml_picture *picture = NULL;
    const clml_status status = clml_picture_decode(start, size, NULL, &picture, NULL);
    clml_picture_free(picture);
    return (status == CLML_ERROR_UNSUPPORTED && !g_str_has_prefix(start, "%PDF")) ||
           picture_file_starts_as_tiff(start) || g_str_has_prefix(start, "YUV4MPEG2 ") ||
           (size > 0 && PICTURE_INPUTS.accepts(path));
}

bool media_is_y4m_next(FILE *stream)
{
    return ungetc(getc(stream), stream) == 'Y';
}

bool media_has_video_name(const char *path)
{
    return extension_is_one_of(path, VIDEO_EXTENSIONS);
}

/* HEIC, AVIF and Canon's raw files share MP4's container. */
static bool has_picture_brand(const char *brand)
{
    static const char *const BRANDS[] = {"hei", "hev", "avi", "mif", "msf", "crx"};
    bool has = false;
    for (size_t i = 0; i < G_N_ELEMENTS(BRANDS); i++) {
        has |= g_str_has_prefix(brand, BRANDS[i]);
    }
    return has;
}

bool media_is_video_next(FILE *stream, const char *path)
{
    const int first = ungetc(getc(stream), stream);
    if (first != 0 && first != 'R' && first != 0x1A) {
        const bool is_picture = first == 0x89 || first == 0xFF || first == 'P';
        return first == 'Y' || (!is_picture && media_has_video_name(path));
    }
    char start[PEEKED_BYTES + 1] = "";
    for (size_t count = fread(start, 1, PEEKED_BYTES, stream); count > 0; count--) {
        ungetc((uint8_t)start[count - 1], stream);
    }
    if (memcmp(start + 4, "ftyp", 4) == 0) {
        return !has_picture_brand(start + 8);
    }
    if (g_str_has_prefix(start, "RIFF")) {
        return g_str_has_prefix(start + 8, "AVI");
    }
    return g_str_has_prefix(start, "\x1A\x45\xDF\xA3") || media_has_video_name(path);
}

static bool is_read(const char *path)
{
    return media_has_video_name(path) || PICTURE_INPUTS.accepts(path);
}

const input_kind MEDIA_INPUTS = {PICTURE_FORMATS ", PPM or video", is_read, NULL};

bool media_is_picture_or_video(const char *path)
{
    /* macOS keeps a file's attributes beside it, under its name with this prefix. */
    g_autofree char *name = g_path_get_basename(path);
    return !g_str_has_prefix(name, "._") && (extension_is_one_of(path, PICTURE_EXTENSIONS) ||
                                             extension_is_one_of(path, RAW_EXTENSIONS) ||
                                             media_has_video_name(path) || starts_as_media(path));
}
