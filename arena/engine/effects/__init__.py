"""Each special move, ability, item and condition, as one small class, in files by family."""

import pkgutil
from typing import Final

MODULES: Final = sorted(module.name for module in pkgutil.walk_packages(__path__, f"{__name__}."))
