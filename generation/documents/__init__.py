"""From a teacher's file or pasted text to paragraphs that are ready to parse."""
