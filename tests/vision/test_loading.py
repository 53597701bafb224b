import io
import os
import random
import struct
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from handscan.vision.load.formats import MAX_FILE_BYTES, check_head
from handscan.vision.load.photo import PhotoError, load_photo
from tests.image_forms import FORMS, claiming, deep, saved, tagged

HEIC = (Path(__file__).parents[1] / "samples" / "quarters-turned.heic").read_bytes()
QUARTERS = np.array([[(20, 30, 220), (40, 200, 30)], [(210, 40, 20), (235, 235, 235)]], np.uint8)


def quarters(width=96, height=64):
    return cv2.resize(QUARTERS, (width, height), interpolation=cv2.INTER_NEAREST)


def assert_quarters(photo, size=(96, 64)):
    assert photo.size == size
    assert photo.pixels.dtype == np.uint8
    assert photo.pixels.shape == (-(-size[1] // photo.scale), -(-size[0] // photo.scale), 3)
    seen = cv2.resize(photo.pixels, (2, 2), interpolation=cv2.INTER_AREA)
    assert np.abs(seen.astype(int) - QUARTERS).max() < 14


def cause_of(source):
    with pytest.raises(PhotoError) as refusal:
        load_photo(source)
    return refusal.value.cause


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_upright_pixels(form):
    assert_quarters(load_photo(FORMS[form](quarters())))


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(("kind", "value"), [(3, "H2x"), (4, "I")])
def test_the_orientation_tag_as_cameras_write_it(order, kind, value):
    mark = b"II" if order == "<" else b"MM"
    width_first = struct.pack(f"{order}HIHHHII", 42, 8, 2, 0x0100, 4, 1, 64)
    exif = mark + width_first + struct.pack(f"{order}HHI{value}I", 0x0112, kind, 1, 6, 0)
    assert_quarters(load_photo(saved(np.rot90(quarters()), "JPEG", exif=b"Exif\0\0" + exif)))


def test_damaged_metadata_is_passed_over():
    assert_quarters(load_photo(saved(quarters(), "JPEG", exif=b"Exif\0\0MM\0*\xff\xff\xff")))
    exif = Image.Exif()
    exif[0x0112] = 9
    assert_quarters(load_photo(saved(quarters(), "JPEG", exif=exif)))


def test_heic_is_turned_upright_once():
    assert_quarters(load_photo(HEIC))


@pytest.mark.parametrize("name", ["a.JPG", "mão de naipes ñ.webp", "手札 карты", "-x.txt"])
def test_the_content_decides_whatever_the_name(tmp_path, name):
    (tmp_path / name).write_bytes(saved(quarters(), "PNG"))
    assert_quarters(load_photo(tmp_path / name))
    assert_quarters(load_photo(str(tmp_path / name)))


@pytest.mark.parametrize(
    ("width", "scale"), [(3799, 1), (3800, 2), (4081, 2), (7599, 2), (7600, 4), (16001, 8)]
)
@pytest.mark.parametrize("form", ["jpeg tag 6", "jpeg cmyk", "jpeg with stray bytes", "png"])
def test_a_large_image_is_reduced_to_no_less_than_1900(form, width, scale):
    photo = load_photo(FORMS[form](quarters(width, 250)))
    assert photo.scale == scale
    assert_quarters(photo, (width, 250))


def test_more_pixels_can_be_asked_for():
    data = tagged(quarters(8000, 200), "JPEG", 8)
    photo = load_photo(data)
    assert (photo.scale, photo.finer().scale, photo.finer().finer().finer().scale) == (4, 2, 1)
    assert_quarters(photo.finer(), (8000, 200))
    assert load_photo(data, full_size=True).pixels.shape == (200, 8000, 3)


def test_deep_grey_is_scaled_and_not_clipped():
    grey = np.array([[0, 100, 255]], np.uint8)
    assert load_photo(deep(grey, ".png")).pixels[0].tolist() == [[0] * 3, [100] * 3, [255] * 3]


def test_what_is_transparent_does_not_show():
    bgra = np.array([[(255, 0, 0, 0), (255, 0, 0, 255)]], np.uint8)
    for source in (bgra, cv2.imencode(".png", bgra)[1].tobytes()):
        assert load_photo(source).pixels[0].tolist() == [[96, 96, 96], [255, 0, 0]]


@pytest.mark.parametrize(
    "source",
    [
        quarters(),
        np.asfortranarray(quarters()),
        quarters()[..., ::-1].copy()[..., ::-1],
        quarters().astype(np.uint16) * 257,
        cv2.cvtColor(quarters(), cv2.COLOR_BGR2BGRA),
        Image.fromarray(quarters()[..., ::-1].copy()),
        bytearray(saved(quarters(), "PNG")),
    ],
    ids=["bgr", "columns first", "a view", "16 bits", "bgra", "pillow", "bytearray"],
)
def test_images_in_memory(source):
    photo = load_photo(source)
    assert_quarters(photo)
    assert photo.pixels.flags.c_contiguous


@pytest.mark.parametrize(
    "array",
    [
        np.zeros((0, 5, 3), np.uint8),
        np.zeros(50, np.uint8),
        np.zeros((3, 50, 50), np.uint8),
        np.zeros((50, 50, 3), np.float32),
        np.zeros((1, 50, 50, 3), np.uint8),
    ],
)
def test_an_array_that_is_no_image_is_named(array):
    with pytest.raises(PhotoError) as refusal:
        load_photo(array)
    assert f"not shape {array.shape} of {array.dtype}" in str(refusal.value)


def test_each_bad_file_has_its_own_cause(tmp_path):
    (tmp_path / "empty.jpg").touch()
    assert cause_of(tmp_path / "empty.jpg") == "empty"
    assert cause_of(tmp_path / "none.jpg") == "missing"
    assert cause_of(tmp_path / "empty.jpg" / "below") == "missing"
    assert cause_of("nul\0.jpg") == "missing"
    assert cause_of("x" * 5000) == "unreadable"
    assert cause_of(tmp_path) == "unreadable"
    assert cause_of(b"BMW owners' club\n" * 9) == "not-an-image"
    assert cause_of(b"%!PS-Adobe-3.0 EPSF-3.0\n") == "not-an-image"
    with pytest.raises(TypeError, match="not int"):
        load_photo(7)


@pytest.mark.filterwarnings("ignore:::PIL")
@pytest.mark.parametrize("share", [0.02, 0.5, 0.9])
@pytest.mark.parametrize("form", [*FORMS, "heic"])
def test_a_cut_off_file_is_refused_in_silence(form, share, capfd):
    noise = np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8)
    data = HEIC if form == "heic" else FORMS[form](noise)
    assert cause_of(data[: max(40, int(len(data) * share))]) == "damaged"
    assert capfd.readouterr().err == ""


def test_a_jpeg_that_ends_early_but_neatly_is_refused():
    data = saved(np.random.default_rng(0).integers(0, 256, (200, 200, 3), np.uint8), "JPEG")
    assert cause_of(data[: len(data) // 2] + b"\xff\xd9") == "damaged"


@pytest.mark.parametrize(
    ("kind", "width", "height"),
    [("JPEG", 20000, 12501), ("JPEG", 65000, 65000), ("WEBP", 16000, 16000)]
    + [(kind, 8000, 8001) for kind in ("PNG", "BMP", "GIF", "TIFF", "AVIF", "WEBP")]
    + [(kind, 30000, 30000) for kind in ("PNG", "BMP", "GIF", "TIFF", "AVIF")],
)
def test_too_many_pixels_are_refused_from_the_header(kind, width, height):
    data = claiming(kind, width, height)
    assert cause_of(data) == "too-large"
    with pytest.raises(PhotoError, match="too large"):
        check_head(data)


@pytest.mark.parametrize(("kind", "width", "height"), [("JPEG", 20000, 12500), ("PNG", 8000, 8000)])
def test_the_limits_themselves_pass_the_header(kind, width, height):
    assert cause_of(claiming(kind, width, height)) == "damaged"


def test_a_file_over_100_mb_is_refused(tmp_path):
    (path := tmp_path / "big.png").write_bytes(saved(quarters(), "PNG"))
    os.truncate(path, MAX_FILE_BYTES + 1)
    assert cause_of(path) == "too-large"


@pytest.mark.filterwarnings("ignore:::PIL")
@pytest.mark.parametrize("form", [*FORMS, "heic"])
def test_fuzzed_files_load_or_are_refused(form):
    data = HEIC if form == "heic" else FORMS[form](quarters(32, 24))
    rng = random.Random(form)
    for _ in range(40):
        changed = bytearray(data)
        for _ in range(rng.randint(1, 4)):
            changed[rng.randrange(min(len(data), rng.choice([200, 10**6])))] = rng.randrange(256)
        try:
            pixels = load_photo(changed).pixels
        except PhotoError:
            continue
        assert (pixels.dtype, pixels.ndim, pixels.shape[2]) == (np.uint8, 3, 3)


def tiff_with(tags, *later_pages):
    data = io.BytesIO()
    thumbnail = Image.new("RGB", (160, 120))
    thumbnail.save(data, "TIFF", tiffinfo=tags, save_all=True, append_images=later_pages)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (tiff_with({254: 1, 50706: b"\1\4\0\0"}), "DNG"),
        (tiff_with({50706: b"\1\4\0\0"})[:400], "DNG"),
        (tiff_with({254: 1, 330: 8}), "RAW"),
        (b"II*\0\x10\0\0\0CR\2\0" + bytes(40), "CR2"),
        (b"\0\0\0\x18ftypcrx " + bytes(40), "CR3"),
        (b"FUJIFILMCCD-RAW 0201" + bytes(40), "RAF"),
    ],
    ids=range(6),
)
def test_a_raw_file_is_refused_by_name_and_not_read_from_its_thumbnail(data, name):
    with pytest.raises(PhotoError, match=rf"raw file \({name}\)") as refusal:
        load_photo(data)
    assert refusal.value.cause == "not-an-image"


def test_a_tiff_is_read_from_the_page_behind_its_thumbnail():
    assert load_photo(tiff_with({254: 1}, Image.new("RGB", (800, 600)))).size == (800, 600)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
@pytest.mark.slow
def test_lack_of_memory_is_not_called_damage(tmp_path):
    large = Image.new("RGB", (5000, 4000))
    large.save(tmp_path / "a.png", compress_level=1)
    large.save(tmp_path / "a.jpg", progressive=True)
    large.save(tmp_path / "a.webp", lossless=True, method=0)
    code = """
import resource, sys, psutil, PIL.WebPImagePlugin, PIL.JpegImagePlugin, PIL.PngImagePlugin
from handscan.vision.load.photo import PhotoError, load_photo
resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 40 * 10**6, -1))
for path in sys.argv[1:]:
    try:
        load_photo(path)
    except PhotoError as error:
        print(error.cause)
"""
    causes = subprocess.check_output([sys.executable, "-c", code, *tmp_path.glob("a.*")], text=True)
    assert causes.split() == ["out-of-memory"] * 3
