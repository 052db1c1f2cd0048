"""Metaphorical and literal adjective-noun pairs."""

from functools import partial

from harness import Bench, Case, Result

from cases.classify import train_and_test


def accuracy(layers: str, bench: Bench) -> Result:
    training, _, share = train_and_test(bench, "metaphor-adj-noun", ("--lang", "en", "--layer", layers))
    return Result(training, scores=f"{share:.1%}")


CASES: dict[str, Case] = {
    layers: partial(accuracy, layers) for layers in ("tokens", "senses", "senses,tokens", "senses,chars,lemmas")
}
