import errno
import os

import numpy as np
import pytest

from handscan.datasets.files import replacing
from handscan.datasets.outputs import is_replaceable, own_output, write_output
from handscan.vision.load.photo import encode_image, load_photo

PIXELS = np.full((40, 60, 3), 200, np.uint8)


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp", ".bmp", ".tif"])
def test_a_signed_picture_shows_the_same_and_is_known_again(tmp_path, suffix):
    path, data = tmp_path / f"a{suffix}", encode_image(PIXELS, suffix)
    path.write_bytes(data)
    assert not is_replaceable(path)
    write_output(path, data)
    assert is_replaceable(path)
    assert np.array_equal(load_photo(path).pixels, load_photo(data).pixels)


def test_an_output_that_was_edited_is_the_users(tmp_path):
    path = tmp_path / "a.mp4"
    with own_output(path) as draft:
        draft.write_bytes(b"frame" * 500_000)
    assert is_replaceable(path)
    path.write_bytes(path.read_bytes().replace(b"frame", b"flame", 1))
    assert not is_replaceable(path)


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "full")])
def test_a_write_that_is_cut_short_leaves_the_old_file_and_no_draft(tmp_path, fault):
    path = tmp_path / "a.mp4"
    path.write_bytes(b"good")
    with pytest.raises(type(fault)), own_output(path) as draft:
        draft.write_bytes(b"stub")
        raise fault
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"a.mp4": b"good"}


def test_an_empty_draft_replaces_nothing(tmp_path):
    path = tmp_path / "a.mp4"
    path.write_bytes(b"good")
    with own_output(path):
        pass
    assert path.read_bytes() == b"good"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.png")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    with replacing(pipe) as draft:
        draft.write_bytes(b"picture")
    assert os.read(reader, 100) == b"picture"
    os.close(reader)
    assert pipe.is_fifo()
