"""What orchard.overlay.toml stands for."""

from typing import Any


def before_create_items_all(item_config: dict[str, int], world: Any, multiworld: Any, player: int) -> dict[str, int]:
    item_config["Apple"] = world.options.apples.value + 1
    if world.options.apples.value > 3:
        item_config["Hat"] = 0
    return item_config
