"""Refits the model in the wheel, on every corpus. Usage: make model"""

import swarmsum
from corpora import GENERAL, WITH_QUERIES, topics
from shared_data import ROOT

if __name__ == "__main__":
    swarmsum.fit(*map(topics, GENERAL + WITH_QUERIES), seed=0).save(ROOT / "python/swarmsum/model/model.json")
