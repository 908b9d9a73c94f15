"""What this machine's processes and ports are doing."""

import os
import time
from contextlib import suppress
from pathlib import Path

LOOPBACK = "0100007F"  # 127.0.0.1, perhaps mapped into IPv6


def listening_addresses(pids):
    """As Linux's socket tables write them."""
    links = [link for pid in pids for link in Path(f"/proc/{pid}/fd").glob("*")]
    sockets = {os.path.realpath(link).rpartition("[")[2][:-1] for link in links}
    tables = Path("/proc/net").glob("tcp*")
    rows = [line.split() for table in tables for line in table.read_text().splitlines()]
    return {row[1].partition(":")[0][-8:] for row in rows if row[3] == "0A" and row[9] in sockets}


def children(pid):
    found = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # the thread has just ended
            found += map(int, listing.read_text().split())
    return found


def is_running(pid):
    with suppress(OSError):
        return bool(Path(f"/proc/{pid}/cmdline").read_bytes())  # a zombie has none
    return False


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result
