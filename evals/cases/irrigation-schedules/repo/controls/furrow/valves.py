"""Opening and closing the valve of a block."""


def open_valve(block, user, network, log):
    if user.id not in block.growers:
        raise PermissionError(f"{user.name} does not grow {block.name}")
    network.send(block.valve, {"open": True})
    log.add(block.id, "opened", by=user.id)


def close_valve(block, user, network, log):
    network.send(block.valve, {"open": False})
    log.add(block.id, "closed", by=user.id)
