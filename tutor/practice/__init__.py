"""What a learner is shown, and what they answer."""
