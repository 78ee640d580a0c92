"""Finds a database and logs in. No message from here holds a password."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, NoSuchModuleError, SQLAlchemyError
lazy from psycopg.types.string import TextLoader

from kedro_dataprep.engines.database.settings import DatabaseSettings
from kedro_dataprep.engines.files.storage import storage_for
from kedro_dataprep.engines.secrets import Secrets
from kedro_dataprep.errors import DataprepError, unknown_name


class Database:
    """The database that some settings name.

    Attributes:
        shown: Its URL without the password or the query, which may hold one.
    """

    def __init__(self, settings: DatabaseSettings) -> None:
        login = dict(settings.credentials or {})
        named = _named_url(settings)
        if settings.credential_name and not login:
            raise DataprepError(
                f"There is no credential {settings.credential_name!r}. "
                "Add it to conf/local/credentials.yml, with a `username` and a `password`."
            )
        whole = login.pop("con", None)
        url = _parsed(named or whole)
        given = {key: str(login.pop(key)) for key in ("username", "password") if key in login}
        self._url = url.set(username=given.get("username"), password=given.get("password"))
        self._driver_arguments = login
        self._secrets = Secrets()
        self._secrets.add([self._url.password, url.query.get("odbc_connect")])
        self._secrets.add_credentials({**url.query, **login})
        bare = sa.URL.create(url.drivername, self._url.username, None, url.host, url.port)
        self.shown = f"{bare}/{url.database or ''}"

    @contextmanager
    def connected(self) -> Iterator[sa.Connection]:
        """A connection that never commits."""
        with ExitStack() as held:
            try:
                connection = held.enter_context(self._connect(held))
                _keep_text(connection)
                yield connection
            except SQLAlchemyError as error:
                reason = self._secrets.hide(str(getattr(error, "orig", None) or error.args[0]))
                first_line = reason.strip().partition("\n")[0].rstrip(".")
                raise DataprepError(f"Cannot read from {self.shown}: {first_line}.") from None

    def _connect(self, held: ExitStack) -> sa.Connection:
        url = self._url
        if url.get_backend_name() == "sqlite" and url.database and "uri" not in url.query:
            url = url.set(database=_local_file(url.database, held))
        try:
            arguments = self._driver_arguments
            return sa.create_engine(url, poolclass=sa.NullPool, connect_args=arguments).connect()
        except (TypeError, ValueError) as error:  # how a driver refuses an argument
            reason = self._secrets.hide(str(error)).rstrip(".")
            raise DataprepError(
                f"Cannot connect to {self.shown}: {reason}. Check the URL and `credentials`."
            ) from None
        except ImportError, NoSuchModuleError:
            raise DataprepError(
                f"There is no driver for {url.drivername}:// URLs. Install it: for example "
                "`psycopg[binary]` for postgresql+psycopg://, or `snowflake-sqlalchemy`."
            ) from None


def _named_url(settings: DatabaseSettings) -> str | None:
    if settings.connection is None:
        return settings.url
    if settings.connection not in settings.connections:
        problem = unknown_name("connection", settings.connection, settings.connections)
        raise DataprepError(f"{problem} To add it, put its URL under `connections` in the catalog.")
    return settings.connections[settings.connection]


def _parsed(text: str | None) -> sa.URL:
    try:
        url = sa.make_url(text or "")
    except ArgumentError, ValueError:
        url = None
    # After a bare @ in a password, the rest of it would be shown as the host or the database.
    if url is None or (url.password is not None and "@" in f"{url.host}{url.database}"):
        raise DataprepError(
            "A database dataset needs a `url` or a `connection` of the form "
            "dialect+driver://host/database. Put the password in `credentials`."
        )
    return url


def _local_file(path: str, held: ExitStack) -> str:
    """SQLite would create a file that is absent, and cannot open one in a bucket."""
    storage = storage_for(path)
    if path != ":memory:" and not storage.exists(path):
        raise DataprepError(f"There is no database file {path}. Check the connection's URL.")
    if not storage.is_remote:
        return path
    copy = Path(held.enter_context(TemporaryDirectory(prefix="dataprep-")), "database")
    storage.download(path, copy)
    return str(copy)


def _keep_text(connection: sa.Connection) -> None:
    """psycopg would round JSON's numbers to floats, and take a month for 30 days."""
    if connection.dialect.driver == "psycopg":
        driver: Any = connection.connection.driver_connection
        for name in ("json", "jsonb", "interval"):
            driver.adapters.register_loader(name, TextLoader)
