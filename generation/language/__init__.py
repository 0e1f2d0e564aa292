"""What every kind of item needs to know about English, and the models that know it."""
