"""The Python API, whose names `verbclasses` exports. Only corpora and remote tables need Beam."""
