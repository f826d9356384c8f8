import os

import pytest
from hypothesis import settings

from swdesk.campaign.gate import Campaign
from swdesk.campaign.sample import create_sample
from swdesk.rules.packs import load_ruleset

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def rules():
    return load_ruleset()


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "prueba.swdesk") as opened:
        yield opened


@pytest.fixture
def sample(tmp_path):
    with create_sample(tmp_path / "ejemplo.swdesk") as opened:
        yield opened
