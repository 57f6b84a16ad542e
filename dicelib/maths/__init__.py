"""Counting, dice and simulation, in integers and fractions. Nothing here draws."""
