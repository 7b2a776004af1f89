"""Exact sample sizes: given two of ε, δ and m, the third."""
