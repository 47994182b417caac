import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

import swarmsum
from samples import METHODS, articles, prose

NEWS = articles("en")


def trained(merges_lines):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=not merges_lines)
    trainer = trainers.BpeTrainer(
        vocab_size=700,
        special_tokens=["<s>", "</s>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator([text.replace("\n\n", "\n") for text in NEWS], trainer)
    tokenizer.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 1)]
    )
    return lambda text: len(tokenizer.encode(text))


COUNTERS = {
    "bpe": trained(merges_lines=False),
    "bpe across lines": trained(merges_lines=True),
    "a quarter of the characters": lambda text: len(text) // 4,
    "joins cost more and more": lambda text: len(text.split()) + text.count("\n") ** 2,
}


@pytest.mark.parametrize("counter", COUNTERS)
@pytest.mark.parametrize("query", [None, "ferry"])
@given(tokens=st.integers(60, 400))
def test_the_limit_is_hard_and_nearly_filled(counter, query, tokens):
    count = COUNTERS[counter]
    summary = swarmsum.summarize(NEWS, tokens=tokens, count_tokens=count, query=query)
    assert 0.9 * tokens <= count(summary.text) <= tokens


@pytest.mark.parametrize("method", METHODS)
def test_every_method_keeps_a_token_budget(method):
    count = COUNTERS["bpe"]
    assert 180 <= count(swarmsum.summarize(NEWS, tokens=200, count_tokens=count, method=method).text) <= 200


@pytest.mark.parametrize("counter", COUNTERS)
def test_input_that_fits_comes_back_whole(counter):
    whole, count = swarmsum.summarize(NEWS, ratio=1).text, COUNTERS[counter]
    assert swarmsum.summarize(NEWS, tokens=count(whole), count_tokens=count).text == whole
    assert count(swarmsum.summarize(NEWS, tokens=count(whole) - 1, count_tokens=count).text) < count(whole)


def test_most_of_a_long_input_is_never_counted():
    text, counted = " ".join(prose(5000)), []

    def count(piece):
        counted.append(len(piece))
        return len(piece) // 4

    assert 900 <= len(swarmsum.summarize(text, tokens=1000, count_tokens=count).text) // 4 <= 1000
    assert sum(counted) < len(text) / 10


def test_when_nothing_fits_the_error_gives_the_shortest():
    count, text = (
        COUNTERS["bpe"],
        "The northern pier was closed. Boats had to wait outside the harbour all night.",
    )
    shortest = count("The northern pier was closed.")
    with pytest.raises(swarmsum.InputError, match=f"shortest has {shortest} tokens"):
        swarmsum.summarize(text, tokens=shortest - 1, count_tokens=count)
    assert count(swarmsum.summarize(text, tokens=shortest, count_tokens=count).text) == shortest


@pytest.mark.parametrize("text", ["", "?!"])
def test_input_without_words(text):
    assert swarmsum.summarize(text, tokens=1, count_tokens=COUNTERS["bpe"]).text == ""


def test_a_counter_that_returns_tokens_is_refused():
    with pytest.raises(swarmsum.InputError, match="count_tokens"):
        swarmsum.summarize(NEWS, tokens=50, count_tokens=str.split)
