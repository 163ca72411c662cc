"""Pure folds over the log, a file per question. Applying an event never validates it."""
