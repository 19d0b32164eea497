"""What a fight costs its table."""

import pytest

from tests.features.fights.test_fights import DOCKS, card, taps


@pytest.fixture
def system():
    return "checks"
