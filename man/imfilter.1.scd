imfilter(1)

# NAME

imfilter - filter and compare pictures and NumPy arrays

# SYNOPSIS

*imfilter gaussian* [_OPTION_]... _IN_... *-o* _OUT_

*imfilter box* [_OPTION_]... _IN_... *-o* _OUT_

*imfilter median* [_OPTION_]... _IN_... *-o* _OUT_

*imfilter bilateral* [_OPTION_]... _IN_... *-o* _OUT_

*imfilter erode* [_OPTION_]... _IN_... *-o* _OUT_

*imfilter dilate* [_OPTION_]... _IN_... *-o* _OUT_

*imfilter convolve* [_OPTION_]... _IN_... *-o* _OUT_ *--kernel* _FILE_

*imfilter template* [_OPTION_]... _IMAGE_ _TEMPLATE_

*imfilter stereo* [_OPTION_]... _LEFT_ _RIGHT_ *-o* _OUT_

*imfilter motion* [_OPTION_]... _BEFORE_ _AFTER_ *-o* _OUT_

# DESCRIPTION

*imfilter* does the work of OpenCV's GaussianBlur, blur, medianBlur,
bilateralFilter, erode, dilate, filter2D, matchTemplate and StereoBM, and finds
block motion, on a GPU if there is one. It needs no display.

x runs right and y down, from 0. Sizes are width by height.

# INPUT

An input is a PNG, JPEG, WebP, TIFF, HEIC, AVIF, PGM or PPM picture, or a .npy
file, and may be packed by
gzip. *-* is standard input. The filters also take folders, which are searched to
any depth, in byte order of the names. Hidden entries are left out, and so is the
folder of *-o*, unless they are named. A bad file is reported and skipped.

A picture keeps its own channels and depth: grey or RGB, with or without alpha,
as uint8 or uint16. It is rotated according to its EXIF orientation. The samples
of PGM and PPM are scaled so that the file's maximum is that of the type.

An array has the shape (height, width) or (height, width, channels). The filters
take uint8, uint16, int16, float32 and float64.

*--type* *uint8*|*uint16*|*int16*|*float32*|*float64*
	Convert each input to this type first, so that the result has it too. Values
	are not scaled. A float that becomes an integer loses its fraction and is
	saturated. An integer that does not fit is an error. *template* takes only
	*uint8* and *float32*.

*--grey*
	Read pictures as 8-bit grey. *stereo* and *motion* always do. A 16-bit
	picture then gets a warning.

*--files-from* _LIST_
	Also filter the files and folders named in _LIST_, one a line.

*-0*, *--null*
	NUL bytes separate the names in _LIST_.

*--encoding* _NAME_
	The encoding of a list that is neither UTF-8 nor starts with a byte-order
	mark.

*--ignore-orientation*
	Use the pixels as stored.

*--max-pixels* _N_
	Refuse larger pictures. The default is 268435456.

*--max-bytes* _SIZE_
	The most that an input may hold, packed or unpacked. The default is 4G, or the
	file's own size if that is more.

# OUTPUT

A picture is written with its input's colour profile, and with no other metadata.
PNG and TIFF keep 16 bits, AVIF 12, HEIC 10, and WebP and JPEG 8. All but JPEG
keep alpha. A warning says what is lost.

*-o*, *--output* _FILE_|_FOLDER_
	_FILE_ ends in .png, .jpg, .jpeg, .webp, .tif, .tiff, .heic, .heif, .hif,
	.avif or .npy; *-* is standard output. A folder
	mirrors the inputs' paths and formats, except that PGM and PPM become PNG. An
	input is never overwritten. If two inputs would get one name, such as a.pgm and
	a.png, nothing is written.

*--format* *png*|*jpeg*|*webp*|*tiff*|*heic*|*avif*|*npy*
	The format of a folder's files or of a stream. A stream otherwise has that of
	the input, but *stereo* and *motion* write PNG for any picture, and *--levels*
	writes PNG for an array.

*--quality* _N_
	The quality of JPEG, WebP, HEIC and AVIF, from 1 to 100. The default is 95. WebP
	is lossless at 100, which is its default if the input is a lossless WebP.

*--levels* _LOW_,_HIGH_|*auto*
	Write a picture of 8 bits, in which _LOW_ is black and _HIGH_ is white. *auto*
	takes each result's least and greatest finite value. NaN is black, and an input
	picture's alpha is dropped. A filter's result needs this to become a picture,
	unless it is uint8 or uint16. For a folder of arrays, add *--format png*.

*--json*
	A filter prints a line for each input, with *file*, *output*, and the *shape*
	and *dtype* that were written. *stereo* has *left* and *right* in place of *file*, and
	*motion* has *before* and *after*. *template* prints *file*, *template*, *x*,
	*y*, *width*, *height* and *score*, and with *-o* the other three. A name that
	is not UTF-8 is also given exactly, in a key such as *file_base64*.

# FILTERS

A result has its input's shape and type. Integers are rounded and saturated.

*--size* _N_|_W_x_H_
	The window, of at most 4095 a side. The default is 3, except that *gaussian*
	and *bilateral* derive it from their sigma. The sides of *gaussian* are odd.
	*median* takes one odd number up to 255, and above 5 only uint8. *bilateral*
	takes the diameter of a disc.

*--sigma* _S_
	The standard deviation, in pixels. For *gaussian* it follows from *--size*, or
	else is 1. For *bilateral* the default is 3.

*--sigma-color* _S_
	*bilateral* smooths differences of up to about _S_, summed over the channels,
	and keeps larger ones. The default is 30, which suits values from 0 to 255. It
	takes 1 or 3 channels, and no float64.

*--shape* *rectangle*|*cross*|*ellipse*
	The structuring element of *erode* and *dilate*. The default is a rectangle.

*--iterations* _N_
	Erode or dilate _N_ times, at most 4095.

*--kernel* _FILE_
	The weights of *convolve*; for *erode* and *dilate*, an element of the cells
	that are not 0. _FILE_ is a .npy file of one or two axes, or text with a row
	of numbers on each line. Blanks, tabs, commas or semicolons separate them. A
	number may be a fraction such as 1/9, and may have a decimal comma unless commas
	separate. Titles above the rows are skipped, and "# " starts a comment. A list
	in brackets, as Python, NumPy and MATLAB write it, works too, and so does one line
	such as "1 2; 3 4". But "1,2;3,4" is the row 1.2 and 3.4. The centre of a side
	of _n_ cells is cell _n_/2, rounded down and counted from 0.

*--normalize*
	Divide the weights by their sum.

*--flip*
	Mirror the weights on both axes, as a mathematical convolution and SciPy's
	convolve do. By default they lie on the picture as they are written.

*--delta* _D_
	Add _D_ to each result of *convolve*, before it is rounded.

*--border* *constant*|*replicate*|*reflect*|*wrap*|*reflect-101*
	What lies outside the row abcd: 00|abcd, aa|abcd, ba|abcd, cd|abcd or cb|abcd.
	The default is the last; but *erode* and *dilate* ignore what lies outside, and
	*median* always replicates.

*--alpha* *filter*|*keep*|*premultiply*
	What happens to the last of 2 or 4 channels. *filter* treats it like the
	others, as OpenCV does. That is the default, except that *convolve* and
	*bilateral* *keep* a picture's alpha as it is. *premultiply* is for blurring: it
	weighs each colour by its alpha, so that hidden colours make no fringe.

# TEMPLATE

*template* prints "x y score" for the top left pixel of the best place. It compares
colours, unless an input is grey and the other an 8-bit picture, and ignores alpha. Both inputs have one type;
any but uint8 is compared as float32. *--grey* makes pictures of any depth alike.
With *-o* it also writes the score of every
place, as float32 or as a picture from the least to the greatest.

*--method* _NAME_
	OpenCV's *sqdiff*, *sqdiff-normed*, *ccorr*, *ccorr-normed*, *ccoeff* or
	*ccoeff-normed*. The default is the last, which is 1 for a perfect match whatever
	its brightness and contrast. For the first two the least score is best. The last
	two cannot find a template of one colour, and warn of it.

# STEREO

*stereo* takes a rectified pair. Pixel x of _LEFT_ is pixel x - disparity of
_RIGHT_. A .npy file gets OpenCV's int16: 16 times the disparity, or 16 times one
less than the first disparity where none is found. In a picture those pixels are
black, and the last disparity is white; *--levels* counts in pixels. *--size* is
the odd side of the blocks, from 5 to 255, and 21 by default.

*--disparities* _N_
	How many to try: a multiple of 16. The default is 64.

*--min-disparity* _N_
	The first to try. The default is 0.

*--uniqueness* _N_
	Reject a pixel if a disparity more than 1 from the best costs at most _N_
	percent more. The default is 15, and 0 turns the test off.

*--texture* _N_
	Reject a pixel if its block's gradients add up to less. The default is 10.

*--float*
	Write float32 to a .npy file: the disparity in pixels, or NaN.

# MOTION

*motion* cuts _BEFORE_ into square blocks, and finds the shift of each into _AFTER_
that has the least sum of absolute differences. *--size* is their side, up to 256,
and 16 by default. A .npy file gets int32 of shape (block rows, block columns, 2),
with dx and then dy. A picture has the inputs' size. A still block is white in it,
and the longest shift has full colour: red to the right, yellow-green downwards,
cyan to the left and violet upwards.

*--range* _N_
	Try shifts of up to _N_ pixels on each axis, at most 255. The default is 16.

# COMMON OPTIONS

*--device* *auto*|*gpu*|*cpu*|*ref*|*all*|_INDEX_,...
	Where to compute, also as CLML_DEVICE. *auto* takes *ref* for work of less than
	about half a second in all. See *clml*(1).

*--memory-limit* _SIZE_
	Use at most this much of each device's memory, such as *512M* or *4G*. An input
	that needs more is processed in pieces. But *stereo* needs room for its whole
	pair, and *template* for its template.

*--threads* _N_
	The number of host threads that read and write files, and that the C reference
	computes with.

*-v*, *--verbose*
	Report the device, the schedule and each stage's time on standard error.

*-h*, *--help*, *--version*
	Print a summary, with a command's options after its name, or the version.

# FILES WRITTEN

A file is written whole or not at all, and keeps the permissions of the one that
it replaces. A read-only file is refused, and so is a model. An output that may be
the first match of a wildcard, as in *-o \*.png*, is refused; if it is meant,
put the option after the inputs.

# ENVIRONMENT

See *clml*(1) for *CLML_DEVICE*, the kernel cache and the stored tuning.

# EXIT STATUS

0 if done; 1 for bad input or a failure; 2 for wrong usage.

# EXAMPLES

```
imfilter gaussian photo.jpg -o soft.jpg --sigma 2
imfilter median scans/ -o clean/ --size 5
echo '1 0 -1' | imfilter convolve photo.jpg --kernel - --delta 128 -o edges.png
imfilter template screen.png button.png
imfilter stereo left.png right.png -o disparity.npy --float
```

# SEE ALSO

*clml*(1), *facedetect*(1), *sift*(1), *libclml*(3)
