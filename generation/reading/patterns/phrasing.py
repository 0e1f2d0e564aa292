"""Put a match's phrases and verb into its pattern's question."""

import re
from functools import partial

from generation.language.sentence import Token
from generation.language.taxonomy import Taxonomy
from generation.reading.clauses import is_many
from generation.reading.patterns.filling import Filling
from generation.reading.patterns.pattern import Strength, is_verb_slot
from generation.reading.questions import Phrase
from generation.vocabulary.forms import inflect

_PLURALS = {"is": "are", "was": "were", "does": "do"}
_AMOUNTS = ("CARDINAL", "ORDINAL", "QUANTITY", "PERCENT", "MONEY", "DATE", "TIME")


def phrased(filling: Filling, taxonomy: Taxonomy) -> str | None:
    """None if the verb has no such form, or if the clause's phrases cannot be reordered."""
    phrases, verb = filling.phrases, filling.verb
    fronted = [each for each in filling.rest if verb and each.head < verb]
    adverbs = [each for each in fronted if each.head.relation == "advmod"]
    particles = [each for each in filling.rest if each.head.relation == "prt"]
    moved = [each for each in fronted if each not in adverbs]  # "In 1990, …" goes last
    ending = [each for each in filling.rest if each not in fronted + particles] + moved
    if moved and any(t.pos == "VERB" for each in filling.asked for t in each.tokens):
        return None  # it would go with the wrong verb: "…a book that sold well in 1990"
    inside = partial(_inside, taxonomy=taxonomy)
    parts, words = _template(filling).removesuffix("?").split(), []
    for part, following in zip(parts, [*parts[1:], ""], strict=True):
        if is_verb_slot(part) and verb:
            words += [*map(inside, adverbs), _form(verb, part[1:-1]), *map(inside, particles)]
        elif part in _PLURALS and following in phrases and _is_plural(phrases[following]):
            words.append(_PLURALS[part])
        else:
            words.append(inside(phrases[part]) if part in phrases else part)
    words += map(inside, ending)
    return " ".join(words) + "?" if all(words) else None


def _template(filling: Filling) -> str:
    """Places stay where they are, but "Ito, the mayor, resigned" is of who *was* the mayor."""
    pattern, sentence = filling.pattern, filling.answer.sentence
    if pattern.strength is not Strength.WEAK:
        return pattern.question
    be = "was" if sentence.first_verb(sentence.root).tag == "VBD" else "is"
    return re.sub(r"(?<=^Who )(?:is|was)(?= \{NP\}\?)", be, pattern.question)


def _form(verb: Token, tag: str) -> str:
    """The writer's own where it will do, so "learnt" stays and "born" is not "borne"."""
    return verb.text.lower() if verb.tag == tag else inflect(verb.lemma, "VERB", tag)


def _inside(phrase: Phrase, taxonomy: Taxonomy) -> str:
    """Without the capital that it had for opening a sentence."""
    text, opens = phrase.text, phrase.sentence.opens_with(phrase.tokens[0])
    return text[0].lower() + text[1:] if opens and not _is_name(phrase, taxonomy) else text


def _is_name(phrase: Phrase, taxonomy: Taxonomy) -> bool:
    first = phrase.tokens[0]
    label = phrase.sentence.label_at(first)
    if any(map(str.isupper, first.text[1:])) or label == "WORK_OF_ART":
        return True
    if first.pos not in ("ADJ", "NOUN", "PROPN"):
        return False
    if (label and label not in _AMOUNTS) or re.match(r"\S+ [A-Z]", phrase.text):
        return True
    # A first word's capital misleads the tagger, but WordNet has "cotton" and "Jainism".
    spellings = {name for sense in taxonomy.senses(first.lemma) for name in sense.lemma_names()}
    if first.pos == "PROPN":
        return first.lemma not in spellings
    return first.text in spellings and first.lemma not in spellings


def _is_plural(subject: Phrase) -> bool:
    """Its own verb knows best: "the United States is", "the police are"."""
    sentence, head = subject.sentence, subject.head
    if head.relation.startswith("nsubj"):
        verb = sentence.head_of(head)
        for each in (*sentence.auxiliaries(verb), verb):
            if each.tag in ("VBZ", "VBP") or each.text in ("was", "were"):
                return each.tag == "VBP" or each.text == "were"
    return is_many(sentence, head)
