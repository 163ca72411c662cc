"""Pure rules: projections, a command and the time give one event. A file per topic."""
