"""`report.html`: the lexicon and the clusters as one file that needs nothing else."""
