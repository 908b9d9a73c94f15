"""Corpus files to blocks of bytes, and blocks to token tables."""
