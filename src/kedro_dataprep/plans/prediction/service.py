"""An HTTP service on loopback that scores a CSV file when asked to."""

import json
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.plans.prediction import files
from kedro_dataprep.plans.prediction.model import Model

PREDICTIONS = "predictions.csv"


@contextmanager
def serving(model: Model) -> Iterator[tuple[str, str]]:
    """Serve until the block ends. Gives the URL, and the one token that the service accepts."""
    with _Service(model) as service:
        threading.Thread(target=service.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{service.server_port}/predict", service.token
        finally:
            service.stopping.set()
            service.shutdown()


class _Service(HTTPServer):
    def __init__(self, model: Model) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model = model
        self.token = secrets.token_urlsafe()
        self.stopping = threading.Event()

    def predict(self, source: str, folder: str) -> dict[str, object]:
        """Write each row with its scores, in order, over the last run's predictions."""
        rows = 0

        def lines() -> Iterator[bytes]:
            nonlocal rows
            for number, batch in enumerate(files.batches(source)):
                if self.stopping.is_set():
                    raise DataprepError("The run was interrupted.")
                rows += len(batch)
                scored = pd.concat([batch, self.model.scores(batch)], axis=1)
                yield scored.to_csv(index=False, header=number == 0, lineterminator="\n").encode()

        target = f"{folder.rstrip('/')}/{PREDICTIONS}"
        files.write(target, lines())
        return {"rows": rows, "predictions": target}


class _Handler(BaseHTTPRequestHandler):
    server: _Service
    timeout = 10

    def do_POST(self) -> None:
        expected = f"Bearer {self.server.token}".encode()
        if not secrets.compare_digest(self.headers.get("Authorization", "").encode(), expected):
            return self._reply(HTTPStatus.UNAUTHORIZED, "The token is missing or wrong.")
        try:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            source, folder = str(request["inputUri"]), str(request["outputUri"])
        except ValueError, LookupError, TypeError:
            return self._reply(HTTPStatus.BAD_REQUEST, "Send JSON with inputUri and outputUri.")
        try:
            return self._reply(HTTPStatus.OK, self.server.predict(source, folder))
        except (DataprepError, OSError, ValueError) as error:
            return self._reply(HTTPStatus.UNPROCESSABLE_ENTITY, str(error))

    def _reply(self, status: HTTPStatus, content: object) -> None:
        if self.server.stopping.is_set():
            return  # nobody is listening any more
        body = json.dumps(content).encode()
        self.send_response_only(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
