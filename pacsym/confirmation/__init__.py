"""A second opinion on a statement, from Hypothesis and mpmath."""
