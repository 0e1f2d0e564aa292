"""Does practice predict and teach well? Real logs for the first, a simulation for the second."""
