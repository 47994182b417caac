"""Models that have not seen the topics that they are asked about."""

from functools import cache

from corpora import FITTED_GENERAL, FITTED_QUERIES, FOLDS, folds, group_of
from fit import examples_under, judge_without, model_from
from labelled import labelled_topics
from swarmsum.model.judge import shipped_judge


def without_corpus(corpus):
    """Its judge and its networks have seen nothing of the corpus, or of those left out with it."""
    return _without_group(group_of(corpus))


@cache
def _without_group(group):
    every = {*FITTED_GENERAL, *FITTED_QUERIES, *(topic.corpus for topic in labelled_topics())}
    left_out = [name for name in every if group_of(name) == group]
    judge = judge_without(left_out)
    return model_from(examples_under(judge, left_out), judge)


def without_topic(corpus, index):
    """Its networks have seen the other four fifths of every corpus. Its judge is the shipped one."""
    return _without_folds()[_folds()[corpus][index]]


@cache
def _folds():
    return folds(FITTED_GENERAL + FITTED_QUERIES)


@cache
def _without_folds():
    examples = examples_under(shipped_judge())

    def without(fold):
        def is_kept(name, index):
            return name not in _folds() or _folds()[name][index] != fold

        return {
            (network, name): [topic for index, topic in enumerate(corpus) if is_kept(name, index)]
            for (network, name), corpus in examples.items()
        }

    return [model_from(without(fold), shipped_judge()) for fold in range(FOLDS)]
