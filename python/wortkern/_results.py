"""Results that draw themselves in Jupyter."""

import html
import json
from typing import Any

import pandas as pd


class Study:
    """`results` is the content of results.json, and `html` the report."""

    def __init__(self, results_json: str, report: str) -> None:
        self.results: dict[str, Any] = json.loads(results_json)
        self.html = report

    @property
    def cells(self) -> pd.DataFrame:
        return pd.DataFrame(self.results["cells"])

    @property
    def patterns(self) -> pd.DataFrame:
        return pd.DataFrame(self.results["patterns"])

    def __repr__(self) -> str:
        return str(self.results["finding"])

    def _repr_html_(self) -> str:
        """In a frame, so that its styles stay out of the notebook."""
        return f'<iframe sandbox style="width:100%;height:45em;border:0" srcdoc="{html.escape(self.html)}"></iframe>'


class Map(pd.DataFrame):
    """The coordinates of project(). It shows as a map; what is derived from it is a plain data frame."""

    _metadata = ["svg"]
    svg = ""

    def _repr_html_(self) -> str:
        return f'<div style="background:#fff">{self.svg}</div>'
