"""Every setting's type, default, bounds and meaning, declared once. `docs/settings.md` is generated from them."""
