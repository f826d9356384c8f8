"""The parts of the character sheet. Each takes the subject and a width, and gives strips."""
