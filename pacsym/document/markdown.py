"""A page as Markdown, with mathematics between dollar signs as Jupyter and GitHub read it."""

from pacsym.document.aligned import cells_of, latex_medium
from pacsym.document.blocks import Block, Chain, Display, Equivalences, Page, Paragraph, Values, explained
from pacsym.document.latex import aligned_rows
from pacsym.document.words import Typesetter
from pacsym.notation.escaping import markdown_text

_ROOM = 70


def page_markdown(page: Page) -> str:
    return "\n\n".join(_paragraph(block, page.typesetter) for block in page.blocks)


def _paragraph(block: Block, typesetter: Typesetter) -> str:
    if isinstance(block, Paragraph):
        heading = f"**{block.heading}** ({markdown_text(block.aside)}). " if block.aside else f"**{block.heading}.** "
        return heading * bool(block.heading) + typesetter.markdown(block.words) + " ∎" * block.ends_proof
    if isinstance(block, Display):
        return f"$$\n{typesetter.latex_math(block.formula)}{block.punctuation}\n$$"
    if isinstance(block, Values):
        rows = [[typesetter.markdown(cell).replace("|", r"\vert ") for cell in row] for row in block.rows]
        return "\n".join(f"| {' | '.join(row)} |" for row in (block.headers, ["---"] * len(block.headers), *rows))
    return _aligned(block, typesetter)


def _aligned(block: Chain | Equivalences, typesetter: Typesetter) -> str:
    cells = cells_of(block, latex_medium(typesetter, _ROOM))
    equivalences = isinstance(block, Equivalences)
    rows = aligned_rows(cells, [cell.row.number if cell.row else "" for cell in cells], equivalences)
    reasons = [
        f"- {row.number} {typesetter.markdown(explained(row.reason, row.remark))}" for row in block.rows if row.number
    ]
    return "\n".join(
        ["$$", rf"\begin{{alignedat}}{{{2 + equivalences}}}", *rows, r"\end{alignedat}", "$$", "", *reasons]
    )
