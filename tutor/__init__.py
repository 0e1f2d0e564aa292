"""The people: teachers, learners and researchers, and their pages."""
