"""The Python API. What needs Spark is imported when it is called, so that opening a store stays quick."""

from conceito.api.jobs import annotate, build
from conceito.api.thesaurus import Thesaurus, open, rollback, runs

__all__ = ["Thesaurus", "annotate", "build", "open", "rollback", "runs"]
