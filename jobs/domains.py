"""Labels a corpus with the domains that a store has learnt.

spark-submit --py-files dist/conceito.zip jobs/domains.py STORE CORPUS -o DIR
"""

from conceito.cli.main import main

if __name__ == "__main__":
    main("domains")
