"""Exchange through PostgreSQL. Only `addresses`, `cursor` and `problems` load without the extra `server`."""
