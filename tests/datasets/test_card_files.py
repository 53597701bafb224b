from pathlib import Path

import pytest

from handscan.datasets.card_files import sort_card_files
from handscan.scoring.cards import Family


@pytest.mark.parametrize(
    ("family", "code", "names"),
    [
        (Family.SPANISH, "7e", ["7e", "E7", "07e", "7-e", "7-espadas", "espadas/7", "carta_7_E"]),
        (Family.SPANISH, "12c", ["12c", "rey_de_copas", "re-di-coppe"]),
        (Family.FRENCH, "10h", ["10h", "TH", "10♥", "10_of_hearts"]),
        (Family.FRENCH, "Qd", ["Qd", "queen_of_diamonds", "dama de ouros"]),
        (Family.RED7, "3v", ["3v", "3-violet"]),
    ],
)
def test_the_names_that_people_give_a_cards_file(family, code, names):
    paths = [Path(f"{name}.png") for name in names]
    sorted_files = sort_card_files([*paths, Path("IMG_2041.png"), Path("7e 6e.png")], family)
    assert {str(card): found for card, found in sorted_files.faces.items()} == {code: paths}
