"""The arguments from a problem's premises to its bound, each step checked by the kernel."""

from pacsym.calc.calc import Line
from pacsym.problems.methods.argument import Argument, argue
from pacsym.problems.methods.obligations import default_range, require_sound
from pacsym.problems.methods.premises import FAILURE

__all__ = ["FAILURE", "Argument", "Line", "argue", "default_range", "require_sound"]
