"""Beam makes a new S3 client for every operation, which takes far longer than the request."""

import os
import threading
import time
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from apache_beam.io.aws.clients.s3 import boto3_client

_boto3 = boto3_client.boto3  # None without the aws extra
_making = threading.Lock()


def share_s3_clients() -> None:
    if _boto3:
        session = SimpleNamespace(client=_shared_client)
        boto3_client.boto3 = SimpleNamespace(session=SimpleNamespace(Session=lambda: session))


def _shared_client(**options: Any) -> Any:
    # A forked worker needs connections of its own, and credentials may be changed at any time.
    variables = frozenset(item for item in os.environ.items() if item[0].startswith("AWS_"))
    with _making:
        return _client((os.getpid(), time.time() // 60, variables), **options)


@lru_cache(maxsize=4)
def _client(circumstances: object, **options: Any) -> Any:
    return _boto3.session.Session().client(**options)
