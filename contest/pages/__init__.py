"""What runs in a browser: a folder of plain ES modules for each page."""
