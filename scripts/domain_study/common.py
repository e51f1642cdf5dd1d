"""What both studies need: the product's parts without Spark, and bootstrap intervals."""

import gzip
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
from scipy import sparse

from conceito.config.domains import DomainSettings
from conceito.domains.labelling import Labeller
from conceito.domains.lexicon import lexicon_domains, read_lexicon
from conceito.domains.model import UNKNOWN, Rule
from conceito.domains.reading import TokenReading, read
from conceito.domains.samples import Sample, pack
from conceito.domains.senses import SensePicker
from conceito.domains.weights import Weights
from conceito.text.mentions import Mentions
from conceito.text.tokens import Tokens

# No thesaurus is built here, so every method sees single words and none gains from known phrases.
NO_MENTIONS = Mentions(*np.empty((5, 0), np.int64))
NO_PHRASES = pa.array([], pa.string())
_RESAMPLES = 2000


def read_words(tokens: Tokens) -> TokenReading:
    return read(tokens, NO_MENTIONS, NO_PHRASES)


def sample_of(tokens: Tokens, members: sparse.csr_array) -> Sample:
    """Each document that has words, with its row of `members`."""
    reading = read_words(tokens)
    lengths = np.diff(reading.offsets)
    kept = np.flatnonzero(lengths)
    return Sample.unpack(
        pack(tokens, reading, reading.offsets[kept], lengths[kept], members[kept]), members.shape[1]
    )


def wordnet_senses(data: Path) -> tuple[pa.Table, list[str]]:
    """WordNet Domains as a sense lexicon whose senses are named by their synsets."""
    text = gzip.decompress((data / "en/senses/lemma_sense_domains.tsv.gz").read_bytes()).decode()
    with TemporaryDirectory() as folder:
        path = Path(folder, "senses.tsv")
        path.write_text(text.replace("sense\tsynset30", "rank\tsense", 1), encoding="utf-8")
        senses = read_lexicon(str(path))
    return senses, lexicon_domains(senses)


def labeller_of(
    domains: list[str],
    weights: Weights,
    rule: Rule,
    settings: DomainSettings,
    picker: SensePicker | None = None,
) -> Labeller:
    return Labeller(pa.array([*domains, UNKNOWN]), NO_PHRASES, weights, rule, picker, settings)


def resample(statistic: Callable[[np.ndarray], float], units: int) -> np.ndarray:
    """The statistic on all units, then on each bootstrap draw. It is given how often each unit was drawn.

    The draws are the same for every method, so that subtracting two results gives a paired interval.
    """
    draws = np.random.default_rng(0).multinomial(units, np.full(units, 1 / units), _RESAMPLES)
    return np.array([statistic(counts) for counts in [np.ones(units, np.int64), *draws]])


def share(right: np.ndarray, total: np.ndarray) -> np.ndarray:
    return resample(lambda counts: counts @ right / (counts @ total), len(total))


def interval(values: np.ndarray, sign: str = "") -> str:
    low, high = np.percentile(100 * values[1:], [2.5, 97.5])
    return f"{100 * values[0]:{sign}.1f} ({low:{sign}.1f}, {high:{sign}.1f})"


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])
