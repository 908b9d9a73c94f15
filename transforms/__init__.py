"""Beam transforms, each a thin layer over plain functions in the subpackages."""
