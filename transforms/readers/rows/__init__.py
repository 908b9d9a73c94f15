"""Formats with one word a line: the CoNLL family, and verticals."""
