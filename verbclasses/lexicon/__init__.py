"""What the tables say about single verbs, as a lexicographer would put it."""
