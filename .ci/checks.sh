# shellcheck shell=bash
# The checks that .ci/run and .ci/long choose from. docs/testing.md says what each one does.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"
cd "$root" || exit
work=$build/ci

# Usage: sources PATTERN
sources() {
    find apps bench examples kernels lib python scripts tests -name "$1" | sort
}

# The .cl files that no other includes. The rest are checked as parts of these.
top_level_kernels() {
    local file
    for file in $(sources '*.cl'); do
        if ! grep -rqE "#include \"(${file#kernels/}|${file##*/})\"" kernels tests; then
            echo "$file"
        fi
    done
}

# Usage: run_tests CRITERION_OPTION...
# A test that lacks data or a program skips with the word "missing". Everything but the acceptance
# data is installed here, so such a skip means that the test looks in the wrong place.
run_tests() {
    local excused='^$'
    [[ -d ../shared/data ]] || excused=CLML_TEST_DATA
    make_venv
    env CLML_TEST_PYTHON="$venv/bin/python" scripts/test "$@" | tee "$work/tests.log"
    if grep --text 'SKIP.*: missing ' "$work/tests.log" | grep -v "$excused" >&2; then
        echo "The tests above were skipped, though what they need is here." >&2
        return 1
    fi
}

check_build() {
    build_project "$build" -Dtests=enabled -Dwerror=true -Dmpi=enabled -Dvideo=enabled \
        -Dpython=enabled
}

check_venv() {
    make_venv
}

check_tests() {
    run_tests --filter '!(slow_*)'
}

check_pytest() {
    scripts/test --filter 'python/*'
}

# Only OpenCV 4 has cascades to compare with.
check_slow_pytest() {
    install_packages browser
    make_venv
    build_project "$build" -Dtests=enabled
    [[ -d $work/opencv4 ]] || "$venv/bin/pip" install --quiet --disable-pip-version-check --no-deps \
        --target "$work/opencv4" opencv-python-headless==4.14.0.94
    "$venv/bin/pip" install --quiet --disable-pip-version-check playwright==1.66.1
    PYTHONPATH=$work/opencv4 run_pytest -m slow
}

# Usage: run_peers PYTHON DEVICE CASES [PATTERN]
run_peers() {
    PYTHONPATH=$build/python CLML_TEST_DEVICE=$2 CLML_TEST_CASES=$3 \
        "$1" -B -m unittest discover --start-directory tests/tensor/peers --pattern "${4:-test_*.py}"
}

# The C tests compare the devices with the reference, and this the reference with its peers.
check_peers() {
    make_venv
    build_project "$build" -Dtests=enabled
    run_peers "$venv/bin/python" ref 100
}

# Nearly every case compiles kernels of its own. PyPI's PyTorch would bring gigabytes of CUDA.
check_device_peers() {
    make_venv
    build_project "$build" -Dtests=enabled
    if [[ ! -x $work/torch/bin/python ]]; then
        micromamba create --yes --quiet --prefix "$work/torch" --override-channels -c conda-forge \
            pytorch-cpu numpy
    fi
    run_peers "$work/torch/bin/python" ref 100 test_conv.py
    run_peers "$work/torch/bin/python" "${CLML_TEST_DEVICE:-0}" 10 test_conv.py
    run_peers "$venv/bin/python" "${CLML_TEST_DEVICE:-0}" 10
}

check_sample() {
    CLML_TEST_SAMPLE=1 run_tests --filter 'slow_*/*'
}

check_demo() {
    scripts/demo
}

# Usage: on_driver NAME PACKAGE COMMAND...
# Runs the command with one of conda-forge's drivers as the only one.
on_driver() {
    local prefix=$work/drivers/$1
    if [[ ! -d $prefix/etc/OpenCL/vendors ]]; then
        micromamba create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge "$2"
    fi
    # The drivers need a newer C++ library than Debian's, but no other library of the prefix.
    mkdir -p "$prefix/c++" "$prefix/cache"
    ln -sf "$prefix"/lib/{libstdc++.so.6,libgcc_s.so.1} "$prefix/c++"
    OCL_ICD_VENDORS=$prefix/etc/OpenCL/vendors LD_LIBRARY_PATH=$prefix/c++ \
        POCL_CACHE_DIR=$prefix/cache "${@:3}"
}

check_pocl7() {
    build_project "$build" -Dtests=enabled
    on_driver pocl7 pocl-cpu=7.1 "$build/apps/clml" selftest
}

check_drivers() {
    on_driver pocl7 pocl-cpu=7.1 scripts/test
    on_driver intel intel-opencl-rt scripts/test
}

check_format() {
    { sources '*.[ch]' && sources '*.cpp' && sources '*.cl'; } | xargs clang-format --dry-run --Werror
}

# Usage: run_tidy CLANG_TIDY_OPTION...
run_tidy() {
    build_project "$build" -Dtests=enabled
    {
        sources '*.c' | sed 's/$/ -p build/'
        top_level_kernels | sed 's/$/ -- -x cl -cl-std=CL1.2 -D__OPENCL_VERSION__=120 -I kernels/'
    } | xargs -P"$(nproc)" -L1 clang-tidy --quiet "$@" 2>&1 |
        sed '/^[0-9]* warnings\? generated\.$/d'
}

# The static analyser takes ten times as long as all other checks of clang-tidy together.
check_tidy() {
    run_tidy '--checks=-clang-analyzer-*'
}

check_analyzer() {
    run_tidy
}

check_shell() {
    grep -rlE '^#(!.*sh$| shellcheck shell=)' .ci apps bench scripts tests | xargs shellcheck
}

check_python() {
    make_venv
    "$venv/bin/ruff" check
    "$venv/bin/ruff" format --check
    build_project "$build" -Dtests=enabled
    export MYPYPATH=$build/python
    "$venv/bin/mypy" -p clml
    "$venv/bin/mypy" python/generate python/*.py
    sources '*.py' | grep -vE '^(tests/)?python/' | xargs "$venv/bin/mypy"
}

check_clang() {
    CC=clang CXX=clang++ build_project "$work/clang" -Dtests=enabled -Dwerror=true -Doptimization=0 \
        -Dmpi=disabled
}

check_features() {
    build_project "$work/features" -Dtests=disabled -Dwerror=true -Doptimization=0 \
        -Dtext=disabled -Dcodecs=disabled -Dnpz=disabled -Donnx=disabled -Dmpi=disabled \
        -Dfast_float=disabled -Disal=disabled -Dwebp=disabled -Dtiff=disabled -Dheif=disabled \
        -Dvideo=disabled -Dstemmer=disabled -Dpython=disabled
    tests/install/check-features "$work/features"
}

check_api() {
    if [[ ! -f $work/api/build.ninja ]]; then
        CC=gcc meson setup "$work/api" -Dbuildtype=debug -Dtests=disabled -Dpython=disabled
    fi
    meson compile -C "$work/api" clml:shared_library
    tests/api/check "$work/api/lib/libclml.so"
}

check_install() {
    CC=gcc build_project "$work/gcc" -Dtests=disabled -Dmpi=enabled --prefix "$work/install/prefix"
    rm -rf "$work/install"
    meson install -C "$work/gcc" --quiet
    tests/install/check "$work/install/prefix"
}

# Usage: pip_install FOLDER REQUIREMENT
# Installs into a new environment, outside the checkout, and uses the result.
pip_install() (
    python3 -m venv "$1"
    cd "$1" || return
    bin/pip install --quiet --disable-pip-version-check --no-cache-dir "$2"
    "$root/tests/install/check-python" "$1/bin/python" "$1/bin" "$root/data/samples"
)

# Usage: in_bare_root WHEEL
# The root has only Python and the oldest NumPy that will do: no GLib, no OpenCL loader and no driver.
in_bare_root() {
    local bare=${CLML_TEST_ROOT:-$scratch/root}
    [[ -d $bare ]] || "${as_root[@]}" /usr/sbin/debootstrap --variant=minbase \
        --include=python3 bookworm "$bare" >"$work/debootstrap.log"
    "$venv/bin/pip" download --quiet --disable-pip-version-check --no-deps --only-binary :all: \
        --python-version 3.11 --dest "$scratch" numpy==2.1.0
    "${as_root[@]}" cp -r "$1" "$venv"/lib/*/site-packages/pip tests/install/check-python \
        data/samples "$scratch"/numpy-*.whl "$bare/tmp"
    "${as_root[@]}" unshare --fork --pid --mount-proc --root "$bare" env -i PATH=/usr/bin bash -ec "
        if /sbin/ldconfig -p | grep -E 'OpenCL|glib|tiff'; then exit 1; fi
        python3 /tmp/pip install -q --no-index --no-deps --force-reinstall \
            --break-system-packages --root-user-action ignore --no-warn-script-location \
            /tmp/numpy-*.whl /tmp/${1##*/}
        /tmp/check-python python3 /usr/local/bin /tmp/samples"
}

make_scratch() {
    as_root=()
    ((EUID == 0)) || as_root=(sudo)
    scratch=$(mktemp -d)
    trap '"${as_root[@]}" rm -rf "$scratch"' EXIT
}

check_wheel() {
    make_venv
    make_scratch
    scripts/wheel
    local wheels=("$build"/wheel/clml-*-cp311-abi3-manylinux*.whl)
    (($(stat --format %s "${wheels[0]}") < 25000000))
    in_bare_root "${wheels[0]}"
    pip_install "$scratch/venv" "${wheels[0]}"
    # The tests borrow their packages.
    echo "$venv"/lib/*/site-packages >"$(echo "$scratch"/venv/lib/*/site-packages)/tests.pth"
    env -u PYTHONPATH CLML_TEST_TOOLS="$scratch/venv/bin" "$scratch/venv/bin/python" -m pytest -q -rfEs
}

# Both take the last commit.
check_pip() {
    make_venv "$build/wheel/venv" .ci/wheel-requirements.txt
    make_scratch
    PATH=$build/wheel/venv/bin:$PATH python -m build --no-isolation --sdist --outdir "$scratch"
    pip_install "$scratch/sdist" "$scratch"/clml-*.tar.gz
    pip_install "$scratch/git" "git+file://$root@$(git rev-parse HEAD)"
}

# Usage: run_sanitized FILTER
run_sanitized() {
    # Criterion overlooks a leak unless the test's process aborts. With several jobs, Criterion
    # 2.4.1's own runner leaks. GCC 12's leak checker at times crashes on the thread-local blocks of
    # loaded libraries, unless it leaves them alone. PoCL's LLVM replaces the signal stack of the
    # thread that starts it, which ASan would take for its own when that thread ends.
    ASAN_OPTIONS=abort_on_error=1:allocator_may_return_null=1:intercept_tls_get_addr=0:use_sigaltstack=0 \
        UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1 \
        LSAN_OPTIONS="suppressions='$root/.ci/leaks.supp':print_suppressions=0" \
        "$work/sanitizers/tests/clml-tests" --jobs 1 --filter "$1"
}

check_sanitizers() {
    CC=gcc build_project "$work/sanitizers" -Dtests=enabled -Ddebug=true -Doptimization=1 \
        -Db_sanitize=address,undefined -Dc_args=-fno-sanitize-recover=all -Dpython=disabled
    local status=0
    run_sanitized '[a-k]*' &
    run_sanitized '!(slow_*|[a-k]*)' || status=$?
    wait $! && ((status == 0))
}

# Usage: run_threads DEVICE shared|own JOB...
run_threads() {
    # ThreadSanitizer cannot see the locks of GLib's slices.
    CLML_DEVICE=$1 CLML_TUNING_DIR='' G_SLICE=always-malloc \
        TSAN_OPTIONS="suppressions='$root/.ci/races.supp'" \
        "$work/threads/tests/faults/thread-probe" data/samples "${@:2}"
}

check_threads() {
    local modules=(face face-batch sift sift-batch sift-describe match match-pairs lda-dense lda-sparse mlp
        lda-infer mlp-predict mlp-many-rows mlp-folds tensor tensor-products cascade-train)
    if [[ ! -f $work/threads/build.ninja ]]; then
        CC=gcc meson setup "$work/threads" -Dtests=enabled -Ddebug=true -Doptimization=0 \
            -Db_sanitize=thread
    fi
    ninja -C "$work/threads" tests/faults/thread-probe
    run_threads ref shared "${modules[@]}" pictures cascades feature-files homography corpora \
        corpus-folder topic-models datasets networks fundamental tensor-files text-classes dated-tables annotations
    run_threads ref blocks corpora datasets large-corpus
    run_threads cpu own "${modules[@]}"
    run_threads cpu shared "${modules[@]}"
    POCL_DEVICES='pthread pthread' CLML_SCHEDULE=split=even run_threads all shared "${modules[@]}"
}

# Usage: run_oclgrind FILTER OCLGRIND_OPTION...
run_oclgrind() {
    # Oclgrind 21.10 lacks instructions that LLVM's optimiser and inliner make, such as freeze.
    local plain='-cl-opt-disable -Dalways_inline=noinline'
    # Oclgrind exits with 0 whatever it finds, so Criterion keeps quiet and any output but its
    # summary and the compiler's count of warnings is a fault.
    local status=0
    CLML_TEST_DEVICE=0 CLML_CACHE_DIR='' oclgrind --build-options "$plain" "${@:2}" \
        "$build/tests/clml-tests" --filter "$1" --quiet --tap="$work/oclgrind.tap" \
        2>"$work/oclgrind.log" || status=$?
    grep -v 'SKIP' "$work/oclgrind.tap" | grep -E '^(ok|not ok| )' || {
        echo "No kernels_* test ran." >&2
        return 1
    }
    sed -i -E '/Synthesis: Tested|^[0-9]+ warnings? generated\.$/d' "$work/oclgrind.log"
    head -n 200 "$work/oclgrind.log" >&2
    [[ $status == 0 && ! -s $work/oclgrind.log ]]
}

check_oclgrind() {
    build_project "$build" -Dtests=enabled
    run_oclgrind 'kernels_*/*' --data-races --check-api
    # On the whole detector this check crashes, or takes queued survivors for uninitialised.
    run_oclgrind 'kernels_@(sched/*|face/norms_*|face/resized_*)' --uninitialized
}

check_fuzz() {
    scripts/fuzz -max_total_time=20
}

# Usage: run_check CHECK
# Adds a line to the summary. Bash ignores `set -e` within a condition, so this is a plain command.
run_check() {
    local result start=$SECONDS
    printf '\n== %s\n' "$1"
    (
        set -e
        "check_$1"
    )
    case $? in
    0) result=passed ;;
    *) result=FAILED ;;
    esac
    printf '%-12s %s %4d s\n' "$1" "$result" "$((SECONDS - start))" >>"$logs/summary"
}

# Usage: run_checks CHECK[+CHECK...]...
# Checks that are joined by + run side by side. A failed check does not stop the others.
run_checks() {
    local check checks group passed
    IFS='+ ' read -ra checks <<<"$*"
    for check in "${checks[@]}"; do
        if ! declare -F "check_$check" >/dev/null; then
            echo "No check is called '$check'. There are: $(compgen -A function check_ | cut -c7- | xargs)" >&2
            return 2
        fi
    done
    if [[ -d ../shared/data ]]; then
        CLML_TEST_DATA=$(cd ../shared/data && pwd)
        export CLML_TEST_DATA
    fi
    install_packages build test python ci
    unset POCL_CACHE_DIR CLML_CACHE_DIR CLML_TEST_PYTHON
    use_build_caches
    mkdir -p "$work"
    logs=$(mktemp -d)
    trap 'rm -rf "$logs"' EXIT

    set +e
    for group in "$@"; do
        IFS=+ read -ra group <<<"$group"
        for check in "${group[@]:1}"; do
            run_check "$check" >"$logs/$check.log" 2>&1 &
        done
        run_check "${group[0]}"
        wait
        for check in "${group[@]:1}"; do
            cat "$logs/$check.log"
        done
    done
    echo
    cat "$logs/summary"
    passed=$(grep -c ' passed ' "$logs/summary")
    printf '%-12s %s %4d s\n' all "$passed of ${#checks[@]}" "$SECONDS"
    ((passed == ${#checks[@]}))
}
