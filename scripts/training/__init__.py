"""The steps of train_annotator.py."""
