"""spaCy's small models, if they are installed."""

from typing import Any

MODELS = {"de": "de_core_news_sm", "en": "en_core_web_sm"}


def load_spacy(language: str, **options: Any) -> Any:
    try:
        import spacy

        return spacy.load(MODELS[language], **options)
    except (ImportError, OSError):
        print(f"Skipping spaCy: BENCH_PYTHON needs it and {MODELS[language]}, such as from conda-forge.")
        return None
