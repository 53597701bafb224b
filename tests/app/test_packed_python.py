"""The Python that the app carries is enough for it, with none of the packages that it lacks."""

import json
import pickle
import subprocess
import sys

import cv2
import numpy as np
import pytest

from handscan.app import packs
from tests.service.photos import photo_of

PROGRAM = """
import json, pickle, sys, types
import cv2, numpy, onnxruntime, polib

class Lacking:
    def find_spec(self, name, *_where):
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "handscan", "numpy"}:
            raise ModuleNotFoundError(f"the app has no {name}")

sys.meta_path = [Lacking(), *(found for found in sys.meta_path if "editable" not in repr(found))]
sys.modules["simplejpeg"] = types.ModuleType("simplejpeg")
from handscan.app.inside import phone, reading
assert phone.__file__.startswith(sys.argv[1])

rgba = pickle.load(open("photo.pickle", "rb"))
class Picture:
    height, width = rgba.shape[:2]
    leastScale, isJpeg = 1, True
    data = property(lambda self: self)
    def reduced(self, scale):
        return self
    def assign_to(self, memory):
        memory[:] = rgba.tobytes()

def ask(path, picture=None, body=None, **query):
    question = {"method": "POST", "path": path, "query": query | {"lang": "es"}, "body": body}
    return json.loads(phone.Phone().answer(json.dumps(question), picture))["reply"]

reading.prepare()
replies = [ask("/page/read", Picture(), game="truco")]
for camera in ("hand", "pile", "events"):
    query = {"camera": camera} | ({} if camera == "hand" else {camera: True})
    for number in range(20):
        reply = ask("/page/watch", Picture(), number=number, time=number / 10, **query)
    replies.append(reply)
print(json.dumps(replies))
"""


@pytest.mark.slow
def test_it_reads_a_photo_and_follows_a_camera(tmp_path):
    for name, data in [*packs._own_files(), *packs._weights()]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    photo = cv2.imdecode(np.frombuffer(photo_of("7e 6e 3o"), np.uint8), cv2.IMREAD_COLOR)
    (tmp_path / "photo.pickle").write_bytes(pickle.dumps(cv2.cvtColor(photo, cv2.COLOR_BGR2RGBA)))
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM, str(tmp_path)], cwd=tmp_path)
    read, *watched = json.loads(printed)
    assert (read["sure"], read["complete"], read["backs"]) == (True, True, [])
    assert sorted(index for group in read["groups"] for index in group) == [0, 1, 2]
    for marks in (read["cards"], *(reply["in_view"] for reply in watched)):
        assert sorted(mark["card"] for mark in marks) == ["3o", "6e", "7e"]
