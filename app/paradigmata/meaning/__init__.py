"""Meaning graphs for English, after Lafourcade. An optional extra: nothing else needs it."""
