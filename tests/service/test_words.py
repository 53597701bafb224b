import re

from handscan.service.pages import STATIC
from handscan.service.words import WORDS
from handscan.vision.reading import Advice


def test_the_scripts_use_exactly_the_words_that_the_server_has():
    scripts = [
        path for name in ("common", "hand", "tally") for path in (STATIC / name).glob("*.js")
    ]
    used = {key for path in scripts for key in re.findall(r'\bt\("(\w+)"', path.read_text("utf-8"))}
    assert used | {f"advice_{advice}" for advice in Advice} == set(WORDS)
