#include "core/file_type.h"

#include "core/error.h"
#include "core/sizes.h"

typedef struct signature {
    const char *pattern; /* '?' stands for any byte. */
    size_t length;
    clml_image_codec codec;
    const char *name; /* Only for a format without a codec, as is the command that converts it. */
    const char *converter;
} signature;

#define READABLE(pattern, codec)                        \
    {                                                   \
        pattern, sizeof(pattern) - 1, codec, NULL, NULL \
    }
#define FOREIGN(pattern, name, converter)                              \
    {                                                                  \
        pattern, sizeof(pattern) - 1, CLML_CODEC_AUTO, name, converter \
    }

static const char imagemagick[] = "convert";

static const signature signatures[] = {
    READABLE("\xff\xd8\xff", CLML_CODEC_JPEG),
    READABLE("\x89PNG", CLML_CODEC_PNG),
    READABLE("P2", CLML_CODEC_PNM),
    READABLE("P3", CLML_CODEC_PNM),
    READABLE("P5", CLML_CODEC_PNM),
    READABLE("P6", CLML_CODEC_PNM),
    READABLE("????ftyphei", CLML_CODEC_HEIC),
    READABLE("????ftyphev", CLML_CODEC_HEIC),
    READABLE("????ftypavi", CLML_CODEC_AVIF),
    READABLE("????ftypm?f1", CLML_CODEC_HEIC), /* Or AVIF, as the decoder finds. */
    READABLE("RIFF????WEBP", CLML_CODEC_WEBP),
    READABLE("II*\0", CLML_CODEC_TIFF),
    READABLE("MM\0*", CLML_CODEC_TIFF),
    READABLE("II+\0", CLML_CODEC_TIFF),
    READABLE("MM\0+", CLML_CODEC_TIFF),
    FOREIGN("GIF8?a", "GIF", imagemagick),
    FOREIGN("BM?????????????\0\0\0", "BMP", imagemagick),
    FOREIGN("P1\n", "PBM", imagemagick),
    FOREIGN("P4\n", "PBM", imagemagick),
    FOREIGN("P7\n", "PAM", imagemagick),
    FOREIGN("\0\0\0\fjP  ", "JPEG 2000", imagemagick),
    FOREIGN("\0\0\0\fJXL ", "JPEG XL", "djxl"),
    FOREIGN("\xff\x0a", "JPEG XL", "djxl"),
    FOREIGN("8BPS", "Photoshop", imagemagick),
    FOREIGN("<svg", "SVG", imagemagick),
    FOREIGN("%PDF-", "PDF", "pdftoppm -png"),
};

static const signature videos[] = {
    FOREIGN("????ftypiso", "MP4", NULL),
    FOREIGN("????ftypmp4", "MP4", NULL),
    FOREIGN("????ftypM4V", "MP4", NULL),
    FOREIGN("????ftypqt", "QuickTime", NULL),
    FOREIGN("\x1a\x45\xdf\xa3", "Matroska or WebM", NULL),
    FOREIGN("RIFF????AVI ", "AVI", NULL),
};

static const char SAVE_AS_TEXT[] = "save or export it as CSV or plain text, in UTF-8";
static const char UNPACK[] = "unpack it first; only gzip is read as it is";

/* No text starts like these. Their `converter` is a whole piece of advice. */
static const signature documents[] = {
    FOREIGN("PK\3\4", "a zip archive, such as an xlsx, ods or docx file",
            "save it as CSV or plain text, in UTF-8, or unpack it"),
    FOREIGN("\xd0\xcf\x11\xe0", "an Office file, such as xls or doc", SAVE_AS_TEXT),
    FOREIGN("%PDF-?.", "a PDF document", "extract its text, for example with `pdftotext FILE`"),
    FOREIGN("{\\rtf1", "an RTF document", SAVE_AS_TEXT),
    FOREIGN("PAR1\x15", "a Parquet file", SAVE_AS_TEXT),
    FOREIGN("\x93NUMPY", "a NumPy array", SAVE_AS_TEXT),
    FOREIGN("SQLite format 3\0", "an SQLite database", SAVE_AS_TEXT),
    FOREIGN("\x1f\x8b\x08", "a file that was packed twice", "run gunzip on it once"),
    FOREIGN("BZh?1AY&SY", "a bzip2 file", UNPACK),
    FOREIGN("\3757zXZ\0", "an xz file", UNPACK),
    FOREIGN("\x28\xb5\x2f\xfd", "a Zstandard file", UNPACK),
    FOREIGN("\xff\xd8\xff\xe0", "a JPEG image", "text cannot be read from pictures"),
    FOREIGN("\xff\xd8\xff\xe1", "a JPEG image", "text cannot be read from pictures"),
    FOREIGN("\x89PNG\r\n", "a PNG image", "text cannot be read from pictures"),
};

static bool matches(const signature *format, const uint8_t *data, size_t size)
{
    for (size_t i = 0; i < format->length; i++) {
        if (i == size || (format->pattern[i] != '?' && (uint8_t)format->pattern[i] != data[i])) {
            return false;
        }
    }
    return true;
}

clml_status sniff_image(const uint8_t *data, size_t size, clml_image_codec *codec,
                        clml_error *error)
{
    if (size == 0) {
        return FAIL(error, CLML_ERROR_MALFORMED, "the file is empty");
    }
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        const signature *format = &signatures[i];
        if (!matches(format, data, size)) {
            continue;
        }
        if (format->name) {
            return FAIL(error, CLML_ERROR_UNSUPPORTED,
                        "%s images are not supported: convert to PNG or JPEG, for example with "
                        "`%s FILE out.png`",
                        format->name, format->converter);
        }
        *codec = format->codec;
        return CLML_OK;
    }
    for (size_t i = 0; i < COUNT_OF(videos); i++) {
        if (matches(&videos[i], data, size)) {
            return FAIL(error, CLML_ERROR_UNSUPPORTED,
                        "this is %s video: decode it first, for example with "
                        "`ffmpeg -i FILE -f yuv4mpegpipe -pix_fmt yuv420p -`",
                        videos[i].name);
        }
    }
    return FAIL(error, CLML_ERROR_MALFORMED,
                "not a PNG, JPEG, WebP, TIFF, HEIC, AVIF, PGM or PPM image");
}

clml_status sniff_text(const void *data, size_t size, clml_error *error)
{
    for (size_t i = 0; i < COUNT_OF(documents); i++) {
        if (matches(&documents[i], data, size)) {
            return FAIL(error, CLML_ERROR_UNSUPPORTED, "this is %s: %s", documents[i].name,
                        documents[i].converter);
        }
    }
    return CLML_OK;
}
