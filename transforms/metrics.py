"""The Beam counters of a counting job, shown by every runner under the namespace below."""

from apache_beam.metrics import Metrics

NAMESPACE = "verbclasses"

INPUT_BYTES = Metrics.counter(NAMESPACE, "input_bytes")  # as stored, before decompression
SENTENCES = Metrics.counter(NAMESPACE, "sentences")
SKIPPED = Metrics.counter(NAMESPACE, "skipped")
VERB_TOKENS = Metrics.counter(NAMESPACE, "verb_tokens")
HEADS = Metrics.counter(NAMESPACE, "heads")
CLASSED_HEADS = Metrics.counter(NAMESPACE, "classed_heads")
TABLE_FILES = Metrics.counter(NAMESPACE, "table_files")
