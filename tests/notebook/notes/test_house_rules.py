import json
from collections import Counter, defaultdict
from itertools import combinations, product
from math import log2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deduction_core import BadData
from deduction_core.notebook import Contradiction, solve
from deduction_core.notebook.counting.facts import ASIDE, Puzzle
from tests.notebook.brute_force import all_deals, categories_of
from tests.support import shared_data

CLASSIC = {
    "deck": "classic",
    "players": ["Ann", "Bob", "Cy"],
    "me": "Ann",
    "my_hand": ["Scarlet", "Green", "Rope", "Hall", "Study", "Kitchen"],
}
UNREFUTED = {"by": "Ann", "cards": ["Plum", "Knife", "Lounge"]}


def table_notes(name):
    folder = shared_data("table-notes")
    return [json.loads((folder / f"{name}{end}.json").read_bytes()) for end in ("", ".expected")]


def counts(sheet):
    return {
        (row.id, holder.id): count
        for section in sheet.sections
        for row in section.rows
        for holder, count in zip(sheet.holders, row.counts, strict=True)
        if count
    }


@pytest.mark.parametrize(
    "name", ["everyone_shows", "face_down_pile", "orchid", "passes_by_order", "unknown_hand_sizes"]
)
def test_notes_from_real_tables_give_the_counts_of_another_counter(name):
    notes, expected = table_notes(name)
    sheet = solve(notes).notebook
    aside = {card: n for (card, holder), n in counts(sheet).items() if holder == "solution"}
    assert (str(sheet.deals), aside) == (expected["deals"], expected["deals_with_card_in_solution"])


def test_an_early_slip_from_a_real_table_is_named():
    with pytest.raises(Contradiction) as refusal:
        solve(table_notes("early_slip")[0])
    assert refusal.value.entries == ("suggestions[0]", "suggestions[5]")


def test_passes_follow_from_the_seating_or_are_warned_of():
    notes = CLASSIC | {"suggestions": [UNREFUTED, UNREFUTED | {"by": "Bob", "passed": ["Cy"]}]}
    first, second = solve(notes).warnings
    assert first.startswith("suggestions[0] (number 1: Ann suggests Plum, Knife, Lounge) adds not")
    assert "skips Bob, Cy; " in first
    assert "skips Ann; " in second
    assert [text[-12:] for text in solve(notes | {"passes": "listed"}).warnings] == ["adds nothing"]
    found = solve(notes | {"passes": "in_order"})
    assert (found.notebook.deals, found.suggestion, found.warnings) == (924, None, ())


def test_a_short_question_is_warned_of_unless_it_is_the_rule():
    notes = CLASSIC | {"passes": "in_order", "suggestions": [{"by": "Ann", "cards": ["Plum"]}]}
    assert "names only 1 of 3 cards" in solve(notes).warnings[0]
    found = solve(notes | {"question_size": 1})
    assert (found.warnings, len(found.suggestion)) == ((), 1)


def test_in_master_detective_everyone_refutes():
    entry = {"by": "A", "cards": ["Madame Rose", "Poison", "Gazebo"], "refuted_by": "B"}
    notes = {"deck": "Master Detective", "players": list("ABC"), "passes": "in_order"}
    sheet = solve(notes | {"suggestions": [entry]}).notebook
    assert [len(section.rows) for section in sheet.sections] == [10, 8, 12]
    assert sheet.odds["rose"]["C"] == 0 < sheet.odds["rose"]["B"]


def test_orchid_takes_the_place_of_white_once_she_is_named():
    assert "orchid" not in solve(CLASSIC).notebook.odds
    sheet = solve(CLASSIC | {"known": [{"holder": "Bob", "card": "Dr. Orchid"}]}).notebook
    assert (sheet.sections[0].rows[2].label, sheet.odds["orchid"]["Bob"]) == ("Orchid", 1)
    assert "white" not in sheet.odds


@pytest.mark.parametrize(("old", "new"), [("Knife", "Axe"), ("White", "Orchid")])
def test_a_renamed_card_keeps_its_id(old, new):
    notes = CLASSIC | {"rename": {old: new}, "known": [{"holder": "Bob", "card": new}]}
    sheet = solve(notes).notebook
    assert sheet.odds[old.lower()]["Bob"] == 1
    assert new in [row.label for section in sheet.sections for row in section.rows]


PILE = ["Ann", "Bob", {"name": "Pile", "answers": False}]
SEVERAL = UNREFUTED | {"refuted_by": ["Bob", "Cy"]}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"players": PILE, "suggestions": [UNREFUTED | {"passed": ["Pile"]}]}, "is a pile"),
        ({"players": PILE, "me": "Pile"}, "is a pile"),
        ({"passes": "in_order", "suggestions": [SEVERAL]}, "only the first"),
        ({"suggestions": [SEVERAL | {"shown": "Plum"}]}, "one card for each player"),
        ({"passes": "in order"}, "in_order"),
        ({"question_size": 4}, "1 to 3 cards"),
        ({"suggestions": [UNREFUTED | {"cards": []}]}, "one card of each"),
        ({"wrong_accusations": [{"cards": ["Plum", "Rope"]}]}, "one card of each"),
        ({"rename": {"Knife": "Rope"}}, "rename: .*same name"),
        ({"rename": {"Knife": " "}}, "rename: .*1 to 40"),
        ({"rename": {"Axe": "Knife"}}, "rename: unknown card"),
        ({"rename": ["Axe"]}, "rename: expected a table"),
        ({"face_up": ["Orchid", "White", "Plum"]}, "either White or Orchid.*has Orchid"),
        ({"face_up": ["Plum", "Knife", "Rope"]}, "list 5 cards, not 6"),
        (
            {"hot_leads": [{"feature": "room", "by": "Bob", "answered_by": ["Bob"]}]},
            "cannot answer",
        ),
    ],
)
def test_faulty_house_rules_are_refused_with_the_cause(change, message):
    with pytest.raises(BadData, match=message):
        solve(CLASSIC | change)


def test_the_advice_keeps_to_the_rooms_within_reach():
    assert solve(CLASSIC, reach=["lib", "Salon"]).suggestion[2] in ("library", "lounge")
    assert solve(CLASSIC, reach="Hall").suggestion[2] == "hall"
    assert solve(CLASSIC | {"question_size": 1}, reach=["Lounge"]).suggestion == ("lounge",)
    with pytest.raises(BadData, match="reach: unknown card"):
        solve(CLASSIC, reach=["Attic"])


class Table:
    """A small game under drawn house rules. It lists its deals, and plays questions out on each."""

    def __init__(self, draw):
        sizes = draw(st.sampled_from([(3, 4), (3, 3, 3), (2, 3, 3), (4, 4)]))
        self.categories = categories_of(*sizes)
        self.players = ["Ann", "Bob", "Cy", "Di"][: draw(st.integers(2, 4))]
        self.all_refute, self.size = draw(st.booleans()), draw(st.integers(1, len(sizes)))
        pile, face_up = draw(st.integers(0, 1)), draw(st.integers(0, 1))
        self.holders = [*self.players, *["Pile"] * pile, *["face_up"] * face_up, "solution"]
        dealt = sum(sizes) - len(sizes) - pile - face_up
        self.deals = [
            {card: self.holders[seat] for card, seat in deal.items()}
            for hands in product(range(4), repeat=len(self.players))
            if sum(hands) == dealt and max(hands) - min(hands) <= 1
            for deal in all_deals(Puzzle(self.categories, (*hands, *[1] * (pile + face_up))))
        ]
        assert self.holders[ASIDE] == "solution"
        self.truth = draw(st.sampled_from(self.deals))
        self.me = draw(st.sampled_from([None, *self.players]))
        self.notes = {
            "categories": dict(zip("xyz", self.categories, strict=False)),
            "players": self.players + [{"name": "Pile", "hand_size": 1, "answers": False}] * pile,
            "passes": "in_order",
            "refuters": "all" if self.all_refute else "first",
            "question_size": self.size,
            "face_up": self.held(self.truth, "face_up"),
            "suggestions": [],
        }
        self.lines = [
            *(f"category {name}: {' '.join(c)}" for name, c in self.notes["categories"].items()),
            *(f"players {' '.join(self.players)}", *["pile 1"] * pile),
            *(f"refuters {self.notes['refuters']}", f"questions {self.size}"),
            *(f"faceup {card}" for card in self.notes["face_up"]),
        ]
        self.keep(lambda deal: self.held(deal, "face_up"))
        if self.me and (hand := self.held(self.truth, self.me)):
            self.notes |= {"me": self.me, "my_hand": hand}
            self.lines += [f"seat {self.me}", f"hand {' '.join(hand)}"]
            self.keep(lambda deal: self.held(deal, self.me))
        else:
            self.me = None
        for _ in range(draw(st.integers(0, 4))):
            self.ask(draw(st.sampled_from(self.players)), draw(st.sampled_from(self.questions())))

    def questions(self):
        picks = combinations(self.categories, self.size)
        return [cards for pick in picks for cards in product(*pick)]

    def held(self, deal, holder, among=None):
        return sorted(card for card in among or deal if deal[card] == holder)

    def keep(self, seen):
        self.deals = [deal for deal in self.deals if seen(deal) == seen(self.truth)]

    def refuters(self, deal, asker, cards):
        at = self.players.index(asker) + 1 if asker else 0
        asked = [name for name in self.players[at:] + self.players[:at] if name != asker]
        able = [name for name in asked if self.held(deal, name, cards)]
        return able if self.all_refute else able[:1]

    def ask(self, asker, cards):
        refuters = self.refuters(self.truth, asker, cards)
        self.keep(lambda deal: self.refuters(deal, asker, cards))
        shown = [
            self.held(self.truth, name, cards)[0] if self.me in (asker, name) else ""
            for name in refuters
        ]
        self.keep(lambda deal: [deal[card] for card in shown if card])
        entry = {"by": asker, "cards": cards, "refuted_by": refuters, "shown": shown}
        self.notes["suggestions"].append(entry)
        answers = " ".join(map(" ".join, zip(refuters, shown, strict=True)))
        self.lines.append(f"{asker} {' '.join(cards)} {answers or '-'}")

    def bits_left(self, cards):
        after = defaultdict(Counter)
        for deal in self.deals:
            hands = [
                [(name, card) for card in self.held(deal, name, cards)]
                for name in self.refuters(deal, self.me, cards)
            ]
            answers = list(product(*hands))
            for answer in answers:
                after[answer][tuple(self.held(deal, "solution"))] += 1 / len(answers)
        return sum(w * log2(left.total() / w) for left in after.values() for w in left.values())


tables = st.composite(lambda draw: Table(draw))()


@settings(max_examples=40)
@given(tables)
def test_both_forms_agree_with_brute_force_under_any_house_rules(table):
    found = solve(table.notes)
    sheet = found.notebook
    assert sheet.deals == len(table.deals)
    assert counts(sheet) == Counter(place for deal in table.deals for place in deal.items())
    solutions = Counter(", ".join(table.held(deal, "solution")) for deal in table.deals)
    assert {item.label: item.deals for item in sheet.solutions} == solutions
    assert solve("\n".join(table.lines)) == found


@given(tables.filter(lambda table: len(table.deals) < 400))
def test_no_suggestion_tells_more_than_the_advised_one_under_any_house_rules(table):
    advised = solve(table.notes).suggestion or table.questions()[0]
    assert table.bits_left(advised) == pytest.approx(min(map(table.bits_left, table.questions())))


def test_the_advice_does_not_expect_a_pile_from_a_real_table_to_answer():
    notes, _ = table_notes("face_down_pile")
    found = solve(notes)
    odds = found.notebook.odds
    assert any(0 < odds[card]["East"] < 1 for card in found.suggestion)
    assert not any(odds[card]["East"] == 1 for card in found.suggestion)
