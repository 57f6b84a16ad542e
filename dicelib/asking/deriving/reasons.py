"""Why an event can never happen, or must always happen."""

from contextlib import suppress

from dicelib.asking import events as ev
from dicelib.asking.counting.exact import chance, count, distribution
from dicelib.asking.counting.walks import TooMuchWork
from dicelib.asking.deriving.forms import demands, only_quantity
from dicelib.asking.experiments import Experiment, Throw
from dicelib.asking.wording import dice_noun, say, say_condition
from dicelib.maths.script import Script, some_faces


def reason(experiment: Experiment, event: ev.Event) -> str:
    """A sentence that says why the event is impossible or certain, or nothing if it is neither."""
    share = chance(experiment, event)
    if 0 < share < 1 or event == ev.Always():
        return ""
    script, quantity = Script("routes.reasons", noun=dice_noun(experiment)), only_quantity(event)
    with suppress(TooMuchWork):
        if isinstance(event, ev.And) and not share:
            impossible = next((part for part in demands(event) if not count(experiment, part)), None)
            return reason(experiment, impossible) if impossible else script.say("not_together")
        if isinstance(experiment, Throw):
            faces = experiment.pool.faces
            if isinstance(event, ev.HasPattern) and len(event.pattern) > len(faces):
                return script.say("too_few_faces", groups=len(event.pattern), f=len(faces))
            if isinstance(quantity, ev.Showing) and not any(map(quantity.condition.allows, faces)):
                return script.say("no_such_face", wanted=say_condition(quantity.condition))
        if quantity:
            possible = some_faces(list(distribution(experiment, quantity)), "values")
            return script.say("out_of_range", quantity=say(quantity, experiment), possible=possible)
    return script.say("always" if share else "never")
