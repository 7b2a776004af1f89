"""Running the page."""

import errno
import socket
from collections.abc import Callable, Collection

import uvicorn

from pacsym.advice import Advice
from pacsym.errors import InputError
from pacsym.web.app import make_app
from pacsym.web.guards import LOOPBACK_NAMES, MAX_QUERY_BYTES

_MAX_CONNECTIONS = 1000


def serve(host: str, port: int, names: Collection[str], seconds: float, announce: Callable[[str], object]) -> None:
    """Serve until interrupted. `announce` is given the address once connections are accepted."""
    with _listen(host, port) as listener:
        config = uvicorn.Config(
            make_app([*LOOPBACK_NAMES, host, *names], seconds),
            http="h11",
            ws="none",
            log_level="warning",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MAX_CONNECTIONS,
            timeout_graceful_shutdown=1,
            h11_max_incomplete_event_size=3 * MAX_QUERY_BYTES,  # the Referer may be as long as the address
        )
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        announce(f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(f"port {port} is in use; choose another {Advice.OTHER_PORT()}") from None
        raise InputError(f"cannot listen on {host}, port {port}: {getattr(error, 'strerror', None) or error}") from None
