"""What decides a task. In a task file, a verifier's `kind` picks its class."""

from arena.lab.tasks.verifiers.endgame import Endgame
from arena.lab.tasks.verifiers.mend import Mend
from arena.lab.tasks.verifiers.outside import Command, Function
from arena.lab.tasks.verifiers.spread import Spread
from arena.lab.tasks.verifiers.team import Brief
from arena.lab.tasks.verifiers.verifier import SelfReported

AnyVerifier = Endgame | Brief | Spread | Mend | Function | Command | SelfReported
