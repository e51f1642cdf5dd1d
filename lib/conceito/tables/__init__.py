"""Every table's schema, declared once. `docs/tables.md` is generated from these modules."""
