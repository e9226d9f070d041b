import pytest

from tenfoot import TenfootError
from tenfoot.web.jobs import Jobs


def test_a_run_goes_on_only_while_someone_asks_after_it():
    jobs = Jobs()
    job = jobs.keep("keep")
    job.asked_after -= 31 * 60
    with pytest.raises(TenfootError, match="half an hour"):
        job.progress(1, 10)
    jobs.get("keep", job.id).progress(2, 10)
    assert job.done == 2
