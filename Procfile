web: PATH=.venv/bin:$PATH exec python -m contest web --host "${HOST:-127.0.0.1}" --port "${PORT:-8000}"
worker: PATH=.venv/bin:$PATH exec python -m workers
