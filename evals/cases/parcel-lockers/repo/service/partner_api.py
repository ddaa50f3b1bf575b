"""What shops can ask of us."""

from dataclasses import dataclass

SIZES = ("S", "M", "L")


@dataclass(frozen=True)
class Shipment:
    shop_id: str
    reference: str
    locker_id: str
    size: str


def create_shipment(store, shop, body):
    if body["size"] not in SIZES:
        raise ValueError(f"size must be one of {', '.join(SIZES)}")
    if existing := store.shipments.find(shop.id, body["reference"]):
        return existing
    shipment = Shipment(shop.id, body["reference"], body["locker_id"], body["size"])
    store.shipments.add(shipment)
    return shipment


def lockers_near(store, latitude, longitude, limit=10):
    lockers = [locker for locker in store.lockers.all() if locker.in_service]
    return sorted(lockers, key=lambda locker: locker.distance_to(latitude, longitude))[:limit]
