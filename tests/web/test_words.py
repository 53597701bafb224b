import re

from handscan.vision.reading import Advice
from handscan.web import STATIC
from handscan.web.words import APP_WORDS, TABLE_WORDS, WORDS


def used_in(*folders):
    scripts = [path for name in folders for path in (STATIC / name).glob("*.js")]
    return {key for path in scripts for key in re.findall(r'\bt\("(\w+)"', path.read_text("utf-8"))}


def test_the_scripts_use_exactly_the_words_that_the_server_has():
    advice = {f"advice_{each}" for each in Advice}
    assert used_in("common", "hand", "tally", "follow") | advice == set(WORDS)
    assert used_in("pocket") - set(WORDS) == set(APP_WORDS) - set(WORDS)
    assert used_in("table") - set(WORDS) <= set(TABLE_WORDS)
