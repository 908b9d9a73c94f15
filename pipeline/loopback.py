"""Keeps Beam's unauthenticated gRPC servers, which run any code sent to them, off the network."""

from contextlib import AbstractContextManager
from types import ModuleType, SimpleNamespace
from typing import Any
from unittest.mock import patch

import grpc


def on_loopback(module: ModuleType) -> AbstractContextManager[Any]:
    """While this lasts, the servers that `module` starts listen on 127.0.0.1, not everywhere."""
    return patch.object(module, "grpc", SimpleNamespace(server=_server))


def _server(*args: Any, **kwargs: Any) -> grpc.Server:
    server = grpc.server(*args, **kwargs)
    listen = server.add_insecure_port
    server.add_insecure_port = lambda _: listen("127.0.0.1:0")
    return server
