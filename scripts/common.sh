# shellcheck shell=bash
# What the scripts and .ci share: the packages, the build, and Python's environment.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
venv=$build/venv

# A line is: what needs it, its Debian package, how to tell that it is there, and what it is.
packages() {
    cat <<'TABLE'
build gcc                command cc                           a C compiler
build libc6-dev          path    /usr/include/stdio.h         the C library's headers
build meson              command meson                        Meson
build dpkg-dev           command dpkg-architecture            only on Debian: dpkg's tools, for Meson
build ninja-build        command ninja                        Ninja
build pkg-config         command pkg-config                   pkg-config
build python3            command python3                      Python 3
build scdoc              command scdoc                        scdoc, for the man pages
build ocl-icd-opencl-dev library OpenCL                       an OpenCL loader and headers
build pocl-opencl-icd    path    /etc/OpenCL/vendors/pocl.icd PoCL, or another OpenCL driver
build libavformat-dev    library libavformat                  FFmpeg's libraries, for video files
build libswscale-dev     library libswscale                   FFmpeg's libswscale
build libexif-dev        library libexif                      libexif
build libexpat1-dev      library expat                        Expat
build g++                command c++                          a C++ compiler, for fast_float
build libfast-float-dev  path    /usr/include/fast_float      fast_float
build libglib2.0-dev     library glib-2.0                     GLib
build libheif-dev        library libheif                      libheif
build libicu-dev         library icu-uc                       ICU
build libisal-dev        library libisal                      ISA-L
build libjansson-dev     library jansson                      Jansson
build libjpeg-dev        library libjpeg                      libjpeg-turbo
build libpng-dev         library libpng                       libpng
build libprotobuf-c-dev  library libprotobuf-c                protobuf-c
build protobuf-c-compiler command protoc-c                    protobuf-c's compiler
build libstemmer-dev     path    /usr/include/libstemmer.h    libstemmer
build libtiff-dev        library libtiff-4                    libtiff
build libwebp-dev        library libwebpmux                   libwebp
build libzip-dev         library libzip                       libzip
build libbz2-dev         path    /usr/include/bzlib.h         bzip2, for libzip under pkg-config --static
build libssl-dev         library libcrypto                    OpenSSL, for libzip under pkg-config --static
build zlib1g-dev         library zlib                         zlib
test  libopenmpi-dev     command mpicc                        Open MPI or MPICH, for --mpi
test  openmpi-bin        command mpirun                       that MPI's mpirun
test  libcriterion-dev   library criterion                    Criterion
test  ffmpeg             command ffmpeg                       FFmpeg, for the video tests
test  libfann-dev        library fann                         FANN, to run exported networks
test  locales            path    /usr/share/i18n/locales/de_DE locale sources, for decimal commas
test  opencv-data        path    /usr/share/opencv4/haarcascades OpenCV 4's cascade files
python python3-dev       header  Python.h                     Python's headers
python python3-venv      module  ensurepip                    Python's venv module
ci    abigail-tools      command abidw                        libabigail, for the ABI check
ci    clang              command clang                        Clang
ci    clang-format       command clang-format                 clang-format
ci    clang-tidy         command clang-tidy                   clang-tidy
ci    cmake              command cmake                        CMake
ci    debootstrap        path    /usr/sbin/debootstrap        debootstrap, to try the wheel
ci    git                command git                          Git
ci    oclgrind           command oclgrind                     Oclgrind
ci    shellcheck         command shellcheck                   ShellCheck
browser chromium         command chromium                     Chromium, to test the HTML pages
fuzz  clang              command clang                        Clang
fuzz  libclang-rt-dev    runtime fuzzer                       Clang's libFuzzer and sanitizers
TABLE
}

is_present() {
    case $1 in
    command) command -v "$2" ;;
    library) pkg-config --exists "$2" ;;
    module) python3 -c "import $2" ;;
    header) test -e "$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')/$2" ;;
    runtime) compgen -G "$(clang -print-resource-dir)/lib/*/libclang_rt.$2*" ;;
    path) test -e "$2" ;;
    esac >/dev/null 2>&1
}

# Usage: install_packages NEED...
# Where it cannot install, it names what is missing and goes on, since some of it is optional.
install_packages() {
    local need package kind probe description missing=() descriptions=() as_root=() confirm=(-y -qq)
    while read -r need package kind probe description; do
        if [[ " $* " == *" $need "* ]] && ! is_present "$kind" "$probe"; then
            missing+=("$package")
            descriptions+=("$description (Debian: $package)")
        fi
    done < <(packages)
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ! is_present command apt-get || { ((EUID != 0)) && ! is_present command sudo; }; then
        echo "Not found, and installing needs apt-get as root or with sudo. Please install:" >&2
        printf '    %s\n' "${descriptions[@]}" >&2
        return
    fi
    if ((EUID != 0)); then
        as_root=(sudo)
    fi
    # On a terminal, apt-get lists what it will install, and asks.
    if [[ -t 0 ]]; then
        confirm=()
    fi
    echo "Installing ${missing[*]}" >&2
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install "${confirm[@]}" --no-install-recommends "${missing[@]}" >&2
}

# Usage: lock FOLDER
# Checks run side by side. This keeps the others out of the folder until the subshell ends.
lock() {
    mkdir -p "$1"
    exec 9<"$1"
    flock 9
}

# Usage: build_project FOLDER [MESON_OPTION...]
build_project() (
    local folder=$1
    shift
    lock "$folder"
    if [[ ! -f $folder/build.ninja ]]; then
        meson setup "$folder" "$root" "$@"
    elif (($# > 0)); then
        meson configure "$folder" "$@"
    fi
    ninja -C "$folder"
)

# Usage: make_venv [FOLDER REQUIREMENTS]
make_venv() (
    local folder=${1:-$venv} requirements=${2:-$root/.ci/requirements.txt}
    lock "$folder"
    if ! cmp -s "$requirements" "$folder/requirements.txt"; then
        echo "Installing the packages of $requirements into $folder" >&2
        python3 -m venv "$folder"
        "$folder/bin/pip" install --quiet --disable-pip-version-check --no-compile -r "$requirements"
        cp "$requirements" "$folder/requirements.txt"
    fi
)

# Usage: run_pytest PYTEST_OPTION...
run_pytest() (
    if [[ ! -f $build/python/clml/_native.abi3.so ]]; then
        echo "The tests in Python need the headers of Python 3.11 or later. Install them, and run:" >&2
        echo "    meson configure $build -Dpython=enabled" >&2
        return 1
    fi
    [[ -n ${CLML_TEST_PYTHON:-} ]] || make_venv "$venv" "$root/.ci/requirements.txt"
    cd "$root" || return
    PYTHONPATH=$build/python${PYTHONPATH:+:$PYTHONPATH} \
        "${CLML_TEST_PYTHON:-$venv/bin/python}" -m pytest -q -rfEs "$@"
)

# Keeps compiled kernels out of the home folder, and shares them between runs.
use_build_caches() {
    export POCL_CACHE_DIR=${POCL_CACHE_DIR:-$build/cache/pocl}
    export CLML_CACHE_DIR=${CLML_CACHE_DIR:-$build/cache/clml}
    mkdir -p "$POCL_CACHE_DIR" "$CLML_CACHE_DIR"
}
