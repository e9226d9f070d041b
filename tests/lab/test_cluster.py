import asyncio
from itertools import count

import pytest

from tenfoot import TenfootError
from tenfoot.api import lab
from tenfoot.lab.cluster import cluster as connected

distributed = pytest.importorskip("distributed")

FIGHT = {"party": "fighter, cleric", "foes": "3 goblins", "seed": 1, "runs": 40}


def local(workers):
    at_home = {"host": "127.0.0.1", "protocol": "tcp", "processes": False, "dashboard_address": "127.0.0.1:0"}
    return distributed.LocalCluster(n_workers=workers, threads_per_worker=1, **at_home)


def test_a_cluster_gives_the_answer_that_this_machine_does():
    with local(2) as cluster:
        assert lab.sim("bx", **FIGHT, executor=cluster.scheduler_address) == lab.sim("bx", **FIGHT, workers=1)


def test_a_worker_that_is_replaced_just_as_its_batch_comes_back_changes_nothing(monkeypatch):
    fetch, fetched, lost = distributed.Client._gather_remote, count(), []

    async def fetch_and_lose_the_worker(client, *how):
        response = await fetch(client, *how)
        if next(fetched) == 0:
            (worker,) = await client.scheduler.ncores()
            await client.scheduler.unregister(address=worker, stimulus_id="test")
            while any(client.futures[key].status == "finished" for key in response["data"]):
                await asyncio.sleep(0.01)
            lost.append(worker)
        return response

    monkeypatch.setattr(distributed.Client, "_gather_remote", fetch_and_lose_the_worker)
    with local(1) as cluster:
        to_do = [lambda: cluster.scale(len(cluster.worker_spec) + 1)]
        how = {"executor": cluster.scheduler_address, "progress": lambda *_: lost and to_do and to_do.pop()()}
        assert lab.sim("bx", **FIGHT | how) == lab.sim("bx", **FIGHT, workers=1)
    assert not to_do


@pytest.mark.parametrize("mishap", ["closes", "loses its workers"])
def test_a_cluster_that_goes_in_mid_run_is_told_of_in_a_sentence(mishap, monkeypatch):
    monkeypatch.setattr("tenfoot.lab.cluster._PATIENCE", 10 if mishap == "closes" else 3)
    with local(1) as cluster:
        to_do = [cluster.close if mishap == "closes" else lambda: cluster.scale(0)]
        how = {"runs": 1_000_000, "executor": cluster.scheduler_address, "progress": lambda *_: to_do and to_do.pop()()}
        with pytest.raises(TenfootError, match=r"before (it was|they were) done"):
            lab.sim("bx", **FIGHT | how)


def test_a_fault_in_the_work_is_not_blamed_on_the_cluster():
    with local(1) as cluster, pytest.raises(ZeroDivisionError), connected(cluster.scheduler_address) as (remote, *_):
        remote.submit(divmod, 1, 0).result()
