from dataclasses import replace

import pytest

from lexapp.errors import LexappError
from lexapp.tagging import METHODS, Example, Reduction, TrainingSettings, train
from lexapp.tagging.evaluation import evaluate, folds, learning_curve, random_splits, validate
from tests.tagging.language import PROFILE, sentences


def trainer(method):
    return lambda examples, progress: train(examples, PROFILE, TrainingSettings(method), progress=progress)


def test_a_score_tells_known_words_text_types_and_mistakes_apart():
    tagger = trainer("mle")([Example(["a", "a", "b"], ["A", "A", "B"])], lambda *_: None)
    tested = [
        Example(["a", "b", "new"], ["A", "A", "B"], text_type="news"),
        Example(["b", "a"], ["A", None], text_type="talk"),
    ]
    score = evaluate(tagger, tested)
    assert score.summary() == {"overall": 50.0, "known": 33.33, "unknown": 100.0, "lemma": None}
    assert {name: tally.percent for name, tally in score.text_types.items()} == {"news": 66.67, "talk": 0}
    ((right, given, places),) = [(each.right, each.given, each.places) for each in score.confusions]
    assert (right, given, places) == ("A", "B", [(["a", "b", "new"], 1), (["b", "a"], 0)])


def test_held_out_text_is_never_trained_on():
    examples = [Example([str(number)], ["NUM"]) for number in range(300)]
    for taught, held in [*folds(examples), *random_splits(examples)]:
        assert held and sorted(int(each.words[0]) for each in taught + held) == list(range(300))
    assert sum(len(held) for _, held in folds(examples)) == 300
    with pytest.raises(LexappError, match="ten tagged sentences"):
        folds(examples[:9])


@pytest.mark.parametrize("method", METHODS)
def test_progress_only_rises_and_is_not_used_up_by_preparing(method):
    own, whole = [], []
    trainer(method)(sentences(1, 30), lambda _, share: own.append(share))
    validate(trainer(method), folds(sentences(1, 30))[:2], lambda _, share: whole.append(share))
    shares = [share for share in own if share is not None]
    assert shares == sorted(shares) and whole == sorted(whole) and all(0 <= share < 1 for share in whole)


def test_the_curve_rises_with_more_text():
    (few, first), *_, (many, last) = learning_curve(trainer("mle"), sentences(1, 200), 4)
    assert few < many and first.overall.percent < last.overall.percent


def test_gold_tags_are_reduced_as_the_taggers_were():
    fine = [
        replace(each, tags=[f"{tag}_{at}" for at, tag in enumerate(each.tags)]) for each in sentences(1, 30)
    ]
    tagger = train(fine, PROFILE, TrainingSettings("tnt", Reduction(depth=1)))
    assert "NOUN" in tagger.tags and evaluate(tagger, fine).overall.percent == 100
