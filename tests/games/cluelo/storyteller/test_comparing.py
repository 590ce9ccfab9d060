import pytest

from deduction_core.games.cluelo.scenario import standard_scenario
from deduction_core.games.cluelo.storyteller.comparing import same_thing, topic_of


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("L’ORANGERIE", "dans une orangerie", True),
        ("la bibliotheque", "library", True),
        ("Küche", "kitchen", True),
        ("Est-il mort d’un coup de tisonnier ?", "le tisonnier en fonte", True),
        ("ses dettes de jeu", "une dette de jeu", True),
        ("un œuf", "l'oeuf", True),
        ("???", "???", True),
        ("???", "!!!", False),
        ("the dining room", "smoking_room", False),
        ("dining_room", "smoking_room", False),
        ("la salle de bains", "la salle de billard", False),
        ("un couteau d’argent", "un chandelier d’argent", False),
        ("cave cuisine grenier chapelle", "le grenier", False),
        ("la serre", "l’orangerie", False),
    ],
)
def test_texts_are_compared_by_their_telling_words(one, other, same):
    scenario = standard_scenario()
    assert same_thing(one, other, scenario) == same_thing(other, one, scenario) == same


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("motive", "motive"),
        ("Où était-il ?", "room"),
        ("Avait-il une arme ou non ?", "weapon"),
        ("Warum hätte sie es tun sollen?", "motive"),
        ("Est-il riche ou pauvre ?", None),
        ("Did you hear a shot?", None),
    ],
)
def test_a_question_s_topic_is_guessed_from_a_cue(question, topic):
    assert topic_of(question) == topic
