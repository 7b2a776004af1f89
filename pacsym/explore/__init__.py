"""The learners, the example oracles that feed them, and their simulation and plots."""

from pacsym.problems.simulation.algorithms import (
    eliminate,
    learn_strictly_local,
    tightest_box,
    tightest_circle,
    tightest_threshold,
)
from pacsym.problems.simulation.concepts import Box, Disc, Monomial
from pacsym.problems.simulation.distributions import Coins, Cross, Finite, Product, Radial
from pacsym.problems.simulation.languages import LocalLanguage
from pacsym.problems.simulation.oracle import ExampleOracle

__all__ = [
    "Box",
    "Coins",
    "Cross",
    "Disc",
    "ExampleOracle",
    "Finite",
    "LocalLanguage",
    "Monomial",
    "Product",
    "Radial",
    "eliminate",
    "learn_strictly_local",
    "tightest_box",
    "tightest_circle",
    "tightest_threshold",
]
