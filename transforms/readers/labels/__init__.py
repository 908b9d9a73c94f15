"""Annotation schemes, whose labels and tree shapes are all brought to the token table's."""
