"""The single-node half: associations, verb descriptions, clustering and evaluation."""
