"""Lending and renewing."""

from datetime import timedelta

from circulation.holds import next_hold

LOAN_DAYS = {"book": 21, "film": 7}
MAX_RENEWALS = 2


def lend(db, reader, copy, today):
    due = today + timedelta(days=LOAN_DAYS[copy.kind])
    return db.loans.add(reader=reader.id, copy=copy.id, due=due, renewals=0)


def renew(db, loan, today):
    if loan.renewals >= MAX_RENEWALS or next_hold(db, loan.copy.title):
        raise ValueError("this loan cannot be renewed")
    due = today + timedelta(days=LOAN_DAYS[loan.copy.kind])
    db.loans.update(loan.id, due=due, renewals=loan.renewals + 1)
