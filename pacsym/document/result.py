"""How every result is shown. A renderer is loaded when it is first wanted, which keeps start-up short."""

from abc import ABC, abstractmethod
from typing import Any

from pacsym.document.blocks import Document


class Result(ABC):
    @abstractmethod
    def document(self) -> Document: ...

    @abstractmethod
    def to_dict(self) -> dict[str, Any]: ...

    def text(self) -> str:
        from pacsym.document.text import render_text

        return render_text(self.document())

    def _repr_markdown_(self) -> str:
        from pacsym.document.markdown import render_markdown

        return render_markdown(self.document())


class ResultForNotes(Result):
    """One that is made to be pasted into lecture notes."""

    def markdown(self) -> str:
        return self._repr_markdown_()

    def latex(self, standalone: bool = False) -> str:
        """A fragment, or with `standalone` a whole document."""
        from pacsym.document.latex import render_latex

        return render_latex(self.document(), standalone)
