"""What a run says about itself, for people, monitors and the next build."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from conceito import __version__
from conceito.pipeline.briefing import Brief
from conceito.pipeline.counted import Annotated, Ledger
from conceito.pipeline.deriving import Derived
from conceito.store.runs import Run


def describe_run(
    run: Run,
    brief: Brief,
    annotated: Annotated,
    ledger: Ledger,
    derived: Derived,
    rejections: dict[str, int],
    seconds: dict[str, float],
) -> dict[str, Any]:
    intake, plan, settings = brief.intake, brief.plan, brief.inputs.settings
    sizes = {
        "annotated": plan.annotated,
        "documents": plan.documents,
        "tokens": annotated.tokens,
        "counted_tokens": annotated.counted_tokens,
    }
    return {
        "version": __version__,
        "run": run.name,
        "previous": brief.previous and brief.previous.name,
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "language": intake.language,
        "annotator": settings.annotator,
        "spark": intake.records.sparkSession.version,
        "counts": intake.counts | plan.counts | sizes | derived.counts,
        "rejections": rejections,
        "warnings": plan.warnings + derived.warnings,
        "seconds": seconds,
        "domains": derived.domains,
        "given": brief.given,
        "settings": asdict(settings),
        "segments": annotated.sizes,
        "ledger": ledger.describe(),
        "fingerprints": brief.fingerprints,
    }
