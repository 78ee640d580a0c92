"""Google's tokens, from Application Default Credentials, fetched when a request needs one."""

from collections.abc import Callable
from typing import Any

lazy import google.auth
lazy from google.auth.exceptions import GoogleAuthError
lazy from google.auth.transport.requests import Request
lazy from google.oauth2.id_token import fetch_id_token_credentials

from kedro_dataprep.errors import DataprepError

SCOPE = "https://www.googleapis.com/auth/cloud-platform"


class GoogleTokens:
    def __init__(self) -> None:
        self._credentials: dict[str, Any] = {}

    def access_token(self) -> str:
        return self._token(SCOPE, lambda: google.auth.default(scopes=[SCOPE])[0])

    def identity_token(self, audience: str) -> str:
        return self._token(audience, lambda: fetch_id_token_credentials(audience))  # type: ignore[no-untyped-call]

    def _token(self, purpose: str, find: Callable[[], Any]) -> str:
        try:
            if purpose not in self._credentials:
                self._credentials[purpose] = find()
            credentials = self._credentials[purpose]
            if not credentials.valid:
                credentials.refresh(Request())
        except GoogleAuthError as error:
            raise DataprepError(
                f"No Google token could be had: {error.args[0]} Run as a service account, "
                "or set GOOGLE_APPLICATION_CREDENTIALS to its key file."
            ) from None
        return str(credentials.token)
