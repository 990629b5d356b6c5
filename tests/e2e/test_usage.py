"""What every subcommand shares: help, wrong usage and exit statuses."""
import re

import pytest


def test_every_command_has_help(ringside):
    names = re.findall(r"^  (\w+)  ", ringside("--help").stdout, re.M)
    assert {"record", "report", "export"} <= set(names)
    for name in names:
        assert ringside(name, "--help").stdout.startswith(f"usage: ringside {name} ")


@pytest.mark.parametrize("arguments, message", [
    (["reprot"], "did you mean `ringside report`?"),
    (["report", "--gtk"], "report does not support the option --gtk"),
    (["report", "--stdoi"], "did you mean --stdio?"),
    (["report", "--std"], "does not support the option --std"),
    (["report", "--stdio=yes"], "--stdio takes no value"),
    (["report", "-Y"], "does not support the option -Y"),
    (["report", "-i"], "-i needs a value"),
    (["record", "-c", "many", "true"], "-c: 'many' is not a whole number"),
])
def test_wrong_usage_is_named(ringside, arguments, message):
    result = ringside(*arguments, status=2)
    assert message in result.stderr
    assert result.stdout == ""


def test_a_failed_write_is_a_failure(ringside):
    with open("/dev/full", "w") as full:
        assert "No space left" in ringside("--help", stdout=full, status=1).stderr
