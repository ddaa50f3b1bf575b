"""Booking and releasing clinic slots."""

from enum import Enum


class Status(Enum):
    BOOKED = "booked"
    ARRIVED = "arrived"
    SEEN = "seen"
    MISSED = "missed"
    CANCELLED = "cancelled"


def book_slot(db, slot, patient):
    if slot.appointment_id is not None:
        raise ValueError("slot is taken")
    appointment = db.appointments.create(slot=slot.id, patient=patient.id, status=Status.BOOKED)
    db.slots.update(slot.id, appointment_id=appointment.id)
    db.waiting_list.remove(patient.id, slot.department)
    return appointment


def release_slot(db, appointment, reason):
    db.appointments.update(appointment.id, status=Status.CANCELLED, reason=reason)
    db.slots.update(appointment.slot, appointment_id=None)


def offer_to_waiting_list(db, slot, receptionist):
    """Behind the Fill button on the reception screen."""
    patient = db.waiting_list.first(slot.department)
    if patient:
        db.call_list.add(patient.id, slot.id, assigned_to=receptionist.id)
