import re

from handscan.service.pages import STATIC
from handscan.service.pocket.words import APP_WORDS
from handscan.service.words import WORDS
from handscan.vision.reading import Advice


def used_in(*folders):
    scripts = [path for name in folders for path in (STATIC / name).glob("*.js")]
    return {key for path in scripts for key in re.findall(r'\bt\("(\w+)"', path.read_text("utf-8"))}


def test_the_scripts_use_exactly_the_words_that_the_server_has():
    advice = {f"advice_{each}" for each in Advice}
    assert used_in("common", "hand", "tally") | advice == set(WORDS)
    assert used_in("pocket") - set(WORDS) == set(APP_WORDS) - set(WORDS)
