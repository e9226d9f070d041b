import pytest

from tenfoot import TenfootError
from tenfoot.cli.parser import dispatch


def test_an_action_typed_as_a_command_is_pointed_to_do():
    with pytest.raises(TenfootError, match="`tenfoot do`"):
        dispatch(["damage", "Ada", "2"])
