"""The rules that the extension applies to every call."""

import gc
import logging
import pickle
import threading

import numpy as np
import pytest

import clml
from clml import _native
from clml._arrays import dtype_of, image, view
from clml._devices import context_of


def make_trainer(device="ref"):
    words = np.arange(4000, dtype=np.uint32) % 50
    offsets = np.arange(0, 4001, 40, dtype=np.uint64)
    corpus = _native.corpus_create(
        {"document_count": 100, "word_count": 50, "offsets": offsets, "words": words}
    )
    return _native.lda_trainer_create(clml.Context(device)._handle, corpus, 4, None)


@pytest.mark.parametrize(
    ("options", "exception", "message"),
    [
        ({"threads": -1}, ValueError, "threads is out of range: -1"),
        ({"threads": 2**64}, ValueError, "threads is out of range"),
        ({"threads": 1.5}, TypeError, "threads must be an integer, not float"),
        ({"device": 3}, TypeError, "device must be text, not int"),
        ({"device": "ref\0x"}, ValueError, "null"),
        ({"device": "quantum"}, clml.Error, "quantum"),
        ({"thread": 1}, TypeError, "no field 'thread'"),
    ],
)
def test_a_wrong_option_is_named(options, exception, message):
    with pytest.raises(exception, match=message):
        _native.context_create(options)


@pytest.mark.parametrize("words", [np.zeros(4, "i4"), np.zeros(4, "u8"), np.zeros(4, ">u4")])
def test_an_array_of_another_type_is_refused(words):
    with pytest.raises(TypeError, match="words must hold uint32_t"):
        _native.corpus_create({"words": words})


def test_a_handle_of_another_type_is_refused():
    with pytest.raises(TypeError, match="must be cascade"):
        _native.cascade_get_info(context_of("ref"))


def test_a_missing_file_is_an_os_error(tmp_path):
    with pytest.raises(OSError, match="absent"):
        _native.picture_load(tmp_path / "absent.png", None)


def test_structs_have_the_compilers_layout():
    assert dtype_of("keypoint").names[:3] == ("x", "y", "size")
    assert dtype_of("face_pose")["landmarks"].shape == (10,)
    assert dtype_of("mlp_cell").itemsize == 16


def test_a_view_keeps_its_result_alive(samples):
    picture = _native.picture_load(samples / "astronaut.jpg", None)
    pixels = view(picture.pixels, picture.image.height, picture.image.width)
    expected = pixels.copy()
    del picture
    gc.collect()
    _native.picture_load(samples / "astronaut.jpg", {"format": _native.PIXEL_RGB})
    assert np.array_equal(pixels, expected)
    assert not pixels.flags.writeable


@pytest.mark.parametrize(
    ("key", "is_copied"),
    [(np.s_[:], False), (np.s_[2:9:2, 3:8], False), (np.s_[::-1], True), (np.s_[..., ::-1], True)],
)
def test_images_of_any_layout_go_in(key, is_copied):
    pixels = np.random.default_rng(1).integers(0, 256, (10, 12, 3), np.uint8)[key]
    out = np.empty(pixels.shape, np.uint8)
    _native.image_convert(image(pixels), _native.PIXEL_RGB, out, 0)
    assert np.array_equal(out, pixels)
    assert np.shares_memory(image(pixels)["data"], pixels) != is_copied


def test_progress_may_query_and_stop_but_not_reenter():
    trainer = make_trainer()

    def stop(done, total):
        assert (_native.lda_trainer_sweeps(trainer), total) == (done, 100)
        with pytest.raises(RuntimeError, match="callback"):
            _native.lda_trainer_run(trainer, 1)
        if done >= 3:
            raise LookupError

    with pytest.raises(LookupError):
        _native.lda_trainer_run(trainer, 100, progress=stop)
    assert 3 <= _native.lda_trainer_sweeps(trainer) < 100


def test_threads_take_turns_on_one_handle():
    shared, alone = make_trainer(), make_trainer()
    threads = [
        threading.Thread(target=_native.lda_trainer_run, args=(shared, 25)) for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    _native.lda_trainer_run(alone, 100)
    records = [_native.lda_trainer_last_record(trainer) for trainer in (shared, alone)]
    assert view(records[0], 1).tolist() == view(records[1], 1).tolist()


def test_ctrl_c_stops_a_call_that_has_released_the_gil(python):
    script = f"""
import os, runpy, signal, threading
from clml import _native
trainer = runpy.run_path({__file__!r})["make_trainer"]()
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    _native.lda_trainer_run(trainer, 10**7)
except KeyboardInterrupt:
    print(0 < _native.lda_trainer_sweeps(trainer) < 10**7)
"""
    assert python(script) == "True\n"


def test_the_log_goes_to_logging(caplog):
    with caplog.at_level(logging.DEBUG, "clml"):
        assert clml.Context("ref").devices[0].type == "ref"
    assert any("reference" in record.message for record in caplog.records)


def test_a_context_pickles_as_its_options():
    context = clml.Context("ref", threads=1)
    assert context.devices == pickle.loads(pickle.dumps(context)).devices


def test_importing_touches_no_driver(python):
    assert python("import clml; print('OpenCL' in open('/proc/self/maps').read())") == "False\n"


def test_a_forked_child_is_told_to_spawn(python):
    if not clml.devices():
        pytest.skip("no OpenCL device")
    script = f"""
import os, runpy, clml
make_trainer = runpy.run_path({__file__!r})["make_trainer"]
trainer = make_trainer(0)
if os.fork() == 0:
    for call in (lambda: clml._native.lda_trainer_run(trainer, 1), lambda: make_trainer(0)):
        try:
            call()
        except clml.DeviceError as error:
            print("spawn" in str(error))
    clml._native.lda_trainer_run(make_trainer("ref"), 1)
else:
    print(os.wait()[1])
"""
    assert python(script).split() == ["True", "True", "0"]
