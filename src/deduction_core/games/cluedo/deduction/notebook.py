"""A seat's notebook: the deals that fit its evidence, with the names of cards and players."""

from collections.abc import Callable

from deduction_core import LANGUAGES
from deduction_core.gamekit import (
    Group,
    Named,
    NamedDeck,
    Notebook,
    Translated,
    capitalised,
    make_notebook,
    memoized,
)
from deduction_core.games.cluedo.deck import CATEGORIES, Deck
from deduction_core.games.cluedo.deduction.evidence import CluedoLog, fitting_deals
from deduction_core.games.cluedo.options import Options
from deduction_core.games.cluedo.wording import CluedoWording


def notebook(log: CluedoLog, lang: str) -> Notebook | None:
    wording = log.setup.wording(lang)
    deals = fitting_deals(log)
    if deals is None:
        return None
    players = [Named(str(seat), wording.seat(seat)) for seat in range(log.setup.seats)]
    return make_notebook(deals, named_deck(log.setup.options.deck), players, lang)


@memoized
def named_deck(deck: Deck) -> NamedDeck:
    """The identity cards by category and feature, with their names in every language."""
    wordings = [CluedoWording(Options(deck=deck), lang) for lang in LANGUAGES]

    def named(thing: str, word: Callable[[CluedoWording, str], str]) -> Named:
        names = {words.lang: capitalised(word(words, thing).strip() or thing) for words in wordings}
        return Named(thing, Translated(**names))

    cards = {card: named(card, CluedoWording.card) for card in deck.index.identities}

    def group(title: str, ids: tuple[str, ...]) -> Group:
        return Group(named(title, CluedoWording.feature), tuple(cards[card] for card in ids))

    features = [name for name in deck.index.having if name and name not in CATEGORIES]
    return NamedDeck(
        tuple(map(group, CATEGORIES, deck.index.categories)),
        tuple(group(name, deck.index.having[name]) for name in features if name.strip()),
    )
