"""The personal pronouns, each in all its forms."""

from typing import NamedTuple


class Forms(NamedTuple):
    subject: str
    object: str
    determiner: str
    possessive: str
    reflexive: str


ME = Forms("I", "me", "my", "mine", "myself")
WE = Forms("we", "us", "our", "ours", "ourselves")
YOU = Forms("you", "you", "your", "yours", "yourself")
HE = Forms("he", "him", "his", "his", "himself")
SHE = Forms("she", "her", "her", "hers", "herself")
THEY = Forms("they", "them", "their", "theirs", "themselves")
IT = Forms("it", "it", "its", "its", "itself")
