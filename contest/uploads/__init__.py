"""A contest's files as a browser sends them: `check`, `create` and `update`, for the worker."""
