sift(1)

# NAME

sift - extract, match and convert SIFT features, and search pictures by them

# SYNOPSIS

*sift extract* [_OPTION_]... _IMAGE_|_FOLDER_...

*sift match* [_OPTION_]... _A_ _B_

*sift match* [_OPTION_]... _FOLDER_|_FILE_...

*sift search* [_OPTION_]... _QUERY_ _FOLDER_|_FILE_...

*sift convert* [_OPTION_]... _FEATURES_|_FOLDER_...

# DESCRIPTION

*sift* finds the features that OpenCV 4's SIFT finds, on a GPU if there is one.
It needs no display.

x runs right and y down, and the first pixel's centre is (0, 0). As in OpenCV,
both come out 0.25 too large unless *--doubling* is *precise* or *none*. A
keypoint's size is twice its scale, and its angle is in degrees, clockwise.

# INPUT

Images are PNG, JPEG, WebP, TIFF, HEIC, AVIF, PGM or PPM, and are turned upright.
*-* is standard input. A bad file is reported and skipped.
Links are followed, and each folder is searched once. Hidden entries are left
out, and so are the folders of *-o* and *--draw*, unless they are named.
A folder is searched to any depth, in byte order of the names.

*match* takes images and feature files alike. If a folder on the command line
directly contains an image, only images are taken from folders. Otherwise, so are
files named \*.tsv, \*.key, \*.key.gz, \*.sift, \*.npz or like a.png.txt.

*--input-format* _NAME_
	The format of feature files. By default it is detected from the content. Lowe's and
	COLMAP's files share a header: one with a line for each keypoint is taken
	for COLMAP's unless its name ends in .key or .key.gz. An empty file is
	refused, unless this option or the extension .sift says that it is VLFeat's.

*--files-from* _LIST_
	Also read the files and folders named in _LIST_, one a line. Not with *search*.

*-0*, *--null*
	NUL bytes separate the names in _LIST_.

*--encoding* _NAME_
	The encoding of lists, pairs and feature files that are neither UTF-8 nor
	start with a byte-order mark.

*--max-bytes* _SIZE_
	The most that a feature file may hold, packed or unpacked, such as 4G. The
	default is 1G.

*--ignore-orientation*
	Use the pixels as stored. Output for COLMAP always does.

*--max-pixels* _N_
	Refuse larger pictures. The default is 268435456.

*--threads* _N_
	The number of host threads that read, fit and write files or pairs, and
	that the C reference extracts and matches with.

# EXTRACTION

These apply to the images of *extract*, *match* and *search*. *convert* takes only
*--doubling*.

*--max-keypoints* _N_
	Keep at most the _N_ strongest.

*--max-image-size* _N_
	First shrink an image whose longer side is above _N_. Positions and sizes
	still refer to the original.

*--contrast-threshold* _C_
	Higher keeps fewer faint features. The default is 0.04.

*--edge-threshold* _E_
	Higher keeps more features on edges. The default is 10.

*--sigma* _S_
	The blur of each octave's base. The default is 1.6.

*--layers* _N_
	Layers in an octave, from 1 to 16. The default is 3.

*--doubling* *opencv*|*precise*|*none*
	How the image is enlarged first. *none* is a quarter of the work, and loses
	the smallest features. With *opencv*, positions in a tsv file are taken to have
	the quarter-pixel shift, and it is added to those read from lowe, colmap and
	vlfeat files.

*--upright*
	Give every keypoint the angle 0, so that each position has one keypoint.

*--root*
	RootSIFT descriptors. Files do not record this: never give *match* both these and
	plain ones.

*--mask* _IMAGE_
	Drop keypoints where _IMAGE_, which has the input's size, is black. At any
	depth only 0 is black; in JPEG, anything up to a quarter of the brightest
	value. Transparent pixels keep their keypoints if everything
	painted in _IMAGE_ is black, and otherwise drop them.
	An image that is left with no keypoint gets a warning.

*--keypoints* _FILE_
	With *extract* and one image: describe these keypoints, in their order, as
	OpenCV's compute does. _FILE_ is any feature file, or a table with the columns
	x, y, size and, if wanted, angle, octave and layer, which are otherwise 0.
	Without a layer, the octave may be OpenCV's packed one. With layer -1, and in
	Lowe's, COLMAP's and VLFeat's files, the size chooses the octave and layer.
	With *--upright* the angles become 0.

# WRITING FEATURES

*-o*, *--output* _FILE_|_FOLDER_
	The default is standard output, where the table of several images has a last
	column, file; such a table cannot be read back. A folder mirrors the inputs'
	paths, with the extensions below.

*--format* _NAME_
	*tsv* (a.tsv), *lowe* (a.key), *colmap* (a.png.txt), *vlfeat* (a.sift) or
	*npz* (a.npz). The default is that of _FILE_'s extension, other than .txt, or
	else *tsv*: a header, then x, y, size, angle, response, octave, layer and
	descriptor_hex. The other formats follow their programs' conventions. *convert* keeps
	the orientation that the features were found in, and warns if their names lack
	the image's extension, which COLMAP needs.

*--draw* _FILE_|_FOLDER_
	With *extract*: also write the image, in the format of its extension, with a
	circle and a radius for each keypoint.

*--json*
	Print a line for each input with *file*, *width*, *height*, *orientation* and
	*count*; what is not known is null. With *-o* it goes on with *output*, and
	otherwise with *keypoints*, whose keys are the table's columns. A name that is
	not UTF-8 is also given exactly, in a key such as *file_base64*.

# MATCHING

Each feature of A is paired with the nearest of B. Two files give a table with
the columns a, b (indices from 0), xa, ya, xb, yb and distance.

A folder, more than two files, *--files-from*, *--pairs*, *--sequential* or
*--format colmap* give the list that COLMAP's matches_importer reads: for each
pair a line with the two names, a line of indices for each match, and an empty
line. A name is the path below the deepest folder that holds all that was named;
a.png.txt is called a.png. Names with a space are refused.

*--ratio* _R_
	Keep a match only if it is nearer than _R_ times the second nearest. The
	default is 0.8, and 1 keeps all.

*--cross-check*
	Keep a match only if each feature is the other's nearest.

*--homography*
	Fit a homography from A to B, which suits a flat scene or a camera that only
	turned. The table gains the column inlier, and ends with the matrix, or with
	"no homography" and the reason, on lines that start with #. A list holds only
	the inliers, so a pair without a homography is listed with no matches. Finding
	no homography is not a failure.

*--fundamental*
	As *--homography*, but fit a fundamental matrix F, which suits a rigid scene
	of any shape. Only one of the two options may be given.
	For a point a = (x, y, 1) of A and its match b, b' F a = 0. If the matches
	show no parallax, as with a flat scene or a camera that only turned, F is one
	of many that fit, and the table and the JSON say so.

*--threshold* _PIXELS_
	An inlier's largest error: for a homography the distance in B, and for a
	fundamental matrix the Sampson distance, which is how far the two points must
	move, together, to fit it. The default is 3.

*--seed* _N_
	The random seed for RANSAC. The default is 1.

*--sequential* _N_
	Match each input with the next _N_, instead of with all. The files of a folder
	are then sorted by the numbers in their names: frame2 comes before frame10.
	Files on the command line keep the order given.

*--pairs* _FILE_
	Match only these pairs: two names a line, separated by blanks, a comma or a
	semicolon. Lines that start with # are comments. A title or a header above
	the pairs is skipped. Under a header, other columns are ignored, and columns
	named b and a, or 2 and 1, are read in the order a, b.

*-o*, *--output* _FILE_
	Write to _FILE_ instead of standard output.

*--draw* _FILE_
	With two images: write them side by side, with a line for each match. With
	*--homography* or *--fundamental*, inliers are green and the others red.

*--json*
	Print a line for each pair with *file_a*, *file_b*, *count_a*, *count_b*,
	*matches* (each with the table's columns and *inlier*), *inliers*,
	*homography* and *fundamental* (three rows of three, or null), *outcome*
	(found, too_few_matches, degenerate or implausible) and *planar* (whether the
	matches show no parallax; null without a fundamental matrix). If neither
	matrix is asked for, nothing is an inlier, and the last four are null.
	With *--json*, EXIF orientation is applied
	even to the images of a folder.

# SEARCHING

*search* prints a line for each picture that shows the same object or scene as
_QUERY_, best first: the number of inliers, a space and the path. If there is
none, it prints nothing. _QUERY_ is a picture or a feature file.

A folder with no pictures in it gives its feature files, which are then named
in the output. Otherwise its pictures are searched. A picture's features are read
from the .npz or .tsv file of the same name beside it, unless that is older or
seems to be made with other options than those given. Nothing is written.

*--min-inliers* _N_
	Leave out pictures with fewer inliers. The default, 10, is also the least.

*--mask* _IMAGE_
	Look only for the part of _QUERY_ where _IMAGE_ is not black.

*--json*
	Print a line for each picture with *file*, *inliers*, *homography* and
	*fundamental*. One of the two matrices leads from _QUERY_ to the picture, and
	the other is null.

# COMMON OPTIONS

*--device* *auto*|*gpu*|*cpu*|*ref*|*all*|_INDEX_,...
	Where to compute, also as CLML_DEVICE. *auto* takes *ref* for images of
	less than about 380,000 pixels in all, except in a search. Several devices divide the
	extraction, a list of pairs, and a search. See *clml*(1).

*--memory-limit* _SIZE_
	Use at most this much of each device's memory, such as *512M* or *4G*. An
	image that needs more is processed in tiles, with the same result.

*--mpi*
	For *extract* and *convert*: divide the files among the processes that
	*mpirun* starts. Rank 0 prints what one process would, and reads standard
	input. Each rank writes its own files into the folder of *-o*. See *clml*(1).

*-v*, *--verbose*
	Report the device, the schedule and each stage's time on standard error.

*-h*, *--help*, *--version*
	Print a summary, with a command's options after its name, or the version.

# FILES WRITTEN

A file is written whole or not at all, and keeps the permissions of the one that
it replaces. A read-only file is refused. A model replaces only a model of its
kind or an empty file, and nothing else replaces a model. An output that may be
the first match of a wildcard, as in *-o \*.csv*, is refused; if it is meant,
put the option after the inputs. An option that names one file or column cannot
be given two values.

# ENVIRONMENT

See *clml*(1) for *CLML_DEVICE*, the kernel cache and the stored tuning.

# EXIT STATUS

0 if done, even with no keypoint, match or matrix; 1 for bad input or a
failure; 2 for wrong usage.

# EXAMPLES

```
sift extract photo.jpg -o photo.npz --draw keypoints.jpg
sift match a.jpg b.jpg --homography --json --draw matches.jpg
sift match left.jpg right.jpg --fundamental --threshold 1
sift extract photos/ --format colmap --root -o features/
sift match features/ --cross-check -o matches.txt
sift extract photos/ --format npz -o photos/
sift search poster.jpg photos/
```

# SEE ALSO

*clml*(1), *facedetect*(1), *libclml*(3)
