"""Tests Chaer and Rocha's proposal against the earlier methods, for the tables in docs/domains.md.

python scripts/compare_domain_methods.py DATA

DATA holds domains/bbc-{train,test,mixed}.parquet with their gold files, and en/senses.
"""

import argparse
from pathlib import Path

from domain_study import sections, senseval
from domain_study.common import wordnet_senses


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, metavar="DATA")
    data = parser.parse_args().data
    senses, domains = wordnet_senses(data)
    print(sections.compare(data, senses), end="\n\n", flush=True)
    print(senseval.compare(data, senses, domains))


if __name__ == "__main__":
    main()
