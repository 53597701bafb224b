import io
import os

import numpy as np
import pytest

from handscan.vision.load import formats
from handscan.vision.load.photo import PhotoError, encode_image, load_photo

PIXELS = np.arange(4 * 6 * 3, dtype=np.uint8).reshape(4, 6, 3)
PNG = encode_image(PIXELS, ".png")


def test_a_file_that_was_just_written_is_read_from_its_start_and_left_open():
    file = io.BytesIO()
    file.write(PNG)
    assert np.array_equal(load_photo(file).pixels, PIXELS)
    assert not file.closed


def test_a_pipe_is_read_to_its_end():
    out, into = os.pipe()
    os.write(into, PNG)
    os.close(into)
    with os.fdopen(out, "rb", buffering=0) as pipe:
        assert np.array_equal(load_photo(pipe).pixels, PIXELS)


def test_a_file_that_cannot_be_read_says_why(tmp_path, monkeypatch):
    (path := tmp_path / "a.png").write_bytes(PNG)
    with path.open() as text, pytest.raises(PhotoError, match="'rb'"):
        load_photo(text)
    with path.open("ab") as written, pytest.raises(PhotoError, match="cannot be read"):
        load_photo(written)
    with pytest.raises(PhotoError, match="closed"):
        load_photo(written)
    monkeypatch.setattr(formats, "MAX_FILE_BYTES", 10)
    with pytest.raises(PhotoError, match="larger than the limit"):
        load_photo(io.BytesIO(PNG))
