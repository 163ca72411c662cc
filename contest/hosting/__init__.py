"""Running on a machine: its settings, the embedded Redis and the processes of `serve`."""
