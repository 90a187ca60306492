"""The games for other toolkits: `pettingzoo` and `openspiel`, each under its own extra."""

__all__: list[str] = []
