"""The parts of `compare_domain_methods.py`."""
