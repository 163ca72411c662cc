"""Real Redis servers on loopback: alone, under Sentinel, or as a Cluster."""

import signal
import subprocess
from contextlib import ExitStack, contextmanager

import redis
from redis.backoff import NoBackoff
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.retry import Retry

from contest.hosting.binary import redis_server
from tests.support.processes import environment, free_port, wait_until

PASSWORD = "s3cret-word"


class Node:
    """One server with a password. `lines` go into its configuration file."""

    def __init__(self, folder, *lines, sentinel=False):
        self.port = free_port()
        self.folder = folder / str(self.port)
        self.folder.mkdir()
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}"
        self._flags = ["--sentinel"] if sentinel else []
        common = [f"port {self.port}", "bind 127.0.0.1", f"requirepass {PASSWORD}"]
        if not sentinel:
            common += [f"masterauth {PASSWORD}", "appendonly yes", "appendfsync always", 'save ""']
            common += ["repl-diskless-sync-delay 0"]
        (self.folder / "redis.conf").write_text("\n".join([*common, *lines, ""]))
        # A sentinel that changes a node's role also cuts its clients, even in the middle of a call.
        self.client = redis.Redis.from_url(
            self.url,
            retry=Retry(NoBackoff(), 2, (redis.ConnectionError,)),
            protocol=2,
            decode_responses=True,
        )

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self.client.close()

    def start(self):
        with (self.folder / "redis.log").open("ab") as log:
            command = [redis_server(), self.folder / "redis.conf", *self._flags]
            env = environment(LC_ALL="C")
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=log, env=env)
        wait_until(lambda: self.process.poll() is not None or self._answers())
        assert self.process.poll() is None, (self.folder / "redis.log").read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    @contextmanager
    def stopped(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def ask(self, *command):
        return self.client.execute_command(*command)

    def replication(self):
        return self.client.info("replication")

    def is_in_step(self):
        return self.replication().get("master_link_status") == "up"

    def has_confirmed(self, replicas):
        """A replica calls its link up before the primary sends it any new write."""
        with self.client.pipeline(transaction=False) as calls:
            return calls.incr("probe").wait(replicas, 100).execute()[1] >= replicas

    def _answers(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False


def cut_replication(primary, replicas):
    """Stopping a replica is not enough: its socket's buffers would still take the writes."""
    for replica in replicas:
        replica.client.config_set("masterauth", "wrong")
    primary.ask("CLIENT", "KILL", "TYPE", "replica")


def mend_replication(replicas):
    for replica in replicas:
        replica.client.config_set("masterauth", PASSWORD)


class Watched:
    """A primary and two replicas, under three sentinels."""

    def __init__(self, nodes, sentinels):
        self.nodes, self.sentinels = nodes, sentinels
        places = ",".join(f"127.0.0.1:{each.port}" for each in sentinels)
        self.url = f"redis+sentinel://:{PASSWORD}@{places}/maso?sentinel_password={PASSWORD}"

    def primary(self):
        """The one that all the sentinels name, if they agree."""
        ports = {each.client.sentinel_master("maso")["port"] for each in self.sentinels}
        return next((node for node in self.nodes if {node.port} == ports), None)

    def is_ready(self):
        for sentinel in self.sentinels:
            replicas = sentinel.client.sentinel_slaves("maso")
            fit = [r for r in replicas if r["flags"] == "slave" and r["master-link-status"] == "ok"]
            if not fit or sentinel.client.sentinel_master("maso")["num-other-sentinels"] < 2:
                return False
        return sum(node.is_in_step() for node in self.nodes) == 2


@contextmanager
def sentinel_group(folder):
    with ExitStack() as stack:
        primary = stack.enter_context(Node(folder))
        follow = f"replicaof 127.0.0.1 {primary.port}"
        replicas = [stack.enter_context(Node(folder, follow)) for _ in range(2)]
        wait_until(lambda: primary.has_confirmed(2))
        lines = [
            f"sentinel monitor maso 127.0.0.1 {primary.port} 2",
            f"sentinel auth-pass maso {PASSWORD}",
            "sentinel down-after-milliseconds maso 2000",
            "sentinel failover-timeout maso 5000",
        ]
        sentinels = [stack.enter_context(Node(folder, *lines, sentinel=True)) for _ in range(3)]
        group = Watched([primary, *replicas], sentinels)
        wait_until(group.is_ready)
        yield group


class Cluster:
    """Three primaries, of which the last has a replica."""

    SHARE = REDIS_CLUSTER_HASH_SLOTS // 3 + 1

    def __init__(self, nodes):
        *self.primaries, self.replica = self.nodes = nodes
        places = ",".join(f"127.0.0.1:{each.port}" for each in self.primaries[:2])
        self.url = f"redis+cluster://:{PASSWORD}@{places}"

    def primary_of(self, contest_id):
        return self.primaries[key_slot(contest_id.encode()) // self.SHARE]

    def contest_on(self, primary):
        return next(f"site-{n}" for n in range(99) if self.primary_of(f"site-{n}") is primary)

    def has_settled(self, primary, replica):
        """Whether every node knows these two in their roles, and takes none for down."""
        name = primary.ask("CLUSTER", "MYID")
        tables = [node.ask("CLUSTER", "NODES") for node in self.nodes]
        return replica.is_in_step() and all(
            f"slave {name}" in t and "fail" not in t for t in tables
        )


@contextmanager
def cluster(folder):
    lines = ["cluster-enabled yes", "cluster-node-timeout 2000", "cluster-require-full-coverage no"]
    with ExitStack() as stack:
        nodes, buses = [], []
        for _ in range(4):
            buses.append(free_port())
            nodes.append(stack.enter_context(Node(folder, *lines, f"cluster-port {buses[-1]}")))
        made = Cluster(nodes)
        for n, node in enumerate(made.primaries):
            last = min((n + 1) * made.SHARE, REDIS_CLUSTER_HASH_SLOTS) - 1
            node.ask("CLUSTER", "ADDSLOTSRANGE", n * made.SHARE, last)
        for n, node in enumerate(nodes):
            node.ask("CLUSTER", "SET-CONFIG-EPOCH", n + 1)  # Or a clash could undo a failover.
        for n, node in enumerate(nodes):
            for other, bus in zip(nodes[:n], buses, strict=False):
                node.ask("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        wait_until(lambda: all(_knows(node, "cluster_slots_ok:16384") for node in nodes))
        made.replica.ask("CLUSTER", "REPLICATE", made.primaries[-1].ask("CLUSTER", "MYID"))
        wait_until(made.replica.is_in_step)
        wait_until(lambda: all(_knows(node, "cluster_state:ok") for node in nodes))
        wait_until(lambda: all("slave" in node.ask("CLUSTER", "NODES") for node in nodes))
        yield made


def _knows(node, fact):
    return fact in node.ask("CLUSTER", "INFO")
