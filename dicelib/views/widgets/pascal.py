"""Pascal's triangle, with the selections behind a chosen C(n:r)."""

from itertools import combinations
from string import ascii_uppercase

from dicelib.maths.counting import C
from dicelib.text.words import counted, listing
from dicelib.views.markup import callout
from dicelib.views.notation import opened, pick
from dicelib.views.panel import Panel, row, slider
from dicelib.views.pictures import box_look, card, svg_image


class PascalTriangle(Panel):
    """Pick an entry of the triangle and see every selection that it counts."""

    def __init__(self, n: int = 5, r: int = 2) -> None:
        super().__init__("Pascal triangle")
        self.n = slider("n", n, 0, 10)
        self.r = slider("r", r, 0, n)
        self.lay_out(row(self.n, self.r))

    def draw(self) -> str:
        self.r.max = n = self.n.value
        r, rows = self.r.value, max(n, 6) + 1
        pitch = 310 // rows  # from one entry to the next: narrow enough for a phone
        width, height = 46 + pitch * rows, 12 + 32 * rows
        parts = [card(width, height)]
        for i in range(rows):
            y = 8 + 32 * i
            parts.append(f"<text x='22' y='{y + 19}' font-size='13' fill='#555'>n = {i}</text>")
            for j in range(i + 1):
                x = 44 + pitch * ((rows - 1 - i) / 2 + j)
                is_a_parent = i == n - 1 and j in (r - 1, r)
                look = "fill='#cfe6f5'" if is_a_parent else box_look((i, j) == (n, r))
                parts.append(f"<rect x='{x}' y='{y}' width='{pitch - 2}' height='28' rx='6' {look}/>")
                parts.append(
                    f"<text x='{x + pitch / 2 - 1}' y='{y + 19}' font-size='{15 if rows < 10 else 13}'>{C(i, j)}</text>"
                )
        alt = f"Pascal's triangle, with {C(n, r)} highlighted in row {n}"
        letters = ascii_uppercase[:n]
        chosen = " &nbsp;".join("".join(some) or "(nothing)" for some in combinations(letters, r))
        heading = f"{counted(C(n, r), 'way')} to choose {r} of {listing(list(letters)) or 'nothing'}:"
        return (
            svg_image("".join(parts), width, height, alt, 1.25)
            + callout(" = ".join([pick("C", str(n), str(r)), *opened(n, r)]))
            + f'<div><b>{heading}</b></div><div style="font-family:monospace">{chosen}</div>'
        )
