"""Settings sent to each field unit when it joins the network."""

# The band allows a unit to transmit for 1% of the time.
PROFILES = {
    "probe": {"report_interval_minutes": 30, "spreading_factor": 11, "confirmed": False},
    "valve": {"listen_interval_seconds": 20, "spreading_factor": 9, "confirmed": True},
    "frost": {"report_interval_minutes": 5, "spreading_factor": 9, "confirmed": True},
}


def on_join(unit, network):
    network.send(unit.address, PROFILES[unit.kind])


def on_reading(unit, payload, store, now):
    store.add(unit.block, now, moisture=payload[0] / 2, battery=payload[1] / 50)
