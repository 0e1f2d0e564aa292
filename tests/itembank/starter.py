"""The reading questions that ship."""

from clozewise.environment import shipped
from itembank.starter_files import read_starter_questions

QUESTIONS = read_starter_questions(shipped("fixtures") / "starter")
