"""Simulated teams and desks, seeded, that play a contest through the real rules."""

from contest.rehearsal.assumptions import Assumptions
from contest.rehearsal.day import Day, Sent, ordinary_day, simulate

__all__ = ["Assumptions", "Day", "Sent", "ordinary_day", "simulate"]
