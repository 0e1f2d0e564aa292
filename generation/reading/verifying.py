"""Ask an instruction-tuned model whether the passage really says a fact.

The answering model finds a key even where the question has the wrong person in it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from generation.language.next_words import Prompt, WordReader
from generation.reading.facts import Fact
from generation.reading.passage import Passage
from generation.reading.selection import Entry

_QUESTION = '{}\n\nBased on the paragraph above can we conclude that "{}"?\n\nOPTIONS:\n- yes\n- no'
_LEAST_TRUTH = 0.9  # it stops six false facts in ten, and one true one in fourteen
_BEFORE = 300  # characters before the evidence, which have the nouns of its pronouns


def verified(entries: Mapping[Entry, Fact], passage: Passage, reader: WordReader) -> list[Entry]:
    """Only those that could be chosen are worth the model's time."""
    hopeful = {entry: fact for entry, fact in entries.items() if entry.can_be_chosen}
    claims = {f: (passage.around(f.statement, _BEFORE), _claim(f)) for f in hopeful.values()}
    truth = dict(zip(claims, truth_of([*claims.values()], reader), strict=True))
    return [
        replace(each, draft=replace(each.draft, doubt="the passage may not say so"))
        if each in hopeful and truth[hopeful[each]] < _LEAST_TRUTH
        else each
        for each in entries
    ]


def truth_of(claims: Sequence[tuple[str, str]], reader: WordReader) -> list[float]:
    """For each text and claim about it, the probability of "yes", against "no"."""
    prompts = [Prompt([_QUESTION.format(*each)], "") for each in claims]
    replies = reader.next_words(prompts, completes=False)
    return [w.get("yes", 0) / (w.get("yes", 0) + w.get("no", 0) or 1) for w in replies]


def _claim(fact: Fact) -> str:
    text = fact.sentence.text.removesuffix(" .")
    return f"{fact.speaker} said: {text}" if fact.speaker else text
