"""A French evening with a storyteller and three Actors, none of whose papers is on a list."""

from deduction_core import Match
from deduction_core.games.cluelo import actions as do

JUDGE = 3
SUSPECTS = INNOCENT, CULPRIT, BYSTANDER = "widow", "nephew", "banker"
EYEWITNESS, WITNESS = "butler", "cook"
PAPERS = (
    ("un héritage détourné", "le chandelier d’argent", "la chapelle"),
    ("une dette de jeu", "le tisonnier", "l’orangerie"),
    ("un duel refusé", "une hache", "le grenier"),
)
TRUTH = (CULPRIT, *PAPERS[1])
SEED = 0
"""With it, seat 1 is the culprit."""


class Evening:
    """A match at its first turn. Each action is played by the first seat that is awaited."""

    def __init__(self, papers=PAPERS, name="Irma Vep", **options):
        self.match = Match.start("cluelo", 3, SEED, {"judge": "storyteller"} | options)
        self.play(
            do.InventCharacter(INNOCENT, name, "Une acrobate, tout de noir vêtue."),
            do.PickCharacter(CULPRIT),
            do.PickCharacter(BYSTANDER),
            do.ChooseEyewitness(EYEWITNESS),
            *(do.WritePaper(*paper) for paper in papers),
        )
        assert self.match.state.secrets.culprit == 1

    def play(self, *actions):
        for action in actions:
            self.match.act(self.match.to_act[0], action)
        return self

    def turn_of(self, seat):
        while self.match.to_act != (seat,):
            self.play(do.PlayOn() if self.match.to_act == (JUDGE,) else do.Pass())
        return self

    def alone(self, seat, action):
        """The others pass until this seat's turn, and leave it to investigate alone."""
        inquiry = {"search": "search", "inspect": "inspection", "ask": "interrogation"}
        start = do.StartCoup(inquiry[action.type])
        return self.turn_of(seat).play(start, do.Decline(), do.Decline(), action)

    def threat(self, scapegoat=BYSTANDER):
        self.alone(1, do.Ask(EYEWITNESS, INNOCENT, "Qu’avez-vous vu ce soir ?"))
        return self.play(do.AnswerThreatened("Rien, je le jure !", CULPRIT, scapegoat))

    def commissioner(self):
        while self.match.to_act != (JUDGE,):
            self.play(do.Pass())
        return self.play(do.CallCommissioner())

    def offered(self):
        """The fields of the Judge's one choice."""
        (choice,) = self.match.legal(JUDGE).choices
        return choice.fields

    def seen(self, kind, seat=None):
        return [event for event in self.match.events(seat) if isinstance(event, kind)]

    def who_saw(self, kind):
        return {seat for seat in (None, 0, 1, 2, JUDGE) if self.seen(kind, seat)}


def whole_evening():
    """A game with every action and event that only a storyteller's table has."""
    evening = Evening()
    match = evening.match
    match.say(JUDGE, "La pluie bat les carreaux.", voice="narrator")
    match.say(0, "La porte de la cave était-elle ouverte ?", to=[JUDGE])
    match.say(JUDGE, "red", to=[0], voice="card")
    evening.alone(0, do.Inspect("A-t-il été tué par balle ?"))
    evening.play(do.DescribeFind("Aucune plaie, mais de la suie sur le col.", "black"))
    evening.alone(1, do.Search("la serre aux orangers"))
    evening.play(do.DescribeFind("Un pot renversé, et du sang sur la terre.", "red"))
    evening.alone(2, do.Search("library")).play(do.DescribeFind("nothing_more", "black"))
    evening.turn_of(0).play(do.StartCoup("interrogation"), do.Decline(), do.Decline())
    match.say(0, "Un mot, madame.", voice="suspect")
    match.say(JUDGE, "J’ai un rôti au four.", voice=f"witness:{WITNESS}")
    evening.play(do.Ask(WITNESS, CULPRIT, "Avait-il des soucis d’argent ?"))
    evening.play(do.Answer("Il perdait gros aux cartes.", BYSTANDER, "red")).threat()
    evening.turn_of(0).play(do.Hypothesise(CULPRIT, "un tisonnier", "la chapelle"))
    evening.play(do.GiveColours("red", "black"), do.Share(2))
    evening.turn_of(2).play(do.Accuse(CULPRIT, "greed", "un tisonnier", "la cave"))
    evening.play(do.GiveVerdict("wrong"), do.Pass(), do.Pass(), do.PlayOn()).commissioner()
    evening.play(do.Depose(CULPRIT, "ses dettes", "un tisonnier", "la serre"), do.Abstain())
    return evening.play(do.GiveVerdict("right"), do.GiveVerdict("wrong")).match
