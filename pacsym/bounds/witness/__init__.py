"""Refuting a bound: values at which it allows an m that a hard distribution defeats."""

from pacsym.bounds.witness.search import find_witness
from pacsym.bounds.witness.witness import Witness

__all__ = ["Witness", "find_witness"]
