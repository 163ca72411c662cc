"""The organiser's own PDFs and pictures, which are kept outside the log."""
