"""Cloud Storage and BigQuery emulators that share their files."""

import sys
import uuid
from dataclasses import dataclass
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.support.servers.process import HOST, free_ports, listening, running


@dataclass(frozen=True)
class CloudStorage:
    endpoint: str
    folder: Path  # holds each object as the file <bucket>/<name>

    @property
    def fs(self):
        import gcsfs

        return gcsfs.GCSFileSystem(
            project="test", token="anon", endpoint_url=self.endpoint, use_listings_cache=False
        )

    def new_bucket(self):
        """The gs:// URL of a new, empty bucket."""
        name = f"bucket-{uuid.uuid4().hex[:12]}"
        self.fs.mkdir(name)
        return f"gs://{name}"


@dataclass(frozen=True)
class BigQuery:
    endpoint: str
    grpc_address: str
    project: str = "test-project"

    def client(self, project=None):
        """Any project name works, so a test can keep its tables apart in one of its own."""
        from google.auth.credentials import AnonymousCredentials
        from google.cloud.bigquery import Client

        options = {"api_endpoint": self.endpoint}
        return Client(project or self.project, AnonymousCredentials(), client_options=options)

    def read_client(self):
        """A client of the Storage Read API."""
        import grpc
        from google.cloud.bigquery_storage import BigQueryReadClient

        channel = grpc.insecure_channel(
            self.grpc_address, [("grpc.max_receive_message_length", -1)]
        )
        transport = BigQueryReadClient.get_transport_class("grpc")(channel=channel)
        return BigQueryReadClient(transport=transport)


@pytest.fixture(scope="session")
def gcs(tmp_path_factory):
    """gcp-storage-emulator. While it runs, gs:// URLs lead to it, in subprocesses too."""
    folder = tmp_path_factory.mktemp("gcs")
    (port,) = free_ports(1)
    server = CloudStorage(f"http://{HOST}:{port}", folder / ".cloudstorage")
    command = [sys.executable, "-m", "gcp_storage_emulator", "--data-dir", folder]
    command += ["start", "--quiet", "--host", HOST, "--port", port]
    with running(command, folder, lambda: listening(port)), pytest.MonkeyPatch.context() as patch:
        patch.setenv("STORAGE_EMULATOR_HOST", server.endpoint)
        yield server


@pytest.fixture(scope="session")
def bigquery(gcs, tmp_path_factory):
    """local-bigquery, which loads from and exports to `gcs`. Clients are led to it."""
    folder = tmp_path_factory.mktemp("bigquery")
    (folder / "gcs").symlink_to(gcs.folder)
    port, grpc_port = free_ports(2)
    server = BigQuery(f"http://{HOST}:{port}", f"{HOST}:{grpc_port}")
    command = [find_uv_bin(), "run", "--compile-bytecode", "--python", sys.executable, "--script"]
    command += [Path(__file__).with_name("run_local_bigquery.py"), "--data-dir", folder]
    command += ["--host", HOST, "--port", port, "--grpc-port", grpc_port]
    command += ["--project", server.project]
    with running(command, folder, lambda: listening(port)), pytest.MonkeyPatch.context() as patch:
        patch.setenv("BIGQUERY_EMULATOR_HOST", server.endpoint)
        patch.setenv("BIGQUERY_STORAGE_EMULATOR_HOST", server.grpc_address)
        yield server
