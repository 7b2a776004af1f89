"""Proof steps as transformations of terms, and solving for a letter."""
