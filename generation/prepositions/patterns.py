"""Which word decides a preposition: its head ("depend on") or its object ("at night")?"""

from generation.corpora.counts import Counts
from generation.prepositions.phrases import SOMEONE, Triple
from itembank.content import Practises, Words

# These go with any preposition.
_EMPTY_HEADS = frozenset({"be", "do", "have"})
_EMPTY_OBJECTS = frozenset(
    {"", SOMEONE, *"all it one something that these this those what which".split()}
)
_PRIOR_COUNT = 10


def practises(triple: Triple, counts: Counts) -> Practises:
    head, key, object_ = triple
    by_head, by_object = _pulls(triple, counts)
    is_the_heads = head not in _EMPTY_HEADS and by_head >= by_object
    pattern = (
        Words(head, key, "")
        if is_the_heads or object_ in _EMPTY_OBJECTS
        else Words("", key, object_)
    )
    return Practises(Words(*triple), pattern)


def strength(triple: Triple, counts: Counts) -> float:
    """From 0 to 1: how surely the governing word calls for this key."""
    return max(_pulls(triple, counts))


def _pulls(triple: Triple, counts: Counts) -> tuple[float, float]:
    """The key's share of the head's prepositions, and of the object's."""
    key, overall = triple.preposition, counts.uses()
    prior = _PRIOR_COUNT * overall[key] / max(1, overall.total())
    head, object_ = counts.uses(head=triple.head), counts.uses(object=triple.object)
    return (
        (head[key] + prior) / (head.total() + _PRIOR_COUNT),
        (object_[key] + prior) / (object_.total() + _PRIOR_COUNT),
    )
