"""Concepts, distributions and learning algorithms in numpy, for running a learner."""
