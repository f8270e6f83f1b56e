"""Read-only objects."""


class Frozen:
    """Refuses assignment to its public attributes."""

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            raise AttributeError(f"A {type(self).__name__} never changes, so {name} cannot be set")
        super().__setattr__(name, value)
