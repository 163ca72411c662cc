"""Telling what a log holds: timelines, explanations, comparisons, alerts and plots."""
