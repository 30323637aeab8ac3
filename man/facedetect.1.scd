facedetect(1)

# NAME

facedetect - find, crop or blur faces in images and video

# SYNOPSIS

*facedetect* [_OPTION_]... _IMAGE_|_VIDEO_|_FOLDER_...

# DESCRIPTION

*facedetect* searches pictures with a Viola-Jones cascade or with a small neural
network, YuNet, on a GPU if there is one. A cascade's boxes are those of OpenCV
4's detectMultiScale, on every device. *--blur* uses the network, and searches
at every angle and size.

For each face it prints _x y width height_ in pixels, from the top left corner
of the upright picture. With several inputs, a folder or *--files-from*, the
line goes on with a space and the file's name, in which a line break is written
as \\n. For video the frame's number, from 0, follows the box, before any name.

*Detectors miss faces*, above all those that are turned away, tiny, dark or
partly hidden, and they mark some things that are not faces. A cascade also
misses tilted ones. Look at whatever *--blur* writes before you share it.

# INPUT

Images are PNG, JPEG, WebP, TIFF, HEIC, AVIF, PGM or PPM. *-* is standard input.
The format is detected from the content. A bad file is reported, and the others are still processed.

A folder is searched to any depth, in byte order of the names. A file in it is
taken if it has an image's extension or starts as PNG, JPEG, WebP, HEIC or AVIF
does, or as TIFF does and has no extension; the others are
counted in a message. Links are followed, and each folder is searched once.
Hidden entries are left out, and so is the folder of *-o*, unless they are named.

Video is MP4, MOV, Matroska, WebM, AVI, MPEG-TS or -PS, FLV, ASF, Ogg, MXF, DV,
NUT, IVF, RealMedia or a bare H.264, HEVC or MPEG stream, which need FFmpeg's
libraries; or YUV4MPEG2 (Y4M), which does not. Playlists, damaged or cut-off files
and files of several video streams are refused. Most MP4 cannot be read from a pipe.
Among several inputs, videos are known by their extension, and follow the images.
Only *--blur* takes them from folders.

A cascade searches a video's Y plane, and the network its colours.
Limited range (16 to 235) is stretched to 0 to 255 for the search. In Y4M the tag
XCOLORRANGE states the range; without it, all but mono video is limited.

*--files-from* _LIST_
	Also read the files and folders named in _LIST_, one a line, or in standard
	input for *-*. Blank lines and spaces at the end of a line are ignored, and
	so are an indent and double quotes around a name, unless a file has exactly
	that name. The list may be up to 128 MiB. The option may be repeated.

*-0*, *--null*
	NUL bytes separate the names in _LIST_, as *find -print0* writes them.

*--encoding* _NAME_
	Convert _LIST_ from this encoding, such as windows-1252. Otherwise a
	byte-order mark decides, and without one the names are taken byte for byte.

*--ignore-orientation*
	Search and write the pixels as stored, whatever the EXIF orientation. A video is
	searched as stored, and only MP4, MOV and 3GP then keep its rotation.

*--max-pixels* _N_
	Refuse a larger image or frame. The default is 268435456 (2^28).

# SEARCH

*--detector* *cascade*|*network*
	The default is the network with *--blur*, and otherwise the cascade. But an
	option that only one of them has chooses that one: *--model*, *--min-score*
	and *--search everywhere* the network; *--cascade*, *--scale-factor*,
	*--min-neighbors* and *--equalize* a cascade, with a warning under *--blur*.

*--model* _FILE_
	Another YuNet, as an ONNX file, in place of the built-in YuNet-n.

*--min-score* _S_
	The least score of the network's faces, above 0 and at most 1. The default is
	0.6. A lower one finds more faces, and more things that are none.

*--search* *upright*|*everywhere*
	*upright* is one pass of the network, for faces of about 10 to 300 pixels that
	tilt by up to 25 degrees. *everywhere*, the default with *--blur*, finds faces
	at any angle, from 12 pixels to more than the picture. It takes over ten times
	as long; a *--min-size* above 40 pixels shortens that.

*--cascade* _FILE_
	An OpenCV cascade, Haar or LBP, in the new or old XML format, gzipped or not.
	The built-in one is haarcascade_frontalface_alt2.

	If the option is repeated, all the cascades are run. Their boxes are not
	merged, so a face that two of them find has two boxes, unless these are equal.

*--scale-factor* _F_
	The ratio between consecutive box sizes that are searched, above 1. The
	default is 1.1. A lower ratio finds more faces and takes longer.

*--min-neighbors* _N_
	Report a face only if more than _N_ overlapping windows pass the cascade.
	The default is 3. A higher number gives fewer false boxes and misses more
	faces; 0 prints every window.

*--min-size* _SIZE_, *--max-size* _SIZE_
	Limits on the box: _N_ or _W_*x*_H_ in pixels, or _N_*%* of the square root
	of the picture's area. 0, the default, is no limit. If no box size lies
	within the limits, a cascade searches the one nearest to the minimum. For the
	network they limit the face's own, turned box.

*--equalize*
	Equalise the histogram first, which helps with dull or dark pictures.

# RESULTS

*-q*, *--query*
	Print nothing. The exit status says whether any input has a face. Without
	*-o*, a video is read only up to its first face.

*-c*, *--center*
	Print _x y_ of each box's centre, rounded down. JSON is not affected.

*--best*
	Keep one face in each picture: the highest by 0.7 sharpness + 0.2 size + 0.1
	closeness to the centre.

*--biggest*
	Keep one face in each picture: the one with the largest box.

*--json*
	Print one line for each image or frame that was searched, with or without
	faces. It has these keys:

	*file*: the name. Bytes that are not UTF-8 become U+FFFD, and *file_base64*
	then gives the exact name.

	*frame*: the frame's number, for video only.

	*width*, *height*: the size of the picture as searched.

	*orientation*: the EXIF orientation, 1 to 8, applied or not; 1 if none. A video's
	rotation is given in the same way.

	*faces*: a list of *x*, *y*, *width*, *height*, *neighbors* (the windows
	merged into the box) and *score* (their largest sum in the cascade's last
	stage). Neither is a probability, or comparable between cascades.

	The network's *score* is from 0 to 1. It adds *pose*, the face's turned box,
	which the upright box encloses: the centre's x and y, the width, the height,
	and the angle in degrees clockwise. *tilt* is the angle of the face itself.
	*landmarks* has x and y of the person's right eye, left eye and nose, and of
	the right and the left corner of the mouth.

# PICTURES

Pictures are written upright, at full size and in colour. They keep an RGB ICC
profile, and except as JPEG their transparency, but no other metadata: no GPS position,
thumbnail, depth map or second image. A file appears whole or not at all, and an input is never
overwritten.

*-o*, *--output* _PATH_
	Write each picture with its faces outlined, also if it has none. The face
	chosen by *--best* or *--biggest* is yellow.

	For one input, _PATH_ may be a file ending in .png, .jpg, .jpeg, .webp, .tif,
	.tiff, .heic, .heif, .hif or .avif (quality 95, 8 bits), or for video as listed
	under VIDEO.

	_PATH_ is a folder if it exists as one, ends in /, or has no extension. The
	outputs keep the inputs' paths, relative to the deepest folder that holds all
	the inputs named. A name with none of the extensions above gets .png, or .mp4. If two
	inputs would share an output, nothing is written. The output folder may lie
	inside an input folder; it is then not searched, and its files may be replaced.

	*-* is standard output. The boxes are then not printed, and *--json* goes to
	standard error. There, and in a pipe or a device without such an extension,
	Y4M stays Y4M, other video becomes Matroska, PGM and PPM become PNG, and other images keep their format.

*--crop*
	Write each face of an image as a picture, instead of drawing. The names get
	a number (-1, -2, ...) before the extension, in the order printed, except with
	*--best* or *--biggest*. Files with no face are listed on standard error.

	Nothing is deleted. If files named like a picture's crops remain from an
	earlier run, a warning names each.

*--blur*
	Cover each face with a mosaic, instead of drawing. It follows the face's tilt,
	and with its margin takes in the forehead and the chin. All faces
	are covered, even with *--best* or *--biggest*. Files with no face are
	written unblurred and listed on standard error; for video, such frames are
	counted there.

	Each picture or video in a folder that was not processed is named, and the
	exit status is 1. That applies to hidden files and to unsupported formats, such
	as GIF or camera raw. It also applies to a file of several pictures,
	which is refused with or without *--blur*: an animation, a TIFF of several pages, an MPO, or
	concatenated files. A photo's previews, gain maps and depth maps are dropped.

	In video, a tracker keeps each face blurred in the frames in which the detector
	misses it, both where it was last seen and along its predicted path. The face
	may have tilted, so the mosaic is 2.5 times as wide in those frames, unless the
	face was detected only once. *--json* lists these boxes too, with *neighbors* 0;
	the plain output has only the detected ones. A clear cut between scenes ends
	the tracks; a flash, a fade or a fast pan does not.

*--blocks* _N_
	The mosaic has _N_ by _N_ blocks, from 1 to 16. The default is 3. In a finer
	one the network still finds faces.

*--solid*
	Cover the faces in black, which keeps nothing of them.

*--sheet* _FILE_.html
	With *--blur* on images, write a contact sheet: one web page with each output
	and the outlines of its covers. Pictures with no cover come first. Next are
	those with a doubtful detection: a score below 0.8, or fewer than 6 neighbours
	from a cascade. It holds the names of the inputs and the paths of the outputs.

*--boxes* _FILE_
	With *--blur*, search nothing, and cover the faces that _FILE_ lists, with the
	margin. _FILE_ is what *--json* printed, perhaps edited, or *-*.

	An entry needs *file* and *faces*, and for video *frame*. A face needs *x*,
	*y*, *width* and *height*, which may reach past the edge. Its *pose* is covered
	as long as the box still encloses it to the pixel; otherwise the box is.
	Entries may be spread over lines or put in a list, and those for one picture
	add up. Stray commas, a byte-order mark and UTF-16 are accepted. Names are
	relative to the current folder.

	A picture is reported and not written if it is not listed, if its entry has
	another *width* or *height*, or if a box lies outside it. Such a frame ends a
	video. To write a picture unblurred, list it with *"faces": []*. Give
	*--ignore-orientation* to both runs or to neither.

*--margin* _SIZE_
	The margin on every side of a face: _N_ or _W_*x*_H_ in pixels, or _N_*%* of
	its box. The default is 25% for *--blur* and 0 for *--crop*.

*--hold* _N_
	With *--blur* on video, keep a face blurred for up to _N_ frames after it was
	last detected, and as many before it is first detected. A gap of twice _N_
	frames is thus bridged, and the output lags the input by as many. The default
	is one second of frames, but from 12 to 240, or 25 if the video states no rate.
	0 blurs only what is detected, without delay; it is the default with *--boxes*.

	The delayed frames take at most 1 GiB. A message says so if fewer than _N_ fit.

# VIDEO

An output may end in .mp4, .m4v, .mov, .3gp, .mkv, .webm, .avi, .ts, .mts, .m2ts
or .y4m. It has the input's codec, at high constant quality. If FFmpeg cannot
write that there, it has the first that works of H.264, HEVC, VP9, FFV1 and
MPEG-4, and a message says so.

Bit depth, colour tags, the shape of the pixels and each frame's time are kept.
AVI rounds the times to the frame rate, and Y4M has one rate and no colour tags.
MP4, MOV and 3GP keep a rotation, and the others get upright frames. Sound is
copied; if the container cannot hold it, it becomes AAC, or Opus in WebM.

Nothing else is kept: no location, date, title, chapter, cover art, subtitle or
data stream.

# COMMON OPTIONS

*--device* _DEVICE_
	*auto*, the default, takes the best there is, down to *ref*, the plain C
	reference. *gpu*, *cpu* or an index from *clml devices* takes that OpenCL
	device, and fails if there is none. The first run on a device compiles
	kernels, which takes some seconds, so *auto* takes *ref* for a job that
	*ref* finishes sooner. *all*, or a list such as *0,2*, divides the work between
	devices. See *clml*(1).

*--memory-limit* _SIZE_
	Use at most this much of each device's memory, such as *512M* or *4G*. A
	picture that does not fit is searched in parts.

*--mpi*
	Share the files among the processes that *mpirun* starts. Rank 0 prints what
	one process would, and reads standard input. Each rank writes the pictures
	of its own files. A single image, and every video, is left to rank 0. See
	*clml*(1).

*--threads* _N_
	Decode, search and write up to _N_ pictures at once, and read ahead by up to 16
	million pixels for each but the first. The default is the number of processors
	plus the number of devices, but at most 16 for each device. For video it is at most 3
	more than the number of devices. Lower it to save memory. The C reference
	searches on _N_ threads, by default one for each processor. A video's decoder
	and encoder are each asked for _N_ more.

*-v*, *--verbose*
	Report the device, the schedule and each stage's time on standard error.

*-h*, *--help*, *--version*
	Print a summary, or the version.

# FILES WRITTEN

A file is written whole or not at all, and keeps the permissions of the one that
it replaces. A read-only file is refused. A model replaces only a model of its
kind or an empty file, and nothing else replaces a model. An output that may be
the first match of a wildcard, as in *-o \*.csv*, is refused; if it is meant,
put the option after the inputs. An option that names one file or column cannot
be given two values.

# ENVIRONMENT

See *clml*(1) for *CLML_DEVICE*, the kernel cache and the stored tuning.

# LIMITS

A picture may have up to 4194304 (2^22) pixels a side, whatever *--max-pixels*
says. The scale factor may give up to 10000 box sizes between the cascade's
window and the whole picture.

A cascade's file may be up to 64 MiB, with up to 262144 nodes. Its window may
have up to 256 pixels a side and 25600 in all.

# EXIT STATUS

*0*
	Done, with or without faces.

*1*
	An input was bad, *--blur* could not process one, or something failed. With
	*-q*, also wrong usage.

*2*
	With *-q*, no face was found. Otherwise, wrong usage.

# EXAMPLES

Save the faces in a folder of photos, with some room around them:

	facedetect --crop --margin 20% photos/ -o faces/

Convert a cascade from YAML or JSON, with OpenCV's Python module:

```
import cv2
def copy(name, node):
    if node.isMap() or node.isSeq():
        out.startWriteStruct(name, node.type())
        for key in node.keys() if node.isMap() else range(node.size()):
            if node.isMap():
                copy(key, node.getNode(key))
            else:
                copy("", node.at(key))
        out.endWriteStruct()
    elif node.isString():
        out.write(name, node.string())
    else:
        out.write(name, int(node.real()) if node.isInt() else node.real())
old = cv2.FileStorage("cascade.yml", cv2.FILE_STORAGE_READ)
out = cv2.FileStorage("cascade.xml", cv2.FILE_STORAGE_WRITE)
copy("cascade", old.getFirstTopLevelNode())
out.release()
```

Search an archive on eight GPUs, on one machine or several:

	mpirun -n 8 facedetect --mpi --json archive/ > faces.jsonl

Cover the faces in a video:

	facedetect --blur in.mp4 -o out.mp4

# SEE ALSO

*cascade*(1), *clml*(1), *libclml*(3), *ffmpeg*(1)
