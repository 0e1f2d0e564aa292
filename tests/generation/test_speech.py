import pytest

from generation.reading.speech.reporting import find_statements

pytestmark = pytest.mark.models


@pytest.fixture
def prepare(shelves):
    return lambda text: find_statements(text.split("\n"), shelves.naming_parser())


def texts(statements):
    return [each.sentence.text for each in statements]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "“I am tired. We will rest here tomorrow,” said Mia.",
            "Mia said that she was tired.|Mia said that they would rest there the next day.",
        ),
        ('Tom said, "I can\'t find my keys."', "Tom said that he could not find his keys."),
        ("‘I’ve fed the boys’ dog,’ she said.", "She said that she had fed the boys’ dog."),
        ("'It's late', said the girl.", "The girl said that it was late."),
        (
            "“I didn’t see the fox yesterday,” Ann explained.",
            "Ann explained that she had not seen the fox the day before.",
        ),
        (
            "“I lived in Peru when I was young,” said Mr Diaz.",
            "Mr Diaz said that he had lived in Peru when he was young.",
        ),
        (
            "“I live here and I am happy,” says Ann.",
            "Ann says that she lives here and she is happy.",
        ),
        ("“I am hungry,” I said.", "I said that I was hungry."),
        (
            "“I need my map,” said the guide.",
            "The guide said that the guide needed the guide's map.",
        ),
        ("“We are lost,” cried the boys.", "The boys said that they were lost."),
        (
            "“If it rains,” said Mia, “I will stay at home.”",
            "Mia said that if it rained, she would stay at home.",
        ),
        (
            "“The shop is shut,” said Tom. “Dr. Lee has the key.”",
            "Tom said that the shop was shut.|Tom said that Dr. Lee had the key.",
        ),
        (
            "“The shop is shut,” said Tom, and Mia replied, “I have the key.”",
            "Tom said that the shop was shut.|Mia replied that she had the key.",
        ),
        ("“You are late,” Tom told Mia.", "Tom told Mia that she was late."),
        ("“Well, you look pale, Mia,” said Tom.", "Tom told Mia that she looked pale."),
        ("“Where is my hat?” asked Tom.", "Tom asked where his hat was."),
        ("“Who took the cake?” Mia asked.", "Mia asked who had taken the cake."),
        ("“Do you like tea?” Tom asked Mia.", "Tom asked Mia whether she liked tea."),
        ("“Don’t touch my books,” Mia said to Tom.", "Mia told Tom not to touch her books."),
        (
            "Mia said, “The road is long.\n“The river is deep.”",
            "Mia said that the road was long.|Mia said that the river was deep.",
        ),
        (
            "“I had better go,” said his mother-in-law.",
            "His mother-in-law said that she had better go.",
        ),
        ("“I can notice a change,” says Ann.", "Ann says that she can notice a change."),
        ("“I live in Fresno, CA,” said Tom.", "Tom said that he lived in Fresno, CA."),
        ("“I'd better go,” said Tom.", "Tom said that he had better go."),
        (
            "“Tom said that he’d been lucky,” said Ann.",
            "Ann said that Tom had said that he had been lucky.",
        ),
        ("“I'd a dog once,” said Tom.", "Tom said that he had had a dog once."),
        ("The king said:\n“My horse is lame.”", "The king said that his horse was lame."),
    ],
)
def test_direct_speech_is_reported(prepare, text, expected):
    assert texts(each for each in prepare(text) if each.is_reported) == expected.split("|")


@pytest.mark.parametrize(
    "text",
    [
        "“The moon is cheese.”",
        "Tom looked up. “The moon is cheese. It smells.” Mia laughed.",
        "“Is the moon cheese?” Mia laughed.",
        "“The moon is cheese, said Tom.",
        "The moon is cheese,” said Tom.",
        "Tom said, “Look up. The moon is cheese.",
        "“The sun is hot.\nThe moon is cheese.\nThe stars are small.”",
        "Tom never said, “The moon is cheese.”",
        "“Thou hast my cheese,” said Tom.",
        "Nobody said, “The moon is cheese.”",
        "“He thinks the moon is cheese,” said Tom.",
        "“You think the moon is cheese,” said Tom.",
        "“Ann said, ‘Look. I like cheese. Come.’ That was all,” said Tom.",
        "“It is late,” said Tom, but Mia shook her head. “The moon is cheese.”",
    ],
)
def test_speech_that_cannot_be_safely_reported_is_left_out(prepare, text):
    assert "cheese" not in " ".join(texts(prepare(text)))


@pytest.mark.parametrize(
    "text",
    [
        "The mayor called it a “disaster”.",
        "“Hamlet” is a play about a prince.",
        "Her novel, “The Long Road,” won a prize.",
        "He said that the plan was “a gift to the whole of our city”.",
        "The boys' teacher didn't like rock 'n' roll in the '90s.",
        'The nail was 5" long.',
    ],
)
def test_quoted_names_and_apostrophes_stay_narration(prepare, text):
    (statement,) = prepare(text)

    assert (statement.sentence.text, statement.is_reported) == (text, False)


def test_evidence_covers_the_sentence_and_the_clause_next_to_it(prepare):
    text = "It was dark. “I am tired. The inn is near,” said Mia. They walked on."

    statements = prepare(f"A Walk\n{text}")[1:]

    assert [(each.paragraph, text[each.start : each.end]) for each in statements] == [
        (1, "It was dark."),
        (1, "“I am tired."),
        (1, "The inn is near,” said Mia."),
        (1, "They walked on."),
    ]


def test_what_a_reporting_clause_tells_besides_is_kept(prepare):
    statements = prepare("“Goodbye!” said the old man, and he shut the door.")

    assert texts(statements) == ["The old man spoke, and he shut the door."]


@pytest.mark.parametrize("text", ["", "  ", "“”", '"', "“ ”, said", "' , '", "“…!” —"])
def test_stray_marks_report_nothing(prepare, text):
    assert not any(each.is_reported for each in prepare(text))
