"""Daily tasks, by the clinics' wall clock."""

DAILY = {
    "02:00": "mark_missed_appointments",
    "06:30": "build_call_lists",
    "13:00": "upload_reminder_letters",
}


def due(now):
    return [task for at, task in DAILY.items() if at == now.strftime("%H:%M")]


def tick(now, queue):
    for task in due(now):
        queue.put(task, unique_key=f"{task}:{now.date()}")
