"""Queueing background work."""

from uuid import uuid4

SERVICE_ACCOUNT = "svc-worker"


def enqueue(queue, task, arguments, run_as=SERVICE_ACCOUNT):
    job_id = uuid4().hex
    queue.put({"id": job_id, "task": task, "arguments": arguments, "principal": run_as})
    return job_id
