web: env HOST=0.0.0.0 python -m bot serve --only receive
worker: env HOST=0.0.0.0 python -m bot serve --only work
