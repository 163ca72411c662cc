"""How a team's card is laid out. A drawer's screen shows the stamps in the same columns."""

_GRIDS = ((4, 6), (5, 10), (6, 10))


def card_grid(problems: int) -> tuple[int, int]:
    """The columns and rows of one page."""
    return next((grid for grid in _GRIDS if grid[0] * grid[1] >= problems), _GRIDS[1])
