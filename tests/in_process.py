"""A worker in the test's own process, for subjects that neither hang nor crash."""

import json
from collections import deque

from learnlaws.verify.subject import worker
from learnlaws.verify.subject.process import Process


def start(command, environment):
    return InProcess() if command[-1] == worker.__name__ else Process(command, environment)


class InProcess:
    """Requests and replies still go through JSON."""

    last_line = ""

    def __init__(self):
        self._requests = deque()
        self._replies = worker.replies_to(iter(self._requests.popleft, None))

    def ask(self, requests, seconds):
        self._requests.extend({"id": 0, **json.loads(request)} for request in requests)
        return [json.loads(json.dumps(next(self._replies))) for _ in requests]

    def stop(self):
        self._replies.close()
