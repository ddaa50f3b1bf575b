"""The life of a compartment."""

from dataclasses import dataclass

TRANSITIONS = {
    "empty": {"reserved_for_delivery", "out_of_order"},
    "reserved_for_delivery": {"holding_delivery", "empty"},
    "holding_delivery": {"empty", "overdue"},
    "overdue": {"empty"},
    "out_of_order": {"empty"},
}


@dataclass
class Compartment:
    locker_id: str
    door: int
    size: str
    state: str = "empty"

    def move_to(self, state):
        if state not in TRANSITIONS[self.state]:
            raise ValueError(f"{self.state} cannot become {state}")
        self.state = state


def on_telemetry(compartment, message, events):
    if message["type"] == "door_shut":
        events.publish("door_shut", compartment.locker_id, compartment.door)
    elif message["type"] == "latch_fault":
        compartment.state = "out_of_order"
