"""The base that both halves share: notation, taxonomy, ascent, tables and bundled data."""
