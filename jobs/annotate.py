"""Writes a corpus's tokens.

spark-submit --py-files dist/conceito.zip jobs/annotate.py CORPUS -o DIR
"""

from conceito.cli.main import main

if __name__ == "__main__":
    main("annotate")
