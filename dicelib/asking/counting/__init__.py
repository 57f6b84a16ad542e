"""Exact counts, for every experiment, without listing its rolls.

A tracker is handed a roll a few dice at a time. Its memory is as small as it can be, since rolls that
leave the same memory are counted together. Once the result cannot change, the memory is Known(result).

`measures` has a tracker for each thing that can be measured, and `questions` joins them. `walks` hands them every
roll of a `Branch`, and `waits` every roll of a wait. `exact` chooses among these and the formulas, and `ways` turns
its counts of rolls into counts of selections and arrangements.
"""
