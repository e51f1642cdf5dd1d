"""Creates a store, or brings it up to date with a corpus.

spark-submit --py-files dist/conceito.zip jobs/build.py CORPUS -o STORE
"""

from conceito.cli.main import main

if __name__ == "__main__":
    main("build")
