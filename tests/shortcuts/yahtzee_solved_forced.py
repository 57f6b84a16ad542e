"""Has Yahtzee solved once in a run of the tests, and not once in each of a dozen processes.

dicelib looks for a module of this name just before it solves the game. It is told that there is none, as everywhere
but on the website, so it calls its solver and gets the exact table.
"""

from solving_once import share_the_solver

share_the_solver()
raise ModuleNotFoundError(__name__)
