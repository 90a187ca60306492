"""The games for other toolkits: `gymnasium`, `pettingzoo` and `openspiel`, each an extra."""

__all__: list[str] = []
